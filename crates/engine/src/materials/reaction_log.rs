//! What has reacted in a step, for a game that asks. It is no part of a world's state.

use crate::base::cell::Material;

/// Reactions within a square of this many cells a side are told as one.
const SQUARE_CELLS: i32 = 32;
/// Past this many entries, the rest are told as one for each pair of materials, wherever they are.
const MAX_SQUARES: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Reacted {
    pub from: Material,
    pub to: Material,
    square: Option<(i32, i32)>,
    pub cells: u32,
    /// The first of the cells.
    pub at: (i32, i32),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct ReactionLog {
    pub is_wanted: bool,
    /// In the order of their materials and squares.
    pub entries: Vec<Reacted>,
}

impl ReactionLog {
    #[inline]
    pub fn note(&mut self, from: Material, to: Material, at: (i32, i32)) {
        if self.is_wanted && from != to {
            self.add(from, to, at);
        }
    }

    fn add(&mut self, from: Material, to: Material, at: (i32, i32)) {
        let find = |square| self.entries.binary_search_by_key(&(from, to, square), |it| (it.from, it.to, it.square));
        let own = Some((at.0.div_euclid(SQUARE_CELLS), at.1.div_euclid(SQUARE_CELLS)));
        let square = own.filter(|_| self.entries.len() < MAX_SQUARES || find(own).is_ok());
        match find(square) {
            Ok(place) => self.entries[place].cells += 1,
            Err(place) => self.entries.insert(place, Reacted { from, to, square, cells: 1, at }),
        }
    }
}
