//! The slots of every column, and which columns are awake. A column is read only when liquid is in it or beside it,
//! so a dry world costs nothing.

use std::ops::{Index, IndexMut, Range};

use super::heights::{flip, heights_of};
use super::reading::{Depths, Finding, find_spans, inherit, read};
use super::slot::{Opening, Slot, slots_near, slots_within};
use super::throats::Throats;
use crate::base::bits::set_bits;
use crate::base::scratch::Scratch;
use crate::base::sharing::Journal;
use crate::grid::plane::WORD;
use crate::grid::storage::Grid;
use crate::materials::Materials;

/// It holds until a wall in its column changes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct SlotId {
    pub(super) x: i32,
    pub(super) index: usize,
}

/// A checkpoint copies this many columns together.
pub(super) const COLUMNS_IN_A_PIECE: usize = 16;
/// Their slots, packed.
pub(super) type Piece = Vec<u8>;

#[derive(Clone, Default)]
pub(super) struct Columns {
    /// Each column's, from the bottom up. Empty until the world has liquid. Change them only through `of_mut`.
    pub slots: Vec<Vec<Slot>>,
    pub journal: Journal<Piece>,
    /// A bit for each column that may have a node awake.
    pub awake: Vec<u64>,
    /// Numbers each pool that a search marks, so that no mark needs clearing. A save does not hold it.
    pub pools_marked: u64,
    scratch: Scratch<Buffers>,
}

#[derive(Default)]
struct Buffers {
    throats: Throats,
    spans: Vec<Opening>,
    built: Vec<Slot>,
}

impl Index<SlotId> for Columns {
    type Output = Slot;

    #[inline]
    fn index(&self, id: SlotId) -> &Slot {
        &self.slots[id.x as usize][id.index]
    }
}

impl IndexMut<SlotId> for Columns {
    #[inline]
    fn index_mut(&mut self, id: SlotId) -> &mut Slot {
        &mut self.of_mut(id.x)[id.index]
    }
}

/// The columns that are set in one word of a mask over the world.
pub(super) fn columns_in(word: usize, mask: u64) -> impl Iterator<Item = i32> {
    set_bits(mask).map(move |lane| (word * WORD + lane) as i32)
}

impl Columns {
    /// None of them has been read.
    pub fn new(width: usize) -> Self {
        let journal = Journal::new(width.div_ceil(COLUMNS_IN_A_PIECE));
        Self { slots: vec![Vec::new(); width], journal, awake: vec![0; width.div_ceil(WORD)], ..Self::default() }
    }

    /// They are remembered by the ground's revision, which a rewind takes back.
    pub fn forget_throats(&mut self) {
        self.scratch.throats = Throats::default();
    }

    #[inline]
    pub fn of_mut(&mut self, x: i32) -> &mut Vec<Slot> {
        self.journal.touch(x as usize / COLUMNS_IN_A_PIECE);
        &mut self.slots[x as usize]
    }

    /// None outside the world.
    #[inline]
    pub fn of(&self, x: i32) -> &[Slot] {
        self.slots.get(x as usize).map_or(&[], Vec::as_slice)
    }

    #[inline(always)]
    pub fn within(&self, x: i32, heights: Range<i32>) -> impl Iterator<Item = SlotId> + use<> {
        slots_within(self.of(x), heights).map(move |index| SlotId { x, index })
    }

    /// The slots of a column near this one that have any of these heights.
    #[inline(always)]
    pub fn near(&self, id: SlotId, x: i32, heights: Range<i32>) -> impl Iterator<Item = SlotId> + use<> {
        slots_near(self.of(x), heights, id.index).map(move |index| SlotId { x, index })
    }

    /// The slots of the next column in a direction that meet this one.
    #[inline(always)]
    pub fn beside(&self, id: SlotId, direction: i32) -> impl Iterator<Item = SlotId> + use<> {
        self.near(id, id.x + direction, self[id].floor..self[id].ceiling)
    }

    /// The slot on the other side of a throat, above (1) or below (-1).
    #[inline]
    pub fn through_throat(&self, id: SlotId, direction: isize) -> Option<SlotId> {
        let index = id.index.wrapping_add_signed(direction);
        let (own, other) = (&self[id], self.of(id.x).get(index)?);
        (own.ceiling == other.floor || own.floor == other.ceiling).then_some(SlotId { index, ..id })
    }

    /// The slot that held a cell when its column was last read.
    #[inline]
    pub fn at(&self, x: i32, y: i32) -> Option<SlotId> {
        self.within(x, flip(y)..flip(y) + 1).next()
    }

    /// Between the grid's steps, tells it which chunks a change to a slot's stack may have touched.
    pub fn list_chunks(&self, grid: &mut Grid, id: SlotId) {
        let slot = &self[id];
        let heaviest = slot.nodes.first().map_or(0, |node| node.cells);
        let lowest = (slot.bed + heaviest - 1).max(slot.floor);
        let highest = (slot.air + 1).min(slot.ceiling - 1);
        for height in (lowest..highest).step_by(WORD).chain([highest]) {
            grid.list_chunk(id.x, flip(height));
        }
    }

    #[inline]
    pub fn mark_awake(&mut self, x: i32) {
        self.awake[x as usize / WORD] |= 1 << (x as usize % WORD);
    }

    pub fn rouse(&mut self, id: SlotId, is_news: bool) {
        if self[id].has_liquid() || self[id].is_joining {
            self[id].rouse(is_news);
            self.mark_awake(id.x);
        }
    }

    /// Brings a column up to date with its cells.
    #[inline]
    pub fn refresh(&mut self, grid: &mut Grid, materials: &Materials, x: i32) {
        if grid.contains(x, 0) && grid.changes.has(x) {
            self.read_column(grid, materials, x, 0);
        }
    }

    /// Reads what has changed in a column, and lets this many rows of falling liquid join each slot.
    pub fn read_column(&mut self, grid: &mut Grid, materials: &Materials, x: i32, joining_rows: i32) {
        if self.slots.is_empty() {
            *self = Self::new(grid.settings.width as usize);
        }
        let changed = grid.changes.take(x);
        let (cells, walls) = (heights_of(changed.cells), heights_of(changed.walls));
        let known = Depths::under(cells.start, self.of(x));
        let reshaped = if walls.is_empty() { 0..0 } else { self.reshape(grid, x, walls) };
        for index in 0..self.of(x).len() {
            let (id, is_new) = (SlotId { x, index }, reshaped.contains(&index));
            let slot = &self[id];
            if is_new || (slot.is_joining && joining_rows > 0) || (slot.floor < cells.end && cells.start <= slot.air) {
                let beside = self.beside(id, -1).chain(self.beside(id, 1));
                let flank = beside.map(|other| &self[other]).filter(|other| other.has_liquid()).map(|other| other.top);
                let flank = flank.fold(i32::MIN, i32::max);
                let finding = read(grid, materials, x, &mut self[id], joining_rows, flank, known);
                if is_new || finding != Finding::Same {
                    self.rouse_around(id, is_new || finding == Finding::News);
                } else if self[id].is_joining {
                    self.mark_awake(x);
                }
            }
        }
    }

    /// Returns which slots may be new.
    fn reshape(&mut self, grid: &Grid, x: i32, changed: Range<i32>) -> Range<usize> {
        let (slots, Buffers { throats, spans, built }) = (&self.slots[x as usize], &mut *self.scratch);
        spans.clear();
        let replaced = find_spans(grid, throats, x, slots, changed, spans);
        let old = &slots[replaced.clone()];
        if spans.iter().copied().eq(old.iter().map(Slot::span)) {
            return 0..0;
        }
        built.extend(spans.iter().map(|&span| inherit(span, old)));
        let (mut built, count) = (std::mem::take(built), spans.len());
        let slots = self.of_mut(x);
        if slots.is_empty() {
            // Most columns never get more, and with no room to spare a pass finds a whole ocean's side by side.
            slots.reserve_exact(count);
        }
        slots.splice(replaced.clone(), built.drain(..));
        self.scratch.built = built;
        replaced.start..replaced.start + count
    }

    fn rouse_around(&mut self, id: SlotId, is_news: bool) {
        let beside = self.beside(id, -1).chain(self.beside(id, 1));
        for slot in beside.chain([id]).chain(self.through_throat(id, -1)) {
            self.rouse(slot, is_news);
        }
    }
}
