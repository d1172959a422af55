//! Whether the pointer aims or pans, and when a shot flies.

use sandcastle_engine::Vec2;

use super::aim::Aim;
use super::attempt::Attempt;
use super::grip::Grip;
use super::layout::Places;
use super::panning::Panning;
use crate::shell::app::{Context, Input, Key};
use crate::shell::assets::Assets;
use crate::shell::ui::palette::{INK, YELLOW};
use crate::shell::ui::{Canvas, Text};
use crate::siege::art::Load;
use crate::siege::rules::{Command, Refusal, Shot, Side};
use crate::siege::stage::Gaze;

/// The ropes creak each time the arm is drawn back by this share of the way.
const CREAK_NOTCH: f32 = 0.2;
/// A pause this long ends a run of taps on Space.
const TAPPING_STEPS: u32 = 30;

#[derive(Default)]
pub struct Controls {
    /// By side, since friends take turns at one screen.
    aims: [Aim; 2],
    chosen: [Option<Shot>; 2],
    panning: Panning,
    /// In whose turn a run of taps on Space began, and the steps until it ends. It never fires the other's shot.
    tapping: Option<(Side, u32)>,
}

impl Controls {
    pub fn update(&mut self, attempt: &mut Attempt, places: &Places, input: &Input, cx: &mut Context) {
        let side = attempt.side();
        self.aims[side.other().index()].cancel();
        self.tapping = match self.tapping {
            run if input.pressed(Key::Space) => Some((run.map_or(side, |(tapper, _)| tapper), TAPPING_STEPS)),
            run => run.and_then(|(tapper, steps)| Some((tapper, steps.checked_sub(1)?))),
        };
        match Grip::of(attempt) {
            Some(grip) => self.take_aim(grip, attempt, places, input, cx),
            None => self.cancel(),
        }
        let is_pointer_free = !self.aim(side).is_dragging();
        self.panning.update(attempt, places, input, is_pointer_free);
    }

    fn take_aim(&mut self, grip: Grip, attempt: &mut Attempt, places: &Places, input: &Input, cx: &mut Context) {
        let (side, camera) = (attempt.side(), &mut attempt.stage.camera);
        let aim = &mut self.aims[side.index()];
        let notch = (aim.pull() / CREAK_NOTCH).floor();
        let can_grab = grip.holds(input.pointer.position) && !places.covers(input.pointer.position);
        aim.update(input, attempt.battle.facing(side), can_grab);
        if (aim.pull() / CREAK_NOTCH).floor() > notch {
            cx.play_at("creak", 0.5, 0.0);
        }
        let mut wants_home = input.arrows() != Vec2::ZERO || (aim.is_dragging() && camera.is_watching());
        // Shots are few, so an impatient Space does not spend one while the last is being watched.
        match camera.gaze {
            _ if self.tapping != Some((side, TAPPING_STEPS)) => {}
            Gaze::Shot => {}
            Gaze::Dwell { .. } | Gaze::Home if !grip.is_on(places.bounds) => wants_home = true,
            _ => aim.let_go(),
        }
        if wants_home {
            camera.gaze = Gaze::Home;
        }
        self.fire_when_loaded(attempt, cx);
    }

    fn fire_when_loaded(&mut self, attempt: &mut Attempt, cx: &mut Context) {
        let (side, shot) = (attempt.side(), self.shot(attempt));
        let Some(aim) = self.aim(side).committed(attempt.battle.facing(side)) else { return };
        match attempt.battle.command(side, Command::Fire { shot, aim }) {
            Ok(()) => self.aims[side.index()].fired(),
            Err(Refusal::Reloading) => {}
            Err(refusal) => {
                self.cancel();
                cx.play("deny");
                cx.toast(refusal.to_string());
            }
        }
    }

    pub fn cancel(&mut self) {
        self.aims.iter_mut().for_each(Aim::cancel);
    }

    pub fn aim(&self, side: Side) -> &Aim {
        &self.aims[side.index()]
    }

    pub fn choose(&mut self, side: Side, shot: Shot) {
        self.chosen[side.index()] = Some(shot);
    }

    /// The chosen shot, or the first that has not run out.
    pub fn shot(&self, attempt: &Attempt) -> Shot {
        let (battle, side) = (&attempt.battle, attempt.side());
        let is_left = |&shot: &Shot| battle.offers(side, shot) && battle.ammunition(side, shot) != Some(0);
        self.chosen[side.index()].into_iter().chain(Shot::ALL).find(is_left).unwrap_or(Shot::Stone)
    }

    pub fn load(&self, attempt: &Attempt) -> Load {
        let side = attempt.side();
        let shot = (attempt.battle.shots_left(side) != Some(0)).then(|| self.shot(attempt));
        Load { side, shot, pull: self.aim(side).pull() }
    }

    /// With `teaches`, a hand shows the drag until the first shot.
    pub fn draw(&self, canvas: &mut Canvas, assets: &Assets, attempt: &Attempt, teaches: bool) {
        let (battle, side, camera) = (&attempt.battle, attempt.side(), &attempt.stage.camera);
        let aim = self.aim(side);
        if let Some(grip) = Grip::of(attempt).filter(|_| !aim.is_dragging()) {
            grip.draw(canvas, attempt);
            let is_fresh = battle.shots_fired(side) == 0 && !aim.is_shown();
            if teaches && is_fresh && grip.is_loaded && grip.is_on(canvas.bounds()) {
                grip.draw_lesson(canvas, assets, attempt);
            }
        }
        if let Some(catapult) = battle.pieces().catapult(side).filter(|catapult| catapult.wrecked) {
            let (x, y) = camera.to_canvas(catapult.position).cell();
            canvas.text("Mending…", x, y - 34, Text::new(YELLOW).outline(INK).centred());
        }
        aim.draw(canvas, battle, camera);
    }
}
