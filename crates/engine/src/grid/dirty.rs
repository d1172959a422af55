//! Which words of the grid the next step must look at.
//!
//! They are kept by strips of columns, which the world's size alone decides, so that each thread has its own.

use std::ops::Range;

use super::plane::WORD;
use crate::base::chunk_map::Chunks;
use crate::base::math::Rect;

/// The widest strip, which is wide enough for the processor to fetch ahead along a row.
pub(super) const STRIP_WORDS: usize = 16;

/// With fewer chunks awake, waking the threads takes about as long as the work.
pub(super) const CHUNKS_FOR_THREADS: usize = 128;
/// A world that could use threads has narrower strips, if that is what it takes to have this many.
const LEAST_STRIPS: usize = 4;

/// How many words wide a world's strips are, as a power of two. A screen of world has no seam.
pub(super) fn strip_shift(world: Rect) -> u32 {
    let words = if Chunks::of(world).count() < CHUNKS_FOR_THREADS {
        STRIP_WORDS
    } else {
        (world.right as usize).div_ceil(WORD * LEAST_STRIPS)
    };
    words.min(STRIP_WORDS).next_power_of_two().ilog2()
}

/// A change wakes the cells this many columns away, so no rule may look further.
pub(super) const REACH: usize = 12;

/// The words of one strip in which a cell changed, or beside which one did.
/// Aligned, so that two threads never write to one cache line.
#[derive(Clone, Debug)]
#[repr(align(128))]
pub(super) struct DirtyWords {
    /// The strip's place, in words from the world's left side.
    pub columns: Range<usize>,
    /// A mask for each row. Bit 1 is the strip's first word, so that the strips on either side have a bit too.
    pub masks: Vec<u32>,
    /// Outside these rows, every mask is 0.
    pub rows: Range<usize>,
}

impl DirtyWords {
    pub fn new(columns: Range<usize>, rows: usize) -> Self {
        Self { columns, masks: vec![0; rows], rows: 0..0 }
    }

    #[inline]
    pub fn mark(&mut self, y: usize, mask: u32) {
        self.masks[y] |= mask;
        self.rows = if self.rows.is_empty() { y..y + 1 } else { self.rows.start.min(y)..self.rows.end.max(y + 1) };
    }

    pub fn clear(&mut self) {
        self.masks[self.rows.clone()].fill(0);
        self.rows = 0..0;
    }

    /// Turns a mask into a bit for each of this strip's words.
    #[inline(always)]
    pub fn own_words(&self, mask: u32) -> u64 {
        u64::from(mask >> 1) & ((1 << self.columns.len()) - 1)
    }
}

/// The mask for a change to these cells of a strip's word.
#[inline(always)]
pub(super) fn dirtied_by(word: usize, cells: u64) -> u32 {
    (u32::from(cells << (WORD - REACH) != 0)
        | u32::from(cells != 0) << 1
        | u32::from(cells >> (WORD - REACH) != 0) << 2)
        << word
}

/// Hands each strip the marks that its neighbours made for it.
pub(super) fn mark_across_seams(strips: &mut [DirtyWords]) {
    for index in 1..strips.len() {
        let Some([left, right]) = strips[index - 1..].first_chunk_mut() else { continue };
        for y in left.rows.clone() {
            if left.masks[y] >> (left.columns.len() + 1) & 1 != 0 {
                right.mark(y, 1 << 1);
            }
        }
        for y in right.rows.clone() {
            if right.masks[y] & 1 != 0 {
                left.mark(y, 1 << left.columns.len());
            }
        }
    }
}
