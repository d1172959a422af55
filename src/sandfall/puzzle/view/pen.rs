//! Turns a mouse, a finger or the keys into straight strokes.

use super::camera::Camera;
use crate::sandfall::stroke::{self, Cell};
use crate::shell::app::{Input, Key};

/// A finger that rests this long before it moves is aiming one dot, and not drawing a line.
const AIMING_STEPS: u32 = 24;

/// A line that is being drawn. It is level, upright or diagonal, since sand cares for no other slope.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stroke {
    pub from: Cell,
    pub to: Cell,
    /// Made with the right button.
    pub takes_back: bool,
}

impl Stroke {
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        let (dx, dy) = (self.to.0 - self.from.0, self.to.1 - self.from.1);
        let (dx, dy) = match (dx.abs(), dy.abs()) {
            (across, down) if across > 2 * down => (dx, 0),
            (across, down) if down > 2 * across => (0, dy),
            (across, down) => (dx.signum() * ((across + down + 1) / 2), dy.signum() * ((across + down + 1) / 2)),
        };
        stroke::line(self.from, (self.from.0 + dx, self.from.1 + dy))
    }
}

#[derive(Default)]
pub struct Pen {
    cell: Cell,
    is_shown: bool,
    stroke: Option<Stroke>,
    is_by_keys: bool,
    is_by_finger: bool,
    /// For how many steps a finger has stayed on its first cell.
    rested: u32,
}

impl Pen {
    /// Gives a stroke in the step in which it is finished.
    pub fn update(&mut self, input: &Input, camera: &mut Camera, size: (i32, i32)) -> Option<Stroke> {
        if input.cancelled {
            self.stroke = None;
        }
        self.follow_pointer(input, camera);
        self.follow_keys(input, camera, size);
        self.is_by_finger = input.pointer.is_touch && !self.is_by_keys;
        let stroke = self.stroke.as_mut()?;
        stroke.to = self.cell;
        if self.rested >= AIMING_STEPS {
            stroke.from = self.cell;
        } else if self.is_by_finger && stroke.from == stroke.to {
            self.rested += 1;
        }
        let button = if stroke.takes_back { input.pointer.right } else { input.pointer.left };
        let is_held = if self.is_by_keys { input.held(Key::Space) } else { button.down };
        self.stroke.take_if(|_| !is_held)
    }

    fn follow_pointer(&mut self, input: &Input, camera: &Camera) {
        let pointer = &input.pointer;
        let is_pressed = pointer.left.pressed || pointer.right.pressed;
        self.is_by_keys &= !is_pressed && (self.stroke.is_some() || pointer.path.len() < 2);
        if !self.is_by_keys {
            self.cell = camera.cell_at(pointer.position);
            self.is_shown = pointer.is_inside && camera.room().contains(pointer.position);
        }
        if is_pressed && camera.room().contains(pointer.position) {
            self.begin(pointer.right.pressed);
        }
    }

    fn follow_keys(&mut self, input: &Input, camera: &mut Camera, (width, height): (i32, i32)) {
        let arrows = [(Key::Left, -1, 0), (Key::Right, 1, 0), (Key::Up, 0, -1), (Key::Down, 0, 1)];
        let arrow = arrows.into_iter().find(|&(key, ..)| input.repeated(key));
        if arrow.is_none() && !input.pressed(Key::Space) {
            return;
        }
        let (x, y) = if self.is_shown { self.cell } else { (width / 2, height / 2) };
        let (dx, dy) = arrow.map_or((0, 0), |(_, dx, dy)| if input.shift { (4 * dx, 4 * dy) } else { (dx, dy) });
        self.cell = ((x + dx).clamp(0, width - 1), (y + dy).clamp(0, height - 1));
        (self.is_by_keys, self.is_shown) = (true, true);
        camera.show(self.cell);
        if input.pressed(Key::Space) {
            self.begin(false);
        }
    }

    fn begin(&mut self, takes_back: bool) {
        (self.stroke, self.rested) = (Some(Stroke { from: self.cell, to: self.cell, takes_back }), 0);
    }

    pub fn cursor(&self) -> Option<Cell> {
        self.is_shown.then_some(self.cell)
    }

    /// Whether a stroke is under way that cannot be the start of a pinch.
    pub fn is_surely_drawing(&self) -> bool {
        self.stroke.is_some() && !self.is_by_finger
    }

    pub fn stroke(&self) -> Option<Stroke> {
        self.stroke
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stroke_snaps_to_the_nearest_of_eight_directions() {
        let end = |to| Stroke { from: (0, 0), to, takes_back: false }.cells().last().unwrap();
        assert_eq!([(0, 0), (7, 2), (-1, 5), (-6, 4)].map(end), [(0, 0), (7, 0), (0, 5), (-5, 5)]);
    }
}
