//! The ground's colliders: a cache for each chunk, rebuilt when it has changed and a body is near, and the walls.

use super::segment::{Segment, add_chain};
use crate::base::chunk_map::{CHUNK, Chunks};
use crate::base::math::{Rect, Vec2};
use crate::base::scratch::Scratch;
use crate::base::settings::{Edges, Settings};
use crate::base::sharing::Pages;
use crate::physics::aabb::Aabb;
use crate::physics::bodies::Surface;
use crate::shape::Tracer;

/// The walls' segments have the keys below this.
const WALL_KEYS: u32 = 4;

/// The solid cells of the grid. Outside the world nothing is solid.
pub(crate) trait Ground: Sync {
    fn is_solid(&self, x: i32, y: i32) -> bool;
    /// The 64 cells from `x` on, the first in bit 0.
    fn solid_bits(&self, x: i32, y: i32) -> u64;
    fn surface(&self, x: i32, y: i32) -> Surface;
}

/// What the ground is made of under a point of the segment with this key and normal.
pub fn surface_under(ground: &dyn Ground, key: u32, normal: Vec2, point: Vec2) -> Surface {
    if key < WALL_KEYS {
        return Surface::WALL;
    }
    // The segment may run up to a pixel above or below the cells.
    let mut cells = [0.5, 1.5, -0.5].into_iter().map(|depth| (point - normal * depth).cell());
    cells.find(|&(x, y)| ground.is_solid(x, y)).map_or(Surface::WALL, |(x, y)| ground.surface(x, y))
}

/// Cells whose colliders are out of date.
#[derive(Clone, Copy)]
pub struct Untraced(Rect);

#[derive(Clone, Default)]
struct ChunkCollider {
    is_current: bool,
    /// Any cell in it or beside it is solid.
    has_solids: bool,
    segments: Vec<Segment>,
}

#[derive(Clone)]
pub struct GroundColliders {
    world: Rect,
    edges: Edges,
    chunks: Chunks,
    colliders: Pages<ChunkCollider>,
    tracer: Scratch<Tracer>,
}

impl GroundColliders {
    pub fn new(settings: &Settings) -> Self {
        let world = Rect::new(0, 0, settings.width as i32, settings.height as i32);
        let chunks = Chunks::of(world);
        let colliders = Pages::new(chunks.count(), ChunkCollider::default());
        Self { world, edges: settings.edges, chunks, colliders, tracer: Scratch::default() }
    }

    pub fn invalidate(&mut self, cells: Rect) {
        for chunk in self.chunks.over(cells.grown(1)) {
            self.colliders[chunk as usize].is_current = false;
        }
    }

    /// The segments that are cached for the chunks over these cells.
    pub fn cached(&self, cells: Rect) -> impl Iterator<Item = &Segment> {
        let colliders = self.chunks.over(cells).map(|chunk| &self.colliders[chunk as usize]);
        colliders.filter(|collider| collider.is_current).flat_map(|collider| &collider.segments)
    }

    /// Whether a cell is solid, or beyond a wall.
    #[inline]
    pub fn is_blocked(&self, ground: &dyn Ground, x: i32, y: i32) -> bool {
        if self.world.contains(x, y) {
            // Most bodies are in the open, where the chunk's answer saves a wait for the grid's memory.
            let chunk = &self.colliders[self.chunks.at(x, y) as usize];
            return (chunk.has_solids || !chunk.is_current) && ground.is_solid(x, y);
        }
        match self.edges {
            Edges::Closed => true,
            Edges::Open => false,
            Edges::Sky => y >= 0 || !self.world.columns().contains(&x),
        }
    }

    pub fn trace(&mut self, ground: &dyn Ground, Untraced(cells): Untraced) {
        let chunks = self.chunks;
        for chunk in chunks.over(cells) {
            if !self.colliders[chunk as usize].is_current {
                let collider = &mut self.colliders[chunk as usize];
                let Rect { left, top, .. } = chunks.cells_of(chunk);
                let bits = |x: i32, y: i32| ground.solid_bits(left + x, top + y);
                self.tracer.load(CHUNK, CHUNK, bits, |x, y| ground.is_solid(left + x, top + y));
                collider.segments.clear();
                self.tracer.for_each_chain(|corners| {
                    corners.iter_mut().for_each(|[x, y]| (*x, *y) = (*x + left, *y + top));
                    add_chain(corners, &mut collider.segments);
                });
                (collider.has_solids, collider.is_current) = (self.tracer.has_solids(), true);
            }
        }
    }

    /// Replaces `found` with the segments that overlap `near`, in the order of their keys. Returns false only if
    /// nothing there is solid or beyond a wall.
    #[inline]
    pub fn gather(&self, near: Aabb, found: &mut Vec<Segment>) -> Result<bool, Untraced> {
        found.clear();
        let (cells, mut is_current) = (near.cells().grown(1), true);
        let mut has_solids = !Aabb::of_cells(self.world).contains(near);
        self.chunks.over(cells).map(|chunk| &self.colliders[chunk as usize]).for_each(|collider| {
            (is_current, has_solids) = (is_current & collider.is_current, has_solids | collider.has_solids);
            collider.segments.iter().filter(|segment| segment.bounds().overlaps(near)).for_each(|s| found.push(*s));
        });
        if has_solids && is_current {
            join_chains(found);
            self.add_walls(near, found);
            found.sort_unstable_by_key(|segment| (segment.key, segment.from.x.to_bits(), segment.from.y.to_bits()));
        }
        if is_current { Ok(has_solids) } else { Err(Untraced(cells)) }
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
