//! Liquid makes way for a wall that moves by a cell, and closes behind it.
//!
//! A covered cell goes to a vacated cell of its own pool, or else onto a surface nearby; a vacated cell that is left
//! over takes one from there. The pools are those from before the move, so no cell crosses the wall. None of this
//! changes a depth, because each node's remainder makes up for it: the wall's `push` moves the volume, smoothly.

use std::ops::Range;

use super::columns::{Columns, SlotId};
use super::heights::flip;
use super::stacking;
use crate::base::cell::{Cell, Material};
use crate::grid::storage::Grid;
use crate::materials::{Ledger, Materials};

/// Columns on each side of a wall in which a surface is looked for.
const MARGIN: i32 = 24;

/// One move of a body's stamp, which is not yet marked in the grid.
pub(crate) struct WallMove<'a> {
    /// The columns of the old stamp and the new.
    pub columns: Range<i32>,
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
    pool: u64,
}

#[derive(Default)]
pub(super) struct MakingWay {
    claims: Vec<Claim>,
    /// The slots of the pools, one pool after another.
    slots: Vec<SlotId>,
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
        let window = wall.columns.start - MARGIN..wall.columns.end + MARGIN;
        window.clone().for_each(|x| columns.refresh(grid, materials, x));
        self.list_claims(columns, grid, wall);
        self.find_pools(columns, &window);
        self.claims.sort_unstable_by_key(|claim| (claim.pool, claim.liquid, claim.is_covered, claim.place));
        self.raised.clear();
        for claims in self.claims.chunk_by(|a, b| (a.pool, a.liquid) == (b.pool, b.liquid)) {
            let (pool, liquid) = (claims[0].pool, claims[0].liquid);
            let (vacated, covered) = claims.split_at(claims.partition_point(|claim| !claim.is_covered));
            for (from, to) in covered.iter().zip(vacated) {
                self.writes.extend([(to.place, grid.get(from.place.0, from.place.1)), (from.place, Cell::STAMP)]);
            }
            let is_surface = |id: &&SlotId| columns[**id].mark == pool && is_clear_surface(columns, **id, liquid, wall);
            self.surfaces.clear();
            self.surfaces.extend(self.slots.iter().filter(is_surface));
            self.surfaces
                .sort_unstable_by_key(|id| ((2 * id.x + 1 - wall.columns.start - wall.columns.end).abs(), *id));
            let mut turns = self.surfaces.iter().copied().cycle();
            for &Claim { place, is_covered, .. } in
                covered.iter().skip(vacated.len()).chain(vacated.iter().skip(covered.len()))
            {
                let is_able = |&id: &SlotId| match is_covered {
                    true => {
                        stacking::room(grid, id.x, &columns[id], 1) > 0 && !(wall.covers)(id.x, flip(columns[id].air))
                    }
                    false => is_clear_surface(columns, id, liquid, wall),
                };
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

    /// Marks the slots whose liquid touches that of a claim, within these columns.
    fn find_pools(&mut self, columns: &mut Columns, window: &Range<i32>) {
        self.slots.clear();
        self.claims.iter().for_each(|claim| columns[claim.slot].mark = 0);
        for claim in &mut self.claims {
            if columns[claim.slot].mark == 0 {
                columns.pools_marked += 1;
                let mut done = self.slots.len();
                columns[claim.slot].mark = columns.pools_marked;
                self.slots.push(claim.slot);
                while let Some(&id) = self.slots.get(done) {
                    let wet = columns[id].bed..columns[id].top;
                    let sides = [id.x - 1, id.x + 1].map(|x| columns.within(x, wet.clone())).into_iter().flatten();
                    let throats = [-1, 1].map(|direction| columns.through_throat(id, direction)).into_iter().flatten();
                    for other in sides.chain(throats).filter(|other| window.contains(&other.x)) {
                        let (mark, slot, slack) =
                            (columns.pools_marked, &mut columns[other], i32::from(other.x == id.x));
                        if slot.mark != mark
                            && slot.has_liquid()
                            && slot.bed.max(wet.start) < slot.top.min(wet.end) + slack
                        {
                            slot.mark = mark;
                            self.slots.push(other);
                        }
                    }
                    done += 1;
                }
            }
            claim.pool = columns[claim.slot].mark;
        }
    }
}

/// Whether a slot has this liquid at a free surface, with none of the cells that a change there would shift under the wall.
fn is_clear_surface(columns: &Columns, id: SlotId, liquid: Material, wall: &WallMove<'_>) -> bool {
    let slot = &columns[id];
    let is_pure = slot.node(liquid).is_some_and(|node| node.cells == slot.top - slot.bed);
    let lowest = if is_pure { slot.top - 1 } else { slot.bed };
    slot.node(liquid).is_some_and(|node| node.cells > 0 && !node.is_full)
        && slot.air < slot.ceiling
        && !(wall.columns.contains(&id.x) && (lowest..slot.air).any(|height| (wall.covers)(id.x, flip(height))))
}
