//! Which cells of a rectangle are set, a bit for each, so that a large body is searched and traced 64 cells at a time.

use crate::base::bits::{columns_of, span_bits};
use crate::base::math::Rect;
use std::ops::Range;

/// The side of a square whose set cells are counted.
pub(super) const TILE: i32 = 32;

/// Set cells that lie side by side.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Run {
    pub y: i32,
    pub columns: Range<i32>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Mask {
    width: i32,
    height: i32,
    /// Each row starts a new word.
    words: Vec<u64>,
    tiles: Vec<u16>,
}

impl Mask {
    pub(super) fn new(width: i32, height: i32) -> Self {
        let count = |side: i32, part: i32| ((side + part - 1) / part) as usize;
        let (words, tiles) = (count(width, 64) * height as usize, count(width, TILE) * count(height, TILE));
        Self { width, height, words: vec![0; words], tiles: vec![0; tiles] }
    }

    pub fn of(width: i32, height: i32, is_set: impl Fn(i32, i32) -> bool) -> Self {
        let mut mask = Self::new(width, height);
        for y in 0..height {
            for left in (0..width).step_by(64) {
                let bits = (left..width.min(left + 64)).fold(0, |bits, x| bits | u64::from(is_set(x, y)) << (x - left));
                mask.flip(left, y, bits);
            }
        }
        mask
    }

    pub(super) fn width(&self) -> i32 {
        self.width
    }

    pub(super) fn height(&self) -> i32 {
        self.height
    }

    /// The 64 cells from column `left` on, which is a multiple of 64. None is set outside the rectangle.
    #[inline]
    pub(super) fn word(&self, left: i32, y: i32) -> u64 {
        let is_inside = (left as u32) < self.width as u32 && (y as u32) < self.height as u32;
        if is_inside { self.words[self.place(left, y)] } else { 0 }
    }

    /// Those of a word's cells whose four neighbours are set too.
    #[inline]
    fn inner_word(&self, left: i32, y: i32) -> u64 {
        let own = self.word(left, y);
        let beside = (own << 1 | self.word(left - 64, y) >> 63) & (own >> 1 | self.word(left + 64, y) << 63);
        own & beside & self.word(left, y - 1) & self.word(left, y + 1)
    }

    /// Visits its cells row by row, but for those that lie in the inside of another mask.
    pub fn for_each_not_within(&self, other: &Self, mut visit: impl FnMut(i32, i32)) {
        for y in 0..self.height {
            for left in (0..self.width).step_by(64) {
                columns_of(left, self.word(left, y) & !other.inner_word(left, y)).for_each(|x| visit(x, y));
            }
        }
    }

    #[inline]
    fn place(&self, x: i32, y: i32) -> usize {
        (y * ((self.width + 63) >> 6) + (x >> 6)) as usize
    }

    #[inline]
    fn tile_place(&self, column: i32, row: i32) -> usize {
        (row * ((self.width + TILE - 1) / TILE) + column) as usize
    }

    /// Sets those of a word's cells that were clear, and clears those that were set.
    #[inline]
    fn flip(&mut self, left: i32, y: i32, cells: u64) {
        let (place, tile) = (self.place(left, y), self.tile_place(left / TILE, y / TILE));
        let old = self.words[place];
        self.words[place] ^= cells;
        for half in 0..2 {
            let [cells, old] = [(cells >> (32 * half)) as u32, (old >> (32 * half)) as u32];
            if cells != 0 {
                self.tiles[tile + half] += (cells & !old).count_ones() as u16;
                self.tiles[tile + half] -= (cells & old).count_ones() as u16;
            }
        }
    }

    /// The cells must all be set, or all be clear.
    #[inline]
    pub(super) fn flip_run(&mut self, y: i32, columns: Range<i32>) {
        let mut left = columns.start & !63;
        while left < columns.end {
            self.flip(left, y, span_bits(left, columns.clone()));
            left += 64;
        }
    }

    /// Whether the cells of the rectangle between two of them are set, if their tiles show that they are all alike.
    #[inline]
    pub(super) fn fill_between(&self, (x, y): (i32, i32), (other_x, other_y): (i32, i32)) -> Option<bool> {
        let (mut is_full, mut is_empty) = (true, true);
        for row in y.min(other_y) / TILE..y.max(other_y) / TILE + 1 {
            for column in x.min(other_x) / TILE..x.max(other_x) / TILE + 1 {
                let cells = (self.width - column * TILE).min(TILE) * (self.height - row * TILE).min(TILE);
                let set = i32::from(self.tiles[self.tile_place(column, row)]);
                (is_full, is_empty) = (is_full & (set == cells), is_empty & (set == 0));
            }
        }
        (is_full || is_empty).then_some(is_full)
    }

    /// The runs of a row, from the left.
    pub(super) fn runs(&self, y: i32) -> impl Iterator<Item = Range<i32>> {
        let next = move |from: i32, flipped: u64| {
            let (mut left, mut wanted) = (from & !63, u64::MAX << (from & 63));
            while left < self.width {
                if let cells @ 1.. = (self.word(left, y) ^ flipped) & wanted {
                    return left + cells.trailing_zeros() as i32;
                }
                (left, wanted) = (left + 64, u64::MAX);
            }
            self.width
        };
        let mut end = 0;
        std::iter::from_fn(move || {
            let start = next(end, 0);
            end = next(start, u64::MAX);
            (start < self.width).then_some(start..end)
        })
    }

    /// The groups of cells that join side by side, largest first and each row by row. A crack runs between cells whose
    /// `region` differs.
    pub fn islands(&self, region: Option<&dyn Fn(i32, i32) -> u8>) -> Vec<Vec<Run>> {
        // Each run with its region, and an earlier run of its island or else itself.
        let (mut runs, mut leaders) = (Vec::<(Run, u8)>::new(), Vec::<usize>::new());
        let mut above = 0;
        for y in 0..self.height {
            let first = runs.len();
            for columns in self.runs(y) {
                let Some(region) = region else {
                    runs.push((Run { y, columns }, 0));
                    continue;
                };
                for x in columns {
                    match (runs[first..].last_mut(), region(x, y)) {
                        (Some((run, last)), own) if (run.columns.end, *last) == (x, own) => run.columns.end += 1,
                        (_, own) => runs.push((Run { y, columns: x..x + 1 }, own)),
                    }
                }
            }
            leaders.extend(first..runs.len());
            for (index, (run, region)) in (first..).zip(&runs[first..]) {
                above +=
                    runs[above..first].iter().take_while(|(other, _)| other.columns.end <= run.columns.start).count();
                let touching = (above..first).take_while(|&other| runs[other].0.columns.start < run.columns.end);
                for other in touching.filter(|&other| runs[other].1 == *region) {
                    let [a, b] = [index, other].map(|run| first_of_island(&mut leaders, run));
                    leaders[a.max(b)] = a.min(b);
                }
            }
            above = first;
        }
        // From here on, the runs that are done have the number of their island in place of a leader.
        let mut islands = Vec::<(usize, Vec<Run>)>::new();
        for (index, (run, _)) in runs.into_iter().enumerate() {
            leaders[index] = if leaders[index] == index { islands.len() } else { leaders[leaders[index]] };
            islands.resize_with(islands.len().max(leaders[index] + 1), Default::default);
            islands[leaders[index]].0 += run.columns.len();
            islands[leaders[index]].1.push(run);
        }
        islands.sort_by_key(|&(cells, _)| std::cmp::Reverse(cells));
        islands.into_iter().map(|(_, runs)| runs).collect()
    }
}

fn first_of_island(leaders: &mut [usize], mut run: usize) -> usize {
    while leaders[run] != run {
        leaders[run] = leaders[leaders[run]];
        run = leaders[run];
    }
    run
}

pub(super) fn bounds_of(runs: &[Run]) -> Rect {
    let rect = |run: &Run| Rect { left: run.columns.start, top: run.y, right: run.columns.end, bottom: run.y + 1 };
    runs.iter().map(rect).fold(Rect::EMPTY, Rect::union)
}
