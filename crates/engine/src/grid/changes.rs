//! Where each column of the grid has changed since the liquids last read it.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::base::cell::{FIRST_CLINGING, Material};
use crate::base::chunk_map::{CHUNK, Chunks};
use crate::base::math::Rect;
use crate::base::sharing::Pages;

/// Solids, bodies and powders that cling: what liquid flows round, and never shifts.
#[inline]
pub(super) fn is_wall(material: Material) -> bool {
    material.byte() >= FIRST_CLINGING
}

/// A bit for each column of a chunk.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct ChangedColumns {
    cells: u64,
    /// Those of them in which a wall has come or gone.
    walls: u64,
}

/// The rows of one column that hold all of its changes.
pub(super) struct ChangedRows {
    pub cells: Range<i32>,
    pub walls: Range<i32>,
}

#[derive(Clone, Debug)]
pub(super) struct Changes {
    world: Rect,
    layout: Chunks,
    chunks: Pages<ChangedColumns>,
    /// A bit for each column of the world that has any.
    columns: Vec<u64>,
    /// Grows whenever a solid comes or goes.
    ground_revision: u64,
}

impl Changes {
    /// Nothing has been read yet.
    pub fn everywhere(world: Rect) -> Self {
        Self {
            world,
            layout: Chunks::of(world),
            chunks: Pages::new(Chunks::of(world).count(), ChangedColumns { cells: u64::MAX, walls: u64::MAX }),
            columns: vec![u64::MAX; (world.right as usize).div_ceil(CHUNK as usize)],
            ground_revision: 1,
        }
    }

    #[inline]
    pub fn note(&mut self, x: i32, y: i32, old: Material, new: Material) {
        let column = 1 << (x % CHUNK);
        self.note_columns(x, y, column, if is_wall(old) == is_wall(new) { 0 } else { column });
        if old.is_solid() != new.is_solid() {
            self.note_ground(x, y);
        }
    }

    /// For some columns of the chunk that holds a cell.
    #[inline]
    pub fn note_columns(&mut self, x: i32, y: i32, cells: u64, walls: u64) {
        let index = self.layout.at(x, y) as usize;
        let old = self.chunks[index];
        let new = ChangedColumns { cells: old.cells | cells, walls: old.walls | walls };
        if new != old {
            self.chunks[index] = new;
        }
        self.columns[(x / CHUNK) as usize] |= cells;
    }

    /// A solid may be the lip of a throat up to a chunk away.
    pub fn note_ground(&mut self, x: i32, y: i32) {
        self.ground_revision += 1;
        for x in [x - CHUNK, x, x + CHUNK] {
            if (0..self.columns.len() as i32 * CHUNK).contains(&x) {
                self.note_columns(x, y, u64::MAX, u64::MAX);
            }
        }
    }

    pub fn ground_revision(&self) -> u64 {
        self.ground_revision
    }

    /// A bit for each column of the world that has changed.
    #[inline]
    pub fn columns(&self) -> &[u64] {
        &self.columns
    }

    #[inline]
    pub fn has(&self, x: i32) -> bool {
        self.columns[(x / CHUNK) as usize] >> (x % CHUNK) & 1 != 0
    }

    /// Tells what has changed in a column, and forgets it.
    pub fn take(&mut self, x: i32) -> ChangedRows {
        let (bit, mut changed) = (1 << (x % CHUNK), ChangedRows { cells: 0..0, walls: 0..0 });
        self.columns[(x / CHUNK) as usize] &= !bit;
        for top in self.world.rows().step_by(CHUNK as usize) {
            let (index, bottom) = (self.layout.at(x, top) as usize, (top + CHUNK).min(self.world.bottom));
            if (self.chunks[index].cells | self.chunks[index].walls) & bit == 0 {
                continue;
            }
            let ChangedColumns { cells, walls } = &mut self.chunks[index];
            for (mask, rows) in [(cells, &mut changed.cells), (walls, &mut changed.walls)] {
                if *mask & bit != 0 {
                    *mask &= !bit;
                    *rows = if rows.end == 0 { top } else { rows.start }..bottom;
                }
            }
        }
        changed
    }

    pub fn to_record(&self) -> Vec<ChangedColumns> {
        self.chunks.iter().copied().collect()
    }

    pub fn digest(&self) -> u64 {
        self.chunks.digest(|page| {
            let words: Vec<[[u8; 8]; 2]> =
                page.iter().map(|own| [own.cells, own.walls].map(u64::to_le_bytes)).collect();
            xxh3_64(words.as_flattened().as_flattened())
        })
    }

    /// `None` if the record is of another size.
    pub fn from_record(record: &[ChangedColumns], world: Rect) -> Option<Self> {
        let mut changes = Self::everywhere(world);
        (record.len() == changes.chunks.count()).then(|| {
            record.iter().enumerate().for_each(|(index, &chunk)| changes.chunks[index] = chunk);
            changes.columns.fill(0);
            for row in record.chunks(changes.columns.len()) {
                changes.columns.iter_mut().zip(row).for_each(|(columns, chunk)| *columns |= chunk.cells);
            }
            changes
        })
    }
}
