//! The baseline for the grid: a cell-by-cell loop that only falls, slides and spreads.
//! It has one byte a cell, a wall in place of edge tests, and no shades, reactions, levelling or sleep.

const AIR: u8 = 0;
pub const WATER: u8 = 1;
pub const GRAVEL: u8 = 2;
const WALL: u8 = 3;

/// Half air, a quarter gravel and a quarter water, at random.
pub fn noise(width: u32, height: u32) -> Vec<u8> {
    let mut state: u64 = 1;
    let cell = |_| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        [AIR, AIR, GRAVEL, WATER][(state >> 62) as usize]
    };
    (0..width * height).map(cell).collect()
}

#[derive(Clone)]
pub struct PlainLoop {
    cells: Vec<u8>,
    stride: usize,
}

impl PlainLoop {
    pub fn new(cells: &[u8], width: usize) -> Self {
        let rows = cells.chunks(width).flat_map(|row| [&[WALL], row, &[WALL]].concat());
        Self { cells: rows.chain(vec![WALL; width + 2]).collect(), stride: width + 2 }
    }

    pub fn pass(&mut self, number: usize) {
        for y in (0..self.cells.len() / self.stride - 1).rev() {
            let (row, below) = self.cells[y * self.stride..][..2 * self.stride].split_at_mut(self.stride);
            if (y + number).is_multiple_of(2) { settle::<true>(row, below) } else { settle::<false>(row, below) }
        }
    }
}

/// Sweeps against the way that water spreads, so that no cell moves twice.
fn settle<const RIGHT: bool>(row: &mut [u8], below: &mut [u8]) {
    let width = row.len().min(below.len());
    for turn in 1..width - 1 {
        let x = if RIGHT { width - 1 - turn } else { turn };
        let cell = row[x];
        if cell == AIR {
            continue;
        }
        let (near, far) = if RIGHT { (x + 1, x - 1) } else { (x - 1, x + 1) };
        if below[x] < cell {
            std::mem::swap(&mut row[x], &mut below[x]);
        } else if below[near] < cell && row[near] < cell {
            std::mem::swap(&mut row[x], &mut below[near]);
        } else if below[far] < cell && row[far] < cell {
            std::mem::swap(&mut row[x], &mut below[far]);
        } else if cell == WATER && row[near] == AIR {
            row.swap(x, near);
        }
    }
}
