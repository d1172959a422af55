//! What a press of the left button or of one finger turns out to be.

use sandcastle_engine::{STEPS_PER_SECOND, Vec2};

use super::state::Input;

/// Canvas pixels that a tap may slip. A fingertip rolls as it lands.
const MOUSE_SLIP: f32 = 3.0;
const FINGER_SLIP: f32 = 8.0;
/// The fingers of a pinch land within this many steps. A finger that has been drawing for longer meant to draw.
const PINCH_STEPS: u32 = STEPS_PER_SECOND;

#[derive(Default)]
pub struct Stroke {
    origin: Vec2,
    has_strayed: bool,
    /// Steps since the press, while it lasts.
    age: Option<u32>,
}

impl Stroke {
    /// Fills in what `input` says of taps, drags and retractions.
    pub fn judge(&mut self, input: &mut Input) {
        let pointer = &mut input.pointer;
        if pointer.left.pressed {
            *self = Self { origin: pointer.position, has_strayed: false, age: Some(0) };
        }
        let Some(age) = self.age else { return };
        let slip = if pointer.is_touch { FINGER_SLIP } else { MOUSE_SLIP };
        self.has_strayed |= age > 0 && pointer.path.iter().any(|&point| (point - self.origin).length() > slip);
        self.age = pointer.left.down.then_some(age.saturating_add(1));

        pointer.origin = self.origin;
        pointer.tapped = pointer.left.released && !self.has_strayed;
        let was_taken_by_fingers = input.cancelled && pointer.is_touch && !input.lost_focus;
        input.retracted = was_taken_by_fingers && (age <= PINCH_STEPS || !self.has_strayed);
    }
}
