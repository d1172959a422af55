//! Sorting constraints into colours, in none of which a moving body appears twice, and cutting those into batches.

use super::lanes::LANES;

/// A constraint that finds none of these free gets a batch to itself.
const COLOURS: usize = u64::BITS as usize;

pub struct Colouring<T> {
    /// For each body, one bit for each colour that it has a constraint in. Body 0 is whatever cannot move.
    taken: Vec<u64>,
    colours: [Vec<T>; COLOURS + 1],
}

impl<T> Default for Colouring<T> {
    fn default() -> Self {
        Self { taken: Vec::new(), colours: std::array::from_fn(|_| Vec::new()) }
    }
}

impl<T> Colouring<T> {
    pub fn reset(&mut self, bodies: usize) {
        self.taken.clear();
        self.taken.resize(bodies, 0);
        self.colours.iter_mut().for_each(Vec::clear);
    }

    #[inline]
    pub fn add(&mut self, [a, b]: [u32; 2], constraint: T) {
        let used = self.taken[a as usize] | self.taken[b as usize];
        let lowest_free = !used & used.wrapping_add(1);
        self.taken[a as usize] |= if a == 0 { 0 } else { lowest_free };
        self.taken[b as usize] |= if b == 0 { 0 } else { lowest_free };
        self.colours[used.trailing_ones() as usize].push(constraint);
    }

    pub fn batches(&self) -> impl Iterator<Item = &[T]> {
        let width = |colour: usize| if colour < COLOURS { LANES } else { 1 };
        self.colours.iter().enumerate().flat_map(move |(colour, constraints)| constraints.chunks(width(colour)))
    }
}
