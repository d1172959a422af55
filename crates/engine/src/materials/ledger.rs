//! The book of matter that entered the world, left it or changed material.

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3;

use super::palette::Palette;
use super::reaction_log::ReactionLog;
use crate::base::cell::Material;
use crate::base::error::Error;

/// No world books this many cells, and adding to it cannot overflow.
const MAX_BOOKED: u64 = 1 << 60;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Ledger {
    added: [u64; 256],
    removed: [u64; 256],
    pub reactions: ReactionLog,
}

/// The ledger as a save holds it. Every later release must read this, so its fields never change.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct LedgerRecord {
    accounts: Vec<AccountRecord>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct AccountRecord {
    material: u8,
    added: u64,
    removed: u64,
}

impl Default for Ledger {
    fn default() -> Self {
        Self { added: [0; 256], removed: [0; 256], reactions: ReactionLog::default() }
    }
}

impl Ledger {
    pub fn add(&mut self, material: Material, cells: u64) {
        if is_matter(material) {
            self.added[material.index()] += cells;
        }
    }

    pub fn remove(&mut self, material: Material, cells: u64) {
        if is_matter(material) {
            self.removed[material.index()] += cells;
        }
    }

    /// Books one cell that changed material.
    pub fn convert(&mut self, from: Material, to: Material) {
        if from != to {
            self.remove(from, 1);
            self.add(to, 1);
        }
    }

    /// Books one cell that a reaction changed.
    #[inline]
    pub fn react(&mut self, from: Material, to: Material, at: (i32, i32)) {
        self.convert(from, to);
        self.reactions.note(from, to, at);
    }

    pub fn added(&self, material: Material) -> u64 {
        self.added[material.index()]
    }

    pub fn removed(&self, material: Material) -> u64 {
        self.removed[material.index()]
    }

    /// Moves each material's entries to its new byte, after a reload of the materials.
    pub fn remap(&mut self, new: &[Material; 256]) {
        let old = std::mem::take(self);
        self.reactions = old.reactions;
        for (index, &material) in new.iter().enumerate() {
            self.add(material, old.added[index]);
            self.remove(material, old.removed[index]);
        }
    }

    pub fn hash_into(&self, hasher: &mut Xxh3) {
        for count in self.added.iter().chain(&self.removed) {
            hasher.update(&count.to_le_bytes());
        }
    }

    pub fn to_record(&self, palette: &Palette) -> LedgerRecord {
        let account = |&material: &Material| AccountRecord {
            material: palette.index(material),
            added: self.added(material),
            removed: self.removed(material),
        };
        LedgerRecord { accounts: palette.materials().iter().map(account).filter(|account| account.added > 0).collect() }
    }

    /// Whether it agrees with the cells of a world is for the caller to check.
    pub fn from_record(record: &LedgerRecord, palette: &Palette) -> Result<Self, Error> {
        let mut ledger = Self::default();
        for &AccountRecord { material, added, removed } in &record.accounts {
            let material = palette.material(material)?;
            if material == Material::AIR || ledger.added(material) > 0 || removed > added || added > MAX_BOOKED {
                return Err(Error::invalid("the ledger", "has an account that cannot be right"));
            }
            ledger.add(material, added);
            ledger.remove(material, removed);
        }
        Ok(ledger)
    }
}

fn is_matter(material: Material) -> bool {
    material != Material::AIR && material != Material::STAMP
}
