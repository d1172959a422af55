//! The grid a chunk at a time, for checkpoints and the hash.

use xxhash_rust::xxh3::{Xxh3, xxh3_64_with_seed};

use super::changes::Changes;
use super::colours::digest_of;
use super::plane::{Plane, WORD};
use super::storage::{Grid, Tile, Words};
use crate::base::chunk_map::{CHUNK, ChunkIndex, Chunks};
use crate::base::hash::hash_record;
use crate::base::settings::Settings;
use crate::base::sharing::{Frozen, Shared};

const AIR: Words = [[[0; WORD]; WORD]; 2];

/// A whole grid, which shares with other copies what has not changed between them.
pub(crate) struct FrozenGrid {
    pub settings: Settings,
    tiles: Frozen<Tile>,
    marks: Vec<Mark>,
    awake_chunks: Vec<ChunkIndex>,
    changes: Changes,
}

/// A strip, a row and its dirty words.
type Mark = [u32; 3];

/// The chunk's word in a row, and its rows.
fn place_of(chunks: Chunks, chunk: usize) -> (usize, std::ops::Range<usize>) {
    let cells = chunks.cells_of(chunk as ChunkIndex);
    ((cells.left / CHUNK) as usize, cells.top as usize..cells.bottom as usize)
}

fn read(planes: [&Plane; 2], chunks: Chunks, chunk: usize, words: &mut Words) {
    let (column, rows) = place_of(chunks, chunk);
    for (plane, words) in planes.into_iter().zip(words) {
        words[rows.len()..].fill([0; WORD]);
        words.iter_mut().zip(rows.clone()).for_each(|(word, y)| *word = *plane.word(column, y));
    }
}

impl Grid {
    pub fn freeze(&self) -> FrozenGrid {
        let (chunks, mut words) = (self.chunks(), AIR);
        let tiles = self.journal.freeze(|chunk, last| {
            read([&self.materials, &self.extras], chunks, chunk, &mut words);
            let colours = self.colours.of(chunk);
            match last {
                Some(tile) if tile.words == words && Shared::are_one(&tile.colours, colours) => last.clone(),
                _ if words == AIR && colours.is_none() => None,
                _ => Some(Shared::new(Tile { words, colours: colours.clone() })),
            }
        });
        let (marks, awake_chunks) = (self.marks(), self.awake_chunks.clone());
        FrozenGrid { settings: self.settings, tiles, marks, awake_chunks, changes: self.changes.clone() }
    }

    /// The copy must be of a grid with the same settings.
    pub fn thaw(&mut self, frozen: &FrozenGrid) {
        let chunks = self.chunks();
        self.journal.thaw(&frozen.tiles, |chunk, tile| {
            let (column, rows) = place_of(chunks, chunk);
            let planes = [&mut self.materials, &mut self.extras];
            for (plane, words) in planes.into_iter().zip(tile.map_or(&AIR, |tile| &tile.words)) {
                rows.clone().zip(words).for_each(|(y, word)| plane.row_mut(y).as_chunks_mut().0[column] = *word);
            }
            self.colours.replace(chunk, tile.and_then(|tile| tile.colours.clone()));
            // The rims that are drawn on its neighbours may change with it.
            chunks.over(chunks.cells_of(chunk as ChunkIndex).grown(1)).map(|chunk| chunk as usize)
        });
        self.dirty.iter_mut().for_each(|strip| strip.clear());
        frozen.marks.iter().for_each(|&[strip, y, mask]| self.dirty[strip as usize].mark(y as usize, mask));
        self.awake_chunks.clone_from(&frozen.awake_chunks);
        self.changes = frozen.changes.clone();
    }

    pub fn hash_into(&self, hasher: &mut Xxh3) {
        let (chunks, mut words) = (self.chunks(), AIR);
        let cells = self.journal.digest(|chunk| {
            read([&self.materials, &self.extras], chunks, chunk, &mut words);
            let colours = self.colours.of(chunk).as_ref().map_or(0, digest_of);
            xxh3_64_with_seed(words.as_flattened().as_flattened(), colours ^ chunk as u64)
        });
        hash_record(hasher, &(cells, self.marks(), self.changes.digest()));
    }

    fn marks(&self) -> Vec<Mark> {
        let mut marks = Vec::new();
        for (index, strip) in (0..).zip(&self.dirty) {
            let rows = strip.rows.clone().filter(|&y| strip.masks[y] != 0);
            marks.extend(rows.map(|y| [index, y as u32, strip.masks[y]]));
        }
        marks
    }
}
