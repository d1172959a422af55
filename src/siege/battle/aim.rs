//! Aiming: drag back and let go, or set the angle and the power with the arrows.

use sandcastle_engine::Vec2;

use crate::shell::app::Input;
use crate::shell::ui::palette::{self, INK, WHITE, YELLOW, fade};
use crate::shell::ui::{Canvas, Rect, Text};
use crate::siege::rules::Battle;
use crate::siege::stage::Camera;

/// The drag that gives full power, in the canvas's pixels.
pub const FULL_PULL: f32 = 80.0;
/// A drag that ends this near to its start is called off.
const SLACK: f32 = 8.0;
/// Degrees above the horizontal. A shot may go a little backward, into the wind or at soldiers by the gate.
const LOWEST: f32 = -45.0;
const HIGHEST: f32 = 135.0;
/// For each step that an arrow is held. It starts at a fifth of this, so that a tap is a fine adjustment.
const KEY_DEGREES: f32 = 0.8;
const KEY_POWER: f32 = 0.01;
const KEY_RAMP_STEPS: f32 = 25.0;

#[derive(Clone, Copy, Debug, PartialEq)]
struct Setting {
    /// Degrees above the horizontal, toward the enemy.
    elevation: f32,
    power: f32,
}

impl Default for Setting {
    fn default() -> Self {
        Self { elevation: 45.0, power: 0.7 }
    }
}

impl Setting {
    /// `None` for a drag that is too short, or that would fire into the ground or at the own castle.
    fn of_pull(pull: Vec2, facing: f32) -> Option<Self> {
        let elevation = Vec2::new(pull.x * facing, -pull.y).angle();
        let is_an_aim = pull.length() >= SLACK && (LOWEST..=HIGHEST).contains(&elevation);
        is_an_aim.then(|| Self { elevation, power: (pull.length() / FULL_PULL).min(1.0) })
    }

    fn vector(self, facing: f32) -> Vec2 {
        let forward = Vec2::new(self.power, 0.0).rotated(self.elevation);
        Vec2::new(forward.x * facing, -forward.y)
    }

    fn reading(self) -> String {
        format!("{:.0}°  {:.0}%", self.elevation, self.power * 100.0)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Hand {
    #[default]
    Off,
    /// From and to these points on the canvas. Until it is let go, it leaves the keyboard's aim alone.
    Dragging(Vec2, Vec2, Option<Setting>),
    /// The arrows have been used, and one has been held for this many steps.
    OnKeys(f32),
    /// Let go, and waiting for the catapult to be loaded.
    Committed,
}

/// One side's aim. It stays from shot to shot. `facing` is 1 if the side throws to the right, and otherwise -1.
#[derive(Default)]
pub struct Aim {
    hand: Hand,
    setting: Setting,
    last_shot: Option<Setting>,
}

impl Aim {
    /// `can_grab` says whether a press in this step starts a drag.
    pub fn update(&mut self, input: &Input, facing: f32, can_grab: bool) {
        let pointer = &input.pointer;
        if input.cancelled || (pointer.right.pressed && self.is_shown()) {
            return self.cancel();
        }
        if pointer.left.pressed && can_grab {
            self.hand = Hand::Dragging(pointer.position, pointer.position, None);
        }
        let Hand::Dragging(from, ..) = self.hand else { return self.follow_arrows(input.arrows(), facing) };
        self.hand = Hand::Dragging(from, pointer.position, Setting::of_pull(from - pointer.position, facing));
        if pointer.left.released {
            self.let_go();
        } else if !pointer.left.down {
            self.cancel();
        }
    }

    fn follow_arrows(&mut self, arrows: Vec2, facing: f32) {
        if arrows != Vec2::ZERO {
            let held = if let Hand::OnKeys(held) = self.hand { held } else { 0.0 };
            let (pace, Setting { elevation, power }) = ((held / KEY_RAMP_STEPS).clamp(0.2, 1.0), &mut self.setting);
            *elevation = (*elevation - arrows.y * KEY_DEGREES * pace).clamp(LOWEST, HIGHEST);
            *power = (*power + arrows.x * facing * KEY_POWER * pace).clamp(0.1, 1.0);
            self.hand = Hand::OnKeys(held + 1.0);
        } else if let Hand::OnKeys(held) = &mut self.hand {
            *held = 0.0;
        }
    }

    pub fn let_go(&mut self) {
        (self.hand, self.setting) = match self.hand {
            Hand::Dragging(.., None) => (Hand::Off, self.setting),
            _ => (Hand::Committed, self.shown().unwrap_or(self.setting)),
        };
    }

    pub fn cancel(&mut self) {
        self.hand = Hand::Off;
    }

    /// The shot that the player has let go of, until `fired` or `cancel`.
    pub fn committed(&self, facing: f32) -> Option<Vec2> {
        (self.hand == Hand::Committed).then(|| self.setting.vector(facing))
    }

    pub fn fired(&mut self) {
        (self.last_shot, self.hand) = (Some(self.setting), Hand::Off);
    }

    pub fn is_dragging(&self) -> bool {
        matches!(self.hand, Hand::Dragging(..))
    }

    pub fn is_shown(&self) -> bool {
        self.shown().is_some()
    }

    fn shown(&self) -> Option<Setting> {
        match self.hand {
            Hand::Off => None,
            Hand::Dragging(.., setting) => setting,
            Hand::OnKeys(_) | Hand::Committed => Some(self.setting),
        }
    }

    /// How far the arm is drawn back, from 0 to 1.
    pub fn pull(&self) -> f32 {
        self.shown().map_or(0.0, |setting| setting.power)
    }

    pub fn draw(&self, canvas: &mut Canvas, battle: &Battle, camera: &Camera) {
        let (side, facing) = (camera.side, battle.facing(camera.side));
        let Some(catapult) = battle.pieces().catapult(side) else { return };
        if let Hand::Dragging(from, to, _) = self.hand {
            self.draw_band(canvas, from, to, facing);
        }
        let Some(setting) = self.shown() else { return };
        let arc: Vec<Vec2> = battle.arc(side, setting.vector(facing)).map(|point| camera.to_canvas(point)).collect();
        let colour = if catapult.is_ready() { self.colour() } else { palette::SILVER };
        for (index, point) in arc.iter().enumerate() {
            let radius = if index < arc.len() / 2 { 2.3 } else { 1.5 };
            canvas.disc(pixel_centre(*point), radius + 1.0, INK);
            canvas.disc(pixel_centre(*point), radius, colour);
        }
        let (x, y) = camera.to_canvas(catapult.position - Vec2::new(14.0 * facing, 46.0)).cell();
        canvas.text(&setting.reading(), x, y, Text::new(WHITE).outline(INK).centred());
        if let Some(last) = self.last_shot {
            canvas.text(
                &format!("was {}", last.reading()),
                x,
                y - 11,
                Text::new(palette::SILVER).outline(INK).centred(),
            );
        }
    }

    /// The drag itself, with a cross where the last one ended, to correct from.
    fn draw_band(&self, canvas: &mut Canvas, from: Vec2, to: Vec2, facing: f32) {
        let end = from + (to - from).normalized() * (to - from).length().min(FULL_PULL);
        canvas.ring(pixel_centre(from), SLACK - 0.5, fade(WHITE, 0.7));
        canvas.line(from + Vec2::new(0.0, 1.0), end + Vec2::new(0.0, 1.0), INK);
        canvas.line(from, end, self.colour());
        canvas.disc(pixel_centre(end), 3.5, INK);
        canvas.disc(pixel_centre(end), 2.5, self.colour());
        if let Some(last) = self.last_shot {
            let (x, y) = (from - last.vector(facing) * FULL_PULL).cell();
            for (colour, rim) in [(INK, 1), (WHITE, 0)] {
                canvas.rect(Rect::new(x - 4, y, 9, 1).inset(-rim), colour);
                canvas.rect(Rect::new(x, y - 4, 1, 9).inset(-rim), colour);
            }
        }
    }

    fn colour(&self) -> palette::Colour {
        if self.pull() < 1.0 { YELLOW } else { palette::ORANGE }
    }
}

/// Discs about it all have one shape.
fn pixel_centre(point: Vec2) -> Vec2 {
    Vec2::new(point.x.floor() + 0.5, point.y.floor() + 0.5)
}
