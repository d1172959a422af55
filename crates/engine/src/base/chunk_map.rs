//! One value for each chunk of a world.

use super::math::Rect;
use std::ops::{Index, IndexMut};

/// The side of a chunk, in cells: one row of it is a `u64`.
pub(crate) const CHUNK: i32 = 64;

/// A chunk's place in every [`ChunkMap`] of its world, counted row by row.
pub(crate) type ChunkIndex = u32;

/// How a world is cut into chunks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Chunks {
    world: Rect,
    across: i32,
}

impl Chunks {
    pub fn of(world: Rect) -> Self {
        Self { world, across: (world.right + CHUNK - 1) / CHUNK }
    }

    pub fn count(self) -> usize {
        (self.across * ((self.world.bottom + CHUNK - 1) / CHUNK)) as usize
    }

    /// The chunk of a cell that is in the world.
    #[inline]
    pub fn at(self, x: i32, y: i32) -> ChunkIndex {
        ((y >> CHUNK.ilog2()) * self.across + (x >> CHUNK.ilog2())) as ChunkIndex
    }

    /// The chunks that hold any of these cells, in order.
    #[inline]
    pub fn over(self, cells: Rect) -> impl Iterator<Item = ChunkIndex> {
        let cells = cells.intersection(self.world);
        let end = |cell: i32| (cell + CHUNK - 1) / CHUNK;
        let chunks = if cells.is_empty() {
            Rect::EMPTY
        } else {
            Rect {
                left: cells.left / CHUNK,
                top: cells.top / CHUNK,
                right: end(cells.right),
                bottom: end(cells.bottom),
            }
        };
        chunks.cells().map(move |(x, y)| (y * self.across + x) as ChunkIndex)
    }

    /// Those of a chunk's cells that are in the world.
    pub fn cells_of(self, chunk: ChunkIndex) -> Rect {
        let (x, y) = (chunk as i32 % self.across, chunk as i32 / self.across);
        Rect::new(x * CHUNK, y * CHUNK, CHUNK, CHUNK).intersection(self.world)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ChunkMap<T> {
    chunks: Chunks,
    values: Vec<T>,
}

impl<T: Clone> ChunkMap<T> {
    pub fn new(world: Rect, value: T) -> Self {
        let chunks = Chunks::of(world);
        Self { chunks, values: vec![value; chunks.count()] }
    }

    #[inline]
    pub fn chunks(&self) -> Chunks {
        self.chunks
    }

    pub fn values(&self) -> &[T] {
        &self.values
    }

    pub fn values_mut(&mut self) -> &mut [T] {
        &mut self.values
    }
}

impl<T> Index<ChunkIndex> for ChunkMap<T> {
    type Output = T;

    #[inline]
    fn index(&self, chunk: ChunkIndex) -> &T {
        &self.values[chunk as usize]
    }
}

impl<T> IndexMut<ChunkIndex> for ChunkMap<T> {
    #[inline]
    fn index_mut(&mut self, chunk: ChunkIndex) -> &mut T {
        &mut self.values[chunk as usize]
    }
}
