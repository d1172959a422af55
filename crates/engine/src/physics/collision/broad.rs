//! Which bodies are near each other: a tree of roomy boxes, and each body's list of the boxes that overlap its own.
//!
//! All of it is a cache. Whoever uses it tests the bodies' true reach, so the boxes' history never shows in a result.

use parry2d::bounding_volume::Aabb as TreeBox;
use parry2d::math::Vector;
use parry2d::partitioning::{Bvh, BvhBuildStrategy, BvhWorkspace, TraversalAction};

use crate::base::math::Vec2;
use crate::base::scratch::Scratch;
use crate::physics::aabb::Aabb;

/// How far a body can stray, in pixels, before its neighbours are looked up again.
const ROOM: f32 = 1.5;
/// For how many steps' travel a box leaves room ahead of its body.
const STEPS_AHEAD: f32 = 6.0;

#[derive(Clone, Default)]
pub struct BroadPhase {
    tree: Bvh,
    workspace: Scratch<BvhWorkspace>,
    /// Moving a leaf only ever enlarges its ancestors, so the tree is rebuilt once enough have moved.
    edits_since_rebuild: u32,
    boxes: Vec<Aabb>,
    /// In order, for each body.
    neighbours: Vec<Vec<u32>>,
    /// The bodies whose boxes have changed since their neighbours were looked up.
    changed: Vec<u32>,
    found: Scratch<Vec<u32>>,
}

fn tree_box(Aabb { min, max }: Aabb) -> TreeBox {
    TreeBox::new(Vector::new(min.x, min.y), Vector::new(max.x, max.y))
}

impl BroadPhase {
    /// Makes sure that a body's box covers its reach.
    #[inline]
    pub fn cover(&mut self, index: u32, reach: Aabb, travel: Vec2) {
        if self.boxes.len() <= index as usize {
            self.boxes.resize(index as usize + 1, Aabb::EMPTY);
            self.neighbours.resize_with(index as usize + 1, Vec::new);
        }
        let old = self.boxes[index as usize];
        let largest = reach.grown(4.0 * ROOM + STEPS_AHEAD * (travel.x.abs() + travel.y.abs()));
        if !old.contains(reach) || !largest.contains(old) {
            let roomy = reach.swept(travel * STEPS_AHEAD).grown(ROOM);
            self.boxes[index as usize] = roomy;
            self.tree.insert(tree_box(roomy), index);
            self.edits_since_rebuild += 1;
            self.changed.push(index);
        }
    }

    pub fn remove(&mut self, index: u32) {
        self.tree.remove(index);
        self.edits_since_rebuild += 1;
        self.boxes[index as usize] = Aabb::EMPTY;
        for other in std::mem::take(&mut self.neighbours[index as usize]) {
            self.neighbours[other as usize].retain(|&neighbour| neighbour != index);
        }
    }

    /// Makes two bodies neighbours until they are seen to have parted.
    pub fn introduce(&mut self, a: u32, b: u32) {
        for (index, other) in [(a, b), (b, a)] {
            let neighbours = &mut self.neighbours[index as usize];
            if let Err(place) = neighbours.binary_search(&other) {
                neighbours.insert(place, other);
            }
        }
    }

    /// Brings the lists of neighbours up to date, and tells `parted` of each pair that has dropped out of them.
    pub fn update_neighbours(&mut self, mut parted: impl FnMut(u32, u32)) {
        if self.edits_since_rebuild > self.tree.leaf_count() + 16 {
            self.tree.refit(&mut self.workspace);
            self.tree.rebuild(&mut self.workspace, BvhBuildStrategy::Binned);
            self.edits_since_rebuild = 0;
        }
        self.changed.sort_unstable();
        self.changed.dedup();
        for index in self.changed.drain(..) {
            self.found.clear();
            let roomy = tree_box(self.boxes[index as usize]);
            self.found.extend(self.tree.intersect_aabb(&roomy).filter(|&other| other != index));
            self.found.sort_unstable();
            let mut own = std::mem::take(&mut self.neighbours[index as usize]);
            for &other in own.iter().filter(|other| self.found.binary_search(other).is_err()) {
                self.neighbours[other as usize].retain(|&neighbour| neighbour != index);
                parted(index, other);
            }
            for &other in self.found.iter().filter(|other| own.binary_search(other).is_err()) {
                let theirs = &mut self.neighbours[other as usize];
                theirs.insert(theirs.partition_point(|&neighbour| neighbour < index), index);
            }
            own.clone_from(&self.found);
            self.neighbours[index as usize] = own;
        }
    }

    /// Every body that this one has a contact with, and some more.
    #[inline]
    pub fn neighbours(&self, index: u32) -> &[u32] {
        &self.neighbours[index as usize]
    }

    /// Every body whose reach overlaps `near`, and some more, in no order that may be relied on.
    pub fn overlapping(&self, near: Aabb) -> impl Iterator<Item = u32> {
        let near = tree_box(near);
        self.tree.leaves(move |node| node.mins().cmple(near.maxs).all() && near.mins.cmple(node.maxs()).all())
    }

    /// The boxes of the tree's nodes.
    pub fn boxes(&self) -> impl Iterator<Item = (Vec2, Vec2)> {
        let mut boxes = Vec::new();
        self.tree.traverse(|node| {
            let (min, max) = (node.mins(), node.maxs());
            boxes.push((Vec2::new(min.x, min.y), Vec2::new(max.x, max.y)));
            TraversalAction::Continue
        });
        boxes.into_iter()
    }
}
