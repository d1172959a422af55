//! All that the sandbox uses of the siege: its pieces, its scenery, and a way to play a level.

pub use super::art::{Backdrop, Effects, draw_pieces, team};
pub use super::rules::{LevelRules, Pieces, Role, SavedSiege, Shot, Side, SideSetup, Tuning};
#[cfg(test)]
pub use super::{art::noise::chance, rules::Level};

use super::battle::BattleScreen;
use super::source::{Origin, Source};
use crate::shell::app::{Context, Screen};
use crate::shell::assets::Assets;

/// A level that is being made, ready to be played.
pub struct Trial(Source);

impl Trial {
    pub fn new(name: String, bytes: Vec<u8>, assets: &Assets) -> Result<Self, String> {
        Source::open(Origin::Upload { name, bytes }, assets).map(Self)
    }

    /// Changes to its battle, which leads back to the screen `back`.
    pub fn play(self, back: impl Screen + 'static, cx: &mut Context) {
        let battle = BattleScreen::trial(self.0, back, cx);
        cx.go(battle);
    }
}
