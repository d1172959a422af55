//! Makes the mesh of a job, by flooding from part to part. What the flood leaves out is fixed.

use super::field::Field;
use super::heap::Heap;
use super::model::{BLOCK, Bond, FIXED, MAX_NODES, MAX_PARTS, Mesh, MeshNode, Part, Support, TILE, Triple};
use super::parts::{LEFT_COLUMN, Parts, TOP_ROW, across_border, beside, blocks_of};
use super::prestress::{Seam, add_prestress};
use super::strength::{BREAKING_STRAIN, Strengths, UNBREAKABLE};
use crate::base::bits::set_bits;
use crate::base::math::{Rect, SIDES};

/// After this many nodes, the parts of a tile move as one, so that a large structure still has its whole weight.
const FINE_NODES: usize = 600;
/// How far the flood goes into heap, in pixels. With none, a tower's footing would be rigid.
const SKIRT: i32 = 32;
/// Heap further than this from the edit never cracks, in pixels.
const NEAR: i32 = 48;
/// A crack gives way once it has opened as far as this many pixels of its material shorten before they are crushed.
const HINGE_PIXELS: f64 = 12.0;
/// A contact bears on the largest node within this many pixels, and not on whatever crumb it happens to touch.
const CONTACT_REACH: i32 = 3;
/// Counted work for reading a tile, and for joining up a part.
const TILE_WORK: usize = 500;
const PART_WORK: usize = 100;

#[derive(Clone, Copy)]
struct Visit {
    is_heap: bool,
    /// How far into heap the flood found it.
    depth: i32,
    /// Its place among the window's parts, if it is one.
    turn: Option<usize>,
}

pub(crate) struct Window<'a> {
    parts: Parts<'a>,
    /// `None` for a body.
    heap: Option<&'a Heap>,
    edit: Rect,
    /// By part.
    visits: Vec<Option<Visit>>,
    members: Vec<usize>,
    nodes: Vec<MeshNode>,
    seams: Vec<Seam>,
    supports: Vec<Support>,
    /// The forces that `supports` stand in for, each with its node.
    support_loads: Vec<(usize, Triple)>,
    is_cut_short: bool,
}

impl<'a> Window<'a> {
    /// The ground at an edit that is not heap, all such ground that is joined to it, and a skirt of heap.
    pub fn around(edit: Rect, field: &'a dyn Field, strengths: &'a Strengths, heap: &'a Heap) -> Self {
        let mut window = Self::new(Parts::new(field, strengths), Some(heap), edit);
        for (x, y) in blocks_of(edit).filter(|&(x, y)| !heap.buries(Rect::new(x, y, BLOCK, BLOCK))) {
            let block = window.parts.block_at(x, y);
            for part in window.parts.parts_of(block, x, y) {
                if window.visit(part).is_none() && window.nodes.len() < FINE_NODES {
                    window.reach(part, None);
                }
            }
        }
        window.flood();
        add_prestress(&mut window.seams, &window.parts);
        window
    }

    /// All of a body, from one of its pixels.
    pub fn of_body((x, y): (i32, i32), field: &'a dyn Field, strengths: &'a Strengths) -> Self {
        let mut window = Self::new(Parts::new(field, strengths), None, Rect::EMPTY);
        if let Some(part) = window.parts.part_at(x, y) {
            window.reach(part, None);
        }
        window.flood();
        window
    }

    fn new(parts: Parts<'a>, heap: Option<&'a Heap>, edit: Rect) -> Self {
        Self {
            parts,
            heap,
            edit,
            visits: Vec::new(),
            members: Vec::new(),
            nodes: Vec::new(),
            seams: Vec::new(),
            supports: Vec::new(),
            support_loads: Vec::new(),
            is_cut_short: false,
        }
    }

    fn visit(&self, part: usize) -> Option<Visit> {
        self.visits.get(part).copied().flatten()
    }

    fn part(&self, part: usize) -> Part {
        self.parts.list[part].0
    }

    /// The first neighbour to reach a part decides whether it joins. Heap is no seed, but may be reached later.
    fn reach(&mut self, part: usize, from: Option<usize>) {
        let (own, node) = (self.part(part), self.parts.weigh(part));
        let is_heap = self.heap.is_some_and(|heap| match own.size {
            BLOCK => heap.holds(node.centre[0] as i32, node.centre[1] as i32),
            _ => heap.buries(own.square()),
        });
        if is_heap && from.is_none() {
            return;
        }
        let from = from.and_then(|from| Some((self.part(from), self.visit(from)?)));
        let depth = from.filter(|(_, visit)| visit.is_heap).map_or(0, |(from, visit)| visit.depth + from.size);
        let is_wanted = !is_heap || depth < SKIRT;
        let is_same_tile = |from: &Part| (from.x / TILE, from.y / TILE) == (own.x / TILE, own.y / TILE);
        let lump = from.map(|(from, _)| from).filter(|from| self.nodes.len() >= FINE_NODES && is_same_tile(from));
        let has_room = self.members.len() < MAX_PARTS && (lump.is_some() || self.nodes.len() < MAX_NODES);
        self.is_cut_short |= is_wanted && !has_room;
        let turn = (is_wanted && has_room).then_some(self.members.len());
        self.visits.resize(self.parts.list.len(), None);
        self.visits[part] = Some(Visit { is_heap, depth, turn });
        if turn.is_some() {
            self.members.push(part);
            self.parts.list[part].0.node = lump.map_or(self.nodes.len() as u32, |lump| lump.node);
            match lump {
                Some(lump) => self.nodes[lump.node as usize].absorb(&node),
                None => self.nodes.push(node),
            }
        }
    }

    fn flood(&mut self) {
        let mut turn = 0;
        while let Some(&part) = self.members.get(turn) {
            let square = self.part(part).square();
            for side @ (dx, dy) in SIDES {
                let shift = square.width() - BLOCK;
                let shifted =
                    Rect::new(square.left + dx * shift, square.top + dy * shift, shift + BLOCK, shift + BLOCK);
                blocks_of(square.intersection(shifted)).for_each(|(x, y)| self.join_side(part, x, y, side));
            }
            turn += 1;
        }
        self.nodes.iter_mut().for_each(|node| node.load = [0.0, node.weight, 0.0]);
    }

    /// Reaches all that touches one of a part's blocks on one side, and makes the seams between them.
    fn join_side(&mut self, part: usize, x: i32, y: i32, side: (i32, i32)) {
        let (own, own_block) = self.parts.list[part];
        let (next_x, next_y) = (x + side.0 * BLOCK, y + side.1 * BLOCK);
        let next_block = self.parts.block_at(next_x, next_y);
        let mut open = own.mask & !beside(own.mask, side);
        let shifts = [beside as fn(u64, (i32, i32)) -> u64, across_border];
        for (shift, (block, left, top)) in shifts.into_iter().zip([(own_block, x, y), (next_block, next_x, next_y)]) {
            if open & shift(self.parts.blocks[block].solid(), side) == 0 {
                continue;
            }
            for other in self.parts.parts_of(block, left, top).map(Some).chain([None]) {
                let cells = other.map_or(self.parts.blocks[block].held, |other| self.part(other).mask);
                let touching = open & shift(cells, side);
                open &= !touching;
                if touching != 0 && self.is_first_to_meet(part, other) {
                    self.add_edges([Some(part), other], [own_block, block], (x, y), touching, side);
                }
            }
        }
        self.nodes[own.node as usize].is_exposed |= open != 0;
    }

    /// Whether the seams between a member and its neighbour are still to be made.
    fn is_first_to_meet(&mut self, part: usize, other: Option<usize>) -> bool {
        let Some(other) = other else { return true };
        if self.visit(other).is_none() {
            self.reach(other, Some(part));
        }
        let turn = |part: usize| self.visit(part).and_then(|visit| visit.turn);
        turn(other).is_none() || turn(other) > turn(part)
    }

    /// Each edge is a spring of two half parts in series, and is as strong as the weaker of its two cells.
    fn add_edges(
        &mut self,
        pair: [Option<usize>; 2],
        blocks: [usize; 2],
        at: (i32, i32),
        cells: u64,
        side: (i32, i32),
    ) {
        let (is_level, is_forward) = (side.1 != 0, side.0 + side.1 > 0);
        let parts = if is_forward { pair } else { [pair[1], pair[0]] };
        let sizes = pair.map(|part| part.map_or(0.0, |part| f64::from(self.part(part).size)));
        let lines = (0..BLOCK).map(|line| if is_level { TOP_ROW << (8 * line) } else { LEFT_COLUMN << line });
        for bit in lines.flat_map(|line| set_bits(cells & line)) {
            let (x, y) = (at.0 + bit as i32 % BLOCK, at.1 + bit as i32 / BLOCK);
            let (line, along) = if is_level { (y, x) } else { (x, y) };
            let line = line + i32::from(is_forward);
            let goes_on = |seam: &Seam| {
                (seam.start + seam.length, seam.line, seam.is_level, seam.parts) == (along, line, is_level, parts)
            };
            if !self.seams.last().is_some_and(goes_on) {
                self.seams.push(Seam { parts, is_level, line, start: along, ..Seam::default() });
            }
            let other_bit = (((y + side.1) & 7) * BLOCK + ((x + side.0) & 7)) as usize;
            let a = self.parts.strengths.of(self.parts.blocks[blocks[0]].bytes[bit]);
            let b = self.parts.strengths.of(self.parts.blocks[blocks[1]].bytes[other_bit]);
            let last = self.seams.len() - 1;
            let seam = &mut self.seams[last];
            seam.length += 1;
            seam.stiffness += 2.0 / (sizes[0] * a.compliance + sizes[1] * b.compliance);
            seam.tension += if is_level { a.bedded_tension.min(b.bedded_tension) } else { a.tension.min(b.tension) };
            seam.unbedded_tension += a.tension.min(b.tension);
            seam.compression += a.compression.min(b.compression);
        }
    }

    fn bond(&self, seam: &Seam) -> Bond {
        let length = f64::from(seam.length);
        let (along, line) = (f64::from(seam.start) + length / 2.0, f64::from(seam.line));
        let mut bond = Bond {
            nodes: seam.parts.map(|part| part.map_or(FIXED, |part| self.part(part).node)),
            is_level: seam.is_level,
            middle: if seam.is_level { [along, line] } else { [line, along] },
            length,
            stiffness: seam.stiffness / length,
            tension: seam.tension / length,
            compression: seam.compression / length,
            gap_limit: HINGE_PIXELS * BREAKING_STRAIN * seam.compression / seam.unbedded_tension,
            prestress: seam.prestress,
            prestress_moment: seam.prestress_moment,
        };
        if seam.parts.iter().flatten().all(|&part| self.visit(part).is_some_and(|visit| visit.is_heap)) {
            // Ground that is hemmed in bears more, or a tall hill would crush its own foot.
            bond.compression += 2.0 * bond.prestress / length;
            if !self.edit.grown(NEAR).contains(bond.middle[0] as i32, bond.middle[1] as i32) {
                (bond.tension, bond.compression) = (UNBREAKABLE, UNBREAKABLE);
            }
        }
        bond
    }

    /// The tiles in which loose matter or a body may touch the window, in order.
    pub fn exposed_tiles(&self) -> Vec<Rect> {
        let parts = self.members.iter().map(|&part| self.part(part));
        let exposed = parts.filter(|part| self.nodes[part.node as usize].is_exposed);
        let mut corners: Vec<(i32, i32)> = exposed.map(|part| (part.x & -TILE, part.y & -TILE)).collect();
        corners.sort_unstable();
        corners.dedup();
        corners.into_iter().map(|(x, y)| Rect::new(x, y, TILE, TILE)).collect()
    }

    fn part_in_window(&mut self, x: i32, y: i32) -> Option<usize> {
        self.parts.part_at(x, y).filter(|&part| self.part(part).node != FIXED)
    }

    fn part_near(&mut self, point: [f64; 2]) -> Option<usize> {
        let around = Rect::new(-1, -1, 3, 3).cells().map(|(dx, dy)| (dx * CONTACT_REACH, dy * CONTACT_REACH));
        let close = Rect::new(-1, -1, 3, 3).cells();
        let (x, y) = (point[0] as i32, point[1] as i32);
        let touched = close.filter_map(|(dx, dy)| self.part_in_window(x + dx, y + dy)).last()?;
        let near: Vec<usize> = around.filter_map(|(dx, dy)| self.part_in_window(x + dx, y + dy)).collect();
        // A part that fills half of its block is no crumb.
        let size = |part: &usize| self.part(*part).mask.count_ones().min(32);
        near.into_iter().chain([touched]).max_by_key(size)
    }

    fn load(&mut self, part: usize, point: [f64; 2], force: [f64; 2], torque: f64) {
        let node = &mut self.nodes[self.parts.list[part].0.node as usize];
        let wrench = node.wrench(point, force);
        node.load = [node.load[0] + wrench[0], node.load[1] + wrench[1], node.load[2] + wrench[2] + torque];
    }

    /// Adds a force on one cell.
    pub fn press(&mut self, x: i32, y: i32, force: [f64; 2]) {
        if let Some(part) = self.part_in_window(x, y) {
            self.load(part, [f64::from(x) + 0.5, f64::from(y) + 0.5], force, 0.0);
        }
    }

    /// Adds a force and a torque at a point on or near the solids.
    pub fn push(&mut self, point: [f64; 2], force: [f64; 2], torque: f64) {
        if let Some(part) = self.part_near(point) {
            self.load(part, point, force, torque);
        }
    }

    /// Puts a spring under `width` pixels of a body. The solver's `force` there only tells how the body accelerates:
    /// it takes the body for rigid, and so cannot know how its supports share the load.
    pub fn support(&mut self, point: [f64; 2], normal: [f64; 2], width: f64, force: f64) {
        let Some(part) = self.part_near(point) else { return };
        let (Part { node, mask, .. }, block) = self.parts.list[part];
        let material = self.parts.strengths.of(self.parts.blocks[block].bytes[mask.trailing_zeros() as usize]);
        let push = self.nodes[node as usize].wrench(point, normal);
        self.supports.push(Support { node, push, stiffness: width / (f64::from(BLOCK) * material.compliance) });
        self.support_loads.push((node as usize, push.map(|part| part * force)));
    }

    /// A free body is strained only by what is left of its loads once its own acceleration is paid for.
    fn subtract_acceleration(&mut self) {
        let mut whole = self.nodes[0];
        self.nodes[1..].iter().for_each(|node| whole.absorb(node));
        let loads = self.nodes.iter().map(|node| node.load).enumerate().chain(self.support_loads.iter().copied());
        let total = loads.fold([0.0; 3], |total: Triple, (node, [x, y, torque])| {
            let wrench = whole.wrench(self.nodes[node].centre, [x, y]);
            [total[0] + x, total[1] + y, total[2] + wrench[2] + torque]
        });
        let spin = total[2] / whole.inertia;
        for node in &mut self.nodes {
            node.load[0] -= node.weight * (total[0] / whole.weight - spin * (node.centre[1] - whole.centre[1]));
            node.load[1] -= node.weight * (total[1] / whole.weight + spin * (node.centre[0] - whole.centre[0]));
            node.load[2] -= node.inertia * spin;
        }
    }

    pub fn work(&self) -> usize {
        self.parts.tiles_read() * TILE_WORK + (self.members.len() + self.supports.len()) * PART_WORK
    }

    /// `None` if nothing here can break, or if a body is too large for one mesh.
    pub fn into_mesh(mut self) -> Option<Mesh> {
        let is_free = self.heap.is_none();
        if self.nodes.is_empty() || is_free && (self.is_cut_short || self.nodes.len() == 1) {
            return None;
        }
        if is_free {
            self.subtract_acceleration();
        }
        let bonds =
            self.seams.iter().map(|seam| self.bond(seam)).filter(|bond| bond.nodes[0] != bond.nodes[1]).collect();
        let parts = self.members.iter().map(|&part| self.part(part)).collect();
        Some(Mesh { parts, nodes: self.nodes, bonds, supports: self.supports, is_free, ..Mesh::default() })
    }
}
