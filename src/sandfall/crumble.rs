//! The change of screen: the old one comes apart from the bottom up, and falls away by the Sand Fall rule.

use super::effect::{Fall, PixelMap};
use super::look::opaque;
use crate::shell::app::Transition;
use crate::shell::ui::{Canvas, Rect, palette};

/// Grains are made larger until the screen is at most this many high, so that it takes as long at any size.
const MOST_ROWS: i32 = 200;
/// Steps in which the break runs from the bottom to the top.
const BREAKING_STEPS: i32 = 20;
/// Steps after that, in which the last grains fade.
const FADING_STEPS: i32 = 18;
const FRAMES_PER_STEP: u64 = 5;
/// How many rows the break may lag in one column, which makes its edge ragged.
const RAGGEDNESS: u32 = 12;
/// A solid screen would hang, so only one cell in this many becomes a grain.
const ONE_IN: u32 = 3;

pub struct Crumble {
    old: Canvas,
    /// The side of a grain, in the canvas's pixels.
    side: i32,
    fall: Fall,
    /// For each column, how many of its cells are still in place.
    standing: Vec<i32>,
    steps: i32,
}

impl Crumble {
    pub fn new(old: &Canvas) -> Self {
        let side = (old.height() - 1) / MOST_ROWS + 1;
        let (columns, rows) = ((old.width() - 1) / side + 1, (old.height() - 1) / side + 1);
        let fall = Fall::scan(&PixelMap::new(columns, rows));
        Self { old: old.clone(), side, fall, standing: vec![rows; columns as usize], steps: 0 }
    }

    fn break_off_cells(&mut self) {
        let reach = (self.fall.height() + RAGGEDNESS as i32) * self.steps / BREAKING_STEPS;
        for (standing, x) in self.standing.iter_mut().zip(0..) {
            let left = (self.fall.height() - reach + (noise(x / 3, -1) % RAGGEDNESS) as i32).clamp(0, *standing);
            for y in (left..*standing).rev().filter(|&y| noise(x, y).is_multiple_of(ONE_IN)) {
                let [colour @ .., _] = self.old.get(x * self.side, y * self.side);
                self.fall.add_grain(x, y, colour);
            }
            *standing = left;
        }
    }
}

impl Transition for Crumble {
    fn step(&mut self) -> bool {
        self.steps += 1;
        self.break_off_cells();
        self.fall.run(FRAMES_PER_STEP);
        self.steps < BREAKING_STEPS + FADING_STEPS
    }

    fn draw(&self, canvas: &mut Canvas) {
        let opacity = 1.0 - (self.steps - BREAKING_STEPS) as f32 / FADING_STEPS as f32;
        for grain in self.fall.grains() {
            let square = Rect::new(grain.x * self.side, grain.y * self.side, self.side, self.side);
            canvas.rect(square, palette::fade(opaque(grain.colour), opacity));
        }
        for x in 0..canvas.width().min(self.old.width()) {
            let standing = self.standing[(x / self.side) as usize] * self.side;
            (0..standing).for_each(|y| canvas.pixel(x, y, self.old.get(x, y)));
        }
    }
}

fn noise(x: i32, y: i32) -> u32 {
    let mixed = (x as u32).wrapping_mul(0x9E37_79B1) ^ (y as u32).wrapping_mul(0x85EB_CA6B);
    (mixed ^ (mixed >> 15)).wrapping_mul(0x2C1B_3C6D) >> 16
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_old_screen_starts_whole_and_is_all_but_gone_within_a_second() {
        let mut old = Canvas::new(641, 361);
        old.clear(palette::WHITE);
        let mut crumble = Crumble::new(&old);
        let shown = |crumble: &Crumble| {
            let mut canvas = Canvas::new(641, 361);
            crumble.draw(&mut canvas);
            canvas
        };
        assert!(shown(&crumble) == old);
        assert!((0..60).any(|_| !crumble.step()));
        assert!(shown(&crumble) == Canvas::new(641, 361));
    }
}
