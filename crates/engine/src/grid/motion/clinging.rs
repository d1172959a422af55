//! Powders that cling, such as wet sand. They fall straight down, hang under a ceiling, and slump only in a liquid.

use crate::base::cell::{Cell, Kind};
use crate::base::random::Random;
use crate::base::settings::Edges;
use crate::grid::step::GridStep;
use crate::grid::storage::Grid;

/// Rows that a ceiling holds.
const GRIP: i32 = 12;
/// Columns that a cell slumps for each row, which gives a flatter beach than dry sand's heap.
const SLUMP_REACH: i32 = 10;
/// A wave takes a wall down in seconds, not at once.
const STEPS_TO_SLUMP: u32 = 2;

pub(in crate::grid) fn fall_and_slump(
    grid: &mut Grid,
    cells: impl Iterator<Item = (i32, i32)>,
    step: &mut GridStep<'_>,
) {
    for (x, y) in cells {
        if !grid.material(x, y).clings() {
            continue;
        }
        if has_room(grid, (x, y), (x, y + 1), step) {
            drop_column(grid, x, y, step);
        } else {
            slump(grid, x, y, step);
            wake_foot_if_let_go(grid, x, y, step);
        }
    }
}

/// Whether the cell at `from` could take the place of what is at `to`.
fn has_room(grid: &Grid, from: (i32, i32), to: (i32, i32), step: &GridStep<'_>) -> bool {
    if !grid.contains(to.0, to.1) {
        return grid.settings.edges == Edges::Open && to.1 == grid.settings.height as i32 && from.0 == to.0;
    }
    let (cell, target) = (grid.material(from.0, from.1), grid.material(to.0, to.1));
    let density = |material| step.materials.get(material).density;
    target.is_airy() || (target.kind() == Kind::Liquid && density(target) < density(cell))
}

/// Drops the unbroken column that ends at `foot`, but for what a ceiling holds.
fn drop_column(grid: &mut Grid, x: i32, foot: i32, step: &mut GridStep<'_>) {
    let mut top = foot;
    while grid.material(x, top - 1).clings() {
        top -= 1;
    }
    if grid.material(x, top - 1).is_solid() {
        top += GRIP;
    }
    for fallen in 0..grid.settings.sand_passes as i32 {
        let (top, foot) = (top + fallen, foot + fallen);
        if top > foot || !grid.contains(x, foot) || !has_room(grid, (x, foot), (x, foot + 1), step) {
            return;
        }
        for y in (top..=foot).rev() {
            if grid.contains(x, y + 1) {
                grid.swap((x, y), (x, y + 1));
            } else {
                step.ledger.remove(grid.material(x, y), 1);
                grid.put(x, y, Cell::AIR);
            }
        }
    }
}

/// When a ceiling goes, only the top of what hung from it wakes, and it is the foot that starts a fall.
fn wake_foot_if_let_go(grid: &mut Grid, x: i32, y: i32, step: &GridStep<'_>) {
    let above = grid.material(x, y - 1);
    if !above.clings()
        && !above.is_solid()
        && let Some(foot) = (y..y + GRIP).find(|&row| !grid.material(x, row + 1).clings())
        && has_room(grid, (x, foot), (x, foot + 1), step)
    {
        grid.wake(x, foot);
    }
}

/// Every slump ends a row lower, so a beach comes to rest. It goes as far as it can, or the fallen sand would
/// shield the wall.
fn slump(grid: &mut Grid, x: i32, y: i32, step: &GridStep<'_>) {
    let mut random = Random::at(!grid.settings.seed, step.number, x, y);
    let first = random.below(2) as i32 * 2 - 1;
    let landing = [first, -first].into_iter().find_map(|side| {
        let is_awash = |&x: &i32| grid.material(x, y).kind() == Kind::Liquid;
        let columns = (1..=SLUMP_REACH).map(|distance| x + side * distance).take_while(is_awash);
        columns.filter(|&column| has_room(grid, (x, y), (column, y + 1), step)).last()
    });
    match landing {
        Some(column) if random.below(STEPS_TO_SLUMP) == 0 => grid.swap((x, y), (column, y + 1)),
        Some(_) => grid.wake(x, y),
        None => {}
    }
}
