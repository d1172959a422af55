//! The rules of motion, cell by cell. The vector kernel must give the same bits.

use std::mem::swap;

use super::lanes::{Lanes, Moves, WordPair};
use crate::base::bits::set_bits;
use crate::base::cell::Material;
use crate::grid::plane::{WORD, Word};
use crate::materials::MaterialSet;

#[derive(Clone, Copy)]
pub(in crate::grid) struct Reference;

/// Whether `cell` may take the place of `target` in the row below. `side` is the cell above `target`: a slide needs
/// that to give way too, or grains would slip through a diagonal wall. A liquid never slides into air, because it
/// flows there: sliding would hold its front back.
#[inline]
pub(in crate::grid) fn may_enter(cell: u8, side: Option<u8>, target: u8, is_spent: bool) -> bool {
    let (cell, target) = (Material::from_byte(cell), Material::from_byte(target));
    cell.sinks_in(target)
        && (target.is_airy() || !is_spent)
        && side.is_none_or(|side| cell.sinks_in(Material::from_byte(side)) && !(cell.is_liquid() && target.is_airy()))
}

fn try_move(pair: &mut WordPair<'_>, from: usize, to: usize, spent: u64, moves: &mut Moves) {
    let side = (from != to).then_some(pair.upper[to]);
    if may_enter(pair.upper[from], side, pair.lower[to], (spent | moves.lower) >> to & 1 != 0) {
        swap(&mut pair.upper[from], &mut pair.lower[to]);
        swap(&mut pair.upper_extras[from], &mut pair.lower_extras[to]);
        moves.upper |= 1 << from;
        moves.lower |= 1 << to;
    }
}

fn mask(holds: impl Fn(usize) -> bool) -> u64 {
    (0..WORD).fold(0, |mask, lane| mask | u64::from(holds(lane)) << lane)
}

impl Lanes for Reference {
    fn settle(self, mut pair: WordPair<'_>, spent: u64, right_first: bool) -> Moves {
        let mut moves = Moves::default();
        for lane in 0..WORD {
            try_move(&mut pair, lane, lane, spent, &mut moves);
        }
        moves.stuck = mask(|lane| Material::from_byte(pair.upper[lane]).falls());
        // Each sweep runs the way that the cells slide, so that none sees a gap that the same sweep made.
        for rightward in [right_first, !right_first] {
            for turn in 1..WORD - 1 {
                let (from, to) = if rightward { (turn, turn + 1) } else { (WORD - 1 - turn, WORD - 2 - turn) };
                if moves.stuck >> from & 1 != 0 {
                    try_move(&mut pair, from, to, spent, &mut moves);
                }
            }
        }
        moves
    }

    fn between(self, word: &Word, first: u8, end: u8) -> u64 {
        mask(|lane| (first..end).contains(&word[lane]))
    }

    fn equal(self, word: &Word, other: &Word) -> u64 {
        mask(|lane| word[lane] == other[lane])
    }

    fn even(self, word: &Word) -> u64 {
        mask(|lane| word[lane] & 1 == 0)
    }

    fn members(self, word: &Word, set: &MaterialSet) -> u64 {
        mask(|lane| set.contains(Material::from_byte(word[lane])))
    }

    fn copy(self, from: &Word, to: &mut Word, cells: u64) {
        set_bits(cells).for_each(|lane| to[lane] = from[lane]);
    }

    fn add(self, amount: u8, to: &mut Word, cells: u64) {
        set_bits(cells).for_each(|lane| to[lane] = to[lane].wrapping_add(amount));
    }
}
