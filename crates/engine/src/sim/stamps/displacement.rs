//! Moves the loose cells that a body has run into to the nearest air.

use super::push::Push;
use super::room::{ROUND_A_BODY, RoomSearch};
use super::site::StampSite;
use super::stamp::Stamp;
use super::stowing::Stowaways;
use crate::Kind;
use crate::base::cell::Cell;
use crate::base::cell_set::CellSet;
use crate::base::math::{Pose, SIDES};
use crate::grid::Grid;
use std::collections::VecDeque;

/// A search gives up after this many cells, and what is still covered stays under the body.
const MAX_SEARCH: usize = 100_000;
/// A search looks at this many cells around a clump before it may head for the surface.
const NEAR_CELLS: usize = 200;
/// A pocket of up to this many cells is squeezed out along the seam between the body and what it presses on.
const SMALL_POCKET: usize = 100;

#[derive(Default)]
pub(super) struct Displacement {
    room: RoomSearch,
    seen: CellSet,
    /// The covered clump comes first.
    nodes: Vec<Node>,
    queue: VecDeque<usize>,
    /// The covered cells that have yet to get out.
    waiting: Vec<Node>,
    /// The search has come up against something other than the body itself.
    is_pinned: bool,
    /// One pocket has found no way out along the seam, so the others of this move do not try.
    is_seam_shut: bool,
}

#[derive(Clone, Copy)]
struct Node {
    x: i32,
    y: i32,
    parent: usize,
}

impl Displacement {
    /// Clears the cells in a body's way, one clump at a time: a search for each cell costs far more.
    pub fn clear(
        &mut self,
        site: &mut StampSite,
        in_the_way: &[(i32, i32)],
        push: &mut Push,
        came_from: Option<Pose>,
        stowaways: &mut Stowaways,
    ) {
        let mut is_trapped = false;
        self.is_seam_shut = false;
        for &(x, y) in in_the_way {
            let material = site.grid.material(x, y);
            if material.kind() == Kind::Gas {
                site.put((x, y), Cell::STAMP);
            } else if material.has_weight() && !(is_trapped && self.seen.contains(x, y)) {
                self.gather_clump(site.grid, push.new, x, y);
                is_trapped = !self.push_clump_out(site, push);
                if let Some(pose) = came_from.filter(|_| is_trapped) {
                    self.free_trapped_cells(site, push, pose, stowaways);
                }
            }
        }
    }

    /// A cell that stays under a thin wall comes out on its far side. So only a large pocket that is pinned against
    /// something else keeps its cells, which then hold the body off as they would a piston. A vessel risks none.
    fn free_trapped_cells(&mut self, site: &mut StampSite, push: &Push, came_from: Pose, stowaways: &mut Stowaways) {
        let (body, imprint) = (&site.bodies[push.id], &push.imprints[push.id]);
        for &Node { x, y, .. } in self.waiting.iter().filter(|node| !push.old.covers(node.x, node.y)) {
            let (cell, place) = (site.grid.get(x, y), body.shape.middle_under(came_from, x, y));
            if !self.is_pinned || site.is_vessel(push.id) {
                stowaways.stow(body, came_from, (x, y), cell);
            } else if self.nodes.len() > SMALL_POCKET || self.is_seam_shut {
                return;
            } else if let Some(room) = self.room.beside(site.grid, &body.shape, imprint, place, ROUND_A_BODY) {
                site.put(room, cell);
            } else {
                self.is_seam_shut = true;
                return;
            }
            site.grid.set(x, y, Cell::STAMP);
        }
    }

    fn gather_clump(&mut self, grid: &Grid, stamp: &Stamp, x: i32, y: i32) {
        self.seen.reset(grid.bounds());
        self.seen.insert(x, y);
        self.nodes.clear();
        self.nodes.push(Node { x, y, parent: 0 });
        let mut done = 0;
        while let Some(&Node { x, y, .. }) = self.nodes.get(done) {
            done += 1;
            for (x, y) in SIDES.map(|(dx, dy)| (x + dx, y + dy)) {
                if stamp.covers(x, y) && grid.material(x, y).has_weight() && self.seen.insert(x, y) {
                    self.nodes.push(Node { x, y, parent: 0 });
                }
            }
        }
    }

    /// Searches breadth first through loose cells, and shifts them along the path to each free cell found.
    /// Returns whether the whole clump got out.
    fn push_clump_out(&mut self, site: &mut StampSite, push: &mut Push) -> bool {
        let (new, old, clump) = (push.new, push.old, self.nodes.len());
        self.waiting.clone_from(&self.nodes);
        self.is_pinned = false;
        self.queue.clear();
        self.queue.extend(0..clump);
        // By then the search has been all round the body, so the air is at a far surface and it is quicker to go straight up.
        let rect = new.rect;
        let round_the_body = 2 * (rect.width() + rect.height()).pow(2) as usize;
        // A liquid levels itself afterwards, so any air will do.
        let is_liquid = site.grid.material(self.nodes[0].x, self.nodes[0].y).kind() == Kind::Liquid;
        let patience = clump + NEAR_CELLS + if is_liquid { 0 } else { round_the_body };
        while let Some(index) = self.queue.pop_front() {
            if self.nodes.len() >= clump + MAX_SEARCH {
                self.is_pinned = true;
                break;
            }
            let from = self.nodes[index];
            // Going left first every time would make a floating body heap water on one side.
            let across = if (from.x ^ from.y) & 1 == 0 { 1 } else { -1 };
            for (dx, dy) in [(0, -1), (across, 0), (-across, 0), (0, 1)] {
                let (x, y) = (from.x + dx, from.y + dy);
                let material = site.grid.material(x, y);
                // The cell that a thin wall has just left lies on the wall's other side.
                let would_cross_wall = index < clump && old.covers(x, y);
                let is_open = (material.has_weight() || material.is_airy()) && site.grid.bounds().contains(x, y);
                if !is_open || would_cross_wall {
                    self.is_pinned |= !would_cross_wall && !new.covers(x, y);
                    continue;
                }
                if new.covers(x, y) {
                    // Other clumps in this pool share the search, which may have to cross a whole cistern.
                    let is_same_pool = is_liquid && material.is_liquid() && !old.covers(from.x, from.y);
                    if is_same_pool && self.seen.insert(x, y) {
                        self.waiting.push(Node { x, y, parent: 0 });
                    }
                    continue;
                }
                if !self.seen.insert(x, y) {
                    continue;
                }
                self.nodes.push(Node { x, y, parent: index });
                if dy < 0 && material.has_weight() && self.nodes.len() > patience {
                    self.queue.push_front(self.nodes.len() - 1);
                } else {
                    self.queue.push_back(self.nodes.len() - 1);
                }
                if let Some(covered) = self.waiting.pop_if(|_| material.is_airy()) {
                    if self.shift_along_path(site, clump, covered, push) {
                        // The cell was thrown, so its place is still free and no path may lead through it.
                        self.queue.pop_back();
                    }
                    if self.waiting.is_empty() {
                        return true;
                    }
                }
            }
        }
        false
    }

    /// Moves each cell on the path to the newest node one along, and the covered cell into the first place.
    /// Returns whether the last cell was thrown instead of put down.
    fn shift_along_path(&mut self, site: &mut StampSite, clump: usize, covered: Node, push: &mut Push) -> bool {
        let end = self.nodes[self.nodes.len() - 1];
        let source = |to: Node| if to.parent < clump { covered } else { self.nodes[to.parent] };
        let (last, speed) =
            (site.grid.get(source(end).x, source(end).y), push.charge_for(site, (covered.x, covered.y)));
        let is_thrown = push.put_or_throw(site, (end.x, end.y), last, speed);
        let mut at = end.parent;
        while at >= clump {
            let to = self.nodes[at];
            site.grid.set(to.x, to.y, site.grid.get(source(to).x, source(to).y));
            at = to.parent;
        }
        site.grid.set(covered.x, covered.y, Cell::STAMP);
        is_thrown
    }
}
