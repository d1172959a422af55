//! Liquid that has flown rejoins a pool, and brings its speed with it.

use super::columns::{Columns, SlotId};
use super::heights::{flip, is_fluid, material_at};
use super::slot::{Link, Toward};
use super::stacking;
use crate::base::cell::Cell;
use crate::base::math::Vec2;
use crate::grid::storage::Grid;
use crate::materials::{Ledger, Materials};

/// A drop lands on the lowest top within this many columns, or a jet would build a tower up its own path.
const SPREAD: i32 = 6;
/// Pixels per second at which a drop that lands turns the surface white.
const FOAMING_SPEED: f32 = 400.0;

/// Returns whether the drop has joined the slot at `(x, y)`, or one near it. It does not if it is still in the air.
pub(super) fn land(
    columns: &mut Columns,
    grid: &mut Grid,
    materials: &Materials,
    ledger: &mut Ledger,
    (x, y): (i32, i32),
    cell: Cell,
    velocity: Vec2,
) -> bool {
    let Some(id) = lowest_top_near(columns, grid, materials, x, flip(y), velocity.x < 0.0) else { return false };
    let beside = [-1, 1].map(|direction| {
        columns.refresh(grid, materials, id.x + direction);
        let meets_top = columns.within(id.x + direction, columns[id].top..columns[id].top + 1).next();
        meets_top.map(|other| (Toward::side(direction), other))
    });
    stacking::add(grid, materials, ledger, id.x, &mut columns[id], cell);
    columns.list_chunks(grid, id);
    columns.rouse(id, true);
    let node = columns[id].node_mut(cell.material, materials);
    node.foam = (node.foam + velocity.length() / FOAMING_SPEED).min(1.0);
    let share = 0.5 / node.depth().max(1.0);
    for (toward, other) in beside.into_iter().flatten() {
        let opening = columns[id].span().shared_with(columns[other].span());
        let node = columns[id].node_mut(cell.material, materials);
        let old = node.link(toward, opening).copied().unwrap_or(Link { toward, opening, speed: 0.0, owed: 0.0 });
        let link = Link { speed: old.speed + (velocity.x - old.speed) * share, opening, ..old };
        node.set_link(link);
        if let Some(node) = columns[other].nodes.iter_mut().find(|node| node.liquid == cell.material && node.is_awake) {
            node.set_link(Link { toward: toward.opposite_side(), owed: 0.0, ..link });
        }
    }
    true
}

fn lowest_top_near(
    columns: &mut Columns,
    grid: &mut Grid,
    materials: &Materials,
    x: i32,
    height: i32,
    is_leftward: bool,
) -> Option<SlotId> {
    let mut best: Option<SlotId> = None;
    for side in if is_leftward { [-1, 1] } else { [1, -1] } {
        let mut height = height;
        for x in (0..=SPREAD).map(|distance| x + side * distance) {
            if !is_fluid(material_at(grid, x, height)) {
                break;
            }
            columns.refresh(grid, materials, x);
            let Some(id) = columns.at(x, flip(height)) else { break };
            let slot = &columns[id];
            // It spreads over liquid alone. A drop that hits a wall high above the surface goes on falling.
            if best.is_some() && !slot.has_liquid() || best.is_none() && !slot.is_joining && slot.air + 1 < height {
                break;
            }
            if best.is_none_or(|best| slot.top < columns[best].top) && stacking::room(grid, x, slot, 1) > 0 {
                best = Some(id);
            }
            height = height.min(slot.top).max(slot.bed);
        }
    }
    best
}
