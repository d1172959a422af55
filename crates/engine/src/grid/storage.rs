//! The cells of a world, and which of them are awake.

use std::ops::Range;

use super::changes::{Changes, is_wall};
use super::colours::{ChunkColours, Colours};
use super::dirty::{DirtyWords, dirtied_by, strip_shift};
use super::plane::{Patch, Plane, WORD, Word};
use crate::base::bits::set_bits;
use crate::base::cell::{Cell, Colour, Material, NO_COLOUR};
use crate::base::chunk_map::{CHUNK, ChunkIndex, Chunks};
use crate::base::math::Rect;
use crate::base::settings::{Edges, Settings};
use crate::base::sharing::{Journal, Revision, Shared};

/// A chunk's rows of materials, and then of shades and ages. Rows under the world are 0.
pub(super) type Words = [[Word; WORD]; 2];

/// A copy of one chunk.
#[derive(Debug)]
pub(super) struct Tile {
    pub words: Words,
    pub colours: Option<Shared<ChunkColours>>,
}

#[derive(Clone, Debug)]
pub(crate) struct Grid {
    pub(super) settings: Settings,
    /// Stamps pad each row to whole words. One more row lies under the world: stamps too, or air if it is open.
    pub(super) materials: Plane,
    pub(super) extras: Plane,
    /// One for each strip, since the start of the last step.
    pub(super) dirty: Vec<DirtyWords>,
    strip_shift: u32,
    /// Follows from the dirty words.
    pub(super) awake_chunks: Vec<ChunkIndex>,
    pub(super) changes: Changes,
    pub(super) colours: Colours,
    /// By chunk.
    pub(super) journal: Journal<Tile>,
}

impl Grid {
    pub fn new(settings: &Settings) -> Self {
        let (width, height) = (settings.width as usize, settings.height as usize);
        let words = width.div_ceil(WORD);
        let mut materials = Plane::new(words, height + 1);
        for y in 0..height {
            materials.row_mut(y)[width..words * WORD].fill(Material::STAMP.byte());
        }
        if settings.edges != Edges::Open {
            materials.row_mut(height).fill(Material::STAMP.byte());
        }
        let world = Rect::new(0, 0, width as i32, height as i32);
        let strip_shift = strip_shift(world);
        let strip = |first: usize| DirtyWords::new(first..words.min(first + (1 << strip_shift)), height + 1);
        Self {
            settings: *settings,
            materials,
            extras: Plane::new(words, height + 1),
            dirty: (0..words).step_by(1 << strip_shift).map(strip).collect(),
            strip_shift,
            awake_chunks: Vec::new(),
            changes: Changes::everywhere(world),
            colours: Colours::new(Chunks::of(world)),
            journal: Journal::new(Chunks::of(world).count()),
        }
    }

    #[inline]
    pub(super) fn words_across(&self) -> usize {
        (self.settings.width as usize).div_ceil(WORD)
    }

    #[inline]
    pub fn bounds(&self) -> Rect {
        Rect::new(0, 0, self.settings.width as i32, self.settings.height as i32)
    }

    #[inline]
    pub fn chunks(&self) -> Chunks {
        Chunks::of(self.bounds())
    }

    #[inline]
    pub(super) fn contains(&self, x: i32, y: i32) -> bool {
        (x as u32) < self.settings.width && (y as u32) < self.settings.height
    }

    /// Air outside the world.
    #[inline]
    pub fn get(&self, x: i32, y: i32) -> Cell {
        if self.contains(x, y) {
            Cell { material: self.material(x, y), extra: self.extras.get(x as usize, y as usize) }
        } else {
            Cell::AIR
        }
    }

    /// Air outside the world.
    #[inline]
    pub fn material(&self, x: i32, y: i32) -> Material {
        if self.contains(x, y) {
            Material::from_byte(self.materials.get(x as usize, y as usize))
        } else {
            Material::AIR
        }
    }

    /// A cell and its own colour.
    #[inline]
    pub fn painted(&self, x: i32, y: i32) -> (Cell, Colour) {
        (self.get(x, y), if self.contains(x, y) { self.colours.get(x, y) } else { NO_COLOUR })
    }

    pub fn colours(&self) -> &Colours {
        &self.colours
    }

    /// Gives a solid cell its own colour, or takes it away. It stays until the cell's material changes.
    pub fn paint(&mut self, x: i32, y: i32, colour: Colour, shade: u8) {
        let cell = self.get(x, y);
        if cell.material.is_solid() {
            self.extras.set(x as usize, y as usize, cell.with_shade(shade).extra);
            self.colours.set(x, y, colour);
            self.journal.touch(self.chunks().at(x, y) as usize);
        }
    }

    /// The bytes of a row's materials.
    #[inline]
    pub fn row(&self, y: i32) -> &[u8] {
        &self.materials.row(y as usize)[..self.settings.width as usize]
    }

    #[inline]
    pub fn extras(&self, y: i32) -> &[u8] {
        &self.extras.row(y as usize)[..self.settings.width as usize]
    }

    /// A stamp outside the world, where nothing can go and nothing reacts.
    #[inline]
    pub fn get_or_wall(&self, x: i32, y: i32) -> Cell {
        if self.contains(x, y) { self.get(x, y) } else { Cell::STAMP }
    }

    /// Wakes what the change may move. It books nothing, and does nothing outside the world.
    #[inline]
    pub fn set(&mut self, x: i32, y: i32, cell: Cell) {
        if self.contains(x, y) && self.get(x, y) != cell {
            self.put(x, y, cell);
            self.list_chunk(x, y);
        }
    }

    /// Sets each cell of the span that is in the world to what `paint` makes of its column and its old cell.
    pub fn fill_span(&mut self, y: i32, columns: Range<i32>, mut paint: impl FnMut(i32, Cell) -> Cell) {
        if !self.contains(0, y) {
            return;
        }
        let [start, end] = [columns.start, columns.end].map(|x| x.clamp(0, self.settings.width as i32) as usize);
        let y = y as usize;
        for column in start / WORD..end.div_ceil(WORD) {
            let (materials, extras) = (self.materials.row_mut(y), self.extras.row_mut(y));
            let (mut changed, mut replaced, mut walls, mut is_ground_changed) = (0, 0, 0, false);
            for x in start.max(column * WORD)..end.min((column + 1) * WORD) {
                let old = Cell { material: Material::from_byte(materials[x]), extra: extras[x] };
                let new = paint(x as i32, old);
                (materials[x], extras[x]) = (new.material.byte(), new.extra);
                changed |= u64::from(new != old) << (x % WORD);
                replaced |= u64::from(new.material != old.material) << (x % WORD);
                walls |= u64::from(is_wall(new.material) != is_wall(old.material)) << (x % WORD);
                is_ground_changed |= new.material.is_solid() != old.material.is_solid();
            }
            if is_ground_changed {
                self.changes.note_ground(column as i32 * CHUNK, y as i32);
            }
            if changed != 0 {
                self.changes.note_columns(column as i32 * CHUNK, y as i32, changed, walls);
                self.colours.clear(column as i32 * CHUNK, y as i32, replaced);
                self.wake_word(column, y, changed);
                self.list_chunk(column as i32 * CHUNK, y as i32);
            }
        }
    }

    /// `set` for a cell in the world during a step, at whose end the chunks are listed.
    #[inline]
    pub(super) fn put(&mut self, x: i32, y: i32, cell: Cell) {
        let old = self.material(x, y);
        self.changes.note(x, y, old, cell.material);
        if old.is_solid() && old != cell.material {
            self.colours.set(x, y, NO_COLOUR);
        }
        self.put_unnoted(x, y, cell);
    }

    /// `put` for the liquids, which know of their own changes.
    #[inline]
    pub(super) fn put_unnoted(&mut self, x: i32, y: i32, cell: Cell) {
        self.materials.set(x as usize, y as usize, cell.material.byte());
        self.extras.set(x as usize, y as usize, cell.extra);
        self.wake(x, y);
    }

    #[inline]
    pub(super) fn swap(&mut self, (x, y): (i32, i32), (other_x, other_y): (i32, i32)) {
        let (cell, other) = (self.get(x, y), self.get(other_x, other_y));
        self.put(x, y, other);
        self.put(other_x, other_y, cell);
    }

    /// For cells that were written in the planes, where no wall came or went and no solid changed.
    #[inline]
    pub(super) fn note_loose(&mut self, Patch { y, column, cells }: Patch) {
        self.changes.note_columns(column as i32 * CHUNK, y as i32, cells, 0);
        self.wake_word(column as usize, y as usize, cells);
    }

    /// Has the next step look at this cell and those around it.
    #[inline]
    pub(super) fn wake(&mut self, x: i32, y: i32) {
        self.wake_word(x as usize / WORD, y as usize, 1 << (x as usize % WORD));
    }

    #[inline]
    pub(super) fn wake_word(&mut self, column: usize, y: usize, cells: u64) {
        let strip = &mut self.dirty[column >> self.strip_shift];
        strip.mark(y, dirtied_by(column - strip.columns.start, cells));
        let (x, y) = (column as i32 * CHUNK, y as i32);
        self.touch(x, y);
        // A cell's rim is drawn by its four neighbours, which may lie in the next chunk.
        let (row, last) = (y % CHUNK, CHUNK - 1);
        if (cells & (1 | 1 << last) != 0) | (row == 0) | (row == last) {
            let beside =
                [(cells & 1 != 0, -1, 0), (cells >> last != 0, CHUNK, 0), (row == 0, 0, -1), (row == last, 0, 1)];
            beside.into_iter().filter(|side| side.0).for_each(|(_, right, down)| self.touch(x + right, y + down));
        }
    }

    #[inline]
    fn touch(&mut self, x: i32, y: i32) {
        if self.contains(x, y) {
            self.journal.touch(self.chunks().at(x, y) as usize);
        }
    }

    pub fn revision(&self) -> Revision {
        self.journal.revision()
    }

    /// The cells of each chunk that may have changed.
    pub fn changed_since<'a>(&'a self, revision: &Revision) -> impl Iterator<Item = Rect> + use<'a> {
        self.journal.touched_since(revision).map(|chunk| self.chunks().cells_of(chunk as ChunkIndex))
    }

    pub(super) fn list_chunk(&mut self, x: i32, y: i32) {
        let chunk = self.chunks().at(x, y);
        if let Err(place) = self.awake_chunks.binary_search(&chunk) {
            self.awake_chunks.insert(place, chunk);
        }
    }

    pub(super) fn list_awake_chunks(&mut self) {
        let (chunks, height) = (self.chunks(), self.settings.height as usize);
        self.awake_chunks.clear();
        for strip in &self.dirty {
            let rows = &strip.rows;
            for band in rows.start / WORD..rows.end.min(height).div_ceil(WORD) {
                let masks = &strip.masks[band * WORD..height.min((band + 1) * WORD)];
                let words = set_bits(strip.own_words(masks.iter().fold(0, |all, mask| all | mask)));
                let chunk = |word: usize| chunks.at((strip.columns.start + word) as i32 * CHUNK, band as i32 * CHUNK);
                self.awake_chunks.extend(words.map(chunk));
                // The kernel does not write through `wake_word`, so the rims in the bands beside it are noted here.
                for (mask, beside) in [(masks[0], band.wrapping_sub(1)), (masks[masks.len() - 1], band + 1)] {
                    for word in set_bits(strip.own_words(mask)).filter(|_| beside < height.div_ceil(WORD)) {
                        let left = (strip.columns.start + word) as i32 * CHUNK;
                        self.journal.touch(chunks.at(left, beside as i32 * CHUNK) as usize);
                    }
                }
            }
        }
        self.awake_chunks.sort_unstable();
        self.awake_chunks.iter().for_each(|&chunk| self.journal.touch(chunk as usize));
    }

    /// Sorted. Every chunk in which a cell changed in the last step, or since, is among them.
    pub fn awake_chunks(&self) -> &[ChunkIndex] {
        &self.awake_chunks
    }

    /// What is awake. Together with the cells, this is the grid's whole state.
    pub(super) fn awake_masks(&self) -> impl Iterator<Item = u32> {
        self.dirty.iter().flat_map(|strip| strip.masks.iter().copied())
    }

    pub fn count_into(&self, counts: &mut [u64; 256]) {
        for cells in self.bounds().rows().flat_map(|y| self.row(y).chunks(WORD)) {
            // Most words hold one material, and counting those cell by cell would wait on one counter.
            if cells.iter().fold(0, |differences, byte| differences | (byte ^ cells[0])) == 0 {
                counts[usize::from(cells[0])] += cells.len() as u64;
            } else {
                cells.iter().for_each(|&byte| counts[usize::from(byte)] += 1);
            }
        }
    }

    /// Gives every cell its material's new byte after a reload of the materials, and wakes it to their new rules.
    pub fn remap(&mut self, new: &[Material; 256]) {
        let colours = Colours::new(self.chunks());
        let colours = std::mem::replace(&mut self.colours, colours);
        for y in self.bounds().rows() {
            self.fill_span(y, self.bounds().columns(), |_, cell| Cell { material: new[cell.material.index()], ..cell });
        }
        (self.colours, self.changes) = (colours, Changes::everywhere(self.bounds()));
        self.wake_all();
    }

    pub(super) fn wake_all(&mut self) {
        for y in 0..self.settings.height as usize {
            for column in 0..self.words_across() {
                self.wake_word(column, y, u64::MAX);
            }
        }
        self.list_awake_chunks();
    }
}
