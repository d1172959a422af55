//! The player's hold on the camera: the screen's edge, a drag, two fingers, the chart, the wheel and keys.

use sandcastle_engine::Vec2;

use super::attempt::Attempt;
use super::layout::Places;
use crate::shell::app::{Input, Key};
use crate::shell::ui::Rect;
use crate::siege::stage::{Camera, Gaze};

/// The strip along the canvas's border in which the mouse pans.
const EDGE: f32 = 6.0;
/// Pixels in a step.
const SPEED: f32 = 8.0;
const WHEEL_NOTCH: f32 = 40.0;
/// The share of its speed that a flick keeps from step to step.
const GLIDE: f32 = 0.9;
/// Two fingers must spread, or close, by this factor to change the zoom.
const PINCH: f32 = 1.35;

#[derive(Default)]
pub struct Panning {
    /// A drag to aim often ends at the edge, and that must not tear the camera from the shot.
    is_edge_armed: bool,
    is_dragging: bool,
    is_chart_held: bool,
    glide: Vec2,
    /// How many times further apart the fingers of a pinch are than when they landed.
    spread: Option<f32>,
}

impl Panning {
    /// `is_pointer_free` says that the left button means nothing else.
    pub fn update(&mut self, attempt: &mut Attempt, places: &Places, input: &Input, is_pointer_free: bool) {
        self.follow_chart(attempt, places, input);
        let (pointer, camera) = (&input.pointer, &mut attempt.stage.camera);
        if let Some((rect, fight)) = places.fight.filter(|_| pointer.tapped && is_pointer_free)
            && rect.contains(pointer.position)
        {
            camera.gaze = Gaze::At(fight);
        }
        self.follow_zoom(camera, places.bounds, input);
        camera.pan(self.motion(input, places.bounds, is_pointer_free && !self.is_chart_held));
    }

    /// A press on the chart looks there, for as long as it is held.
    fn follow_chart(&mut self, attempt: &mut Attempt, places: &Places, input: &Input) {
        let (pointer, chart) = (&input.pointer, places.chart.unwrap_or_default());
        let is_grabbed = pointer.left.pressed && places.is_on_chart(pointer.position);
        self.is_chart_held = is_grabbed || (self.is_chart_held && pointer.left.down);
        if self.is_chart_held {
            let offset = pointer.position - Vec2::new(chart.x as f32, chart.y as f32);
            attempt.stage.camera.gaze = Gaze::At(attempt.chart.to_world(offset));
        }
    }

    fn follow_zoom(&mut self, camera: &mut Camera, bounds: Rect, input: &Input) {
        self.spread = input.pinch.map(|pinch| self.spread.unwrap_or(1.0) * pinch.zoom);
        if let Some((pinch, spread)) = input.pinch.zip(self.spread)
            && !(1.0 / PINCH..PINCH).contains(&spread)
        {
            camera.look_closely(spread > 1.0, pinch.centre);
            self.spread = Some(1.0);
        } else if input.pressed(Key::Char('c')) && !input.ctrl {
            let is_pointing = input.pointer.is_inside && !input.pointer.is_touch;
            let middle = Vec2::new(bounds.w as f32, bounds.h as f32) / 2.0;
            camera.look_closely(camera.zoom() == 1.0, if is_pointing { input.pointer.position } else { middle });
        }
    }

    /// How far to move the camera.
    fn motion(&mut self, input: &Input, bounds: Rect, is_pointer_free: bool) -> Vec2 {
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
