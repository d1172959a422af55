//! Aiming: drag back and let go, or set the angle and the power with the arrows.

use sandcastle_engine::Vec2;

use crate::shell::app::{Input, Key};
use crate::shell::ui::palette::{self, INK, WHITE, YELLOW, fade};
use crate::shell::ui::{Canvas, Rect, Text};
use crate::siege::rules::{Battle, Side};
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

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Hand {
    #[default]
    Off,
    /// From and to these points on the canvas.
    Dragging(Vec2, Vec2),
    /// The arrows have been used, and one has been held for this many steps.
    OnKeys(f32),
    /// Let go, and waiting for the catapult to be loaded.
    Committed,
}

/// One side's aim. It stays from shot to shot.
pub struct Aim {
    side: Side,
    hand: Hand,
    /// Degrees above the horizontal, toward the enemy.
    elevation: f32,
    power: f32,
    /// Its elevation and power.
    last_shot: Option<(f32, f32)>,
}

impl Aim {
    pub fn new(side: Side) -> Self {
        Self { side, hand: Hand::Off, elevation: 45.0, power: 0.7, last_shot: None }
    }

    /// `can_grab` says whether a press in this step starts a drag.
    pub fn update(&mut self, input: &Input, can_grab: bool) {
        let pointer = &input.pointer;
        if input.cancelled || (pointer.right.pressed && self.is_shown()) {
            return self.cancel();
        }
        if pointer.left.pressed && can_grab {
            self.hand = Hand::Dragging(pointer.position, pointer.position);
        }
        let Hand::Dragging(from, _) = self.hand else { return self.follow_keys(input) };
        let pull = from - pointer.position;
        if let Some(elevation) = self.elevation_of(pull) {
            self.elevation = elevation;
            self.power = (pull.length() / FULL_PULL).min(1.0);
        }
        self.hand = match pointer.left {
            press if press.down => Hand::Dragging(from, pointer.position),
            press if press.released && self.elevation_of(pull).is_some() => Hand::Committed,
            _ => Hand::Off,
        };
    }

    /// `None` for a drag that is too short, or that would fire into the ground or at the own castle.
    fn elevation_of(&self, pull: Vec2) -> Option<f32> {
        let elevation = Vec2::new(pull.x * self.side.facing(), -pull.y).angle();
        (pull.length() >= SLACK && (LOWEST..=HIGHEST).contains(&elevation)).then_some(elevation)
    }

    fn follow_keys(&mut self, input: &Input) {
        let arrows = input.arrows();
        if arrows != Vec2::ZERO {
            let held = if let Hand::OnKeys(held) = self.hand { held } else { 0.0 };
            let pace = (held / KEY_RAMP_STEPS).clamp(0.2, 1.0);
            self.elevation = (self.elevation - arrows.y * KEY_DEGREES * pace).clamp(LOWEST, HIGHEST);
            self.power = (self.power + arrows.x * self.side.facing() * KEY_POWER * pace).clamp(0.1, 1.0);
            self.hand = Hand::OnKeys(held + 1.0);
        } else if let Hand::OnKeys(held) = &mut self.hand {
            *held = 0.0;
        }
        if input.pressed(Key::Space) {
            self.hand = Hand::Committed;
        }
    }

    pub fn cancel(&mut self) {
        self.hand = Hand::Off;
    }

    /// The shot that the player has let go of, until `fired` or `cancel`.
    pub fn committed(&self) -> Option<Vec2> {
        (self.hand == Hand::Committed).then(|| self.vector())
    }

    pub fn fired(&mut self) {
        (self.last_shot, self.hand) = (Some((self.elevation, self.power)), Hand::Off);
    }

    pub fn is_dragging(&self) -> bool {
        matches!(self.hand, Hand::Dragging(..))
    }

    pub fn is_shown(&self) -> bool {
        match self.hand {
            Hand::Off => false,
            Hand::Dragging(from, to) => self.elevation_of(from - to).is_some(),
            Hand::OnKeys(_) | Hand::Committed => true,
        }
    }

    /// How far the arm is drawn back, from 0 to 1.
    pub fn pull(&self) -> f32 {
        if self.is_shown() { self.power } else { 0.0 }
    }

    fn vector(&self) -> Vec2 {
        self.vector_of((self.elevation, self.power))
    }

    fn vector_of(&self, (elevation, power): (f32, f32)) -> Vec2 {
        let forward = Vec2::new(power, 0.0).rotated(elevation);
        Vec2::new(forward.x * self.side.facing(), -forward.y)
    }

    pub fn draw(&self, canvas: &mut Canvas, battle: &Battle, camera: &Camera) {
        let Some(catapult) = battle.pieces().catapult(self.side) else { return };
        if let Hand::Dragging(from, to) = self.hand {
            self.draw_band(canvas, from, to);
        }
        if !self.is_shown() {
            return;
        }
        let arc: Vec<Vec2> = battle.arc(self.side, self.vector()).map(|point| camera.to_canvas(point)).collect();
        let colour = if catapult.is_ready() { self.colour() } else { palette::SILVER };
        for (index, point) in arc.iter().enumerate() {
            let radius = if index < arc.len() / 2 { 2.3 } else { 1.5 };
            canvas.disc(pixel_centre(*point), radius + 1.0, INK);
            canvas.disc(pixel_centre(*point), radius, colour);
        }
        let (x, y) = camera.to_canvas(catapult.position).cell();
        let x = x - 14 * self.side.facing() as i32;
        let reading = |(elevation, power): (f32, f32)| format!("{elevation:.0}°  {:.0}%", power * 100.0);
        canvas.text(&reading((self.elevation, self.power)), x, y - 46, Text::new(WHITE).outline(INK).centred());
        if let Some(last) = self.last_shot {
            canvas.text(
                &format!("was {}", reading(last)),
                x,
                y - 57,
                Text::new(palette::SILVER).outline(INK).centred(),
            );
        }
    }

    /// The drag itself, with a cross where the last one ended, to correct from.
    fn draw_band(&self, canvas: &mut Canvas, from: Vec2, to: Vec2) {
        let end = from + (to - from).normalized() * (to - from).length().min(FULL_PULL);
        canvas.ring(pixel_centre(from), SLACK - 0.5, fade(WHITE, 0.7));
        canvas.line(from + Vec2::new(0.0, 1.0), end + Vec2::new(0.0, 1.0), INK);
        canvas.line(from, end, self.colour());
        canvas.disc(pixel_centre(end), 3.5, INK);
        canvas.disc(pixel_centre(end), 2.5, self.colour());
        if let Some(last) = self.last_shot {
            let (x, y) = (from - self.vector_of(last) * FULL_PULL).cell();
            for (colour, rim) in [(INK, 1), (WHITE, 0)] {
                canvas.rect(Rect::new(x - 4, y, 9, 1).inset(-rim), colour);
                canvas.rect(Rect::new(x, y - 4, 1, 9).inset(-rim), colour);
            }
        }
    }

    fn colour(&self) -> palette::Colour {
        if self.power < 1.0 { YELLOW } else { palette::ORANGE }
    }
}

/// Discs about it all have one shape.
fn pixel_centre(point: Vec2) -> Vec2 {
    Vec2::new(point.x.floor() + 0.5, point.y.floor() + 0.5)
}
