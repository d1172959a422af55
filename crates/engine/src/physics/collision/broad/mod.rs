//! Which bodies are near each other: a tree of roomy boxes, and each body's list of the boxes that overlap its own.
//!
//! All of it is a cache. Whoever uses it tests the bodies' true reach, so the boxes' history never shows in a result.

mod tree;

use self::tree::Tree;
use crate::base::math::Vec2;
use crate::base::prefetch::prefetch;
use crate::base::scratch::Scratch;
use crate::base::workers::Crew;
use crate::physics::aabb::Aabb;
use crate::physics::constants::BODIES_AHEAD;
use crate::physics::parallel::shares::{Marks, PerTask, Share, runs};

/// How far a body can stray, in pixels, before its neighbours are looked up again.
const ROOM: f32 = 1.5;
/// For how many steps' travel a box leaves room ahead of its body.
const STEPS_AHEAD: f32 = 4.0;

/// A change to the list of a body whose own box has stayed as it was.
#[derive(Clone, Copy)]
struct Edit {
    body: u32,
    neighbour: u32,
    is_new: bool,
}

#[derive(Default)]
struct Lookup {
    found: Vec<u32>,
    edits: Vec<Edit>,
}

#[derive(Clone, Default)]
pub struct BroadPhase {
    tree: Tree,
    boxes: Vec<Aabb>,
    /// In order, for each body.
    neighbours: Vec<Vec<u32>>,
    /// The bodies whose boxes have changed since their neighbours were looked up.
    changed: Vec<u32>,
    is_changed: Scratch<Marks>,
    lookups: Scratch<PerTask<Lookup>>,
}

impl BroadPhase {
    /// Makes sure that a body's box covers its reach.
    pub fn cover(&mut self, index: u32, reach: Aabb, travel: Vec2) {
        if let Some(roomy) = self.new_box(index, reach, travel) {
            self.set_box(index, roomy);
        }
    }

    /// `None` if the body's box will still do.
    #[inline]
    pub fn new_box(&self, index: u32, reach: Aabb, travel: Vec2) -> Option<Aabb> {
        let old = self.boxes.get(index as usize).copied().unwrap_or(Aabb::EMPTY);
        let largest = reach.grown(4.0 * ROOM + STEPS_AHEAD * (travel.x.abs() + travel.y.abs()));
        (!(old.contains(reach) & largest.contains(old))).then(|| reach.swept(travel * STEPS_AHEAD).grown(ROOM))
    }

    pub fn set_box(&mut self, index: u32, roomy: Aabb) {
        if self.boxes.len() <= index as usize {
            self.boxes.resize(index as usize + 1, Aabb::EMPTY);
            self.neighbours.resize_with(index as usize + 1, Vec::new);
        }
        let old = std::mem::replace(&mut self.boxes[index as usize], roomy);
        self.tree.update(&self.boxes, index, old);
        self.changed.push(index);
    }

    pub fn remove(&mut self, index: u32) {
        self.set_box(index, Aabb::EMPTY);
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

    /// Brings the lists of neighbours up to date, and marks every body that may have lost one.
    pub fn update_neighbours(&mut self, bereft: &mut Marks, crew: &Crew) {
        let Self { tree, boxes, neighbours, changed, is_changed, lookups } = self;
        if changed.is_empty() {
            return;
        }
        is_changed.reset(boxes.len());
        for &index in changed.iter() {
            is_changed.mark(index);
            bereft.mark(index);
        }
        is_changed.list(changed);
        let runs = runs(changed, crew);
        let shares = Share::for_runs(neighbours, runs.clone(), |&index| index);
        crew.each(lookups.hand_out(runs.len()).zip(runs).zip(shares), |((lookup, run), mut neighbours)| {
            lookup.edits.clear();
            for &index in run {
                lookup.found.clear();
                lookup.found.extend(tree.overlapping(boxes[index as usize]).filter(|&other| other != index));
                lookup.found.sort_unstable();
                lookup.note_edits(index, &neighbours[index], is_changed);
                neighbours[index].clone_from(&lookup.found);
            }
        });
        changed.clear();

        let edits = || lookups.iter().map(|lookup| &lookup.edits);
        crew.each(Share::even(neighbours, crew), |mut neighbours| {
            for (edits, place) in edits().flat_map(|edits| (0..edits.len()).map(move |place| (edits, place))) {
                let soon = edits.get(place + BODIES_AHEAD).and_then(|soon| neighbours.get_mut(soon.body));
                soon.inspect(|list| prefetch(list));
                neighbours.get_mut(edits[place].body).into_iter().for_each(|list| edits[place].apply(list));
            }
        });
        edits().flatten().for_each(|edit| bereft.mark(if edit.is_new { edit.neighbour } else { edit.body }));
    }

    /// Every body that this one has a contact with, and some more.
    #[inline]
    pub fn neighbours(&self, index: u32) -> &[u32] {
        self.neighbours.get(index as usize).map_or(&[], Vec::as_slice)
    }

    /// Every body whose reach overlaps `near`, and some more, in no order that may be relied on.
    pub fn overlapping(&self, near: Aabb) -> impl Iterator<Item = u32> {
        self.tree.overlapping(near)
    }

    /// The boxes of the tree's nodes.
    pub fn boxes(&self) -> impl Iterator<Item = (Vec2, Vec2)> {
        self.tree.boxes().map(|bounds| (bounds.min, bounds.max))
    }
}

impl Lookup {
    /// Compares what it found with a body's old list. Bodies that have changed too look for themselves.
    #[inline]
    fn note_edits(&mut self, index: u32, old: &[u32], is_changed: &Marks) {
        let (mut in_old, mut in_new) = (0, 0);
        while in_old < old.len() || in_new < self.found.len() {
            let was = old.get(in_old).copied().unwrap_or(u32::MAX);
            let is = self.found.get(in_new).copied().unwrap_or(u32::MAX);
            if (was != is) & !is_changed.contains(was.min(is)) {
                self.edits.push(Edit { body: was.min(is), neighbour: index, is_new: is < was });
            }
            (in_old, in_new) = (in_old + usize::from(was <= is), in_new + usize::from(is <= was));
        }
    }
}

impl Edit {
    #[inline]
    fn apply(self, neighbours: &mut Vec<u32>) {
        let place = neighbours.partition_point(|&listed| listed < self.neighbour);
        if self.is_new {
            neighbours.insert(place, self.neighbour);
        } else {
            neighbours.remove(place);
        }
    }
}
