//! Finds out whether something holds the ground around a cut, 64 cells of a row at a time.

use crate::base::bits::{columns_of, runs_through, span_bits};
use crate::base::cell_set::CellSet;
use crate::base::math::Rect;
use crate::physics::Ground;
use crate::sim::anchors::Anchors;
use crate::sim::terrain::Terrain;
use std::ops::Range;

/// Some of the 64 cells from `x` on, which is a multiple of 64. The first is in bit 0.
#[derive(Clone, Copy)]
struct Span {
    x: i32,
    y: i32,
    bits: u64,
}

impl Span {
    fn cells(self) -> impl Iterator<Item = (i32, i32)> {
        columns_of(self.x, self.bits).map(move |x| (x, self.y))
    }

    fn is_on_border(self, world: Rect) -> bool {
        let has = |x: i32| x & !63 == self.x && self.bits >> (x & 63) & 1 == 1;
        self.y == 0 || self.y == world.bottom - 1 || has(0) || has(world.right - 1)
    }
}

#[derive(Default)]
pub(super) struct Connectivity {
    rim: Vec<Span>,
    /// Cells that earlier searches showed to be held.
    held: CellSet,
    seen: CellSet,
    reached: Vec<Span>,
    stack: Vec<Span>,
}

impl Connectivity {
    /// Has these cells of a row looked at, if they are solid.
    pub fn suspect(&mut self, world: Rect, y: i32, columns: Range<i32>) {
        let (start, end) = (columns.start.max(0), columns.end.min(world.right));
        if world.rows().contains(&y) && start < end {
            for x in (start & !63..end).step_by(64) {
                let bits = span_bits(x, start..end);
                // A cut comes row by row, so a word that is listed already is among the last few.
                match self.rim.iter_mut().rev().take(8).find(|word| (word.x, word.y) == (x, y)) {
                    Some(word) => word.bits |= bits,
                    None => self.rim.push(Span { x, y, bits }),
                }
            }
        }
    }

    /// Call it after `suspect`, and before `next_loose_island`.
    pub fn begin(&mut self, world: Rect) {
        // Row by row, each search soon meets the one before it.
        self.rim.sort_unstable_by_key(|word| (word.y, word.x));
        self.held.reset(world);
    }

    /// The cells of a suspect piece that nothing holds.
    pub fn next_loose_island(&mut self, terrain: &Terrain<'_>, anchors: &Anchors) -> Option<Vec<(i32, i32)>> {
        while let Some(Span { x, y, bits }) = self.rim.pop() {
            let solid = terrain.solid_bits(x, y);
            let mut suspects = bits & solid;
            while let unknown @ 1.. = suspects & !self.held.word(x, y) {
                let run = Span { x, y, bits: runs_through(unknown & unknown.wrapping_neg(), solid) };
                suspects &= !run.bits;
                if self.touches_held(run, terrain.grid.bounds()) {
                    self.held.insert_word(x, y, run.bits);
                } else if self.is_held(terrain, anchors, run) {
                    self.reached.iter().for_each(|word| self.held.insert_word(word.x, word.y, word.bits));
                } else {
                    self.rim.push(Span { x, y, bits: suspects });
                    return Some(self.reached.iter().flat_map(|word| word.cells()).collect());
                }
            }
        }
        None
    }

    fn touches_held(&self, word: Span, world: Rect) -> bool {
        word.is_on_border(world) || (word.y - 1..=word.y + 1).any(|y| self.held.word(word.x, y) & word.bits != 0)
    }

    /// Gathers the solids joined to `start` into `reached`, and stops as soon as something is found to hold them.
    /// It goes depth first toward the nearer side of the world, which is 64 times as quick as going down.
    fn is_held(&mut self, terrain: &Terrain<'_>, anchors: &Anchors, start: Span) -> bool {
        let world = terrain.grid.bounds();
        let is_permanent = |(x, y)| terrain.materials.get(terrain.grid.material(x, y)).permanent;
        self.seen.reset(world);
        self.reached.clear();
        self.stack.clear();
        self.stack.push(start);
        while let Some(Span { x, y, bits: seeds }) = self.stack.pop() {
            let seeds = seeds & !self.seen.word(x, y);
            let bits = if seeds == 0 { 0 } else { runs_through(seeds, terrain.solid_bits(x, y)) };
            if bits == 0 {
                continue;
            }
            let word = Span { x, y, bits };
            self.seen.insert_word(x, y, bits);
            self.reached.push(word);
            let first = (x + bits.trailing_zeros() as i32, y);
            if self.touches_held(word, world) || is_permanent(first) || anchors.word(x, y) & bits != 0 {
                return true;
            }
            let (left, right) = (Span { x: x - 64, y, bits: bits << 63 }, Span { x: x + 64, y, bits: bits >> 63 });
            let sides = if 2 * start.x < world.right { [right, left] } else { [left, right] };
            self.stack.extend([Span { y: y - 1, ..word }, Span { y: y + 1, ..word }]);
            self.stack.extend(sides.into_iter().filter(|side| side.bits != 0));
        }
        // Only one cell of each word has been looked at for bedrock.
        self.reached.iter().flat_map(|word| word.cells()).any(is_permanent)
    }
}
