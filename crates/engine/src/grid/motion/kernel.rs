//! The rules of motion on 64 cells at once, with masks in place of a branch for each cell.

use fearless_simd::prelude::*;
use fearless_simd::{i8x64, mask8x64, u8x16, u8x64};

use super::lanes::{END_LANES, Lanes, Moves, WordPair};
use crate::base::cell::FIRST_FALLING;
use crate::grid::plane::Word;
use crate::materials::MaterialSet;

#[derive(Clone, Copy)]
pub(in crate::grid) struct Vectors<S>(pub S);

/// The upper and the lower word of one plane.
#[derive(Clone, Copy)]
struct Rows<S: Simd> {
    upper: u8x64<S>,
    lower: u8x64<S>,
}

impl<S: Simd> Vectors<S> {
    #[inline(always)]
    fn load(self, word: &Word) -> u8x64<S> {
        u8x64::load_array_ref(self.0, word)
    }

    #[inline(always)]
    fn splat(self, byte: u8) -> u8x64<S> {
        u8x64::splat(self.0, byte)
    }

    /// Read as signed, the bytes of solids and of powders that cling are negative.
    #[inline(always)]
    fn falling(self, cells: u8x64<S>) -> u64 {
        cells.bitcast::<i8x64<S>>().simd_gt(i8x64::splat(self.0, FIRST_FALLING as i8 - 1)).to_bitmask()
    }

    #[inline(always)]
    fn airy(self, cells: u8x64<S>) -> u64 {
        (cells & self.splat(!(FIRST_FALLING - 1))).simd_eq(self.splat(0)).to_bitmask()
    }

    /// Where `targets` give way to `cells`, if those are liquids or powders. Air gives way only to `movers`.
    #[inline(always)]
    fn yielding(self, cells: u8x64<S>, targets: u8x64<S>, spent: u64, movers: u64) -> u64 {
        let airy = self.airy(targets);
        let has_liquid = (cells & targets & self.splat(1)).simd_eq(self.splat(0));
        airy & movers | (targets.simd_lt(cells) & has_liquid).to_bitmask() & !(spent | airy)
    }

    /// Each lane gets its neighbour on the right, or on the left. The lane at the end gets a byte that is never used.
    #[inline(always)]
    fn neighbours(self, cells: u8x64<S>, on_right: bool) -> u8x64<S> {
        if on_right { cells.slide::<1>(cells) } else { cells.slide::<63>(cells) }
    }

    #[inline(always)]
    fn slide<const RIGHT: bool>(self, planes: &mut [Rows<S>; 2], spent: u64, moves: &mut Moves) {
        let Rows { upper, lower } = planes[0];
        let spent = if RIGHT { (spent | moves.lower) >> 1 } else { (spent | moves.lower) << 1 };
        let grains = !(upper & self.splat(1)).simd_eq(self.splat(0)).to_bitmask();
        let from = self.yielding(upper, self.neighbours(lower, RIGHT), spent, grains) & moves.stuck & !END_LANES;
        if from == 0 {
            return;
        }
        let from = from & self.falling(upper) & self.yielding(upper, self.neighbours(upper, RIGHT), 0, u64::MAX);
        let to = if RIGHT { from << 1 } else { from >> 1 };
        let (leaves, arrives) = (mask8x64::from_bitmask(self.0, from), mask8x64::from_bitmask(self.0, to));
        for rows in planes {
            let Rows { upper, lower } = *rows;
            rows.upper = leaves.select(self.neighbours(lower, RIGHT), upper);
            rows.lower = arrives.select(self.neighbours(upper, !RIGHT), lower);
        }
        moves.upper |= from;
        moves.lower |= to;
    }
}

impl<S: Simd> Lanes for Vectors<S> {
    #[inline(always)]
    fn settle(self, pair: WordPair<'_>, spent: u64, right_first: bool) -> Moves {
        let upper = self.load(pair.upper);
        let falling = self.falling(upper);
        if falling == 0 {
            return Moves::default();
        }
        let lower = self.load(pair.lower);
        let fallen = falling & self.yielding(upper, lower, spent, u64::MAX);
        let swaps = mask8x64::from_bitmask(self.0, fallen);
        let extras = Rows { upper: self.load(pair.upper_extras), lower: self.load(pair.lower_extras) };
        let mut planes = [Rows { upper, lower }, extras];
        for rows in &mut planes {
            *rows = Rows { upper: swaps.select(rows.lower, rows.upper), lower: swaps.select(rows.upper, rows.lower) };
        }
        let mut moves = Moves { upper: fallen, lower: fallen, stuck: self.falling(planes[0].upper) };
        if moves.stuck != 0 {
            if right_first {
                self.slide::<true>(&mut planes, spent, &mut moves);
            }
            self.slide::<false>(&mut planes, spent, &mut moves);
            if !right_first {
                self.slide::<true>(&mut planes, spent, &mut moves);
            }
        }
        if moves.upper != 0 {
            planes[0].upper.store_array(pair.upper);
            planes[0].lower.store_array(pair.lower);
            planes[1].upper.store_array(pair.upper_extras);
            planes[1].lower.store_array(pair.lower_extras);
        }
        moves
    }

    #[inline(always)]
    fn between(self, word: &Word, first: u8, end: u8) -> u64 {
        (self.load(word) - self.splat(first)).simd_lt(self.splat(end - first)).to_bitmask()
    }

    #[inline(always)]
    fn equal(self, word: &Word, other: &Word) -> u64 {
        self.load(word).simd_eq(self.load(other)).to_bitmask()
    }

    #[inline(always)]
    fn even(self, word: &Word) -> u64 {
        (self.load(word) & self.splat(1)).simd_eq(self.splat(0)).to_bitmask()
    }

    #[inline(always)]
    fn members(self, word: &Word, set: &MaterialSet) -> u64 {
        const BITS: [u8; 16] = [1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128];
        let bytes = self.load(word);
        let low = bytes & self.splat(15);
        let lower_half = u8x64::block_splat(u8x16::load_array(self.0, set.0[0])).swizzle_dyn_within_blocks(low);
        let upper_half = u8x64::block_splat(u8x16::load_array(self.0, set.0[1])).swizzle_dyn_within_blocks(low);
        let bit = u8x64::block_splat(u8x16::load_array(self.0, BITS)).swizzle_dyn_within_blocks(bytes >> 4);
        let is_upper = bytes.bitcast::<i8x64<S>>().simd_lt(i8x64::splat(self.0, 0));
        (is_upper.select(upper_half, lower_half) & bit).simd_eq(bit).to_bitmask()
    }

    #[inline(always)]
    fn copy(self, from: &Word, to: &mut Word, cells: u64) {
        mask8x64::from_bitmask(self.0, cells).select(self.load(from), self.load(to)).store_array(to);
    }

    #[inline(always)]
    fn add(self, amount: u8, to: &mut Word, cells: u64) {
        let old = self.load(to);
        mask8x64::from_bitmask(self.0, cells).select(old + self.splat(amount), old).store_array(to);
    }
}
