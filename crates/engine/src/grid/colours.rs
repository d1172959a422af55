//! The own colours of solid cells. A chunk that has none costs nothing, and nor does a world.

use xxhash_rust::xxh3::xxh3_64;

use super::plane::WORD;
use crate::base::bits::set_bits;
use crate::base::cell::{Colour, NO_COLOUR};
use crate::base::chunk_map::Chunks;
use crate::base::sharing::Shared;

pub(super) type ChunkColours = [[Colour; WORD]; WORD];

#[derive(Clone, Debug)]
pub(crate) struct Colours {
    chunks: Chunks,
    /// By chunk. Empty until a cell is painted.
    painted: Vec<Option<Shared<ChunkColours>>>,
}

/// A chunk that has lost all of its colours is as one that never had any.
pub(super) fn digest_of(colours: &Shared<ChunkColours>) -> u64 {
    colours.digest(|colours| {
        let colours = colours.as_flattened();
        if colours.iter().all(|&colour| colour == NO_COLOUR) { 0 } else { xxh3_64(colours.as_flattened()) }
    })
}

impl Colours {
    pub(super) fn new(chunks: Chunks) -> Self {
        Self { chunks, painted: Vec::new() }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.painted.is_empty()
    }

    #[inline]
    pub(super) fn of(&self, chunk: usize) -> &Option<Shared<ChunkColours>> {
        self.painted.get(chunk).unwrap_or(&None)
    }

    /// The row of the chunk that holds a cell of the world, if that chunk is painted.
    #[inline]
    pub fn word(&self, x: i32, y: i32) -> Option<&[Colour; WORD]> {
        self.of(self.chunks.at(x, y) as usize).as_ref().map(|colours| &colours[y as usize % WORD])
    }

    /// Of a cell in the world.
    #[inline]
    pub fn get(&self, x: i32, y: i32) -> Colour {
        self.word(x, y).map_or(NO_COLOUR, |word| word[x as usize % WORD])
    }

    pub(super) fn set(&mut self, x: i32, y: i32, colour: Colour) {
        if self.get(x, y) != colour {
            self.painted.resize(self.chunks.count(), None);
            let colours = &mut self.painted[self.chunks.at(x, y) as usize];
            let colours = colours.get_or_insert_with(|| Shared::new([[NO_COLOUR; WORD]; WORD]));
            colours[y as usize % WORD][x as usize % WORD] = colour;
        }
    }

    /// For some of the 64 cells from column `left` on.
    #[inline]
    pub(super) fn clear(&mut self, left: i32, y: i32, cells: u64) {
        if !self.is_empty() {
            set_bits(cells).for_each(|place| self.set(left + place as i32, y, NO_COLOUR));
        }
    }

    pub(super) fn replace(&mut self, chunk: usize, colours: Option<Shared<ChunkColours>>) {
        if !self.is_empty() || colours.is_some() {
            self.painted.resize(self.chunks.count(), None);
            self.painted[chunk] = colours;
        }
    }
}
