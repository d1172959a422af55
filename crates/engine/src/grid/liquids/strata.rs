//! Layers under a roof. Where a slot is full, each of its layers is pinned by the others, and no head can level them.
//! So there the heavier liquid runs down the steps of its own surface, a cell at a time, and the lighter takes its place.

use super::heights::{flip, material_at};
use super::slot::Slot;
use crate::grid::storage::Grid;

/// Columns. A layer under a roof comes to rest with a slope of at most one row in this many.
const LONGEST_TERRACE: i32 = 256;

pub(super) fn level_under_roof(grid: &mut Grid, x: i32, slot: &Slot) {
    let mut height = slot.top;
    for node in slot.nodes.iter().rev().filter(|node| node.cells > 0) {
        height -= node.cells;
        if let Some((from, step)) = [1, -1].into_iter().find_map(|side| higher_step(grid, x, height, side)) {
            grid.swap((x, flip(height)), (from, flip(step)));
        }
    }
}

/// If the liquid in a cell lies at the foot of a step of heavier liquid, a cell of that which lies higher still, and
/// which the lighter can reach along the step.
fn higher_step(grid: &Grid, x: i32, height: i32, side: i32) -> Option<(i32, i32)> {
    let (light, heavy) = (material_at(grid, x, height), material_at(grid, x + side, height));
    if !light.is_liquid() || !heavy.is_liquid() || heavy <= light {
        return None;
    }
    let above = |x: i32| material_at(grid, x, height + 1);
    // At the ceiling there is no way over the step, so the cell above its foot must be open too.
    let mut terrace = (0..=LONGEST_TERRACE).map(|distance| x + side * distance);
    terrace.find(|&x| above(x) != light).filter(|&x| above(x) == heavy).map(|x| (x, height + 1))
}
