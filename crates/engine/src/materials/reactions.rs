//! What one cell does in one step: react with a neighbour, age, give off flames, go out or go off.
//! The grid and the bodies share these rules.

use super::chemistry::{Behaviour, CERTAIN, Reaction};
use super::table::Materials;
use crate::base::cell::{Cell, Material};
use crate::base::random::Random;

/// A fire that has no air goes out in about a third of a second.
const SMOTHER_CHANCE: u32 = CERTAIN / 20;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Change {
    pub cell: Cell,
    /// The side, as an index into `SIDES`, and what the cell there becomes.
    pub neighbour: Option<(usize, Cell)>,
    /// 0 for no blast.
    pub blast_radius: f32,
}

impl Materials {
    /// Whether it takes part in any reaction, or ages.
    #[inline]
    pub(crate) fn is_reactive(&self, material: Material) -> bool {
        self.chemistry().reactive.contains(material)
    }

    /// Whether it changes with no neighbour but air.
    #[inline]
    pub(crate) fn ages(&self, material: Material) -> bool {
        self.chemistry().restless.contains(material)
    }

    /// Whether either starts a reaction with the other.
    #[inline]
    pub(crate) fn could_react(&self, material: Material, neighbour: Material) -> bool {
        self.starts_reaction(material, neighbour) || self.starts_reaction(neighbour, material)
    }

    #[inline]
    pub(crate) fn starts_reaction(&self, material: Material, neighbour: Material) -> bool {
        self.chemistry().behaviours[material.index()].reaction_with(neighbour).is_some()
    }

    /// What a blast does to an explosive, lit or not: the cell that it leaves, and the radius of its own blast.
    pub(crate) fn set_off(&self, cell: Cell, random: &mut Random) -> Option<Change> {
        let behaviours = &self.chemistry().behaviours;
        let lit = &behaviours[behaviours[cell.material.index()].when_lit?.index()];
        Some(Change { cell: lit.remains(cell, random), neighbour: None, blast_radius: lit.blast_radius })
    }

    /// One step of one cell. `neighbours` are in the order of `SIDES`.
    pub(crate) fn react(&self, cell: Cell, neighbours: [Cell; 4], random: &mut Random) -> Option<Change> {
        let behaviour = &self.chemistry().behaviours[cell.material.index()];
        // Flames count as air, and smoke does not, so that a buried fire chokes.
        let is_air = |other: Material| other == Material::AIR || (other.is_airy() && self.get(other).hot);
        let smothered = behaviour.smothered.filter(|_| !neighbours.iter().any(|other| is_air(other.material)));
        let mut change = Change { cell, neighbour: None, blast_radius: 0.0 };
        let first_side = random.below(4) as usize;
        let mut sides = (0..4).map(|turn| (first_side + turn) % 4);
        for side in sides.clone() {
            let other = neighbours[side];
            let Some(reaction) = behaviour.reaction_with(other.material) else { continue };
            let only_spreads = reaction.becomes == cell.material;
            if !(only_spreads && smothered.is_some()) && random.below(CERTAIN) < reaction.chance {
                change.cell = turned(cell, reaction.becomes, random);
                if reaction.other_becomes != other.material {
                    let made = turned(other, reaction.other_becomes, random);
                    let shares_age = reaction.shares_age && made.material != Material::AIR;
                    change.neighbour = Some((side, if shares_age { made.with_age(cell.age()) } else { made }));
                }
                break;
            }
        }
        if change.cell.material != cell.material {
            return Some(change);
        }
        if let Some(cold) = smothered {
            if random.below(CERTAIN) < SMOTHER_CHANCE {
                change.cell = turned(cell, cold, random);
            }
        } else if behaviour.goes_off(cell, neighbours, random) {
            change.cell = behaviour.remains(cell, random);
            change.blast_radius = behaviour.blast_radius;
        } else {
            change.cell = behaviour.aged(cell, random);
            if change.neighbour.is_none()
                && let Some(emitted) = pick(&behaviour.emits, random)
                && let Some(side) = sides.find(|&side| neighbours[side].material == Material::AIR)
            {
                change.neighbour = Some((side, turned(Cell::AIR, emitted, random)));
            }
        }
        (change.cell != cell || change.neighbour.is_some()).then_some(change)
    }
}

/// A cell of another material. It keeps its shade, so that wood shows the same grain after a fire is put out.
fn turned(cell: Cell, material: Material, random: &mut Random) -> Cell {
    if material == cell.material {
        cell
    } else if material == Material::AIR {
        Cell::AIR
    } else if cell.material == Material::AIR {
        Cell { material, extra: random.below(Cell::SHADES.into()) as u8 }
    } else {
        Cell { material, extra: cell.shade() }
    }
}

fn pick(shares: &[(Material, u32)], random: &mut Random) -> Option<Material> {
    let mut roll = random.below(CERTAIN);
    shares.iter().find_map(|&(material, share)| {
        let hit = roll < share;
        roll = roll.wrapping_sub(share);
        hit.then_some(material)
    })
}

impl Behaviour {
    #[inline]
    fn reaction_with(&self, neighbour: Material) -> Option<&Reaction> {
        self.reactions.get(neighbour.index())?.as_ref()
    }

    /// Only packed powder explodes, so that a thin trail is a fuse. It waits for half its life, so that the fire has
    /// run through the charge before the first blast scatters it.
    fn goes_off(&self, cell: Cell, neighbours: [Cell; 4], random: &mut Random) -> bool {
        self.blast_radius > 0.0
            && cell.age() >= Cell::AGES / 2
            && neighbours.iter().all(|neighbour| neighbour.material.kind() == cell.material.kind())
            && random.below(CERTAIN) < self.blast_chance
    }

    fn aged(&self, cell: Cell, random: &mut Random) -> Cell {
        let age = u32::from(cell.age()) + (self.ageing + random.below(CERTAIN)) / CERTAIN;
        if age < Cell::AGES.into() { cell.with_age(age as u8) } else { self.remains(cell, random) }
    }

    fn remains(&self, cell: Cell, random: &mut Random) -> Cell {
        turned(cell.with_age(0), pick(&self.leaves, random).unwrap_or(Material::AIR), random)
    }
}
