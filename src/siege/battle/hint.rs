//! A level's hint, and the mark on its weak point. They come when asked for, or after a loss.

use sandcastle_engine::Vec2;

use super::attempt::Attempt;
use crate::shell::assets::Assets;
use crate::shell::ui::{Canvas, Stance};
use crate::siege::rules::{Battle, Level, Side};
use crate::siege::stage::Gaze;

/// The camera visits a weak point that is out of sight for this long.
const VISIT_STEPS: u32 = 150;

#[derive(Default)]
pub struct Hint {
    is_marked: bool,
    /// The words stay up until the next shot.
    is_spoken: bool,
    shots_seen: u32,
}

impl Hint {
    pub fn exists(level: &Level) -> bool {
        level.focus.is_some() || !level.hint.trim().is_empty()
    }

    pub fn is_spoken(&self) -> bool {
        self.is_spoken
    }

    pub fn toggle(&mut self, level: &Level, attempt: &mut Attempt) {
        (self.is_marked, self.is_spoken) = (!self.is_spoken, !self.is_spoken);
        let camera = &mut attempt.stage.camera;
        if let Some(point) = self.weak_point(level, &attempt.battle).filter(|&point| !camera.sees(point)) {
            camera.gaze = Gaze::Dwell { point, age: 0, until: VISIT_STEPS };
        }
    }

    /// By a loss, for the next attempt.
    pub fn earn(&mut self) {
        self.is_marked = true;
    }

    pub fn begin_again(&mut self) {
        (self.is_spoken, self.shots_seen) = (self.is_marked, 0);
    }

    pub fn follow(&mut self, battle: &Battle) {
        let shots = battle.shots_fired(Side::Blue) + battle.turn().map_or(0, |_| battle.shots_fired(Side::Red));
        self.is_spoken &= std::mem::replace(&mut self.shots_seen, shots) == shots;
    }

    /// Where in the world to draw the mark now. It never covers a shot's arrival.
    pub fn mark(&self, level: &Level, attempt: &Attempt) -> Option<Vec2> {
        let is_unwanted = attempt.battle.outcome().is_some() || (attempt.stage.camera.is_watching() && !self.is_spoken);
        self.weak_point(level, &attempt.battle).filter(|_| !is_unwanted)
    }

    /// Until it has changed.
    fn weak_point(&self, level: &Level, battle: &Battle) -> Option<Vec2> {
        let stands = |focus: &Vec2| battle.shots_fired(Side::Blue) == 0 || battle.is_as_built(level, focus.cell());
        level.focus.filter(|focus| self.is_marked && stands(focus))
    }
}

/// `age` is the clock for its pulse.
pub fn draw_mark(canvas: &mut Canvas, assets: &Assets, at: Vec2, age: u32) {
    let (x, y) = at.cell();
    canvas.sprite(&assets.sprite("siege_icons/target"), x, y, Stance::default().frame(age as usize / 20));
}
