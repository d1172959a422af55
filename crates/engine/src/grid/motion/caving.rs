//! Powder that drains through a hole would leave an open shaft above it, because the grains that fall down each
//! wall shield the wall from the air. So now and then one of them peels off, and the wall caves in behind it.

use crate::base::cell::{Kind, Material};
use crate::base::random::Random;
use crate::grid::plane::Patch;
use crate::grid::storage::Grid;

/// Columns. In the open nothing peels, so that a stream keeps its shape and a heap stays even.
const WIDEST_SHAFT: i32 = 16;
const STEPS_TO_PEEL: u32 = 2;

pub(in crate::grid) fn cave_in_shafts(grid: &mut Grid, curtains: impl Iterator<Item = Patch>, step: u64) {
    for (x, y) in curtains.flat_map(Patch::places) {
        if Random::at(grid.settings.seed.wrapping_add(4), step, x, y).below(STEPS_TO_PEEL) == 0 {
            peel(grid, x, y);
        }
    }
}

fn peel(grid: &mut Grid, x: i32, y: i32) {
    let is_air = |x: i32, y: i32| grid.get_or_wall(x, y).material == Material::AIR;
    let is_grain = |x: i32, y: i32| grid.material(x, y).kind() == Kind::Powder;
    let is_sheer = |side: i32| is_grain(x, y) && (0..3).all(|rows| is_air(x + side, y + rows));
    let faces_a_wall = |side: i32| (2..=WIDEST_SHAFT).any(|columns| is_grain(x + side * columns, y));
    if let Some(side) = [1, -1].into_iter().find(|&side| is_sheer(side) && faces_a_wall(side)) {
        grid.swap((x, y), (x + side, y + 1));
    }
}
