//! How a battle ended.

use super::named::named;
use super::{Harm, Side};

named! {
    Ending {
        KingFell = "king",
        OutOfTime = "time",
        /// The player had nothing left, and what he had set going came to nothing.
        OutOfShots = "shots",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// `None` unless just one king fell.
    pub winner: Option<Side>,
    pub ending: Ending,
    /// What killed the king.
    pub harm: Option<Harm>,
    /// Blue's.
    pub shots: u32,
    /// Blue's, from 0 to 3.
    pub stars: u32,
    pub steps: u64,
}
