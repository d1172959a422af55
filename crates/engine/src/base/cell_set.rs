//! A set of cells whose memory and clearing follow the cells marked, not the world's size.

use crate::base::chunk_map::Chunks;
use crate::base::math::Rect;

const NO_TILE: u32 = u32::MAX;

/// One bit a cell, in tiles of 64×64 that are made when first marked.
#[derive(Default)]
pub(crate) struct CellSet {
    chunks: Chunks,
    tile_of_place: Vec<u32>,
    tiles: Vec<(usize, [u64; 64])>,
}

impl CellSet {
    /// Empties the set, for cells within `world`.
    pub fn reset(&mut self, world: Rect) {
        self.chunks = Chunks::of(world);
        self.tile_of_place.resize(self.chunks.count(), NO_TILE);
        self.tiles.iter().for_each(|&(place, _)| self.tile_of_place[place] = NO_TILE);
        self.tiles.clear();
    }

    #[inline]
    pub fn contains(&self, x: i32, y: i32) -> bool {
        let tile = self.tiles.get(self.tile_of_place[self.place(x, y)] as usize);
        tile.is_some_and(|(_, rows)| rows[(y & 63) as usize] >> (x & 63) & 1 == 1)
    }

    /// Whether the cell is new to the set.
    #[inline]
    pub fn insert(&mut self, x: i32, y: i32) -> bool {
        let row = self.word_mut(x, y);
        let is_new = *row >> (x & 63) & 1 == 0;
        *row |= 1 << (x & 63);
        is_new
    }

    /// Whether any of these cells, which must be in the world, is in the set.
    pub fn meets(&self, cells: Rect) -> bool {
        let from = |x: i32, first: i32| u64::MAX.unbounded_shl((first - x).max(0) as u32);
        let in_words =
            |x: i32| cells.rows().any(|y| self.word(x, y) & from(x, cells.left) & !from(x, cells.right) != 0);
        !cells.is_empty() && (cells.left & !63..cells.right).step_by(64).any(in_words)
    }

    /// The 64 cells of a row from `x` on, which is a multiple of 64.
    #[inline]
    pub fn word(&self, x: i32, y: i32) -> u64 {
        self.tiles.get(self.tile_of_place[self.place(x, y)] as usize).map_or(0, |(_, rows)| rows[(y & 63) as usize])
    }

    #[inline]
    pub fn insert_word(&mut self, x: i32, y: i32, bits: u64) {
        *self.word_mut(x, y) |= bits;
    }

    #[inline]
    fn word_mut(&mut self, x: i32, y: i32) -> &mut u64 {
        let place = self.place(x, y);
        if self.tile_of_place[place] == NO_TILE {
            self.tile_of_place[place] = self.tiles.len() as u32;
            self.tiles.push((place, [0; 64]));
        }
        &mut self.tiles[self.tile_of_place[place] as usize].1[(y & 63) as usize]
    }

    #[inline]
    fn place(&self, x: i32, y: i32) -> usize {
        self.chunks.at(x, y) as usize
    }
}
