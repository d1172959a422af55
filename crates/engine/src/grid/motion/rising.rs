//! The rise of gases, a word at a time.

use super::dice::Dice;
use super::lanes::Lanes;
use crate::base::cell::{Cell, FIRST_FALLING, FIRST_GAS};
use crate::base::random::Random;
use crate::base::settings::Edges;
use crate::grid::plane::{Patch, WORD};
use crate::grid::step::GridStep;
use crate::grid::storage::Grid;
use crate::materials::CERTAIN;

/// The side of a square in which gas sways together, which is a byte of a mask.
const EDDY_CELLS: u64 = 8;
/// How long it keeps to one direction.
const GUST_STEPS: u64 = 8;
/// The chances that a cell ignores its eddy, that it rises aslant, and that it waits for gas above it. They have few binary
/// digits, which makes them quick to pick.
const WAYWARD: u32 = CERTAIN / 4;
const SWAYING: u32 = CERTAIN * 5 / 16;
const QUEUEING: u32 = CERTAIN * 11 / 16;

/// Moves each of these cells of gas up, or else sideways. Neighbours mostly sway the same way, which gathers flames into
/// tongues.
#[inline(always)]
pub(in crate::grid) fn drift(lanes: impl Lanes, grid: &mut Grid, gas: Patch, dice: &mut Dice, step: &mut GridStep<'_>) {
    let wayward = dice.pick(gas.cells, WAYWARD);
    let right = wayward & dice.coins() | !wayward & eddies(grid.settings.seed, step.number, gas);
    let has_room_beside = right & beside(lanes, grid, gas, (1, 0), 0) | !right & beside(lanes, grid, gas, (-1, 0), 0);
    let sways = dice.pick(gas.cells & has_room_beside, SWAYING);
    let ways_up = [(!sways, (0, -1)), (sways & !right, (-1, -1)), (sways & right, (1, -1))];
    let mut under_gas = 0;
    for (cells, way) in ways_up {
        under_gas |= cells & beside(lanes, grid, gas, way, FIRST_GAS);
    }
    // Gas that stepped aside for all other gas would scatter into specks.
    let mut free = gas.cells & !dice.pick(gas.cells & under_gas, QUEUEING);
    for (cells, way) in ways_up.into_iter().chain([(!right, (-1, 0)), (right, (1, 0))]) {
        if cells & free != 0 {
            free &= !shift(lanes, grid, Patch { cells: cells & free, ..gas }, way, step);
        }
    }
}

/// The cells of a word in which the gust blows to the right. The eddies move on with each gust.
#[inline(always)]
fn eddies(seed: u64, step: u64, word: Patch) -> u64 {
    let gust = step / GUST_STEPS;
    let offset = gust % EDDY_CELLS * 3 % EDDY_CELLS;
    let row = (u64::from(word.y) + offset) / EDDY_CELLS;
    let coins = Dice(Random::at(seed.wrapping_add(3), gust, word.column as i32, row as i32)).coins();
    ((coins & 0x0101_0101_0101_0101) * 0xFF).rotate_right(offset as u32)
}

/// The cells of a word whose neighbour that way is in the world.
#[inline(always)]
fn inland(grid: &Grid, word: Patch, (dx, dy): (i32, i32)) -> u64 {
    let first = word.column as i32 * WORD as i32 + dx;
    let within = !u64::MAX.unbounded_shl((grid.settings.width as i32 - first) as u32) & !u64::from(first < 0);
    if word.y as i32 + dy < 0 { 0 } else { within }
}

/// The cells of a word whose neighbour that way is airy, and has a byte of at least `first`.
#[inline(always)]
fn beside(lanes: impl Lanes, grid: &Grid, word: Patch, (dx, dy): (i32, i32), first: u8) -> u64 {
    let others =
        grid.materials.word_beside(word.column as usize, word.y.saturating_add_signed(dy) as usize, dx as isize);
    lanes.between(others, first, FIRST_FALLING) & inland(grid, word, (dx, dy))
}

/// Moves the cells that have air or an open edge that way. Returns those that went.
#[inline(always)]
fn shift(lanes: impl Lanes, grid: &mut Grid, gas: Patch, (dx, dy): (i32, i32), step: &mut GridStep<'_>) -> u64 {
    let (column, y, to_y) = (gas.column as usize, gas.y as usize, gas.y.saturating_add_signed(dy));
    let inland = inland(grid, gas, (dx, dy));
    let is_open = grid.settings.edges == Edges::Open || grid.settings.edges == Edges::Sky && gas.y as i32 + dy < 0;
    let leaving = if is_open { gas.cells & !inland } else { 0 };
    for (x, y) in (Patch { cells: leaving, ..gas }).places() {
        step.ledger.remove(grid.material(x, y), 1);
        grid.put(x, y, Cell::AIR);
    }
    let targets = grid.materials.word_beside(column, to_y as usize, dx as isize);
    let moving = gas.cells & inland & lanes.equal(targets, &[0; WORD]);
    let end_lane = u64::from(dx < 0) | u64::from(dx > 0) << 63;
    let from = moving & !end_lane;
    if from != 0 {
        let to = from.rotate_left(dx as u32);
        for plane in [&mut grid.materials, &mut grid.extras] {
            let (stride, movers) = (plane.stride(), *plane.word_beside(column, y, -dx as isize));
            lanes.copy(&movers, &mut plane.words_mut()[to_y as usize * stride + column], to);
            lanes.copy(&[0; WORD], &mut plane.words_mut()[y * stride + column], from);
        }
        grid.note_loose(Patch { cells: from, ..gas });
        grid.note_loose(Patch { cells: to, y: to_y, ..gas });
    }
    for (x, y) in (Patch { cells: moving & end_lane, ..gas }).places() {
        grid.swap((x, y), (x + dx, y + dy));
    }
    moving | leaving
}
