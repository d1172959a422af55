//! Moves the loose cells that a body has run into to the nearest air, and makes the body pay for it.

use super::marks::Marks;
use super::room::ROUND_A_BODY;
use super::stamp::Stamp;
use super::{Event, Grain, Matter, Placement};
use crate::base::cell::Cell;
use crate::base::math::{Pose, Rect, SIDES, Vec2};
use crate::grid::Grid;
use crate::materials::Ledger;
use crate::{BodyId, Kind, Material, Motion};
use std::collections::VecDeque;

/// Pixels per second above which a body throws up some of what it displaces.
const SPLASH_SPEED: f32 = 80.0;
/// A search gives up after this many cells, and what is still covered stays under the body.
const MAX_SEARCH: usize = 100_000;
/// A search looks at this many cells around a clump before it may head for the surface.
const NEAR_CELLS: usize = 200;
/// A pocket of up to this many cells is squeezed out along the seam between the body and what it presses on.
const SMALL_POCKET: usize = 100;

#[derive(Default)]
pub(super) struct Search {
    pub in_the_way: Vec<(i32, i32)>,
    seen: Marks,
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

/// The body that is pushing.
pub(super) struct Mover<'a> {
    pub id: BodyId,
    placement: Placement,
    /// Its stamp before this move.
    old: &'a Stamp,
}

/// The matter that a body has set moving.
#[derive(Default)]
pub(super) struct Toll {
    mass: f32,
    inertia: f32,
    momentum: Vec2,
    angular_momentum: f32,
    splash: Option<Event>,
}

/// Powder or liquid.
pub(super) fn has_weight(material: Material) -> bool {
    material.is_loose() && !material.is_airy()
}

/// Puts a cell where there is air or gas. The gas slips aside if it can, and is smothered otherwise.
pub(super) fn put_in_free_cell(grid: &mut Grid, ledger: &mut Ledger, (x, y): (i32, i32), cell: Cell) {
    let gas = grid.get(x, y);
    if gas.material != Material::AIR {
        let is_air = |&(x, y): &(i32, i32)| grid.bounds().contains(x, y) && grid.material(x, y) == Material::AIR;
        match SIDES.map(|(dx, dy)| (x + dx, y + dy)).into_iter().find(is_air) {
            Some((x, y)) => grid.set(x, y, gas),
            None => ledger.remove(gas.material, 1),
        }
    }
    grid.set(x, y, cell);
}

impl Matter {
    /// Clears `scratch.search.in_the_way`, one clump of covered cells at a time: a search for each cell costs far more.
    pub(super) fn displace(&mut self, id: BodyId, old: &Stamp, came_from: Option<Pose>) {
        let mut search = std::mem::take(&mut self.scratch.search);
        let (placement, mut toll) = (self.placement(id), Toll::default());
        let mover = Mover { id, placement, old };
        self.spill_into_openings(&search.in_the_way, &mover, &mut toll);
        let mut is_trapped = false;
        search.is_seam_shut = false;
        for index in 0..search.in_the_way.len() {
            let (x, y) = search.in_the_way[index];
            let material = self.grid.material(x, y);
            if material.kind() == Kind::Gas {
                put_in_free_cell(&mut self.grid, &mut self.ledger, (x, y), Cell::STAMP);
            } else if has_weight(material) && !(is_trapped && search.seen.contains(x, y)) {
                self.gather_clump(id, &mut search, x, y);
                is_trapped = !self.push_clump_out(&mut search, &mover, &mut toll);
                if let Some(pose) = came_from.filter(|_| is_trapped) {
                    self.free_trapped_cells(&mut search, &mover, pose);
                }
            }
        }
        self.scratch.search = search;
        if placement.motion == Motion::Dynamic && toll.mass > 0.0 {
            let shape = &self.bodies[id].shape;
            let spin_change = -toll.angular_momentum / (shape.inertia + toll.inertia);
            self.physics.nudge(id, -toll.momentum / (shape.mass + toll.mass), spin_change);
        }
        if !matches!(self.events.last(), Some(Event::Splash { .. })) {
            self.events.extend(toll.splash);
        }
    }

    /// A cell that stays under a thin wall comes out on its far side. So only a large pocket that is pinned against
    /// something else keeps its cells, which then hold the body off as they would a piston. A vessel risks none.
    fn free_trapped_cells(&mut self, search: &mut Search, &Mover { id, old, .. }: &Mover, came_from: Pose) {
        for &Node { x, y, .. } in search.waiting.iter().filter(|node| !old.covers(node.x, node.y)) {
            let cell = self.grid.get(x, y);
            if !search.is_pinned || self.is_vessel(id) {
                self.stow(id, came_from, (x, y), cell);
            } else if search.nodes.len() > SMALL_POCKET || search.is_seam_shut {
                return;
            } else if !self.put_beside(id, self.bodies[id].shape.middle_under(came_from, x, y), cell, ROUND_A_BODY) {
                search.is_seam_shut = true;
                return;
            }
            self.grid.set(x, y, Cell::STAMP);
        }
    }

    fn gather_clump(&self, id: BodyId, search: &mut Search, x: i32, y: i32) {
        let stamp = &self.bodies[id].stamp;
        search.seen.reset(self.grid.bounds());
        search.seen.insert(x, y);
        search.nodes.clear();
        search.nodes.push(Node { x, y, parent: 0 });
        let mut done = 0;
        while let Some(&Node { x, y, .. }) = search.nodes.get(done) {
            done += 1;
            for (x, y) in SIDES.map(|(dx, dy)| (x + dx, y + dy)) {
                if stamp.covers(x, y) && has_weight(self.grid.material(x, y)) && search.seen.insert(x, y) {
                    search.nodes.push(Node { x, y, parent: 0 });
                }
            }
        }
    }

    /// Searches breadth first through loose cells, and shifts them along the path to each free cell found.
    /// Returns whether the whole clump got out.
    fn push_clump_out(&mut self, search: &mut Search, mover: &Mover, toll: &mut Toll) -> bool {
        let (&Mover { id, old, .. }, clump) = (mover, search.nodes.len());
        search.waiting.clone_from(&search.nodes);
        search.is_pinned = false;
        search.queue.clear();
        search.queue.extend(0..clump);
        // By then the search has been all round the body, so the air is at a far surface and it is quicker to go straight up.
        let rect = self.bodies[id].stamp.rect;
        let round_the_body = 2 * (rect.width() + rect.height()).pow(2) as usize;
        // A liquid levels itself afterwards, so any air will do.
        let is_liquid = self.grid.material(search.nodes[0].x, search.nodes[0].y).kind() == Kind::Liquid;
        let patience = clump + NEAR_CELLS + if is_liquid { 0 } else { round_the_body };
        while let Some(index) = search.queue.pop_front() {
            if search.nodes.len() >= clump + MAX_SEARCH {
                search.is_pinned = true;
                break;
            }
            let from = search.nodes[index];
            // Going left first every time would make a floating body heap water on one side.
            let across = if (from.x ^ from.y) & 1 == 0 { 1 } else { -1 };
            for (dx, dy) in [(0, -1), (across, 0), (-across, 0), (0, 1)] {
                let (x, y) = (from.x + dx, from.y + dy);
                let material = self.grid.material(x, y);
                // The cell that a thin wall has just left lies on the wall's other side.
                let would_cross_wall = index < clump && old.covers(x, y);
                let is_open = (has_weight(material) || material.is_airy()) && self.grid.bounds().contains(x, y);
                if !is_open || would_cross_wall {
                    search.is_pinned |= !would_cross_wall && !self.bodies[id].stamp.covers(x, y);
                    continue;
                }
                if self.bodies[id].stamp.covers(x, y) {
                    // Other clumps in this pool share the search, which may have to cross a whole cistern.
                    let is_same_pool = is_liquid && material.is_liquid() && !old.covers(from.x, from.y);
                    if is_same_pool && search.seen.insert(x, y) {
                        search.waiting.push(Node { x, y, parent: 0 });
                    }
                    continue;
                }
                if !search.seen.insert(x, y) {
                    continue;
                }
                search.nodes.push(Node { x, y, parent: index });
                if dy < 0 && has_weight(material) && search.nodes.len() > patience {
                    search.queue.push_front(search.nodes.len() - 1);
                } else {
                    search.queue.push_back(search.nodes.len() - 1);
                }
                if let Some(covered) = search.waiting.pop_if(|_| material.is_airy()) {
                    if self.shift_along_path(search, clump, covered, mover, toll) {
                        // The cell was thrown, so its place is still free and no path may lead through it.
                        search.queue.pop_back();
                    }
                    if search.waiting.is_empty() {
                        return true;
                    }
                }
            }
        }
        false
    }

    /// The body sets a covered cell moving unless that cell was riding on it. Returns the speed of the blow.
    pub(super) fn charge_for(&self, (x, row): (i32, i32), mover: &Mover, toll: &mut Toll) -> f32 {
        let (old, body) = (mover.old, &mover.placement);
        let foot = (row..old.rect.bottom).find(|&y| old.covers(x, y) || self.grid.material(x, y).is_airy());
        if foot.is_some_and(|y| old.covers(x, y)) {
            return 0.0;
        }
        let point = Vec2::centre_of(x, row);
        let (arm, velocity) = (point - body.pose.position, body.velocity_at(point));
        let mass = self.materials.get(self.grid.material(x, row)).density;
        toll.mass += mass;
        toll.inertia += mass * arm.dot(arm);
        toll.momentum += velocity * mass;
        toll.angular_momentum += arm.cross(velocity) * mass;
        velocity.length()
    }

    /// Moves each cell on the path to the newest node one along, and the covered cell into the first place.
    /// Returns whether the last cell was thrown instead of put down.
    fn shift_along_path(
        &mut self,
        search: &Search,
        clump: usize,
        covered: Node,
        mover: &Mover,
        toll: &mut Toll,
    ) -> bool {
        let end = search.nodes[search.nodes.len() - 1];
        let source = |to: Node| if to.parent < clump { covered } else { search.nodes[to.parent] };
        let (last, speed) =
            (self.grid.get(source(end).x, source(end).y), self.charge_for((covered.x, covered.y), mover, toll));
        let is_thrown = self.put_or_throw((end.x, end.y), last, speed, mover, toll);
        let mut at = end.parent;
        while at >= clump {
            let to = search.nodes[at];
            self.grid.set(to.x, to.y, self.grid.get(source(to).x, source(to).y));
            at = to.parent;
        }
        self.grid.set(covered.x, covered.y, Cell::STAMP);
        is_thrown
    }

    /// Puts a displaced cell in a free place, or throws it up from there. Returns whether it was thrown.
    pub(super) fn put_or_throw(
        &mut self,
        (x, y): (i32, i32),
        cell: Cell,
        speed: f32,
        mover: &Mover,
        toll: &mut Toll,
    ) -> bool {
        let (stamp, body) = (&self.bodies[mover.id].stamp, &mover.placement);
        let mut random = self.random_at((x, y ^ (self.flying.len() as i32) << 16));
        // What is thrown under a lid could fly through it.
        let is_lid = |stamp: &Stamp| (stamp.rect.top..y).any(|y| stamp.covers(x, y));
        let is_in_the_open = || {
            let mut near = self.physics.unordered_bodies_in(Rect::new(x, y, 1, 1));
            self.grid.material(x, y - 1).is_airy()
                && !is_lid(stamp)
                && !near.any(|id| is_lid(&self.bodies[id].stamp) && self.has_closed_hollow(id))
        };
        if speed <= SPLASH_SPEED || random.below(3) == 0 || !is_in_the_open() {
            put_in_free_cell(&mut self.grid, &mut self.ledger, (x, y), cell);
            return false;
        }
        let position = Vec2::centre_of(x, y);
        let outward = (position - body.pose.position).normalized().x * random.between(0.1, 0.7);
        let velocity =
            Vec2::new(outward, -1.0) * (speed * random.between(0.2, 0.5)) + Vec2::new(body.velocity.x * 0.2, 0.0);
        self.flying.push(Grain { position, velocity, cell });
        toll.splash = Some(Event::Splash { point: position, material: cell.material, speed });
        true
    }
}
