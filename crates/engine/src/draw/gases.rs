//! Flames, smoke and steam. A gas is mostly lone cells, so each one also tints the cells around it.

use super::cells::for_each_run;
use super::colour::with_alpha;
use super::frame::Frame;
use super::look::{Look, Looks};
use crate::Kind;
use crate::base::cell::{Cell, Material};
use crate::grid::Grid;

/// Offsets from a cell, each with its share of the cell's opacity in sixteenths.
type Spread = [(i32, i32, u8)];
const TONGUE: &Spread = &[(0, -1, 14), (-1, 0, 11), (1, 0, 11), (0, 1, 11), (0, -2, 9), (-1, -1, 6), (1, -1, 6)];
const PUFF: &Spread =
    &[(0, -1, 10), (-1, 0, 10), (1, 0, 10), (0, 1, 10), (-1, -1, 5), (1, -1, 5), (-1, 1, 5), (1, 1, 5)];
/// The farthest of those offsets.
const REACH: i32 = 2;

pub(super) fn draw(grid: &Grid, looks: &Looks, frame: &mut Frame<'_>) {
    let near = frame.bounds().grown(REACH).intersection(grid.bounds());
    if near.is_empty() {
        return;
    }
    for y in near.rows() {
        let row = &grid.row(y)[near.left as usize..near.right as usize];
        // Gases have the lowest bytes but air's, so a few vector instructions pass over a row that has none.
        let lowest = row.iter().fold(u8::MAX, |lowest, byte| lowest.min(byte.wrapping_sub(1))).wrapping_add(1);
        if !is_gas(Material::from_byte(lowest)) {
            continue;
        }
        for_each_run(row, |material, run| {
            if material.kind() == Kind::Gas {
                run.for_each(|i| draw_cell(grid, looks.of(material), looks, (near.left + i as i32, y), frame));
            }
        });
    }
}

/// A flame cools through its shades as it ages, and has a cooler fringe. Any other gas thins away.
fn draw_cell(grid: &Grid, look: &Look, looks: &Looks, (x, y): (i32, i32), frame: &mut Frame<'_>) {
    let cell = grid.get(x, y);
    let life = Cell::AGES - cell.age();
    let (core, fringe, spread, strength) = if look.flickers {
        let shade = looks.flicker(life / 4 + 1, x, y);
        (look.plain[shade], look.plain[shade.saturating_sub(2)], TONGUE, life * 2)
    } else {
        let colour = look.plain[usize::from(cell.shade())];
        (colour, colour, PUFF, life.next_multiple_of(4) * 3 / 4)
    };
    let alpha = u32::from(core[3]) * u32::from(strength.min(Cell::AGES)) / u32::from(Cell::AGES);
    frame.plot(x, y, with_alpha(core, alpha as u8));
    let is_inside_a_cloud = [-1, 1].iter().all(|d| is_gas(grid.material(x + d, y)) && is_gas(grid.material(x, y + d)));
    for &(dx, dy, share) in if is_inside_a_cloud { &[] } else { spread } {
        if grid.material(x + dx, y + dy) != cell.material {
            frame.plot(x + dx, y + dy, with_alpha(fringe, (alpha * u32::from(share) / 16) as u8));
        }
    }
}

#[inline]
fn is_gas(material: Material) -> bool {
    (material != Material::AIR) & material.is_airy()
}
