//! How each body is marked in the grid, and which stamps lie on some cells.

use super::stamp::Stamp;
use crate::BodyId;
use crate::base::bits::set_bits;
use crate::base::math::{Pose, Rect};
use crate::shape::Shape;
use crate::sim::bodies::PerBody;
use std::ops::{Index, IndexMut};

/// The smallest squares in which stamps are filed are 16 cells wide.
const LEAST_LEVEL: u32 = 4;
/// Squares that lie this many apart share a list, so the memory does not follow the world's size.
const SQUARES_ACROSS: i32 = 64;
const END: u32 = u32::MAX;

/// How one body is marked in the grid. Only bodies near loose matter are.
#[derive(Clone, Default)]
pub(crate) struct Imprint {
    pub pose: Option<Pose>,
    /// Follows from the body's shape and `pose`.
    pub stamp: Stamp,
    /// The forces on the body have not been found since the stamp, or what lies round it, changed.
    pub is_unsurveyed: bool,
    /// Where the body itself was when its stamp last followed it. A loaded body's stamp is up to a pixel from there.
    pub followed_to: Option<Pose>,
    /// The step after the last in which it moved or was put in place.
    pub moving_until: u64,
}

/// A stamp is filed under the square that holds its top left corner, among squares that are at least as large as it is.
/// The physics' tree would not serve: it has bodies where they are, and a stamp may lag far behind within a step.
#[derive(Clone, Default)]
pub(crate) struct Imprints {
    imprints: PerBody<Imprint>,
    /// The first entry of each list. Empty until a body is stamped.
    lists: Vec<u32>,
    /// By the index of a body.
    entries: Vec<Entry>,
    /// A bit for each size of square that has been used, as a power of two.
    levels: u64,
}

#[derive(Clone, Copy)]
struct Entry {
    body: BodyId,
    /// Empty if it is on no list.
    rect: Rect,
    next: u32,
}

fn level_of(rect: Rect) -> u32 {
    (rect.width().max(rect.height()) as u32).next_power_of_two().ilog2().max(LEAST_LEVEL)
}

fn list_at(column: i32, row: i32) -> usize {
    (row.rem_euclid(SQUARES_ACROSS) * SQUARES_ACROSS + column.rem_euclid(SQUARES_ACROSS)) as usize
}

fn list_of(rect: Rect) -> Option<usize> {
    (!rect.is_empty()).then(|| list_at(rect.left >> level_of(rect), rect.top >> level_of(rect)))
}

impl Imprints {
    /// Gives a body a stamp that has just been sampled, and hands back its old one.
    pub(super) fn swap_stamp(&mut self, body: BodyId, stamp: &mut Stamp, world: Rect) {
        let (index, rect) = (body.index(), stamp.rect);
        stamp.find_halo(world);
        std::mem::swap(stamp, &mut self.imprints[body].stamp);
        self.lists.resize((SQUARES_ACROSS * SQUARES_ACROSS) as usize, END);
        self.entries.resize(self.entries.len().max(index + 1), Entry { body, rect: Rect::EMPTY, next: END });
        let Entry { rect: old, mut next, .. } = self.entries[index];
        let (from, to) = (list_of(old), list_of(rect));
        if let Some(list) = from.filter(|_| from != to) {
            let before = self.listed(list).find(|&other| self.entries[other].next == index as u32);
            *before.map_or(&mut self.lists[list], |before| &mut self.entries[before].next) = next;
        }
        if let Some(list) = to.filter(|_| from != to) {
            next = std::mem::replace(&mut self.lists[list], index as u32);
        }
        self.entries[index] = Entry { body, rect, next };
        self.levels |= 1 << level_of(rect);
    }

    /// Works out the stamp of a body whose pose has been read from a save.
    pub fn restore_stamp(&mut self, body: BodyId, shape: &Shape, world: Rect) {
        if let Some(pose) = self[body].pose {
            let mut stamp = Stamp::default();
            stamp.sample(shape, pose, world);
            self.swap_stamp(body, &mut stamp, world);
        }
    }

    /// Visits each body whose stamp's rectangle has any of these cells, in no fixed order and perhaps more than once.
    #[inline]
    pub fn for_each_over(&self, cells: Rect, mut visit: impl FnMut(BodyId)) {
        for level in set_bits(self.levels) {
            let squares = |first: i32, end: i32| {
                let first = ((first + 1) >> level) - 1;
                first..(((end - 1) >> level) + 1).min(first + SQUARES_ACROSS)
            };
            for row in squares(cells.top, cells.bottom) {
                for column in squares(cells.left, cells.right) {
                    for index in self.listed(list_at(column, row)) {
                        if !self.entries[index].rect.intersection(cells).is_empty() {
                            visit(self.entries[index].body);
                        }
                    }
                }
            }
        }
    }

    /// Of the bodies whose stamps cover a cell, the one with the least key.
    pub fn least_at<K: Ord>(&self, (x, y): (i32, i32), key: impl Fn(BodyId) -> K) -> Option<BodyId> {
        let mut least = None;
        self.for_each_over(Rect::new(x, y, 1, 1), |body| {
            if self[body].stamp.covers(x, y) && least.is_none_or(|least| (key(body), body) < (key(least), least)) {
                least = Some(body);
            }
        });
        least
    }

    /// The first body whose stamp covers a cell.
    pub fn body_at(&self, cell: (i32, i32)) -> Option<BodyId> {
        self.least_at(cell, |_| ())
    }

    #[inline]
    fn listed(&self, list: usize) -> impl Iterator<Item = usize> {
        let mut next = self.lists[list] as usize;
        std::iter::from_fn(move || {
            let after = self.entries.get(next)?.next as usize;
            Some(std::mem::replace(&mut next, after))
        })
    }
}

impl Index<BodyId> for Imprints {
    type Output = Imprint;

    #[inline]
    fn index(&self, body: BodyId) -> &Imprint {
        &self.imprints[body]
    }
}

impl IndexMut<BodyId> for Imprints {
    #[inline]
    fn index_mut(&mut self, body: BodyId) -> &mut Imprint {
        &mut self.imprints[body]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::random::Random;

    #[test]
    fn every_stamp_is_found_wherever_it_has_moved() {
        let (mut imprints, mut random) = (Imprints::default(), Random::at(0, 0, 0, 0));
        let world = Rect::new(0, 0, 4000, 4000);
        let bodies: Vec<BodyId> = (0..300).map(BodyId::from_bits).collect();
        let mut any_rect = |largest: u32| {
            let [x, y, width, height] = [1500, 200, largest, largest].map(|limit| random.below(limit) as i32);
            Rect::new(x, y, width, height)
        };
        for turn in 0..3000 {
            let mut stamp = Stamp::default();
            stamp.rect = any_rect([18, 18, 70, 600][turn % 4]);
            imprints.swap_stamp(bodies[turn * 7 % bodies.len()], &mut stamp, world);
            let (cells, mut found) = (any_rect([4, 40, 2000][turn % 3]), Vec::new());
            imprints.for_each_over(cells, |body| found.push(body));
            found.sort_unstable();
            found.dedup();
            let is_over = |&body: &BodyId| !imprints[body].stamp.rect.intersection(cells).is_empty();
            assert_eq!(found, bodies.iter().copied().filter(is_over).collect::<Vec<_>>());
        }
    }
}
