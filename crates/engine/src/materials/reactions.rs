//! What one cell does in one step: react with a neighbour, age, give off flames, go out or go off.
//! The grid and the bodies share these rules.

use super::definitions::{Definitions, Entry, Field, number};
use super::table::{Catalogue, Materials};
use crate::base::cell::{Cell, Material};
use crate::base::error::Error;
use crate::base::random::Random;

/// Chances are whole numbers out of this.
const CERTAIN: u32 = 1 << 16;
/// A fire that has no air goes out in about a third of a second.
const SMOTHER_CHANCE: u32 = CERTAIN / 20;
const REACTION_KEYS: [&str; 6] = ["of", "with", "becomes", "other_becomes", "chance", "shares_age"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Change {
    pub cell: Cell,
    /// The side, as an index into `SIDES`, and what the cell there becomes.
    pub neighbour: Option<(usize, Cell)>,
    /// 0 for no blast.
    pub blast_radius: f32,
}

pub(crate) struct Chemistry {
    /// By material.
    behaviours: Vec<Behaviour>,
    /// Materials that may change whatever is beside them.
    pub restless: MaterialSet,
    /// Materials that need a look in every step in which they are awake: those above, those that start a reaction,
    /// and those that cling.
    pub watched: MaterialSet,
    reactive: MaterialSet,
}

#[derive(Clone, Default)]
struct Behaviour {
    /// By neighbour. Empty for a material that starts no reaction.
    reactions: Vec<Option<Reaction>>,
    /// Ages gained in a step, out of `CERTAIN`.
    ageing: u32,
    leaves: Vec<(Material, u32)>,
    emits: Vec<(Material, u32)>,
    smothered: Option<Material>,
    blast_radius: f32,
    blast_chance: u32,
    /// The material with a blast that this is, or that a neighbour can turn it into.
    when_lit: Option<Material>,
    rise: u32,
}

#[derive(Clone, Copy)]
struct Reaction {
    becomes: Material,
    other_becomes: Material,
    chance: u32,
    shares_age: bool,
}

/// A set of bytes, laid out for a vector's table look-up: by the top bit, then by the low four, a bit for the other three.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct MaterialSet(pub [[u8; 16]; 2]);

impl MaterialSet {
    pub fn insert(&mut self, material: Material) {
        let byte = material.index();
        self.0[byte >> 7][byte & 15] |= 1 << (byte >> 4 & 7);
    }

    #[inline]
    pub fn contains(&self, material: Material) -> bool {
        let byte = material.index();
        self.0[byte >> 7][byte & 15] >> (byte >> 4 & 7) & 1 != 0
    }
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

    /// Whether a gas moves in this step.
    pub(crate) fn rises(&self, gas: Material, random: &mut Random) -> bool {
        random.below(CERTAIN) < self.chemistry().behaviours[gas.index()].rise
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

    fn read(entry: &Entry, lifetime: f32, catalogue: &Catalogue) -> Result<Self, Error> {
        let shares = |key: &str| entry.get(key).map_or(Ok(Vec::new()), |field| read_shares(field, catalogue));
        Ok(Self {
            reactions: Vec::new(),
            ageing: if lifetime > 0.0 { out_of_certain(f32::from(Cell::AGES) / lifetime.max(1.0)) } else { 0 },
            leaves: shares("leaves")?,
            emits: shares("emits")?,
            smothered: read_material(entry, "smothered", catalogue)?,
            blast_radius: entry.number("blast_radius", 0.0..=128.0, 0.0)?,
            blast_chance: out_of_certain(entry.number("blast_chance", 0.0..=1.0, 0.02)?),
            when_lit: None,
            rise: out_of_certain(entry.number("rise", 0.0..=1.0, 0.7)?),
        })
    }
}

impl Chemistry {
    pub(super) fn new(definitions: &Definitions, catalogue: &Catalogue) -> Result<Self, Error> {
        let none = MaterialSet::default();
        let behaviours = vec![Behaviour::default(); 256];
        let mut chemistry = Self { behaviours, restless: none, watched: none, reactive: none };
        for (entry, &material) in definitions.materials.iter().zip(&catalogue.in_file_order) {
            let mut behaviour = Behaviour::read(entry, catalogue.properties[material.index()].lifetime, catalogue)?;
            behaviour.when_lit = (behaviour.blast_radius > 0.0).then_some(material);
            if behaviour.ageing > 0 || !behaviour.emits.is_empty() || behaviour.smothered.is_some() {
                chemistry.mark_restless(material);
            }
            if material.clings() {
                chemistry.watched.insert(material);
            }
            chemistry.behaviours[material.index()] = behaviour;
        }
        for entry in &definitions.reactions {
            chemistry.add_reaction(entry, catalogue)?;
        }
        Ok(chemistry)
    }

    fn mark_restless(&mut self, material: Material) {
        for set in [&mut self.restless, &mut self.watched, &mut self.reactive] {
            set.insert(material);
        }
    }

    /// A later reaction of the same pair takes the place of an earlier one.
    fn add_reaction(&mut self, entry: &Entry, catalogue: &Catalogue) -> Result<(), Error> {
        entry.check(&REACTION_KEYS)?;
        let list = |field: &Field| -> Result<Vec<Material>, Error> {
            field.texts()?.into_iter().map(|name| catalogue.named_in(field, name)).collect()
        };
        let (subjects, others) = (list(entry.require("of")?)?, list(entry.require("with")?)?);
        if subjects.len().max(others.len()) > 256 {
            return Err(entry.error("a list may name at most 256 materials"));
        }
        if subjects.contains(&Material::AIR) {
            return Err(entry.require("of")?.error("air starts no reaction; name it under \"with\""));
        }
        let becomes = read_material(entry, "becomes", catalogue)?;
        let other_becomes = read_material(entry, "other_becomes", catalogue)?;
        if becomes.is_none() && other_becomes.is_none() {
            return Err(entry.error("a reaction needs \"becomes\", \"other_becomes\" or both"));
        }
        let chance = out_of_certain(entry.number("chance", 0.0..=1.0, 1.0)?);
        let shares_age = entry.flag("shares_age")?;
        for (&subject, &other) in subjects.iter().flat_map(|subject| others.iter().map(move |other| (subject, other))) {
            let product = |from: Material, to: Option<Material>| {
                to.filter(|_| !catalogue.properties[from.index()].permanent).unwrap_or(from)
            };
            let (becomes, other_becomes) = (product(subject, becomes), product(other, other_becomes));
            if chance > 0 && (becomes, other_becomes) != (subject, other) {
                self.insert(subject, other, Reaction { becomes, other_becomes, chance, shares_age });
            }
        }
        Ok(())
    }

    fn insert(&mut self, subject: Material, other: Material, reaction: Reaction) {
        let reactions = &mut self.behaviours[subject.index()].reactions;
        reactions.resize(256, None);
        reactions[other.index()] = Some(reaction);
        for (from, to) in [(subject, reaction.becomes), (other, reaction.other_becomes)] {
            if from != Material::AIR && self.behaviours[to.index()].blast_radius > 0.0 {
                self.behaviours[from.index()].when_lit = Some(to);
            }
        }
        self.watched.insert(subject);
        self.reactive.insert(subject);
        if other == Material::AIR || other == subject {
            self.mark_restless(subject);
        } else {
            self.reactive.insert(other);
        }
    }
}

fn out_of_certain(chance: f32) -> u32 {
    (chance * CERTAIN as f32).ceil() as u32
}

fn read_material(entry: &Entry, key: &str, catalogue: &Catalogue) -> Result<Option<Material>, Error> {
    entry.get(key).map(|field| catalogue.named_in(field, field.text()?)).transpose()
}

/// Reads `{ smoke = 0.3, ash = 0.1 }`, or one name for a share of 1.
fn read_shares(field: &Field, catalogue: &Catalogue) -> Result<Vec<(Material, u32)>, Error> {
    if let Some(name) = field.value.as_str() {
        return Ok(vec![(catalogue.named_in(field, name)?, CERTAIN)]);
    }
    let wrong = || field.expected("a material, or shares that add up to at most 1, such as { smoke = 0.3, ash = 0.1 }");
    let (mut shares, mut total) = (Vec::new(), 0.0);
    for (name, share) in field.value.as_table().ok_or_else(wrong)? {
        let share = number(share).filter(|share| (0.0..=1.0).contains(share)).ok_or_else(wrong)?;
        total += share;
        shares.push((catalogue.named_in(field, name)?, out_of_certain(share as f32)));
    }
    shares.sort_unstable();
    if total <= 1.000_001 { Ok(shares) } else { Err(wrong()) }
}
