//! `[siege.flood]`: when the water comes, and how fast.

use sandcastle_engine::World;
use serde::{Deserialize, Serialize};

const LATEST_SECONDS: f32 = 3600.0;

/// The water's surface goes from the row `from` at `start` seconds to the row `to` at `end`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct FloodSetup {
    pub from: u16,
    pub to: u16,
    #[serde(default)]
    pub start: f32,
    pub end: f32,
}

impl FloodSetup {
    /// The key that is wrong and why, if one is.
    pub(super) fn mistake(self, world: &World) -> Option<(&'static str, String)> {
        let (Self { from, to, start, end }, height) = (self, world.settings().height);
        Some(if u32::from(from) > height {
            ("from", format!("must be at most the world's height of {height}, not {from}"))
        } else if to >= from {
            ("to", format!("must be less than {from}, since the water rises from there, not {to}"))
        } else if !(0.0..=LATEST_SECONDS).contains(&start) {
            ("start", format!("must be from 0 to {LATEST_SECONDS}, not {start}"))
        } else if !(start..=LATEST_SECONDS).contains(&end) {
            ("end", format!("must be from {start} to {LATEST_SECONDS}, not {end}"))
        } else {
            return None;
        })
    }
}
