//! Whether the pointer aims or pans, and when a shot flies.

use sandcastle_engine::Vec2;

use super::BattleScreen;
use crate::shell::app::{Context, Input, Pointer};
use crate::siege::rules::{Command, Refusal};
use crate::siege::stage::Gaze;

/// A drag that starts this near to the catapult aims. Any other pans.
const GRAB_REACH: f32 = 130.0;
/// The ropes creak each time the arm is drawn back by this share of the way.
const CREAK_NOTCH: f32 = 0.2;

impl BattleScreen {
    pub(super) fn take_input(&mut self, input: &Input, cx: &mut Context) {
        let is_on_chart = self.follow_chart(input);
        let can_grab = !is_on_chart && self.is_within_reach(&input.pointer);
        if self.is_played() && self.battle.outcome().is_none() {
            let notch = (self.aim().pull() / CREAK_NOTCH).floor();
            self.aims[self.side().index()].update(input, can_grab);
            if (self.aim().pull() / CREAK_NOTCH).floor() > notch {
                cx.play_at("creak", 0.5, 0.0);
            }
            self.fire_when_loaded(cx);
        }
        let is_aiming = self.aim().is_dragging();
        let wants_home = input.arrows() != Vec2::ZERO || (is_aiming && !matches!(self.stage.camera.gaze, Gaze::At(_)));
        if wants_home && self.battle.outcome().is_none() {
            self.stage.camera.gaze = Gaze::Home;
        }
        self.stage.camera.pan(self.panning.update(input, cx.bounds(), !is_aiming && !is_on_chart));
    }

    fn is_within_reach(&self, pointer: &Pointer) -> bool {
        let (camera, press) = (&self.stage.camera, pointer.position);
        self.battle.pieces().catapult(self.side()).is_some_and(|catapult| {
            let grip = camera.to_canvas(catapult.position);
            let is_near = (0.0..self.places.bounds.w as f32).contains(&grip.x) && (press - grip).length() < GRAB_REACH;
            // One who has seen enough of the last shot need not wait for the camera. A finger has no other way to pan.
            let is_watching = camera.is_watching() && !pointer.is_touch;
            is_near || is_watching || camera.sees_whole_width()
        })
    }

    fn fire_when_loaded(&mut self, cx: &mut Context) {
        let side = self.side();
        let Some(aim) = self.aim().committed() else { return };
        match self.battle.command(side, Command::Fire { shot: self.shot(), aim }) {
            Ok(()) => self.aims[side.index()].fired(),
            Err(Refusal::Reloading) if !self.is_duel() => {}
            Err(refusal) => {
                self.aims[side.index()].cancel();
                cx.play("deny");
                cx.toast(refusal.to_string());
            }
        }
    }
}
