//! What a job solves. It is a copy of the cells and loads as they were, so later edits cannot upset the job.

use crate::base::bits::set_bits;
use crate::base::hash::digest_of_record;
use crate::base::math::Rect;
use serde::{Deserialize, Serialize};
use std::sync::OnceLock;

/// The side of a block, in cells. A set of its cells is a `u64`, with bit 8 × row + column for each.
pub(crate) const BLOCK: i32 = 8;
/// The side of the largest part, in cells.
pub(crate) const TILE: i32 = 64;
/// A bound on the cost of one solve.
pub(crate) const MAX_NODES: usize = 800;
/// A bound on the cost of making a mesh.
pub(crate) const MAX_PARTS: usize = 1600;
/// In place of a node: all that lies outside the mesh, and does not move.
pub(crate) const FIXED: u32 = u32::MAX;

/// Along x, along y, and about the node's centre: a force and a torque, or a shift and an angle.
pub(crate) type Triple = [f64; 3];

/// A connected piece of a block, or a whole square of blocks.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Part {
    pub x: i32,
    pub y: i32,
    pub size: i32,
    /// Its cells in each of its blocks.
    pub mask: u64,
    pub node: u32,
}

impl Part {
    pub fn square(&self) -> Rect {
        Rect::new(self.x, self.y, self.size, self.size)
    }

    pub fn cells(self) -> impl Iterator<Item = (i32, i32)> {
        let blocks = Rect::new(self.x / BLOCK, self.y / BLOCK, self.size / BLOCK, self.size / BLOCK);
        blocks.cells().flat_map(move |(column, row)| {
            set_bits(self.mask).map(move |bit| (column * BLOCK + bit as i32 % BLOCK, row * BLOCK + bit as i32 / BLOCK))
        })
    }
}

/// One part or, far from the edit, several that move as one.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct MeshNode {
    pub centre: [f64; 2],
    pub weight: f64,
    /// About `centre`.
    pub inertia: f64,
    pub pixels: u32,
    /// Some cell beside it is not solid.
    pub is_exposed: bool,
    /// Its weight, and all that bears on it from outside the mesh.
    pub load: Triple,
}

impl MeshNode {
    /// A force at a point, as a force and a torque on this node.
    pub fn wrench(&self, point: [f64; 2], force: [f64; 2]) -> Triple {
        [force[0], force[1], (point[0] - self.centre[0]) * force[1] - (point[1] - self.centre[1]) * force[0]]
    }

    pub fn absorb(&mut self, other: &Self) {
        let weight = self.weight + other.weight;
        let [dx, dy] = [0, 1].map(|axis| other.centre[axis] - self.centre[axis]);
        let share = other.weight / weight;
        self.inertia += other.inertia + self.weight * share * (dx * dx + dy * dy);
        self.centre = [self.centre[0] + dx * share, self.centre[1] + dy * share];
        self.weight = weight;
        self.pixels += other.pixels;
    }
}

/// A straight run of the edges that two nodes share. Its stiffness and strengths are means over those edges.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Bond {
    /// The left or upper one first. One of them may be [`FIXED`].
    pub nodes: [u32; 2],
    /// One node lies above the other.
    pub is_level: bool,
    pub middle: [f64; 2],
    pub length: f64,
    pub stiffness: f64,
    pub tension: f64,
    pub compression: f64,
    /// A crack here that opens or slips further than this is giving way.
    pub gap_limit: f64,
    /// The weight that it bears unstrained, and that weight's moment about `middle`.
    pub prestress: f64,
    pub prestress_moment: f64,
}

/// A spring under a body, which can push but not pull.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Support {
    pub node: u32,
    /// What a push of 1 does to the node.
    pub push: Triple,
    pub stiffness: f64,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Mesh {
    pub parts: Vec<Part>,
    pub nodes: Vec<MeshNode>,
    pub bonds: Vec<Bond>,
    pub supports: Vec<Support>,
    /// It is a body's, so no bond is to anything fixed.
    pub is_free: bool,
    #[serde(skip)]
    pub(super) digest: OnceLock<u64>,
}

impl Mesh {
    /// A hash of it all, which is worked out only once.
    pub fn digest(&self) -> u64 {
        *self.digest.get_or_init(|| digest_of_record(self))
    }

    /// Whether a mesh from a save can be solved, and lies within these cells.
    pub fn is_sound(&self, bounds: Rect) -> bool {
        let is_node = |node: u32| (node as usize) < self.nodes.len();
        let is_part = |part: &Part| {
            let is_aligned = (BLOCK..=TILE).contains(&part.size) && (part.x | part.y | part.size) % BLOCK == 0;
            is_node(part.node) && is_aligned && bounds.contains(part.x, part.y)
        };
        let is_bond = |&Bond { nodes: [a, b], middle, .. }: &Bond| {
            let is_inside = bounds.grown(1).contains(middle[0] as i32, middle[1] as i32);
            is_inside && a != b && [a, b].iter().all(|&node| is_node(node) || node == FIXED)
        };
        (1..=MAX_NODES).contains(&self.nodes.len())
            && self.parts.len() <= MAX_PARTS
            && self.nodes.iter().all(|node| bounds.contains(node.centre[0] as i32, node.centre[1] as i32))
            && self.parts.iter().all(is_part)
            && self.bonds.iter().all(is_bond)
            && self.supports.iter().all(|support| is_node(support.node))
    }
}
