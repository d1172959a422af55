//! What the player has won so far.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::rules::{CAMPAIGN_LEVELS, Difficulty, Setup};
use crate::shell::app::{Context, Stored};
use crate::shell::ui::{Button, Rect};

pub const MOST_STARS: u32 = 3;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    /// The best result in each level that has been won, by its number.
    stars: BTreeMap<u32, u32>,
    pub difficulty: Difficulty,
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

    /// For the player against the bot.
    pub fn setup(&self) -> Setup {
        Setup { difficulty: self.difficulty, ..Setup::default() }
    }

    /// A row of buttons. A choice is kept at once.
    pub fn offer_difficulties(&mut self, mut row: Rect, cx: &mut Context) {
        let width = (row.w + 2) / 3;
        for (difficulty, label) in Difficulty::ALL.into_iter().zip(["Easy", "Normal", "Hard"]) {
            let rect = Rect { w: width - 2, ..row.cut_left(width) };
            if cx.ui.press(Button::new(rect, label).selected(difficulty == self.difficulty)) {
                *self = Self { difficulty, ..cx.load() };
                cx.store(self);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn version_1_progress_still_loads() {
        let fixture: serde_json::Value = serde_json::from_str(include_str!("tests/campaign-v1.json")).unwrap();
        let progress: Progress = serde_json::from_value(fixture["data"].clone()).unwrap();
        assert_eq!(progress, Progress { stars: [(1, 3), (2, 1), (4, 2)].into(), difficulty: Difficulty::Hard });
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
