//! What matter is like: the table of materials, their reactions and patterns, and the ledger that counts them.

mod definitions;
mod ledger;
mod palette;
mod pattern;
mod reactions;
mod table;

pub(crate) use ledger::Ledger;
#[cfg(test)]
pub(crate) use ledger::LedgerRecord;
pub(crate) use palette::Palette;
pub(crate) use reactions::{Change, MaterialSet};
pub use table::{Materials, Properties};
