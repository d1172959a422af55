//! The ground's colliders: a cache for each chunk, rebuilt when it has changed and a body is near, and the walls.

use super::aabb::Aabb;
use super::collider::{Vertex, bulge, outward_normal};
use super::outline::{Corner, trace_chunk};
use super::{Physics, Surface};
use crate::base::math::{Rect, Vec2};
use crate::base::settings::{Edges, Settings};

/// A chunk's side in cells: one row of it is a `u64`.
pub(super) const SIDE: i32 = 64;
/// The walls' segments have the keys below this.
const WALL_KEYS: u32 = 4;

/// The solid cells of the grid. Outside the world nothing is solid.
pub(crate) trait Ground {
    fn is_solid(&self, x: i32, y: i32) -> bool;
    /// The 64 cells from `x` on, the first in bit 0.
    fn solid_bits(&self, x: i32, y: i32) -> u64;
    fn surface(&self, x: i32, y: i32) -> Surface;
}

/// A straight stretch of the ground's surface.
#[derive(Clone, Copy, Debug)]
pub(super) struct Segment {
    /// Follows from its ends alone, so that contacts know it again after its chunk is rebuilt.
    pub key: u32,
    pub from: Vec2,
    pub to: Vec2,
    pub normal: Vec2,
    /// The normals of the segments either side. `None` at the end of a chain, until `gather` has looked beyond it.
    pub before: Option<Vec2>,
    pub after: Option<Vec2>,
}

impl Segment {
    pub fn between(from: Corner, to: Corner) -> Self {
        // The place modulo 256 and the extent, which is at most a chunk either way, fit in a byte each. The last byte
        // is never 0, which leaves room for the walls.
        let extent = |axis: usize| (to[axis] - from[axis] + SIDE + 1) as u8;
        let key = u32::from_le_bytes([from[0] as u8, from[1] as u8, extent(0), extent(1)]);
        let [from, to] = [from, to].map(|[x, y]| Vec2::new(x as f32, y as f32));
        Self { key, from, to, normal: outward_normal(from, to), before: None, after: None }
    }

    #[inline]
    pub fn bounds(&self) -> Aabb {
        Aabb::around([self.from, self.to])
    }

    /// The segment as a convex piece, with `origin` at zero.
    #[inline]
    pub fn corners(&self, origin: Vec2) -> [Vertex; 2] {
        let (before, after) = (self.before.unwrap_or(self.normal), self.after.unwrap_or(self.normal));
        [
            Vertex {
                point: self.from - origin,
                normal: self.normal,
                bulge: bulge(before, self.normal),
                is_seam: false,
            },
            Vertex { point: self.to - origin, normal: -self.normal, bulge: bulge(self.normal, after), is_seam: true },
        ]
    }

    /// What the ground is made of under a point of this segment.
    pub fn surface(&self, ground: &impl Ground, point: Vec2) -> Surface {
        if self.key < WALL_KEYS {
            return Surface::WALL;
        }
        // The segment may run up to a pixel above or below the cells.
        let mut cells = [0.5, 1.5, -0.5].into_iter().map(|depth| (point - self.normal * depth).cell());
        cells.find(|&(x, y)| ground.is_solid(x, y)).map_or(Surface::WALL, |(x, y)| ground.surface(x, y))
    }
}

#[derive(Clone, Default)]
struct Chunk {
    is_current: bool,
    has_solids: bool,
    segments: Vec<Segment>,
}

#[derive(Clone)]
pub(super) struct GroundColliders {
    world: Rect,
    edges: Edges,
    chunks_across: i32,
    chunks: Vec<Chunk>,
    corners: Vec<Corner>,
}

impl GroundColliders {
    pub fn new(settings: &Settings) -> Self {
        let (across, down) = (settings.width.div_ceil(SIDE as u32), settings.height.div_ceil(SIDE as u32));
        Self {
            world: Rect::new(0, 0, settings.width as i32, settings.height as i32),
            edges: settings.edges,
            chunks_across: across as i32,
            chunks: vec![Chunk::default(); (across * down) as usize],
            corners: Vec::new(),
        }
    }

    /// The columns and rows of the chunks that hold these cells.
    fn chunks_over(&self, cells: Rect) -> Rect {
        let cells = cells.intersection(self.world);
        if cells.is_empty() {
            return Rect::EMPTY;
        }
        let end = |cell: i32| (cell + SIDE - 1) / SIDE;
        Rect { left: cells.left / SIDE, top: cells.top / SIDE, right: end(cells.right), bottom: end(cells.bottom) }
    }

    pub fn invalidate(&mut self, cells: Rect) {
        for (x, y) in self.chunks_over(cells.grown(1)).cells() {
            self.chunks[(y * self.chunks_across + x) as usize].is_current = false;
        }
    }

    /// Whether a cell is solid, or beyond a wall.
    #[inline]
    pub fn is_blocked(&self, ground: &impl Ground, x: i32, y: i32) -> bool {
        if self.world.contains(x, y) {
            // Most bodies are in the open, where the chunk's answer saves a wait for the grid's memory.
            let chunk = &self.chunks[(y / SIDE * self.chunks_across + x / SIDE) as usize];
            return (chunk.has_solids || !chunk.is_current) && ground.is_solid(x, y);
        }
        match self.edges {
            Edges::Closed => true,
            Edges::Open => false,
            Edges::Sky => y >= 0 || !self.world.columns().contains(&x),
        }
    }

    /// Replaces `found` with the segments that overlap `near`, in the order of their keys.
    pub fn gather(&mut self, ground: &impl Ground, near: Aabb, found: &mut Vec<Segment>) {
        found.clear();
        let chunks = self.chunks_over(near.cells().grown(1));
        for y in chunks.rows() {
            for x in chunks.columns() {
                let chunk = &mut self.chunks[(y * self.chunks_across + x) as usize];
                if !chunk.is_current {
                    chunk.has_solids =
                        trace_chunk(ground, [x * SIDE, y * SIDE], &mut self.corners, &mut chunk.segments);
                    chunk.is_current = true;
                }
                found.extend(chunk.segments.iter().filter(|segment| segment.bounds().overlaps(near)));
            }
        }
        join_chains(found);
        self.add_walls(near, found);
        found.sort_unstable_by_key(|segment| (segment.key, segment.from.x.to_bits(), segment.from.y.to_bits()));
    }

    /// Each wall is cut to the length that is needed, so that a long one costs no precision.
    fn add_walls(&self, near: Aabb, found: &mut Vec<Segment>) {
        let inside = Aabb::of_cells(self.world);
        if self.edges == Edges::Open || inside.contains(near) {
            return;
        }
        let (Aabb { min, max }, far) = (near, inside.max);
        let walls = [
            (min.y < 0.0 && self.edges == Edges::Closed, [max.x, 0.0], [min.x, 0.0], [0.0, 1.0]),
            (min.x < 0.0, [0.0, min.y], [0.0, max.y], [1.0, 0.0]),
            (max.y > far.y, [min.x, far.y], [max.x, far.y], [0.0, -1.0]),
            (max.x > far.x, [far.x, max.y], [far.x, min.y], [-1.0, 0.0]),
        ];
        for (key, (is_near, from, to, normal)) in (0..WALL_KEYS).zip(walls) {
            if is_near {
                let (from, to, normal) = (from.into(), to.into(), normal.into());
                found.push(Segment { key, from, to, normal, before: None, after: None });
            }
        }
    }
}

/// Tells the ends of chains about each other, so that a body cannot tell where one chunk's outline ends.
fn join_chains(segments: &mut [Segment]) {
    for ending in 0..segments.len() {
        let Segment { to, normal, after: None, .. } = segments[ending] else { continue };
        // Where two cells meet corner to corner, two chains start. The one that turns toward the solid is the same cell's.
        let starts = segments.iter_mut().filter(|next| next.before.is_none() && next.from == to);
        if let Some(next) = starts.max_by(|a, b| normal.cross(a.normal).total_cmp(&normal.cross(b.normal))) {
            next.before = Some(normal);
            segments[ending].after = Some(next.normal);
        }
    }
}

impl Physics {
    /// Must be told of every cell that turns solid or stops being so. Wakes the bodies that touch `rect`.
    pub fn ground_changed(&mut self, rect: Rect) {
        if rect.is_empty() {
            return;
        }
        self.ground.invalidate(rect);
        // The outline may lie a pixel from the cells.
        let near = Aabb::of_cells(rect).grown(1.0);
        let mut found = std::mem::take(&mut self.found);
        found.clear();
        found.extend(self.broad.overlapping(near));
        found.sort_unstable();
        for &index in &found {
            if self.bodies.states[index as usize].is_dynamic()
                && self.bodies.watches[index as usize].reach.overlaps(near)
            {
                self.wake(self.bodies.id(index));
                self.stir(index);
            }
        }
        self.found = found;
    }

    /// The ends of the segments that are cached for the chunks over `rect`.
    pub fn ground_outlines(&self, rect: Rect) -> impl Iterator<Item = [Vec2; 2]> {
        let ground = &self.ground;
        let chunks =
            ground.chunks_over(rect).cells().map(|(x, y)| &ground.chunks[(y * ground.chunks_across + x) as usize]);
        chunks
            .filter(|chunk| chunk.is_current)
            .flat_map(|chunk| &chunk.segments)
            .map(|segment| [segment.from, segment.to])
    }
}
