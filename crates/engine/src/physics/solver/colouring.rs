//! Sorting constraints into colours, in none of which a moving body appears twice, and cutting those into batches.

use std::slice::Chunks;

use crate::physics::parallel::lanes::LANES;

/// A constraint that finds none of these free gets a batch to itself.
const COLOURS: usize = u64::BITS as usize;
/// Enough for a heap of bodies of one size.
const USUAL_COLOURS: u32 = 12;

pub struct Colouring<T> {
    /// For each body, one bit for each colour that it has a constraint in. Body 0 is whatever cannot move.
    taken: Vec<u64>,
    /// A constraint takes the lowest that is free, so those in use come first.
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
        self.colours.iter_mut().take_while(|colour| !colour.is_empty()).for_each(Vec::clear);
    }

    #[inline]
    pub fn add(&mut self, [a, b]: [u32; 2], constraint: T) {
        let used = self.taken[a as usize] | self.taken[b as usize];
        let lowest_free = !used & used.wrapping_add(1);
        self.taken[a as usize] |= if a == 0 { 0 } else { lowest_free };
        self.taken[b as usize] |= if b == 0 { 0 } else { lowest_free };
        self.colours[used.trailing_ones() as usize].push(constraint);
    }

    /// Whether a body has a colour that few others need, so that more of its constraints would leave lanes empty.
    #[inline]
    pub fn is_crowded(&self, body: u32) -> bool {
        self.taken[body as usize] >> USUAL_COLOURS != 0
    }

    fn by_colour(&self) -> impl Iterator<Item = Chunks<'_, T>> {
        let in_use = self.colours.iter().take_while(|colour| !colour.is_empty());
        in_use.enumerate().map(|(colour, constraints)| constraints.chunks(if colour < COLOURS { LANES } else { 1 }))
    }

    pub fn batch_count(&self) -> usize {
        self.by_colour().map(|batches| batches.len()).sum()
    }

    pub fn batches(&self) -> impl Iterator<Item = &[T]> {
        self.by_colour().flatten()
    }
}
