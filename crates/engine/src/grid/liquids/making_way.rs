//! Liquid makes way for a wall that moves by a cell, and closes behind it.
//!
//! A covered cell goes to a vacated cell of its own pool, or else onto a surface nearby; a vacated cell that is left
//! over takes one from there. The pools are those from before the move, so no cell crosses the wall. None of this
//! changes a depth, because each node's remainder makes up for it: the wall's `push` moves the volume, smoothly.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use super::columns::{Columns, SlotId};
use super::heights::{flip, heights_of};
use super::slot::Node;
use super::stacking;
use crate::base::cell::{Cell, Material};
use crate::base::math::Rect;
use crate::grid::storage::Grid;
use crate::materials::{Ledger, Materials};

/// Columns on each side of a wall in which a surface is looked for.
const MARGIN: i32 = 24;
/// That search gives up after this many slots for each of its columns, as it must deep in a heap of bodies.
const SLOTS_FOR_A_COLUMN: usize = 4;
/// Cells round a wall within which two claims must be joined, to count as one pool's.
const NEAR: i32 = 2;

/// One move of some stamps, which are not yet marked in the grid.
pub(crate) struct WallMove<'a> {
    /// Round the old stamp and the new.
    pub bounds: Rect,
    /// The cells of liquid that it comes to cover. Each that finds room becomes a stamp.
    pub covered: &'a [(i32, i32)],
    /// The stamped cells that it leaves, row by row. Each that liquid takes becomes that.
    pub vacated: &'a [(i32, i32)],
    pub covers: &'a dyn Fn(i32, i32) -> bool,
    /// It has travelled here, and so pushes the liquid. A wall that just appears heaps it up instead.
    pub pushes: bool,
}

/// A cell that a pool has to be rid of, or to fill.
#[derive(Clone, Copy)]
struct Claim {
    slot: SlotId,
    liquid: Material,
    place: (i32, i32),
    is_covered: bool,
    /// An index into `MakingWay::pools`.
    pool: usize,
}

#[derive(Default)]
pub(super) struct MakingWay {
    claims: Vec<Claim>,
    /// The slots of the pools near the wall, one pool after another, and each pool's part of them.
    slots: Vec<SlotId>,
    pools: Vec<Range<usize>>,
    /// The slots from which to look on for a surface: by their ceilings, and then by how near they are.
    frontier: BinaryHeap<(i32, Reverse<i32>, Reverse<SlotId>)>,
    /// Those of one pool whose tops are clear of the wall, the nearest first.
    surfaces: Vec<SlotId>,
    /// The grid changes last, while the slots still tell the truth about it.
    writes: Vec<((i32, i32), Cell)>,
    /// Where cells were put on a surface.
    pub raised: Vec<(i32, i32)>,
}

impl MakingWay {
    pub fn make_way(
        &mut self,
        columns: &mut Columns,
        grid: &mut Grid,
        materials: &Materials,
        ledger: &mut Ledger,
        wall: &WallMove<'_>,
    ) {
        let near = wall.bounds.grown(NEAR);
        near.columns().for_each(|x| columns.refresh(grid, materials, x));
        self.list_claims(columns, grid, wall);
        self.find_pools(columns, near);
        self.raised.clear();
        let mut all_claims = std::mem::take(&mut self.claims);
        sort_claims(&mut all_claims);
        for claims in all_claims.chunk_by(|a, b| a.pool == b.pool) {
            let (vacated, covered) = claims.split_at(claims.partition_point(|claim| !claim.is_covered));
            for (from, to) in covered.iter().zip(vacated) {
                self.writes.extend([(to.place, grid.get(from.place.0, from.place.1)), (from.place, Cell::STAMP)]);
            }
            let unpaired = covered.get(vacated.len()..).unwrap_or_else(|| &vacated[covered.len()..]);
            self.find_surfaces(columns, grid, materials, wall, unpaired);
            let mut turns = self.surfaces.iter().copied().cycle();
            for claim @ &Claim { place, is_covered, liquid, .. } in unpaired {
                let is_able = |&id: &SlotId| can_serve(columns, grid, id, claim, wall);
                let Some(id) = turns.by_ref().take(self.surfaces.len()).find(is_able) else { break };
                if is_covered {
                    stacking::add(grid, materials, ledger, id.x, &mut columns[id], grid.get(place.0, place.1));
                    self.raised.push((id.x, flip(columns[id].top - 1)));
                    self.writes.push((place, Cell::STAMP));
                } else {
                    self.writes.extend(stacking::take(grid, id.x, &mut columns[id], liquid).map(|cell| (place, cell)));
                }
                if wall.pushes {
                    columns[id].node_mut(liquid, materials).remainder += if is_covered { -1.0 } else { 1.0 };
                }
                columns.rouse(id, true);
                columns.list_chunks(grid, id);
            }
        }
        self.claims = all_claims;
        self.writes.drain(..).for_each(|((x, y), cell)| grid.set(x, y, cell));
    }

    fn list_claims(&mut self, columns: &Columns, grid: &Grid, wall: &WallMove<'_>) {
        let pooled = |x: i32, y: i32| {
            let liquid = Some(grid.material(x, y)).filter(|material| material.is_liquid())?;
            Some((columns.at(x, y).filter(|&id| flip(y) < columns[id].top)?, liquid))
        };
        self.claims.clear();
        for &place in wall.covered {
            let claim = |(slot, liquid)| Claim { slot, liquid, place, is_covered: true, pool: 0 };
            self.claims.extend(pooled(place.0, place.1).map(claim));
        }
        // Liquid closes in from the side, from above unless it is a film, and from below only under pressure.
        let source_beside = |&(x, y): &(i32, i32)| {
            [(-1, 0), (1, 0), (0, -1), (0, 1)].into_iter().find_map(|(dx, dy)| {
                let (id, liquid) = pooled(x + dx, y + dy).filter(|_| !(wall.covers)(x + dx, y + dy))?;
                let follows = match dy {
                    -1 => columns[id].top - columns[id].bed >= 2,
                    1 => columns[id].nodes.iter().any(|node| node.is_full),
                    _ => true,
                };
                follows.then_some((id, liquid))
            })
        };
        for run in wall.vacated.chunk_by(|left, right| (left.0 + 1, left.1) == *right) {
            // Well under a surface it rushes along the whole crack, as when a log lifts off a floor.
            let mut ends = [run[0], run[run.len() - 1]].into_iter().filter_map(|end| source_beside(&end));
            let rushing = ends.find(|&(id, _)| columns[id].top > flip(run[0].1) + 2);
            for &place in run {
                let claim = |(slot, liquid)| Claim { slot, liquid, place, is_covered: false, pool: 0 };
                self.claims.extend(source_beside(&place).or(rushing).map(claim));
            }
        }
    }

    /// Sorts the claims into pools, by the slots whose liquid touches theirs within these cells. Each liquid has its own
    /// pools: oil that went round a raft through the water under it would drive the raft on for ever.
    fn find_pools(&mut self, columns: &mut Columns, near: Rect) {
        let (first_mark, heights) = (columns.pools_marked + 1, heights_of(near.rows()));
        self.slots.clear();
        self.pools.clear();
        sort_claims(&mut self.claims);
        for claims in self.claims.chunk_by_mut(|a, b| a.liquid == b.liquid) {
            claims.iter().for_each(|claim| columns[claim.slot].mark = 0);
            for claim in claims {
                if columns[claim.slot].mark == 0 {
                    columns.pools_marked += 1;
                    let start = self.slots.len();
                    columns[claim.slot].mark = columns.pools_marked;
                    self.slots.push(claim.slot);
                    let mut done = start;
                    while let Some(&id) = self.slots.get(done) {
                        let visit = |other, _| self.slots.push(other);
                        mark_joined(columns, id, claim.liquid, near.columns(), heights.clone(), visit);
                        done += 1;
                    }
                    self.pools.push(start..done);
                }
                claim.pool = (columns[claim.slot].mark - first_mark) as usize;
            }
        }
    }

    /// Finds a surface for each of some claims that are all alike, or as many as there are.
    fn find_surfaces(
        &mut self,
        columns: &mut Columns,
        grid: &mut Grid,
        materials: &Materials,
        wall: &WallMove<'_>,
        claims: &[Claim],
    ) {
        self.surfaces.clear();
        let Some(claim) = claims.first() else { return };
        let window = wall.bounds.grown(MARGIN).columns();
        let rank = |id: SlotId, ceiling: i32| {
            (ceiling, Reverse((2 * id.x + 1 - wall.bounds.left - wall.bounds.right).abs()), Reverse(id))
        };
        columns.pools_marked += 1;
        self.frontier.clear();
        for &id in &self.slots[self.pools[claim.pool].clone()] {
            columns[id].mark = columns.pools_marked;
            self.frontier.push(rank(id, columns[id].ceiling));
        }
        for _ in 0..SLOTS_FOR_A_COLUMN * window.len() {
            let Some((.., Reverse(id))) = self.frontier.pop() else { return };
            if can_serve(columns, grid, id, claim, wall) {
                self.surfaces.push(id);
                if self.surfaces.len() == claims.len() {
                    return;
                }
            }
            [id.x - 1, id.x + 1].into_iter().for_each(|x| columns.refresh(grid, materials, x));
            mark_joined(columns, id, claim.liquid, window.clone(), i32::MIN..0, |id, ceiling| {
                self.frontier.push(rank(id, ceiling))
            });
        }
    }
}

fn sort_claims(claims: &mut [Claim]) {
    claims.sort_unstable_by_key(|claim| (claim.pool, claim.liquid, claim.is_covered, claim.place));
}

/// Gives the newest mark to each slot within these bounds that has this liquid and touches what `id` holds. Visits those
/// that did not have the mark, with their ceilings.
#[inline]
fn mark_joined(
    columns: &mut Columns,
    id: SlotId,
    liquid: Material,
    window: Range<i32>,
    heights: Range<i32>,
    mut visit: impl FnMut(SlotId, i32),
) {
    let (wet, mark) = (columns[id].bed..columns[id].top, columns.pools_marked);
    let mut join = |columns: &mut Columns, other: SlotId| {
        let (slot, slack) = (&columns[other], i32::from(other.x == id.x));
        let has_liquid = || slot.node(liquid).is_some_and(|node| node.cells > 0);
        if slot.mark != mark && has_liquid() && slot.bed.max(wet.start) < slot.top.min(wet.end) + slack {
            visit(other, slot.ceiling);
            columns[other].mark = mark;
        }
    };
    for x in [id.x - 1, id.x + 1] {
        if window.contains(&x) {
            let heights = wet.start.max(heights.start)..wet.end.min(heights.end);
            columns.near(id, x, heights).for_each(|other| join(columns, other));
        }
    }
    for direction in [-1, 1] {
        if let Some(other) = columns.through_throat(id, direction) {
            join(columns, other);
        }
    }
}

/// Whether a slot has a claim's liquid at a free surface, with none of the cells that a change there would shift under the
/// wall.
fn can_serve(columns: &Columns, grid: &Grid, id: SlotId, claim: &Claim, wall: &WallMove<'_>) -> bool {
    let slot = &columns[id];
    let is_free = |node: &&Node| node.cells > 0 && !node.is_full && slot.air < slot.ceiling;
    let Some(node) = slot.node(claim.liquid).filter(is_free) else { return false };
    let lowest = if node.cells == slot.top - slot.bed { slot.top - 1 } else { slot.bed };
    let mut shifted = lowest..slot.air + i32::from(claim.is_covered);
    (!claim.is_covered || stacking::room(grid, id.x, slot, 1) > 0)
        && !(wall.bounds.columns().contains(&id.x) && shifted.any(|height| (wall.covers)(id.x, flip(height))))
}
