//! A tree of boxes with eight to a node, which are tested at once. Its leaves are packed along a Hilbert curve.
//!
//! Moving a leaf only ever enlarges its ancestors, so the tree is packed again once enough have moved.

use crate::base::scratch::Scratch;
use crate::physics::aabb::Aabb;

const WIDTH: usize = 8;
/// A leaf that is new, or far from where it was, spoils the tree as much as this many that have only edged on.
const LEAP_WEAR: usize = 16;
/// The curve has 2¹⁴ cells each way, of this many pixels: the largest world, and half as much again on each side.
const CURVE_BITS: u32 = 14;
const CURVE_CELL: f32 = 4.0;
const NOWHERE: u32 = u32::MAX;

/// The left, top, right and bottom of each child.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Node([[f32; WIDTH]; 4]);

impl Node {
    const EMPTY: Self = Self([[f32::MAX; WIDTH], [f32::MAX; WIDTH], [f32::MIN; WIDTH], [f32::MIN; WIDTH]]);

    #[inline]
    fn get(&self, child: usize) -> Aabb {
        let [left, top, right, bottom] = &self.0;
        Aabb { min: [left[child], top[child]].into(), max: [right[child], bottom[child]].into() }
    }

    #[inline]
    fn set(&mut self, child: usize, Aabb { min, max }: Aabb) {
        let [left, top, right, bottom] = &mut self.0;
        (left[child], top[child], right[child], bottom[child]) = (min.x, min.y, max.x, max.y);
    }

    /// A bit for each child that overlaps `near`.
    #[inline(always)]
    fn hits(&self, near: Aabb) -> u64 {
        let mut bits = [0_u32; WIDTH];
        for (child, bit) in bits.iter_mut().enumerate() {
            *bit = u32::from(self.get(child).overlaps(near)).wrapping_neg() & 1 << child;
        }
        bits.into_iter().fold(0, |all, bit| all | bit).into()
    }

    fn bounds(&self) -> Aabb {
        (0..WIDTH).fold(Aabb::EMPTY, |bounds, child| bounds.union(self.get(child)))
    }
}

/// How far along the curve a box's middle is.
fn place_on_curve(bounds: Aabb) -> u32 {
    const SIDE: u32 = 1 << CURVE_BITS;
    let cell = |twice: f32| ((twice * (0.5 / CURVE_CELL) + (SIDE / 4) as f32) as u32).min(SIDE - 1);
    let (mut x, mut y, mut place) = (cell(bounds.min.x + bounds.max.x), cell(bounds.min.y + bounds.max.y), 0);
    for bit in (0..CURVE_BITS).rev() {
        let (right, low) = (x >> bit & 1, y >> bit & 1);
        place = place << 2 | ((3 * right) ^ low);
        // In the upper two quarters the curve is mirrored, about one diagonal or the other.
        let mirror = (x ^ y ^ right.wrapping_neg()) & low.wrapping_sub(1);
        (x, y) = (x ^ mirror, y ^ mirror);
    }
    place
}

#[derive(Clone, Default)]
pub struct Tree {
    /// From the leaves up to one root. The children of a node are the eight below from eight times its place on.
    levels: Vec<Vec<Node>>,
    /// Each leaf's body, and each body's leaf.
    bodies: Vec<u32>,
    leaves: Vec<u32>,
    wear: usize,
    order: Scratch<Vec<u64>>,
}

impl Tree {
    /// Follows a change to one of the boxes, which was `old`. An empty box is never found.
    pub fn update(&mut self, boxes: &[Aabb], index: u32, old: Aabb) {
        let new = boxes[index as usize];
        self.wear += if new.overlaps(old) { 1 } else { LEAP_WEAR };
        if self.wear > 2 * self.bodies.len() {
            return self.pack(boxes);
        }
        self.leaves.resize(boxes.len(), NOWHERE);
        if self.leaves[index as usize] == NOWHERE {
            self.leaves[index as usize] = self.bodies.len() as u32;
            self.bodies.push(index);
            self.grow();
        }
        let mut place = self.leaves[index as usize] as usize;
        self.levels[0][place / WIDTH].set(place % WIDTH, new);
        for level in &mut self.levels[1..] {
            place /= WIDTH;
            let node = &mut level[place / WIDTH];
            if node.get(place % WIDTH).contains(new) {
                break;
            }
            node.set(place % WIDTH, node.get(place % WIDTH).union(new));
        }
    }

    /// Gives every leaf its ancestors.
    fn grow(&mut self) {
        let mut count = self.bodies.len();
        for level in 0.. {
            if level == self.levels.len() {
                let mut root = Node::EMPTY;
                root.set(0, self.levels.last().map_or(Aabb::EMPTY, |below| below[0].bounds()));
                self.levels.push(vec![root]);
            }
            count = count.div_ceil(WIDTH).max(1);
            self.levels[level].resize(count, Node::EMPTY);
            if count == 1 {
                return self.levels.truncate(level + 1);
            }
        }
    }

    fn pack(&mut self, boxes: &[Aabb]) {
        self.order.clear();
        let present = (0..).zip(boxes).filter(|&(_, &bounds)| bounds != Aabb::EMPTY);
        self.order.extend(present.map(|(index, &bounds)| u64::from(place_on_curve(bounds)) << 32 | index));
        self.order.sort_unstable();
        self.bodies.clear();
        self.bodies.extend(self.order.iter().map(|&key| key as u32));
        self.leaves.clear();
        self.leaves.resize(boxes.len(), NOWHERE);
        self.grow();
        self.levels.iter_mut().for_each(|level| level.fill(Node::EMPTY));
        for (place, &index) in self.bodies.iter().enumerate() {
            self.leaves[index as usize] = place as u32;
            self.levels[0][place / WIDTH].set(place % WIDTH, boxes[index as usize]);
        }
        for level in 1..self.levels.len() {
            for place in 0..self.levels[level - 1].len() {
                let bounds = self.levels[level - 1][place].bounds();
                self.levels[level][place / WIDTH].set(place % WIDTH, bounds);
            }
        }
        self.wear = 0;
    }

    /// The bodies whose boxes overlap `near`, in no order that may be relied on.
    #[inline]
    pub fn overlapping(&self, near: Aabb) -> impl Iterator<Item = u32> {
        // For each level, the node that is open, and a byte with a bit for each child that is still to be visited.
        let mut open = [0; 8];
        let mut waiting = self.levels.last().map_or(0, |root| root[0].hits(near) << (WIDTH * (self.levels.len() - 1)));
        std::iter::from_fn(move || {
            while waiting != 0 {
                let bit = waiting.trailing_zeros() as usize;
                waiting &= waiting - 1;
                let place = WIDTH * open[bit / WIDTH] + bit % WIDTH;
                let Some(below) = (bit / WIDTH).checked_sub(1) else { return Some(self.bodies[place]) };
                open[below] = place;
                waiting |= self.levels[below][place].hits(near) << (WIDTH * below);
            }
            None
        })
    }

    /// Of the leaves and of every node.
    pub fn boxes(&self) -> impl Iterator<Item = Aabb> {
        let children = self.levels.iter().flatten().flat_map(|node| (0..WIDTH).map(|child| node.get(child)));
        children.filter(|&bounds| bounds != Aabb::EMPTY)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::math::Vec2;

    #[test]
    fn it_finds_what_a_scan_finds_as_boxes_come_move_and_go() {
        let mut state = 1_u64;
        let mut below = |limit: u64| {
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            ((state >> 33) % limit) as f32
        };
        let (mut tree, mut boxes) = (Tree::default(), vec![Aabb::EMPTY; 900]);
        for round in 0..6000 {
            let index = below(900) as usize;
            let near = Aabb::around([Vec2::new(below(600) - 100.0, below(600))]).grown(below(30));
            let old = boxes[index];
            boxes[index] = match below(4) {
                _ if (3000..5000).contains(&round) => Aabb::EMPTY,
                0.0 if old != Aabb::EMPTY => old.shifted(Vec2::new(2.0, -1.0)),
                _ => near.shifted(Vec2::new(below(20), 0.0)),
            };
            tree.update(&boxes, index as u32, old);
            let mut found: Vec<u32> = tree.overlapping(near).collect();
            found.sort_unstable();
            assert_eq!(found, (0..900).filter(|&index| boxes[index as usize].overlaps(near)).collect::<Vec<_>>());
        }
    }

    #[test]
    fn the_curve_goes_from_each_cell_to_one_beside_it() {
        let mut cells: Vec<(i32, i32)> = (0..256).map(|cell| (cell % 16, cell / 16)).collect();
        cells.sort_by_key(|&(x, y)| place_on_curve(Aabb::around([Vec2::centre_of(x, y) * CURVE_CELL])));
        assert!(cells.windows(2).all(|pair| pair[0].0.abs_diff(pair[1].0) + pair[0].1.abs_diff(pair[1].1) == 1));
    }
}
