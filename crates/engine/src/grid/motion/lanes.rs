//! What the grid asks of a word of 64 cells, so that the vector kernel and its plain reference can stand in for
//! each other. Every answer is a mask with one bit for each cell, and no answer depends on a vector's width.

use crate::grid::plane::Word;
use crate::materials::MaterialSet;

/// A word and the word below it.
pub(in crate::grid) struct WordPair<'a> {
    pub upper: &'a mut Word,
    pub lower: &'a mut Word,
    pub upper_extras: &'a mut Word,
    pub lower_extras: &'a mut Word,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::grid) struct Moves {
    /// The cells of each word that changed.
    pub upper: u64,
    pub lower: u64,
    /// The liquids and powders in the upper word after the fall.
    pub stuck: u64,
}

/// The first and last cell of a word. They slide into other words, which the caller sees to.
pub(in crate::grid) const END_LANES: u64 = 1 | 1 << 63;

pub(in crate::grid) trait Lanes: Copy {
    /// Lets the upper word's cells fall, slide to one side, and slide to the other.
    ///
    /// A liquid or powder that is in `spent` has moved in this step, and does not give way again. Without that, water
    /// would climb a whole stream of gravel in one pass.
    fn settle(self, pair: WordPair<'_>, spent: u64, right_first: bool) -> Moves;

    /// The bytes from `first` up to, but not including, `end`.
    fn between(self, word: &Word, first: u8, end: u8) -> u64;

    fn equal(self, word: &Word, other: &Word) -> u64;

    fn even(self, word: &Word) -> u64;

    fn members(self, word: &Word, set: &MaterialSet) -> u64;

    /// Only these cells.
    fn copy(self, from: &Word, to: &mut Word, cells: u64);

    /// To these cells. It wraps round.
    fn add(self, amount: u8, to: &mut Word, cells: u64);
}
