//! How liquids find their level.

pub(super) mod levelling;
mod surging;
