//! A slot is a column's run of open cells. It has a node for each liquid in it, and a node has a link for each
//! opening through which it flows.

use std::ops::Range;

use smallvec::SmallVec;

use crate::base::cell::Material;
use crate::materials::Materials;

/// Cells. A layer that is no deeper than this is dry.
pub(super) const WET: f32 = 0.05;

#[derive(Clone, Debug, Default)]
pub(super) struct Slot {
    /// The height of its lowest cell, and of the wall or throat above it.
    pub floor: i32,
    pub ceiling: i32,
    /// The height to which powder lies at its foot.
    pub bed: i32,
    /// The height above the liquid that has joined its nodes.
    pub top: i32,
    /// The height of the first air above the bed. Between `top` and here is floating powder, or liquid yet to join.
    pub air: i32,
    /// Liquid stands on its top that has not joined yet.
    pub is_joining: bool,
    /// The heaviest first, however their cells lie for the moment.
    pub nodes: SmallVec<[Node; 1]>,
    /// The pool that a search last found it in. It does not outlast the search.
    pub mark: u64,
}

/// One liquid in one slot.
#[derive(Clone, Debug, Default)]
pub(super) struct Node {
    pub liquid: Material,
    pub density: f32,
    pub cells: i32,
    /// Its depth is its cells and this.
    pub remainder: f32,
    /// It has no room to rise, and so carries pressure.
    pub is_full: bool,
    /// The height to which its pressure would lift its own liquid, as last solved.
    pub solved_head: f32,
    /// The mean head of its pool's open surface.
    pub level: f32,
    /// The volume that goes through it to the right in a pass.
    pub flux: f32,
    /// The speed of what enters from the left, and from the right.
    pub inflow: [f32; 2],
    /// The volume that bodies press into it in each pass of this step.
    pub push: f32,
    /// From 0 to 1. It only shows.
    pub foam: f32,
    pub links: SmallVec<[Link; 4]>,
    pub is_awake: bool,
    /// Passes since the last news in its pool.
    pub idle: u16,
    /// The sign of the last change in its cells.
    pub last_move: i8,
    /// How many more columns its waking spreads.
    pub reach: u8,
    /// The pass that last gathered it, and its place in that pass's pool. Neither outlasts the pass.
    pub pass: u64,
    pub member: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Toward {
    Left,
    Right,
    Up,
}

impl Toward {
    pub fn side(direction: i32) -> Self {
        if direction < 0 { Self::Left } else { Self::Right }
    }

    pub fn opposite_side(self) -> Self {
        if self == Self::Left { Self::Right } else { Self::Left }
    }
}

/// The heights between which two slots meet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Opening {
    pub floor: i32,
    pub ceiling: i32,
}

impl Opening {
    /// Not positive if they do not meet.
    pub fn overlap(self, other: Self) -> i32 {
        self.shared_with(other).ceiling - self.shared_with(other).floor
    }

    pub fn shared_with(self, other: Self) -> Self {
        Self { floor: self.floor.max(other.floor), ceiling: self.ceiling.min(other.ceiling) }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Link {
    pub toward: Toward,
    pub opening: Opening,
    /// Pixels per second, to the right or upward.
    pub speed: f32,
    /// What has gone over a drop and is not yet a whole cell.
    pub owed: f32,
}

/// Where one liquid lies in a slot, or would lie if there were any.
#[derive(Clone, Copy, Debug)]
pub(super) struct Layer {
    /// The height of what it lies on: in whole cells, and exactly.
    pub base_cells: i32,
    pub base: f32,
    pub lies_on_liquid: bool,
    pub depth: f32,
    /// The depth of the lighter liquids above it, and their weight as a depth of its own liquid.
    pub above: f32,
    pub load: f32,
}

impl Layer {
    pub fn dry_on(height: i32) -> Self {
        Self { base_cells: height, base: height as f32, lies_on_liquid: false, depth: 0.0, above: 0.0, load: 0.0 }
    }

    pub fn surface(&self) -> f32 {
        self.base + self.depth
    }

    /// The surface of all the liquid in the slot.
    pub fn free_surface(&self) -> f32 {
        self.surface() + self.above
    }

    pub fn head(&self) -> f32 {
        self.surface() + self.load
    }
}

impl Slot {
    pub fn span(&self) -> Opening {
        Opening { floor: self.floor, ceiling: self.ceiling }
    }

    pub fn has_liquid(&self) -> bool {
        self.top > self.bed
    }

    pub fn free_surface(&self) -> f32 {
        self.nodes.iter().fold(self.top as f32, |surface, node| surface + node.remainder)
    }

    /// There is air over its liquid.
    pub fn is_open(&self) -> bool {
        self.ceiling as f32 - self.free_surface() >= 2.0
    }

    #[inline]
    pub fn node(&self, liquid: Material) -> Option<&Node> {
        self.nodes.iter().find(|node| node.liquid == liquid)
    }

    /// Adds an empty node if there is none.
    #[inline(always)]
    pub fn node_mut(&mut self, liquid: Material, materials: &Materials) -> &mut Node {
        let place = self.nodes.iter().position(|node| node.liquid == liquid);
        let place = place.unwrap_or_else(|| self.add_node(liquid, materials.get(liquid).density));
        &mut self.nodes[place]
    }

    /// Returns its place.
    #[cold]
    fn add_node(&mut self, liquid: Material, density: f32) -> usize {
        let head = self.layer(liquid, density).head();
        let place = self.nodes.iter().take_while(|node| node.liquid > liquid).count();
        self.nodes.insert(place, Node { liquid, density, solved_head: head, level: head, ..Node::default() });
        place
    }

    /// Powder that is sinking through the liquid counts as if it had reached the bed. So does a crust under a lighter
    /// liquid, which `crust::layer` puts right.
    #[inline(always)]
    pub fn layer(&self, liquid: Material, density: f32) -> Layer {
        let mut layer = Layer { base: 0.0, ..Layer::dry_on(self.top) };
        for node in &self.nodes {
            if node.liquid > liquid {
                layer.base += node.remainder;
                layer.lies_on_liquid |= node.cells > 0;
                continue;
            }
            layer.base_cells -= node.cells;
            if node.liquid == liquid {
                layer.depth = node.depth();
            } else {
                layer.above += node.depth();
                layer.load += node.depth().max(0.0) * node.density / density;
            }
        }
        layer.base += layer.base_cells as f32;
        layer
    }

    /// Wakes the nodes that have cells.
    pub fn rouse(&mut self, is_news: bool) {
        for index in 0..self.nodes.len() {
            let Node { liquid, density, cells, .. } = self.nodes[index];
            if cells > 0 {
                let head = self.layer(liquid, density).head();
                self.nodes[index].wake(head);
                if is_news {
                    self.nodes[index].idle = 0;
                }
            }
        }
    }
}

impl Node {
    pub fn depth(&self) -> f32 {
        self.cells as f32 + self.remainder
    }

    /// `free_head` is its layer's.
    pub fn wake(&mut self, free_head: f32) {
        if !self.is_awake && !self.is_full {
            self.solved_head = free_head;
        }
        self.is_awake = true;
    }

    pub fn put_to_sleep(&mut self) {
        (self.is_awake, self.flux, self.inflow, self.foam, self.last_move) = (false, 0.0, [0.0; 2], 0.0, 0);
        self.links.clear();
    }

    /// Notes a change in its cells, and returns whether that is news. One cell that undoes the last change is not,
    /// or a surface that lies between two rows would flicker for ever.
    pub fn note_move(&mut self, cells: i32) -> bool {
        let before = std::mem::replace(&mut self.last_move, cells.signum() as i8);
        cells.abs() > 1 || before != -self.last_move
    }

    /// Walls move, so it is the link whose opening was most like this one.
    #[inline]
    pub fn link(&self, toward: Toward, opening: Opening) -> Option<&Link> {
        let candidates = self.links.iter().filter(|link| link.toward == toward && link.opening.overlap(opening) > 0);
        candidates.max_by_key(|link| link.opening.overlap(opening))
    }

    pub fn set_link(&mut self, link: Link) {
        self.links.retain(|old| old.toward != link.toward || old.opening.overlap(link.opening) <= 0);
        self.links.push(link);
    }
}

/// Which of a column's slots have any of these heights.
#[inline]
pub(super) fn slots_within(slots: &[Slot], heights: Range<i32>) -> Range<usize> {
    slots_near(slots, heights.clone(), slots.partition_point(|slot| slot.ceiling <= heights.start))
}

/// The same, looked for from a `guess` at the first. A slot's own index is a good one in the next column.
#[inline(always)]
pub(super) fn slots_near(slots: &[Slot], heights: Range<i32>, guess: usize) -> Range<usize> {
    let mut first = guess.min(slots.len());
    while first > 0 && slots[first - 1].ceiling > heights.start {
        first -= 1;
    }
    while slots.get(first).is_some_and(|slot| slot.ceiling <= heights.start) {
        first += 1;
    }
    first..first + slots[first..].iter().take_while(|slot| slot.floor < heights.end).count()
}
