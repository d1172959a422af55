//! A strip of columns: which of its words are awake, and the passes over them.
//!
//! A row depends on the row below it, so threads cannot share a column. They take whole strips, which the world's width
//! alone decides. Within the passes no cell leaves its strip; the grid makes the slides across seams afterwards.

use std::mem::swap;
use std::ops::Range;

use super::lanes::{Lanes, WordPair};
use super::reference::may_enter;
use crate::base::bits::set_bits;
use crate::base::cell::{FIRST_CLINGING, FIRST_FALLING, Material};
use crate::base::prefetch::prefetch;
use crate::base::random::Random;
use crate::grid::plane::{WORD, Word};
use crate::materials::MaterialSet;

/// Wide enough for the processor to fetch ahead along a row, and for a screen of world to have no seam.
pub(in crate::grid) const STRIP_WORDS: usize = 16;

/// A change wakes the cells this many columns away, so no rule may look further.
pub(in crate::grid) const REACH: usize = 12;

/// In a wide world each row of a strip lies in another page, where the processor does not fetch ahead by itself.
const PREFETCH_ROWS: isize = 3;

/// Some cells of one word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::grid) struct Patch {
    pub y: u32,
    /// Counted in words from the world's left side.
    pub column: u32,
    pub cells: u64,
}

/// The words in which a cell changed, or beside which one did.
#[derive(Clone, Debug)]
pub(in crate::grid) struct Stirred {
    /// A mask for each row. Bit 1 is the strip's first word, so that the strips on either side have a bit too.
    pub words: Vec<u32>,
    /// Outside these rows, every mask is 0.
    pub rows: Range<usize>,
}

/// Aligned, so that two threads never write to one cache line.
#[derive(Clone, Debug)]
#[repr(align(128))]
pub(in crate::grid) struct Strip {
    pub columns: Range<usize>,
    /// Since the start of the last step. This alone is state; the rest lasts for one step.
    pub stirred: Stirred,
    stirred_before: Stirred,
    /// The cells that the passes changed, by row and word.
    pub moved: Vec<[u64; STRIP_WORDS]>,
    /// Cells that might slide over a seam: column, row and direction.
    pub at_seam: Vec<(i32, i32, i32)>,
    /// What fell out of an open world.
    pub lost: Vec<Material>,
    /// Awake cells that may react, from the bottom up.
    pub watched: Vec<Patch>,
    /// Awake liquid that did not move, from the bottom up.
    pub pooled: Vec<Patch>,
    /// Grains that moved between a resting grain and air.
    pub curtains: Vec<Patch>,
}

/// What the passes of one step need to know.
pub(in crate::grid) struct Passes<'a> {
    pub count: usize,
    pub height: usize,
    pub is_open: bool,
    pub seed: u64,
    pub step: u64,
    pub watched: &'a MaterialSet,
}

/// One row of one strip.
#[derive(Default)]
pub(in crate::grid) struct Row<'a> {
    pub materials: &'a mut [Word],
    pub extras: &'a mut [Word],
}

/// A strip's way to its cells.
pub(in crate::grid) trait Cells {
    /// These columns of row `y`, and of the row below it.
    fn rows(&mut self, y: usize, columns: &Range<usize>) -> [Row<'_>; 2];
}

/// The whole of both planes.
pub(in crate::grid) struct Planes<'a> {
    pub materials: &'a mut [Word],
    pub extras: &'a mut [Word],
    pub stride: usize,
}

impl Cells for Planes<'_> {
    #[inline(always)]
    fn rows(&mut self, y: usize, columns: &Range<usize>) -> [Row<'_>; 2] {
        let (start, words) = (y * self.stride + columns.start, columns.len());
        let (upper, lower) = self.materials[start..].split_at_mut(self.stride);
        let (upper_extras, lower_extras) = self.extras[start..].split_at_mut(self.stride);
        [
            Row { materials: &mut upper[..words], extras: &mut upper_extras[..words] },
            Row { materials: &mut lower[..words], extras: &mut lower_extras[..words] },
        ]
    }
}

impl Stirred {
    fn new(rows: usize) -> Self {
        Self { words: vec![0; rows], rows: 0..0 }
    }

    #[inline]
    pub fn mark(&mut self, y: usize, words: u32) {
        self.words[y] |= words;
        self.rows = if self.rows.is_empty() { y..y + 1 } else { self.rows.start.min(y)..self.rows.end.max(y + 1) };
    }
}

/// The bits of `Stirred` for a change to these cells of a word.
#[inline(always)]
pub(in crate::grid) fn stirred_by(word: usize, cells: u64) -> u32 {
    (u32::from(cells << (WORD - REACH) != 0)
        | u32::from(cells != 0) << 1
        | u32::from(cells >> (WORD - REACH) != 0) << 2)
        << word
}

impl Strip {
    pub fn new(columns: Range<usize>, height: usize) -> Self {
        Self {
            columns,
            stirred: Stirred::new(height + 1),
            stirred_before: Stirred::new(height + 1),
            moved: vec![[0; STRIP_WORDS]; height + 1],
            at_seam: Vec::new(),
            lost: Vec::new(),
            watched: Vec::new(),
            pooled: Vec::new(),
            curtains: Vec::new(),
        }
    }

    /// Turns bits of `Stirred` into a bit for each of this strip's words.
    #[inline(always)]
    pub fn own_words(&self, stirred: u32) -> u64 {
        u64::from(stirred >> 1) & ((1 << self.columns.len()) - 1)
    }

    /// Runs all of a step's passes in one trip from the bottom up, each pass a row behind the one before it.
    /// That gives what whole passes would, and fetches each row from memory once.
    #[inline(always)]
    pub fn run(&mut self, lanes: impl Lanes, cells: &mut impl Cells, passes: &Passes<'_>) {
        self.begin_step();
        let before = self.stirred_before.rows.clone();
        for lead in (-(passes.count as isize)..before.end as isize + 1).rev() {
            let top =
                if self.stirred.rows.is_empty() { before.start } else { before.start.min(self.stirred.rows.start) };
            let last = lead + passes.count as isize;
            if before.is_empty() || last + 1 < top as isize {
                break;
            }
            if let Ok(y) = usize::try_from(lead - PREFETCH_ROWS) {
                self.prefetch_row(cells, y);
            }
            for y in lead.max(0) as usize..(last as usize).min(passes.height) {
                let words = self.own_words(self.awake(y) | self.awake(y + 1));
                if words != 0 {
                    self.settle_row(lanes, cells, y, words, (y as isize - lead) as usize, passes);
                }
            }
            if (last as usize) < passes.height {
                self.survey_row(lanes, cells, last as usize, passes.watched);
            }
        }
        self.stirred_before.words[before].fill(0);
        self.stirred_before.rows = 0..0;
    }

    fn begin_step(&mut self) {
        swap(&mut self.stirred, &mut self.stirred_before);
        for y in self.stirred_before.rows.clone() {
            if self.stirred_before.words[y] != 0 {
                self.moved[y] = [0; STRIP_WORDS];
            }
        }
        self.at_seam.clear();
        self.lost.clear();
        self.watched.clear();
        self.pooled.clear();
        self.curtains.clear();
    }

    #[inline(always)]
    fn awake(&self, y: usize) -> u32 {
        self.stirred.words[y] | self.stirred_before.words[y]
    }

    #[inline(always)]
    fn prefetch_row(&self, cells: &mut impl Cells, y: usize) {
        let [row, _] = cells.rows(y, &self.columns);
        for word in set_bits(self.own_words(self.awake(y))) {
            prefetch(&row.materials[word]);
            prefetch(&row.extras[word]);
        }
    }

    #[inline(always)]
    fn settle_row(
        &mut self,
        lanes: impl Lanes,
        cells: &mut impl Cells,
        y: usize,
        words: u64,
        pass: usize,
        passes: &Passes<'_>,
    ) {
        let mut random = Random::at(passes.seed, passes.step, !(pass as i32), y as i32);
        let coins = u64::from(random.bits()) << 32 | u64::from(random.bits());
        let right_first = coins & 1 == 0;
        let mut rows = cells.rows(y, &self.columns);
        let [upper, lower] = &mut rows;
        let Some([moved_upper, moved_lower]) = self.moved[y..].first_chunk_mut() else { return };
        let (mut stirred, mut stuck_ends) = (0, 0);
        for word in set_bits(words) {
            let pair = WordPair {
                upper: &mut upper.materials[word],
                lower: &mut lower.materials[word],
                upper_extras: &mut upper.extras[word],
                lower_extras: &mut lower.extras[word],
            };
            // Grains that all sank in step would sink in stripes. Only a word that stays awake may hold some back.
            let is_astir = moved_upper[word] | moved_lower[word] != 0;
            let held = if is_astir { coins.rotate_left(11 * word as u32) } else { 0 };
            let moves = lanes.settle(pair, moved_lower[word] | held, right_first);
            moved_upper[word] |= moves.upper;
            moved_lower[word] |= moves.lower;
            stirred |= stirred_by(word, moves.upper | moves.lower);
            stuck_ends |= (moves.stuck & 1 | moves.stuck >> 63 << 1) << (2 * word);
        }
        if stuck_ends != 0 {
            stirred |= self.slide_ends(&mut rows, y, stuck_ends, right_first, pass + 1 == passes.count);
        }
        if stirred != 0 {
            self.stirred.mark(y, stirred);
            self.stirred.mark(y + 1, stirred);
            if passes.is_open && y + 1 == passes.height {
                self.drain(&mut rows[1]);
            }
        }
    }

    /// Slides the first and last cells of words, which have two bits a word in `ends`. Returns the words stirred.
    fn slide_ends(&mut self, rows: &mut [Row<'_>; 2], y: usize, ends: u64, right_first: bool, is_last: bool) -> u32 {
        let [upper, lower] = rows;
        let (cells, targets) = (upper.materials.as_flattened_mut(), lower.materials.as_flattened_mut());
        let mut stirred = 0;
        for end in set_bits(ends) {
            let from = end / 2 * WORD + end % 2 * (WORD - 1);
            for direction in if right_first { [1, -1] } else { [-1, 1] } {
                let to = from.wrapping_add_signed(direction);
                let Some(&target) = targets.get(to) else {
                    if is_last {
                        self.at_seam.push(((self.columns.start * WORD + from) as i32, y as i32, direction as i32));
                    }
                    continue;
                };
                let is_spent = self.moved[y + 1][to / WORD] >> (to % WORD) & 1 != 0;
                if may_enter(cells[from], Some(cells[to]), target, is_spent) {
                    swap(&mut cells[from], &mut targets[to]);
                    swap(&mut upper.extras.as_flattened_mut()[from], &mut lower.extras.as_flattened_mut()[to]);
                    for (x, y) in [(from, y), (to, y + 1)] {
                        self.moved[y][x / WORD] |= 1 << (x % WORD);
                        stirred |= stirred_by(x / WORD, 1 << (x % WORD));
                    }
                    break;
                }
            }
        }
        stirred
    }

    /// Empties the row that lies under an open world.
    fn drain(&mut self, row: &mut Row<'_>) {
        let bytes = row.materials.as_flattened_mut();
        self.lost.extend(bytes.iter().map(|&byte| Material::from_byte(byte)).filter(|material| material.falls()));
        bytes.fill(0);
        row.extras.as_flattened_mut().fill(0);
    }

    /// Notes the work for the rest of the step, while the row is still in the cache.
    #[inline(always)]
    fn survey_row(&mut self, lanes: impl Lanes, cells: &mut impl Cells, y: usize, watched: &MaterialSet) {
        let words = self.own_words(self.awake(y.saturating_sub(1)) | self.awake(y) | self.awake(y + 1));
        if words == 0 {
            return;
        }
        let [row, _] = cells.rows(y, &self.columns);
        for index in set_bits(words) {
            let word = &row.materials[index];
            let patch = Patch { y: y as u32, column: (self.columns.start + index) as u32, cells: 0 };
            let cells = lanes.members(word, watched);
            if cells != 0 {
                self.watched.push(Patch { cells, ..patch });
            }
            let (falling, even) = (lanes.between(word, FIRST_FALLING, FIRST_CLINGING), lanes.even(word));
            let (moved, liquid, grains) = (self.moved[y][index], falling & even, falling & !even);
            // Sinking grains cut a liquid into countless small pools. The word stays awake, so those can wait.
            if grains & moved == 0 {
                if liquid & !moved != 0 {
                    self.pooled.push(Patch { cells: liquid & !moved, ..patch });
                }
            } else if grains & !moved != 0 {
                let (resting, air) = (grains & !moved, lanes.between(word, 0, 1));
                let cells = grains & moved & (resting << 1 & air >> 1 | resting >> 1 & air << 1);
                if cells != 0 {
                    self.curtains.push(Patch { cells, ..patch });
                }
            }
        }
    }
}
