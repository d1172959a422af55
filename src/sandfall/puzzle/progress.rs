//! The stars that the player has earned in each level.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::sketch::Marks;
use crate::shell::app::Stored;

#[derive(Debug, Default, Deserialize, Serialize)]
#[serde(default)]
pub struct Progress {
    /// By the level's name, which stays true when levels are added or put in another order.
    stars: BTreeMap<String, u8>,
    /// By name too. The first release kept them here, and they serve until their level has a draft.
    pub marks: BTreeMap<String, Marks>,
}

impl Stored for Progress {
    const NAME: &str = "puzzles";
    const VERSION: u32 = 1;
}

impl Progress {
    /// 0 for a level that has not been solved.
    pub fn stars(&self, level: &str) -> u8 {
        self.stars.get(level).map_or(0, |&stars| stars.min(3))
    }

    /// Keeps the best.
    pub fn record(&mut self, level: &str, stars: u8) {
        self.stars.insert(level.to_owned(), stars.max(self.stars(level)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn version_1_progress_still_loads_and_keeps_the_best() {
        let file: serde_json::Value = serde_json::from_str(include_str!("tests/progress-v1.json")).unwrap();
        let mut progress: Progress = serde_json::from_value(file["data"].clone()).unwrap();
        progress.record("First ramp", 1);
        progress.record("Last words", 2);
        assert_eq!(["First ramp", "Last words", "Bats"].map(|level| progress.stars(level)), [3, 2, 0]);
    }
}
