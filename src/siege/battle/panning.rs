//! The player's hold on the camera: the screen's edge, a drag, two fingers, the wheel and keys.

use sandcastle_engine::Vec2;

use crate::shell::app::{Input, Key};
use crate::shell::ui::Rect;

/// The strip along the canvas's border in which the mouse pans.
const EDGE: f32 = 6.0;
/// Pixels in a step.
const SPEED: f32 = 8.0;
const WHEEL_NOTCH: f32 = 40.0;
/// The share of its speed that a flick keeps from step to step.
const GLIDE: f32 = 0.9;

#[derive(Default)]
pub struct Panning {
    /// A drag to aim often ends at the edge, and that must not tear the camera from the shot.
    is_edge_armed: bool,
    is_dragging: bool,
    glide: Vec2,
}

impl Panning {
    /// How far to move the camera. `is_pointer_free` says that the left button means nothing else.
    pub fn update(&mut self, input: &Input, bounds: Rect, is_pointer_free: bool) -> Vec2 {
        let pointer = &input.pointer;
        let is_grabbed = pointer.left.pressed || pointer.right.pressed || pointer.middle.pressed;
        let is_down = pointer.left.down || pointer.right.down || pointer.middle.down;
        self.is_dragging = is_pointer_free && is_down && (self.is_dragging || is_grabbed);
        self.glide = match input.pinch {
            Some(pinch) => -pinch.motion,
            None if self.is_dragging => -pointer.motion,
            None if pointer.is_touch && is_pointer_free && self.glide.length() > 1.0 => self.glide * GLIDE,
            None => Vec2::ZERO,
        };
        let axis =
            |less, more| f32::from(i8::from(input.held(Key::Char(more))) - i8::from(input.held(Key::Char(less))));
        let keys = Vec2::new(axis('a', 'd'), axis('w', 's'));
        let wheel = Vec2::new(-input.wheel.x - input.wheel.y, 0.0);
        self.glide + (keys + self.push_at_edge(input, bounds, is_down)) * SPEED + wheel * WHEEL_NOTCH
    }

    fn push_at_edge(&mut self, input: &Input, bounds: Rect, is_down: bool) -> Vec2 {
        let pointer = &input.pointer;
        let side = |at: f32, length: i32| f32::from(i8::from(at >= length as f32 - EDGE) - i8::from(at < EDGE));
        let push = Vec2::new(side(pointer.position.x, bounds.w), side(pointer.position.y, bounds.h));
        let is_hovering = pointer.is_inside && !pointer.is_touch && !pointer.over_ui && !is_down;
        self.is_edge_armed = is_hovering && (self.is_edge_armed || push == Vec2::ZERO);
        if self.is_edge_armed { push } else { Vec2::ZERO }
    }
}
