//! What matter is like: the table of materials, their reactions and patterns, and the ledger that counts them.

mod catalogue;
mod chemistry;
mod definitions;
mod entry;
mod game_table;
mod keys;
mod ledger;
mod palette;
mod pattern;
mod properties;
mod reaction_log;
mod reactions;
mod table;

pub(crate) use chemistry::{CERTAIN, MaterialSet};
pub use game_table::GameTable;
pub(crate) use ledger::Ledger;
#[cfg(test)]
pub(crate) use ledger::LedgerRecord;
pub(crate) use palette::Palette;
pub use properties::Properties;
pub(crate) use reactions::Change;
pub use table::Materials;
pub(crate) use table::SECTIONS;
