//! Turns a fall, whose cuts follow the blocks, into a ragged break.
//!
//! A level cut wanders up and down. An upright one crumbles back on both sides instead: teeth there would interlock,
//! and even smooth faces jam a third of all cave-ins.

use super::solve::job::Fall;
use crate::Material;
use crate::base::math::{Rect, SIDES};
use crate::base::random::Random;

/// How far a break strays from its cut, in pixels.
const WANDER: i32 = 3;
/// The length of one of its teeth's sides, in pixels.
const TOOTH: i32 = 4;

/// What becomes of a cell. Any other number is a piece's.
pub(super) const STAYS: u8 = 0;
pub(super) const CRUMBLES: u8 = u8::MAX;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Stuff {
    Open,
    Held,
    Breakable(Material),
}

pub(super) struct Break {
    bounds: Rect,
    lots: Vec<u8>,
    /// Those that do not stay.
    pub cells: Vec<(i32, i32)>,
}

impl Break {
    /// `cell_at` tells what is there now, which edits may have changed since the job began.
    pub fn new(fall: &Fall, seed: u64, cell_at: impl Fn(i32, i32) -> Stuff) -> Self {
        let bounds =
            fall.parts.iter().fold(Rect::EMPTY, |bounds, (part, _)| bounds.union(part.square())).grown(WANDER + 1);
        let mut this =
            Self { bounds, lots: vec![STAYS; (bounds.width() * bounds.height()) as usize], cells: Vec::new() };
        for &(part, piece) in &fall.parts {
            let lot = piece.map_or(CRUMBLES, |piece| (piece % 254) as u8 + 1);
            part.cells()
                .filter(|&(x, y)| matches!(cell_at(x, y), Stuff::Breakable(_)))
                .for_each(|cell| this.set(cell, lot));
        }
        let mut changes = Vec::new();
        for &(x, y) in this.cells.iter().filter(|&&(x, y)| this.lot(x, y) != CRUMBLES) {
            for side in SIDES.into_iter().filter(|&(dx, dy)| this.lot(x + dx, y + dy) < this.lot(x, y)) {
                this.roughen((x, y), side, seed, &cell_at, &mut changes);
            }
        }
        // Of two claims to a cell the later lot wins, so crumbling always does, and no cell is listed twice.
        changes.sort_by_key(|&(cell, lot)| (cell, std::cmp::Reverse(lot)));
        changes.dedup_by_key(|&mut (cell, _)| cell);
        changes.into_iter().for_each(|(cell, lot)| this.set(cell, lot));
        let mut cells = std::mem::take(&mut this.cells);
        cells.retain(|&(x, y)| this.lot(x, y) != STAYS);
        Self { cells, ..this }
    }

    /// Adds the changes at one edge of a piece's cell, across which lies another piece, what stays, or nothing.
    fn roughen(
        &self,
        (x, y): (i32, i32),
        (dx, dy): (i32, i32),
        seed: u64,
        cell_at: &impl Fn(i32, i32) -> Stuff,
        changes: &mut Vec<((i32, i32), u8)>,
    ) {
        let (own, other) = (cell_at(x, y), cell_at(x + dx, y + dy));
        // Gives a lot to so many cells from the edge outward, or inward if it is negative.
        let mut claim = |depth: i32, lot: u8| {
            let first = if depth > 0 { (x + dx, y + dy) } else { (x, y) };
            let run =
                (0..depth.abs()).map(|at| (first.0 + dx * at * depth.signum(), first.1 + dy * at * depth.signum()));
            let is_alike = |&(x, y): &(i32, i32)| self.lot(x, y) == self.lot(first.0, first.1) && cell_at(x, y) == own;
            changes.extend(run.take_while(is_alike).map(|cell| (cell, lot)));
        };
        if dx != 0 && other != Stuff::Open {
            claim(-1 - wave(seed, x, y).abs().min(WANDER - 1), CRUMBLES);
            claim(wave(seed, x + dx, y).abs(), CRUMBLES);
        } else if own == other {
            let depth = wave(seed, y, x);
            claim(depth, if depth > 0 { self.lot(x, y) } else { self.lot(x + dx, y + dy) });
        }
    }

    pub fn lot(&self, x: i32, y: i32) -> u8 {
        if self.bounds.contains(x, y) { self.lots[self.place(x, y)] } else { STAYS }
    }

    fn set(&mut self, (x, y): (i32, i32), lot: u8) {
        let place = self.place(x, y);
        if std::mem::replace(&mut self.lots[place], lot) == STAYS {
            self.cells.push((x, y));
        }
    }

    fn place(&self, x: i32, y: i32) -> usize {
        ((y - self.bounds.top) * self.bounds.width() + x - self.bounds.left) as usize
    }
}

/// A zigzag along a line, which strays up to `WANDER` to either side.
fn wave(seed: u64, line: i32, along: i32) -> i32 {
    let knot = |index: i32| Random::at(seed, 0, line, index).below(2 * WANDER as u32 + 1) as i32;
    let (index, past) = (along.div_euclid(TOOTH), along.rem_euclid(TOOTH));
    (knot(index) * (TOOTH - past) + knot(index + 1) * past + TOOTH / 2) / TOOTH - WANDER
}
