//! All that the sandbox uses of the siege: its pieces, its scenery, and a way to play a level.

pub use super::art::{Backdrop, Effects, draw_pieces, team};
pub use super::rules::{LevelRules, Pieces, Role, SavedSiege, Side, Tuning};
#[cfg(test)]
pub use super::{art::noise::chance, rules::Level};

use super::battle::BattleScreen;
use super::rules::Setup;
use super::source::Origin;
use crate::shell::app::Context;

/// A level that has just been exported.
pub struct LevelFile {
    pub name: String,
    pub bytes: Vec<u8>,
}

impl LevelFile {
    /// Changes to a battle in it, or says why there is none.
    pub fn play(self, cx: &mut Context) {
        BattleScreen::go(Origin::Upload { name: self.name, bytes: self.bytes }, Setup::default(), cx);
    }
}
