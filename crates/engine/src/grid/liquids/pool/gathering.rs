//! Finds a pool from one of its nodes, and gives each of its links an area and the speed that it would have with no
//! new pressure.

use super::fullness::choose_law;
use super::members::{Edge, End, Member, Network, Outlet};
use super::momentum::{advection, breaking, clings, shaft_inertia};
use super::pass::{PASS_SECONDS, Pass};
use super::site::{Gathered, Site};
use super::viscosity::Viscosity;
use crate::base::cell::Material;
use crate::grid::liquids::columns::SlotId;
use crate::grid::liquids::crust;
use crate::grid::liquids::heights::material_at;
use crate::grid::liquids::slot::{Link, Node, Opening, Slot, Toward, WET};

/// No member is found more than this many places after its parent, which bounds the cost of solving for the heads.
const WIDEST_FRONT: usize = 128;
/// Liquid falls freely once the surface beside it is this far below the sill.
const LEAST_DROP: f32 = 2.0;
/// A difference in head of `STIRRING` cells wakes `WAKING_REACH` more columns.
const STIRRING: f32 = 0.05;
const WAKING_REACH: u8 = 16;
/// The share of their difference in head, up to `MOST_SMOOTHED`, that free neighbours exchange in a pass.
/// Without it a fast flood grows saw teeth.
const SMOOTHING: f32 = 0.05;
const MOST_SMOOTHED: f32 = 4.0;
/// Pixels per second at which a breaking stream is white.
const CHURNING_SPEED: f32 = 60.0;
/// Per second, for a layer one cell deep: how fast it takes the speed of the liquid under it.
const LAYER_FRICTION: f32 = 0.3;
/// Per second.
const THROAT_DAMPING: f32 = 0.62;

struct Gathering<'a, 'pass, 'step> {
    pass: &'a mut Pass<'pass, 'step>,
    network: &'a mut Network,
    viscosity: Viscosity,
}

pub(super) fn gather(network: &mut Network, pass: &mut Pass<'_, '_>, seed: SlotId, liquid: Material) {
    let properties = pass.step.materials.get(liquid);
    (network.liquid, network.density, network.is_partial) = (liquid, properties.density, false);
    network.members.clear();
    network.edges.clear();
    let mut gathering = Gathering { pass, network, viscosity: Viscosity::of(properties.flow) };
    gathering.enlist(&gathering.site(seed), 0);
    let mut index = 0;
    while index < gathering.network.members.len() {
        gathering.visit(index);
        index += 1;
    }
}

impl Gathering<'_, '_, '_> {
    fn visit(&mut self, index: usize) {
        let id = self.network.members[index].slot;
        self.pass.refresh(id.x - 1);
        self.pass.refresh(id.x + 1);
        let own = self.site(id);
        let mut vent = None;
        if let Some(below) = self.pass.columns.through_throat(id, -1) {
            self.network.members[index].stands_over_throat = true;
            self.add_throat(index, &self.site(below), &own);
        }
        if let Some(above) = self.pass.columns.through_throat(id, 1) {
            let above = self.site(above);
            vent = (above.layer.depth <= WET).then_some(own.span.ceiling);
            self.add_throat(index, &own, &above);
        }
        for direction in [-1, 1] {
            for other in self.pass.columns.beside(id, direction) {
                let opening = own.span.shared_with(self.slot(other).span());
                // A free node needs no vent, and has nothing more to do with a neighbour that it cannot fall into.
                let is_done = self.gathered(other, self.node(other)).is_before(index);
                if is_done && own.is_free() && self.slot(other).top >= own.layer.base_cells {
                    continue;
                }
                let other = self.site(other);
                let is_airy = other.layer.free_surface() < opening.ceiling as f32 - 0.5
                    && !self.slot(other.id).nodes.iter().any(|node| node.is_full);
                if is_airy && own.bed.max(other.bed) < opening.ceiling {
                    vent = vent.max(Some(opening.ceiling));
                }
                self.add_side(index, &own, &other, opening);
            }
        }
        let node = self.pass.columns[id].node_mut(self.network.liquid, self.pass.step.materials);
        choose_law(&mut self.network.members[index], node, &own, vent);
    }

    #[inline]
    fn slot(&self, id: SlotId) -> &Slot {
        &self.pass.columns[id]
    }

    #[inline]
    fn node(&self, id: SlotId) -> Option<&Node> {
        self.slot(id).node(self.network.liquid)
    }

    #[inline]
    fn node_mut(&mut self, id: SlotId) -> &mut Node {
        self.pass.columns[id].node_mut(self.network.liquid, self.pass.step.materials)
    }

    #[inline(always)]
    fn gathered(&self, id: SlotId, node: Option<&Node>) -> Gathered {
        let Some(node) = node.filter(|node| node.pass == self.pass.number) else { return Gathered::No };
        match self.network.members.get(node.member as usize) {
            Some(member) if member.slot == id => Gathered::As(node.member as usize),
            _ => Gathered::Elsewhere,
        }
    }

    #[inline(always)]
    fn site(&self, id: SlotId) -> Site {
        let (slot, node) = (self.slot(id), self.node(id));
        let layer = crust::layer(
            self.pass.grid,
            self.pass.step.materials,
            id.x,
            slot,
            self.network.liquid,
            self.network.density,
        );
        Site {
            id,
            span: slot.span(),
            bed: slot.bed,
            top: slot.top,
            is_joining: slot.is_joining,
            layer,
            head: node.filter(|node| node.is_full).map_or(layer.head(), |node| node.solved_head),
            is_full: node.is_some_and(|node| node.is_full),
            is_awake: node.is_some_and(|node| node.is_awake),
            flux: node.map_or(0.0, |node| node.flux),
            inflow: node.map_or([0.0; 2], |node| node.inflow),
            gathered: self.gathered(id, node),
        }
    }

    /// Wakes a node and makes it a member, if it can be one. Returns its place.
    #[inline(always)]
    fn enlist(&mut self, site: &Site, parent: usize) -> Option<usize> {
        let (place, pass) = (self.network.members.len(), self.pass.number);
        match site.gathered {
            Gathered::As(place) => return Some(place),
            Gathered::No if place - parent < WIDEST_FRONT => {}
            _ => {
                self.network.is_partial = true;
                return None;
            }
        }
        let node = self.node_mut(site.id);
        if !site.is_awake {
            // It brings no news of its own.
            node.idle = u16::MAX;
        }
        node.wake(site.head);
        (node.pass, node.member) = (pass, place as u32);
        self.pass.columns.mark_awake(site.id.x);
        self.network.members.push(Member { slot: site.id, parent, ..Member::default() });
        Some(place)
    }

    /// While the lower half of a split slot is full, the halves share a link that loses the speed that passes it.
    fn add_throat(&mut self, index: usize, below: &Site, above: &Site) {
        let is_below = below.gathered == Gathered::As(index);
        let (other, throat) = (if is_below { above } else { below }, below.span.ceiling);
        let reaches_throat = below.is_full && below.layer.surface() >= throat as f32 - 1.5 && above.bed == throat;
        if other.gathered.is_before(index)
            || !reaches_throat
            || (above.layer.depth <= WET && below.head <= throat as f32)
        {
            return;
        }
        let Some(place) = self.enlist(other, index) else { return };
        let (from, member) = if is_below { (index, place) } else { (place, index) };
        let opening = Opening { floor: throat - 1, ceiling: throat };
        let speed = self.link(below.id, Toward::Up, opening).map_or(0.0, |link| link.speed);
        let kept = 1.0 / (1.0 + PASS_SECONDS * (THROAT_DAMPING + self.viscosity.viscous_damping(1.0)));
        let speed = speed * (1.0 - (speed.abs() * 0.5 * PASS_SECONDS).min(1.0)) * kept;
        let conductance = self.conductance(1.0, kept);
        self.network.edges.push(Edge { from, to: End::Above { member }, opening, area: 1.0, speed, conductance });
    }

    fn add_side(&mut self, index: usize, own: &Site, other: &Site, opening: Opening) {
        let (direction, sill) = (other.id.x - own.id.x, own.layer.base.max(other.layer.base));
        let depth_over_sill = |site: &Site| site.layer.surface().min(opening.ceiling as f32) - sill;
        let (here, there) = (depth_over_sill(own), depth_over_sill(other));
        let falls = |depth: f32, to: &Site| depth > WET && to.layer.free_surface() < sill - LEAST_DROP - depth * 0.5;
        if falls(here, other) {
            return self.add_drop(index, own, direction, opening, sill, here);
        }
        if falls(there, own) || other.gathered.is_before(index) || here.max(there) <= WET {
            return;
        }
        let link = self.link(own.id, Toward::side(direction), opening);
        let link = link.or_else(|| self.link(other.id, Toward::side(-direction), opening));
        let (mut speed, excess) = (link.map_or(0.0, |link| link.speed), own.head - other.head);
        // The area is the depth upwind. A stream that has run dry turns back at once, if the heads would have it so.
        let mut is_outward = if speed == 0.0 { excess > 0.0 } else { speed * direction as f32 > 0.0 };
        if if is_outward { here <= WET && excess < 0.0 } else { there <= WET && excess > 0.0 } {
            (is_outward, speed) = (!is_outward, 0.0);
        }
        let (upwind, downwind, area) = if is_outward { (own, other, here) } else { (other, own, there) };
        if area <= WET || clings(self.pass.grid, upwind, downwind, sill) || !self.waking_spreads(own, other) {
            return;
        }
        let Some(place) = self.enlist(other, index) else { return };
        let ([left, right], from, member) =
            if direction > 0 { ([own, other], index, place) } else { ([other, own], place, index) };
        let area = area.max(1.0);
        let length = match (own.is_full, other.is_full) {
            (true, false) => 1.0 + area * shaft_inertia(self.pass.grid, other, own, opening),
            (false, true) => 1.0 + area * shaft_inertia(self.pass.grid, own, other, opening),
            _ => 1.0,
        };
        let is_afloat = own.layer.lies_on_liquid && other.layer.lies_on_liquid;
        let damping =
            if is_afloat { self.viscosity.damping_afloat(speed) } else { self.viscosity.damping(speed, area) };
        let kept = 1.0 / (1.0 + PASS_SECONDS * damping);
        if is_afloat {
            speed += (self.current_under(upwind.id) - speed) * PASS_SECONDS * LAYER_FRICTION / area;
        }
        // The slots' own depths, not the opening's: each pore beside a tall slot would gain the momentum of its whole flux.
        let mean_depth = (0.5 * (own.layer.depth + other.layer.depth)).max(0.25);
        speed += advection(speed, left, right, mean_depth) / length;
        let is_smoothed = here.min(there) > 2.0 && own.is_free() && other.is_free();
        let share = if is_smoothed { SMOOTHING / (1.0 + self.viscosity.thickness) } else { 0.0 };
        let smoothing = share * (left.head - right.head).clamp(-MOST_SMOOTHED, MOST_SMOOTHED);
        let tumbling = breaking(upwind, downwind).map_or(0.0, |breaking| {
            let churn = &mut self.network.members[if is_outward { place } else { index }].churn;
            *churn = churn.max(breaking * (speed.abs() / CHURNING_SPEED).min(1.0));
            breaking * mean_depth * speed.abs() * PASS_SECONDS
        });
        if own.is_joining || other.is_joining {
            [index, place].into_iter().for_each(|member| self.network.members[member].churn = 1.0);
        }
        let to = End::Right { member, smoothing, tumbling };
        let conductance = self.conductance(area, kept) / length;
        self.network.edges.push(Edge { from, to, opening, area, speed: speed * kept, conductance });
    }

    fn add_drop(&mut self, from: usize, own: &Site, direction: i32, opening: Opening, sill: f32, depth: f32) {
        let stream = Opening {
            floor: opening.floor.max(sill.floor() as i32),
            ceiling: opening.ceiling.min((sill + depth).ceil() as i32),
        };
        let is_blocked = |&height: &i32| !material_at(self.pass.grid, own.id.x + direction, height).is_airy();
        let area = depth - (stream.floor..stream.ceiling).filter(is_blocked).count() as f32;
        if area <= 0.0 {
            return;
        }
        let link = self.link(own.id, Toward::side(direction), opening);
        let outward = |speed: f32| (speed * direction as f32).max(0.0);
        let (speed, upstream) = (link.map_or(0.0, |link| outward(link.speed)), outward(own.inflow_toward(direction)));
        let speed = speed + ((speed + upstream) * 0.5 * PASS_SECONDS).min(1.0) * (upstream - speed);
        let (area, owed) = (area.max(1.0), link.map_or(0.0, |link| link.owed));
        let kept = 1.0 / (1.0 + PASS_SECONDS * self.viscosity.viscous_damping(area));
        let to = End::Drop(Outlet { direction, head: sill + depth - area * 0.5, stream, owed });
        let conductance = self.conductance(area, kept);
        self.network.edges.push(Edge { from, to, opening, area, speed: speed * kept, conductance });
    }

    #[inline]
    fn link(&self, id: SlotId, toward: Toward, opening: Opening) -> Option<Link> {
        self.node(id)?.link(toward, opening).copied()
    }

    /// The speed of the liquid on which this one floats.
    fn current_under(&self, id: SlotId) -> f32 {
        let under = self.slot(id).nodes.iter().rfind(|node| node.liquid > self.network.liquid && node.cells > 0);
        under.map_or(0.0, |node| node.flux / PASS_SECONDS / node.depth().max(1.0))
    }

    #[inline]
    fn conductance(&self, area: f32, kept: f32) -> f32 {
        area * self.pass.gravity * (PASS_SECONDS * PASS_SECONDS) * kept
    }

    /// A difference in head wakes the next few columns, so a drip does not wake an ocean. Pressure wakes all of a pipe.
    #[inline]
    fn waking_spreads(&mut self, own: &Site, other: &Site) -> bool {
        if other.is_awake {
            return true;
        }
        let &mut Node { solved_head, reach, .. } = self.node_mut(own.id);
        let is_stirred =
            (solved_head - other.head).abs() > STIRRING || own.is_full || other.is_full || other.layer.depth < 1.0;
        if !is_stirred && reach == 0 {
            self.network.is_partial = true;
            return false;
        }
        self.node_mut(other.id).reach = if is_stirred { WAKING_REACH } else { reach - 1 };
        true
    }
}
