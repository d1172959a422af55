//! Reactions, lifetimes and blasts as tables to look up, built from the materials' keys.

use super::catalogue::Catalogue;
use super::definitions::Definitions;
use super::entry::{Entry, Mistake};
use super::keys::{MaterialKeys, ReactionKeys, Shares, Texts, number_or};
use crate::base::cell::{Cell, Material};

/// Chances are whole numbers out of this.
pub(crate) const CERTAIN: u32 = 1 << 16;

pub(crate) struct Chemistry {
    /// By material.
    pub(super) behaviours: Vec<Behaviour>,
    /// Materials that may change whatever is beside them.
    pub restless: MaterialSet,
    /// Materials that need a look in every step in which they are awake: those above, those that start a reaction,
    /// and those that cling.
    pub watched: MaterialSet,
    pub(super) reactive: MaterialSet,
}

#[derive(Clone, Default)]
pub(super) struct Behaviour {
    /// By neighbour. Empty for a material that starts no reaction.
    pub reactions: Vec<Option<Reaction>>,
    /// The neighbours that have one.
    partners: MaterialSet,
    /// Ages gained in a step, out of `CERTAIN`.
    pub ageing: u32,
    pub leaves: Vec<(Material, u32)>,
    pub emits: Vec<(Material, u32)>,
    pub smothered: Option<Material>,
    pub blast_radius: f32,
    pub blast_chance: u32,
    /// The material with a blast that this is, or that a neighbour can turn it into.
    pub when_lit: Option<Material>,
    pub rise: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Reaction {
    pub becomes: Material,
    pub other_becomes: Material,
    pub chance: u32,
    pub shares_age: bool,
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

impl Behaviour {
    fn read(entry: &Entry<MaterialKeys>, lifetime: f32, catalogue: &Catalogue) -> Result<Self, Mistake> {
        let keys = &entry.keys;
        Ok(Self {
            reactions: Vec::new(),
            partners: MaterialSet::default(),
            ageing: if lifetime > 0.0 { out_of_certain(f32::from(Cell::AGES) / lifetime.max(1.0)) } else { 0 },
            leaves: read_shares(entry, "leaves", &keys.leaves, catalogue)?,
            emits: read_shares(entry, "emits", &keys.emits, catalogue)?,
            smothered: read_material(entry, "smothered", &keys.smothered, catalogue)?,
            blast_radius: number_or(keys.blast_radius, 0.0),
            blast_chance: out_of_certain(number_or(keys.blast_chance, 0.02)),
            when_lit: None,
            rise: out_of_certain(number_or(keys.rise, 0.7)),
        })
    }
}

impl Chemistry {
    pub(super) fn new(definitions: &Definitions, catalogue: &Catalogue) -> Result<Self, Mistake> {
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

    /// The ages that a material gains in a step, out of `CERTAIN`. `None` unless that is all that it does with no
    /// partner beside it. A solid ages cell by cell too, because the grid must hear of each change to one.
    #[inline]
    pub fn quiet_ageing(&self, material: Material) -> Option<u32> {
        let Behaviour { ageing, ref emits, smothered, blast_radius, .. } = self.behaviours[material.index()];
        let is_quiet = emits.is_empty() && smothered.is_none() && blast_radius == 0.0;
        (is_quiet && (ageing == 0 || material.is_loose())).then_some(ageing)
    }

    /// The neighbours with which a material starts a reaction, if there are any.
    #[inline]
    pub fn partners(&self, material: Material) -> Option<&MaterialSet> {
        let behaviour = &self.behaviours[material.index()];
        (!behaviour.reactions.is_empty()).then_some(&behaviour.partners)
    }

    /// The chance that a gas moves in a step.
    #[inline]
    pub fn rise(&self, gas: Material) -> u32 {
        self.behaviours[gas.index()].rise
    }

    fn mark_restless(&mut self, material: Material) {
        for set in [&mut self.restless, &mut self.watched, &mut self.reactive] {
            set.insert(material);
        }
    }

    /// A later reaction of the same pair takes the place of an earlier one.
    fn add_reaction(&mut self, entry: &Entry<ReactionKeys>, catalogue: &Catalogue) -> Result<(), Mistake> {
        let keys = &entry.keys;
        let list = |key: &'static str, names: &Option<Texts>| -> Result<Vec<Material>, Mistake> {
            entry.require(key, names)?.0.iter().map(|name| catalogue.named_in(entry, key, name)).collect()
        };
        let (subjects, others) = (list("of", &keys.of)?, list("with", &keys.with)?);
        if subjects.len().max(others.len()) > 256 {
            return Err(entry.mistake("", "a list may name at most 256 materials"));
        }
        if subjects.contains(&Material::AIR) {
            return Err(entry.mistake("of", "air starts no reaction; name it under \"with\""));
        }
        let becomes = read_material(entry, "becomes", &keys.becomes, catalogue)?;
        let other_becomes = read_material(entry, "other_becomes", &keys.other_becomes, catalogue)?;
        if becomes.is_none() && other_becomes.is_none() {
            return Err(entry.mistake("", "a reaction needs \"becomes\", \"other_becomes\" or both"));
        }
        let (chance, shares_age) = (out_of_certain(number_or(keys.chance, 1.0)), keys.shares_age == Some(true));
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
        self.behaviours[subject.index()].partners.insert(other);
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

fn read_material<Keys>(
    entry: &Entry<Keys>,
    key: &'static str,
    name: &Option<String>,
    catalogue: &Catalogue,
) -> Result<Option<Material>, Mistake> {
    name.as_ref().map(|name| catalogue.named_in(entry, key, name)).transpose()
}

fn read_shares(
    entry: &Entry<MaterialKeys>,
    key: &'static str,
    given: &Option<Shares>,
    catalogue: &Catalogue,
) -> Result<Vec<(Material, u32)>, Mistake> {
    let (mut shares, mut total) = (Vec::new(), 0.0);
    for (name, share) in given.iter().flat_map(Shares::all) {
        total += share;
        if !(0.0..=1.0).contains(&share) || total > 1.000_001 {
            return Err(entry.mistake(key, "expected shares from 0 to 1 that add up to at most 1"));
        }
        shares.push((catalogue.named_in(entry, key, &name)?, out_of_certain(share as f32)));
    }
    shares.sort_unstable();
    Ok(shares)
}
