//! The places in which ground is held as if by bedrock, though it may be dug.

use crate::base::bits::columns_of;
use crate::base::hash::{digest_of_record, hash_record};
use crate::base::math::Rect;
use crate::base::sharing::Shared;
use crate::{Area, Error};
use std::collections::BTreeMap;
use std::ops::Range;
use xxhash_rust::xxh3::Xxh3;

/// Each row, with the first column of a run and the one after its last. Every later release must read this record.
pub(crate) type AnchorsRecord = Vec<[i32; 3]>;

/// A bit for each cell, in words that are keyed by their row and first column. No word is empty.
#[derive(Clone, Default)]
pub(crate) struct Anchors(Shared<BTreeMap<(i32, i32), u64>>);

impl Anchors {
    /// The 64 cells of a row from `left` on, which is a multiple of 64.
    #[inline]
    pub fn word(&self, left: i32, y: i32) -> u64 {
        self.0.get(&(y, left)).copied().unwrap_or(0)
    }

    pub fn contains(&self, x: i32, y: i32) -> bool {
        self.word(x & !63, y) >> (x & 63) & 1 == 1
    }

    pub fn set(&mut self, area: &Area, world: Rect, is_anchored: bool) {
        area.for_each_span(world, |y, columns| self.set_run(y, columns, is_anchored));
    }

    fn set_run(&mut self, y: i32, columns: Range<i32>, is_anchored: bool) {
        for left in (columns.start & !63..columns.end).step_by(64) {
            let from = |first: i32| u64::MAX.unbounded_shl((first - left).max(0) as u32);
            let (old, run) = (self.word(left, y), from(columns.start) & !from(columns.end));
            match if is_anchored { old | run } else { old & !run } {
                0 => self.0.remove(&(y, left)),
                word => self.0.insert((y, left), word),
            };
        }
    }

    pub fn to_record(&self) -> AnchorsRecord {
        let mut runs = AnchorsRecord::new();
        for (&(y, left), &word) in self.0.iter() {
            for x in columns_of(left, word) {
                match runs.last_mut() {
                    Some([row, _, end]) if (*row, *end) == (y, x) => *end += 1,
                    _ => runs.push([y, x, x + 1]),
                }
            }
        }
        runs
    }

    pub fn from_record(record: &AnchorsRecord, world: Rect) -> Result<Self, Error> {
        let mut anchors = Self::default();
        for &[y, start, end] in record {
            if !world.contains(start, y) || !(start..=world.right).contains(&end) {
                return Err(Error::invalid("an anchor", "lies outside the world"));
            }
            anchors.set_run(y, start..end, true);
        }
        Ok(anchors)
    }

    pub fn hash_into(&self, hasher: &mut Xxh3) {
        hash_record(hasher, &self.0.digest(digest_of_record));
    }
}
