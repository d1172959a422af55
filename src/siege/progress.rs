//! What the player has won so far.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::rules::{CAMPAIGN_LEVELS, Difficulty, Setup};
use super::source::{Origin, fresh_seed};
use crate::shell::app::{Context, Stored};

pub const MOST_STARS: u32 = 3;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    /// The best result in each level that has been won, by its number.
    stars: BTreeMap<u32, u32>,
    difficulty: Difficulty,
    /// The first release had one choice for both.
    skirmish_difficulty: Option<Difficulty>,
}

/// Each has a difficulty of its own. A level from a file or a link has the campaign's.
#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    Campaign,
    Skirmish,
}

impl Stored for Progress {
    const NAME: &str = "campaign";
    const VERSION: u32 = 1;
}

impl Progress {
    pub fn stars(&self, level: u32) -> u32 {
        self.stars.get(&level).map_or(0, |&stars| stars.min(MOST_STARS))
    }

    pub fn total_stars(&self) -> u32 {
        (1..=CAMPAIGN_LEVELS).map(|level| self.stars(level)).sum()
    }

    pub fn record(&mut self, level: u32, stars: u32) {
        self.stars.insert(level, stars.max(self.stars(level)));
    }

    /// A win opens the next two levels, so that one hard castle never bars the way.
    pub fn is_open(&self, level: u32) -> bool {
        level == 1 || (level.saturating_sub(2)..=level).any(|earlier| self.stars(earlier) > 0)
    }

    /// The first level that is still to be won.
    pub fn next_level(&self) -> Option<u32> {
        (1..=CAMPAIGN_LEVELS).find(|&level| self.stars(level) == 0)
    }

    pub fn difficulty(&self, mode: Mode) -> Difficulty {
        self.skirmish_difficulty.filter(|_| mode == Mode::Skirmish).unwrap_or(self.difficulty)
    }

    /// Keeps a choice at once, and leaves the other mode's as it is.
    pub fn choose(&mut self, mode: Mode, difficulty: Difficulty, cx: &mut Context) {
        *self = cx.load();
        self.skirmish_difficulty = Some(self.difficulty(Mode::Skirmish));
        match mode {
            Mode::Campaign => self.difficulty = difficulty,
            Mode::Skirmish => self.skirmish_difficulty = Some(difficulty),
        }
        cx.store(self);
    }

    /// For the player against the bot, at the difficulty that was last chosen for this kind of battle.
    pub fn setup_for(origin: &Origin, cx: &mut Context) -> Setup {
        let mode = if matches!(origin, Origin::Skirmish { .. }) { Mode::Skirmish } else { Mode::Campaign };
        Setup { difficulty: cx.load::<Self>().difficulty(mode), seed: fresh_seed(cx), ..Setup::default() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn version_1_progress_still_loads() {
        let fixture: serde_json::Value = serde_json::from_str(include_str!("tests/campaign-v1.json")).unwrap();
        let progress: Progress = serde_json::from_value(fixture["data"].clone()).unwrap();
        assert_eq!(progress.stars, [(1, 3), (2, 1), (4, 2)].into());
        assert_eq!([Mode::Campaign, Mode::Skirmish].map(|mode| progress.difficulty(mode)), [Difficulty::Hard; 2]);
        assert_eq!((progress.total_stars(), progress.next_level()), (6, Some(3)));
    }

    #[test]
    fn a_win_opens_two_levels_and_a_worse_result_takes_nothing_away() {
        let mut progress = Progress::default();
        assert!(progress.is_open(1) && !progress.is_open(2));
        progress.record(1, 3);
        progress.record(1, 1);
        assert_eq!(progress.stars(1), 3);
        assert!(progress.is_open(3) && !progress.is_open(4));
    }
}
