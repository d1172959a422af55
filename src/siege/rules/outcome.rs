//! How a battle ended.

use super::{Harm, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// `None` if time ran out or both kings fell at once.
    pub winner: Option<Side>,
    /// What killed the king.
    pub harm: Option<Harm>,
    /// Blue's.
    pub shots: u32,
    /// Blue's, from 0 to 3.
    pub stars: u32,
    pub steps: u64,
}
