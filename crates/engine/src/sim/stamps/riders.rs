//! Powder stands on whatever is at the foot of its unbroken column. The columns that stand on a body are its riders,
//! and move as the surface under them does.

use super::stamp::Stamp;
use crate::base::math::{STEP_SECONDS, floor};
use crate::grid::Grid;
use crate::sim::bodies::Placement;
use crate::{Kind, Material};
use serde::{Deserialize, Serialize};

/// Pixels that riders move over a surface in one step at most, which is 960 px/s.
const MAX_CONVEYED: i32 = 16;

/// The highest row of the column on a foot.
pub(crate) fn top_of_column(grid: &Grid, (x, foot): (i32, i32)) -> i32 {
    (0..foot).rev().find(|&y| !is_powder(grid, x, y)).map_or(0, |y| y + 1)
}

fn is_powder(grid: &Grid, x: i32, y: i32) -> bool {
    grid.material(x, y).kind() == Kind::Powder
}

fn gives_way(grid: &Grid, x: i32, y: i32) -> bool {
    let material = grid.get_or_wall(x, y).material;
    material.is_airy() || material.is_liquid()
}

/// Moves a column one cell along an axis, as far up as nothing holds it back. Returns whether any of it moved.
fn move_column(grid: &mut Grid, (x, foot): (i32, i32), (dx, dy): (i32, i32)) -> bool {
    let rows = top_of_column(grid, (x, foot))..foot;
    let mut step = |y: i32| {
        let is_free = gives_way(grid, x + dx, y + dy);
        if is_free {
            let (rider, other) = (grid.get(x, y), grid.get(x + dx, y + dy));
            grid.set(x + dx, y + dy, rider);
            grid.set(x, y, other);
        }
        is_free
    };
    0 < if dy < 0 { rows.take_while(|&y| step(y)).count() } else { rows.rev().take_while(|&y| step(y)).count() }
}

/// Moves the riders of stamps that have all moved by the same whole cell, and have left their old cells but not yet
/// covered their new ones.
pub(super) fn carry(grid: &mut Grid, left_behind: &[Stamp], way: (i32, i32), columns: &mut Vec<(i32, i32)>) {
    columns.clear();
    columns.extend(left_behind.iter().flat_map(|old| old.feet(grid)));
    // The foremost first, to make way for the rest.
    columns.sort_unstable_by_key(|&(x, y)| (-way.0 * x, -way.1 * y, x, y));
    columns.dedup();
    columns.iter().for_each(|&foot| _ = move_column(grid, foot, way));
}

/// How a body's riders are moving over it.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Cargo {
    /// The body's own, to the right, in the last step.
    body_speed: f32,
    /// How fast they slide over the body, to the right.
    slip_speed: f32,
    /// Each since the body was loaded: pixels slid, pixels that its surface has run, and radians that it has turned.
    slipped: f64,
    run: f64,
    turned: f64,
}

/// The surface under some riders.
pub(super) struct Deck<'a> {
    pub stamp: &'a Stamp,
    pub placement: Placement,
    /// The row of the stamp's centre of mass.
    pub axle: f32,
    pub surface_speed: f32,
    pub friction: f32,
    pub gravity: f32,
}

impl Cargo {
    pub(super) fn new(body_speed: f32) -> Self {
        Self { body_speed, slip_speed: 0.0, slipped: 0.0, run: 0.0, turned: 0.0 }
    }

    pub(super) fn is_moving(&self) -> bool {
        self.body_speed != 0.0 || self.slip_speed != 0.0
    }

    pub fn is_finite(&self) -> bool {
        (f64::from(self.body_speed + self.slip_speed) + self.slipped + self.run + self.turned).is_finite()
    }

    /// One step's motion of the riders beyond that of the stamp: with a belt or a spin, and by sliding.
    pub(super) fn advance(&mut self, grid: &mut Grid, deck: &Deck, columns: &mut Vec<(i32, i32)>) {
        let (before, slope) = (*self, slope_under_riders(grid, deck.stamp));
        let cosine = 1.0 / (1.0 + slope * slope).sqrt();
        // Uphill, a lone column gains a cell at each step of the surface, and a heap none. This is between the two.
        let pace = if deck.surface_speed * slope < 0.0 { 1.0 - slope.abs().min(1.0) / 2.0 } else { 1.0 };
        self.run += f64::from(deck.surface_speed * pace * cosine * STEP_SECONDS);
        self.turned += f64::from(deck.placement.spin * STEP_SECONDS);
        let travel = |cargo: &Self, foot: i32| cargo.run + cargo.turned * f64::from(deck.axle - foot as f32);
        let pixels = |foot: i32| pixels_between(travel(&before, foot), travel(self, foot));
        let has_run = (self.run, self.turned) != (before.run, before.turned);
        if has_run && deck.stamp.rect.rows().any(|foot| pixels(foot) != 0) {
            convey(grid, deck.stamp, true, columns, pixels);
        }

        // Coulomb's friction, against the slope and against the body's own change of speed.
        let pull = deck.gravity.abs() * cosine * cosine * STEP_SECONDS;
        self.body_speed = deck.placement.velocity.x;
        let free = self.slip_speed + before.body_speed - self.body_speed + pull * slope;
        self.slip_speed = free - free.clamp(-pull * deck.friction, pull * deck.friction);
        self.slipped += f64::from(self.slip_speed * STEP_SECONDS);
        let pixels = pixels_between(before.slipped, self.slipped);
        if pixels != 0 && !convey(grid, deck.stamp, false, columns, |_| pixels) {
            self.slip_speed = 0.0;
        }
    }
}

fn pixels_between(from: f64, to: f64) -> i32 {
    // It is a floor, which as a library call would cost more than all the rest.
    let truncated = (from + 0.5) as i64 as f64;
    let rounded = if truncated > from + 0.5 { truncated - 1.0 } else { truncated };
    floor((to + 0.5 - rounded) as f32).clamp(-MAX_CONVEYED, MAX_CONVEYED)
}

/// Rows down for each column to the right, by least squares.
fn slope_under_riders(grid: &Grid, stamp: &Stamp) -> f32 {
    let [mut count, mut x, mut y, mut xx, mut xy] = [0.0_f64; 5];
    for foot in stamp.feet(grid) {
        let (column, row) = (f64::from(foot.0 - stamp.rect.left), f64::from(foot.1 - stamp.rect.top));
        (count, x, y, xx, xy) = (count + 1.0, x + column, y + row, xx + column * column, xy + column * row);
    }
    ((count * xy - x * y) / (count * xx - x * x + count * count)) as f32
}

/// Moves each column sideways by the `pixels` of its foot's row. Only a driven surface takes it up a step. Returns
/// whether any moved.
fn convey(
    grid: &mut Grid,
    stamp: &Stamp,
    climbs: bool,
    columns: &mut Vec<(i32, i32)>,
    pixels: impl Fn(i32) -> i32,
) -> bool {
    let (top, bottom) = (pixels(stamp.rect.top), pixels(stamp.rect.bottom));
    let mut has_moved = false;
    for (way, passes) in [(1, top.max(bottom)), (-1, -top.min(bottom))] {
        // Rounding may give a row between them one more.
        for pass in 1..=passes.max(0) + 1 {
            columns.clear();
            columns.extend(stamp.feet(grid).filter(|&(_, foot)| way * pixels(foot) >= pass));
            columns.sort_unstable_by_key(|&(x, y)| (-way * x, y));
            for &(x, foot) in columns.iter() {
                let is_step = stamp.covers(x + way, foot - 1) && grid.material(x + way, foot - 2) == Material::AIR;
                let has_risen = climbs && is_step && move_column(grid, (x, foot), (0, -1));
                // On the very edge of the step, it would slide back.
                for cells in 0..=i32::from(has_risen) {
                    has_moved |= move_column(grid, (x + cells * way, foot - i32::from(has_risen)), (way, 0));
                }
            }
        }
    }
    has_moved
}
