//! The passes over one strip of columns.
//!
//! A row depends on the row below it, so threads cannot share a column. They take whole strips, which the world's size
//! alone decides. Within the passes no cell leaves its strip; the grid makes the slides across seams afterwards.

use std::mem::swap;

use super::lanes::{Lanes, WordPair};
use super::reference::may_enter;
use super::rows::{Cells, Row};
use crate::base::bits::set_bits;
use crate::base::cell::{FIRST_CLINGING, FIRST_FALLING, Material};
use crate::base::prefetch::prefetch;
use crate::base::random::Random;
use crate::grid::dirty::{DirtyWords, STRIP_WORDS, dirtied_by};
use crate::grid::plane::{Patch, WORD};
use crate::materials::MaterialSet;

/// In a wide world each row of a strip lies in another page, where the processor does not fetch ahead by itself.
const PREFETCH_ROWS: isize = 3;

/// What one step's passes did in a strip. Aligned, so that two threads never write to one cache line.
#[repr(align(128))]
pub(super) struct Strip {
    /// The words that were dirty when the step began. Between steps it is empty.
    dirty_before: DirtyWords,
    /// The cells that the passes changed, by row and word.
    moved: Vec<[u64; STRIP_WORDS]>,
    /// The columns in which they changed any, by band of chunks and word. Whoever reads them clears them.
    pub changed_columns: Vec<[u64; STRIP_WORDS]>,
    /// Cells that might slide over a seam: column, row and direction.
    pub at_seam: Vec<(i32, i32, i32)>,
    /// What fell out of an open world.
    pub lost: Vec<Material>,
    /// Awake cells that may react, from the bottom up.
    pub watched: Vec<Patch>,
    /// The columns that have awake liquid, by word.
    pub wet_columns: [u64; STRIP_WORDS],
    /// How many grains moved in words that hold liquid, by word.
    pub sinking_grains: [u32; STRIP_WORDS],
    /// Grains that moved between a resting grain and air.
    pub curtains: Vec<Patch>,
}

/// What the passes of one step need to know.
pub(super) struct Passes<'a> {
    pub count: usize,
    pub height: usize,
    pub is_open: bool,
    pub seed: u64,
    pub step: u64,
    pub watched: &'a MaterialSet,
}

impl Strip {
    pub fn new(dirty: &DirtyWords) -> Self {
        Self {
            dirty_before: DirtyWords::new(dirty.columns.clone(), dirty.masks.len()),
            moved: vec![[0; STRIP_WORDS]; dirty.masks.len()],
            changed_columns: vec![[0; STRIP_WORDS]; dirty.masks.len().div_ceil(WORD)],
            at_seam: Vec::new(),
            lost: Vec::new(),
            watched: Vec::new(),
            wet_columns: [0; STRIP_WORDS],
            sinking_grains: [0; STRIP_WORDS],
            curtains: Vec::new(),
        }
    }

    /// Runs all of a step's passes in one trip from the bottom up, each pass a row behind the one before it.
    /// That gives what whole passes would, and fetches each row from memory once.
    #[inline(always)]
    pub fn run(&mut self, lanes: impl Lanes, cells: &mut impl Cells, dirty: &mut DirtyWords, passes: &Passes<'_>) {
        self.begin_step(dirty);
        let before = self.dirty_before.rows.clone();
        for lead in (-(passes.count as isize)..before.end as isize + 1).rev() {
            let top = if dirty.rows.is_empty() { before.start } else { before.start.min(dirty.rows.start) };
            let last = lead + passes.count as isize;
            if before.is_empty() || last + 1 < top as isize {
                break;
            }
            if let Ok(y) = usize::try_from(lead - PREFETCH_ROWS) {
                self.prefetch_row(cells, dirty, y);
            }
            for y in lead.max(0) as usize..(last as usize).min(passes.height) {
                self.settle_row(lanes, cells, dirty, y, (y as isize - lead) as usize, passes);
            }
            if (last as usize) < passes.height {
                self.survey_row(lanes, cells, dirty, last as usize, passes.watched);
            }
        }
        self.dirty_before.clear();
    }

    fn begin_step(&mut self, dirty: &mut DirtyWords) {
        swap(dirty, &mut self.dirty_before);
        for y in self.dirty_before.rows.clone() {
            if self.dirty_before.masks[y] != 0 {
                self.moved[y] = [0; STRIP_WORDS];
            }
        }
        self.at_seam.clear();
        self.lost.clear();
        self.watched.clear();
        (self.wet_columns, self.sinking_grains) = Default::default();
        self.curtains.clear();
    }

    #[inline(always)]
    fn awake(&self, dirty: &DirtyWords, y: usize) -> u32 {
        dirty.masks[y] | self.dirty_before.masks[y]
    }

    #[inline(always)]
    fn prefetch_row(&self, cells: &mut impl Cells, dirty: &DirtyWords, y: usize) {
        let [row, _] = cells.rows(y, &self.dirty_before.columns);
        for word in set_bits(dirty.own_words(self.awake(dirty, y))) {
            prefetch(&row.materials[word]);
            prefetch(&row.extras[word]);
        }
    }

    #[inline(always)]
    fn settle_row(
        &mut self,
        lanes: impl Lanes,
        cells: &mut impl Cells,
        dirty: &mut DirtyWords,
        y: usize,
        pass: usize,
        passes: &Passes<'_>,
    ) {
        let words = dirty.own_words(self.awake(dirty, y) | self.awake(dirty, y + 1));
        if words == 0 {
            return;
        }
        let mut random = Random::at(passes.seed, passes.step, !(pass as i32), y as i32);
        let coins = u64::from(random.bits()) << 32 | u64::from(random.bits());
        let right_first = coins & 1 == 0;
        let mut rows = cells.rows(y, &self.dirty_before.columns);
        let [upper, lower] = &mut rows;
        let Some([moved_upper, moved_lower]) = self.moved[y..].first_chunk_mut() else { return };
        let (mut dirtied, mut stuck_ends) = (0, 0);
        for word in set_bits(words) {
            let pair = WordPair {
                upper: &mut upper.materials[word],
                lower: &mut lower.materials[word],
                upper_extras: &mut upper.extras[word],
                lower_extras: &mut lower.extras[word],
            };
            // Grains that all sank in step would sink in stripes. Only a word that stays awake may hold some back.
            let stays_awake = moved_upper[word] | moved_lower[word] != 0;
            let held = if stays_awake { coins.rotate_left(11 * word as u32) } else { 0 };
            let moves = lanes.settle(pair, moved_lower[word] | held, right_first);
            moved_upper[word] |= moves.upper;
            moved_lower[word] |= moves.lower;
            dirtied |= dirtied_by(word, moves.upper | moves.lower);
            stuck_ends |= (moves.stuck & 1 | moves.stuck >> 63 << 1) << (2 * word);
        }
        if stuck_ends != 0 {
            dirtied |= self.slide_ends(&mut rows, y, stuck_ends, right_first, pass + 1 == passes.count);
        }
        if dirtied != 0 {
            dirty.mark(y, dirtied);
            dirty.mark(y + 1, dirtied);
            if passes.is_open && y + 1 == passes.height {
                self.drain(&mut rows[1]);
            }
        }
    }

    /// Slides the first and last cells of words, which have two bits a word in `ends`. Returns the words dirtied.
    fn slide_ends(&mut self, rows: &mut [Row<'_>; 2], y: usize, ends: u64, right_first: bool, is_last: bool) -> u32 {
        let [upper, lower] = rows;
        let (cells, targets) = (upper.materials.as_flattened_mut(), lower.materials.as_flattened_mut());
        let mut dirtied = 0;
        for end in set_bits(ends) {
            let from = end / 2 * WORD + end % 2 * (WORD - 1);
            for direction in if right_first { [1, -1] } else { [-1, 1] } {
                let to = from.wrapping_add_signed(direction);
                let Some(&target) = targets.get(to) else {
                    if is_last {
                        self.at_seam.push((
                            (self.dirty_before.columns.start * WORD + from) as i32,
                            y as i32,
                            direction as i32,
                        ));
                    }
                    continue;
                };
                let is_spent = self.moved[y + 1][to / WORD] >> (to % WORD) & 1 != 0;
                if may_enter(cells[from], Some(cells[to]), target, is_spent) {
                    swap(&mut cells[from], &mut targets[to]);
                    swap(&mut upper.extras.as_flattened_mut()[from], &mut lower.extras.as_flattened_mut()[to]);
                    for (x, y) in [(from, y), (to, y + 1)] {
                        self.moved[y][x / WORD] |= 1 << (x % WORD);
                        dirtied |= dirtied_by(x / WORD, 1 << (x % WORD));
                    }
                    break;
                }
            }
        }
        dirtied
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
    fn survey_row(
        &mut self,
        lanes: impl Lanes,
        cells: &mut impl Cells,
        dirty: &DirtyWords,
        y: usize,
        watched: &MaterialSet,
    ) {
        let words =
            dirty.own_words(self.awake(dirty, y.saturating_sub(1)) | self.awake(dirty, y) | self.awake(dirty, y + 1));
        if words == 0 {
            return;
        }
        let [row, _] = cells.rows(y, &self.dirty_before.columns);
        for index in set_bits(words) {
            let word = &row.materials[index];
            let patch = Patch { y: y as u32, column: (self.dirty_before.columns.start + index) as u32, cells: 0 };
            let cells = lanes.members(word, watched);
            if cells != 0 {
                self.watched.push(Patch { cells, ..patch });
            }
            let (falling, even) = (lanes.between(word, FIRST_FALLING, FIRST_CLINGING), lanes.even(word));
            let (moved, liquid, grains) = (self.moved[y][index], falling & even, falling & !even);
            self.changed_columns[y / WORD][index] |= moved;
            if liquid != 0 {
                self.wet_columns[index] |= liquid;
                self.sinking_grains[index] += (grains & moved).count_ones();
            }
            if grains & moved != 0 && grains & !moved != 0 {
                let (resting, air) = (grains & !moved, lanes.between(word, 0, 1));
                let cells = grains & moved & (resting << 1 & air >> 1 | resting >> 1 & air << 1);
                if cells != 0 {
                    self.curtains.push(Patch { cells, ..patch });
                }
            }
        }
    }
}
