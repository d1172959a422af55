//! Heap is ground that is solid down to the world's floor, and no steeper than a pile can be. It bears itself, so no
//! job starts in it, and a job reaches only a little way into it.

use crate::Material;
use crate::base::bits::{pack, set_bits};
use crate::base::math::Rect;
use crate::base::sharing::Shared;
use crate::grid::Grid;
use crate::sim::terrain::row_bits;
use std::ops::Range;

/// Rows for each column.
const STEEPEST_SLOPE: i32 = 2;
/// What lies this many rows above the heap still counts, so that rough ground does.
const ROUGHNESS: i32 = 4;

/// It follows from the grid alone, so it is neither hashed nor saved.
#[derive(Clone, Default)]
pub(crate) struct Heap {
    /// For each column, the top of the solids that stand on the floor.
    stacks: Shared<Vec<i32>>,
    /// The same, with the slopes trimmed.
    tops: Shared<Vec<i32>>,
    /// The strips of 64 columns whose stacks are out of date.
    stale: Vec<i32>,
}

impl Heap {
    /// Call it whenever solids come or go.
    pub fn forget(&mut self, cells: Rect) {
        let columns = cells.left.max(0)..cells.right.min(self.stacks.len() as i32);
        for strip in columns.start >> 6..(columns.end + 63) >> 6 {
            if let Err(place) = self.stale.binary_search(&strip) {
                self.stale.insert(place, strip);
            }
        }
    }

    /// Call it before asking anything.
    pub fn refresh(&mut self, grid: &Grid) {
        let world = grid.bounds();
        if self.stacks.is_empty() {
            *self.stacks = vec![0; world.right as usize];
            self.forget(world);
        }
        if self.stale.is_empty() {
            return;
        }
        for strip in self.stale.drain(..) {
            let (left, mut rising) = (strip * 64, u64::MAX);
            let stacks = &mut self.stacks[left as usize..];
            for y in (-1..world.bottom).rev() {
                let solid = row_bits(grid, left, y, Material::is_solid);
                for column in set_bits(rising & !solid) {
                    stacks.get_mut(column).into_iter().for_each(|top| *top = y + 1);
                }
                rising &= solid;
                if rising == 0 {
                    break;
                }
            }
        }
        self.tops.clone_from(&self.stacks);
        let trim = |beside: i32, top: &mut i32| {
            *top = (*top).max(beside - STEEPEST_SLOPE);
            *top
        };
        self.tops.iter_mut().fold(0, trim);
        self.tops.iter_mut().rfold(0, trim);
    }

    /// The cell must be in the world.
    pub fn holds(&self, x: i32, y: i32) -> bool {
        y + ROUGHNESS >= self.tops[x as usize]
    }

    /// The rows of these cells in which it does not hold them all.
    pub fn rows_above(&self, cells: Rect) -> Range<i32> {
        let lowest = self.tops[self.within(cells.columns())].iter().copied().max().unwrap_or(0);
        cells.top..cells.bottom.min(lowest - ROUGHNESS)
    }

    /// Which of the 64 cells from column `left` on it does not hold, the leftmost in the lowest bit.
    pub fn bits_above(&self, left: i32, y: i32) -> u64 {
        let mut flags = [0; 64];
        for (flag, &top) in flags.iter_mut().zip(&self.tops[left as usize..]) {
            *flag = u8::from(y + ROUGHNESS < top);
        }
        pack(&flags)
    }

    /// Whether all of these cells that are in the world lie in it.
    pub fn buries(&self, cells: Rect) -> bool {
        self.tops[self.within(cells.columns())].iter().all(|&top| cells.top >= top)
    }

    fn within(&self, columns: Range<i32>) -> Range<usize> {
        let [start, end] = [columns.start, columns.end].map(|x| x.clamp(0, self.tops.len() as i32) as usize);
        start..end.max(start)
    }
}
