//! A body's convex pieces, with what the narrow phase needs to ignore the seams between them.

use std::ops::Range;
use std::sync::Arc;

use super::aabb::Aabb;
use super::numbers::{larger, smaller, within};
use crate::base::math::{Pose, Vec2};
use crate::shape::{Circle, Hull};

/// The sine of the angle by which a normal may lie outside a corner's range and still count as within it.
pub const CORNER_SLACK: f32 = 0.02;

/// A corner of a convex piece, and the face from it to the next corner.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Vertex {
    pub point: Vec2,
    pub normal: Vec2,
    /// The normals of the whole outline before and after the corner; zero where the outline does not bulge.
    pub bulge: [Vec2; 2],
    /// Whether the face lies against another piece.
    pub is_seam: bool,
}

impl Vertex {
    /// Whether the outline's corner here can press on something in this direction.
    #[inline]
    pub fn can_press(&self, direction: Vec2) -> bool {
        let [before, after] = self.bulge;
        (before.cross(direction) >= -CORNER_SLACK)
            & (direction.cross(after) >= -CORNER_SLACK)
            & (direction.dot(before + after) > 0.0)
    }
}

/// The value of [`Vertex::bulge`] between faces with these normals.
pub fn bulge(before: Vec2, after: Vec2) -> [Vec2; 2] {
    if before.cross(after) > 1e-4 { [before, after] } else { [Vec2::ZERO; 2] }
}

pub fn outward_normal(from: Vec2, to: Vec2) -> Vec2 {
    -(to - from).normalized().perp()
}

#[derive(Clone)]
pub struct Piece {
    /// Its place among the collider's pieces.
    pub number: u32,
    pub vertices: Range<usize>,
    pub bounds: Aabb,
}

/// Clones of a world share the lists. The rest is inline, because a falling body needs no more than that.
#[derive(Clone)]
pub struct Collider {
    pub hull: Arc<Hull>,
    pub vertices: Arc<[Vertex]>,
    pub pieces: Arc<[Piece]>,
    /// In the body's frame.
    pub bounds: Aabb,
    pub radius: f32,
    pub circle: Option<Circle>,
    /// A point deep within the body. The centre of mass will not do, because it may lie in a hole.
    pub core: Vec2,
    pub core_radius: f32,
}

impl Collider {
    pub fn new(hull: Hull) -> Self {
        let mut vertices = Vec::with_capacity(hull.pieces.iter().map(Vec::len).sum());
        let mut pieces = Vec::with_capacity(hull.pieces.len());
        let (mut core, mut core_radius) = (Vec2::ZERO, 0.0);
        for (number, points) in (0..).zip(&hull.pieces) {
            let first = vertices.len();
            let mut before = outward_normal(points[points.len() - 1], points[0]);
            for (point, next) in faces(points) {
                let normal = outward_normal(point, next);
                vertices.push(Vertex { point, normal, bulge: bulge(before, normal), is_seam: false });
                before = normal;
            }
            let middle = points.iter().fold(Vec2::ZERO, |sum, &point| sum + point) / points.len() as f32;
            let depth = vertices[first..].iter().map(|v| v.normal.dot(v.point - middle)).fold(f32::MAX, smaller);
            if depth > core_radius {
                (core, core_radius) = (middle, depth);
            }
            pieces.push(Piece {
                number,
                vertices: first..vertices.len(),
                bounds: Aabb::around(points.iter().copied()),
            });
        }
        if pieces.len() > 1 {
            mark_seams(&hull, &mut vertices);
        }
        let circle = hull.circle;
        let radius = match circle {
            Some(circle) => circle.centre.length() + circle.radius,
            None => vertices.iter().map(|vertex| vertex.point.length()).fold(0.0, larger),
        };
        let bounds = Aabb::around(vertices.iter().map(|vertex| vertex.point));
        let (hull, vertices, pieces) = (hull.into(), vertices.into(), pieces.into());
        Self { hull, vertices, pieces, bounds, radius, circle, core, core_radius }
    }

    /// Holds `bounds_at`, and reads no vertex: the box round the turned box, cut down to the box round the circle.
    #[inline]
    pub fn rough_bounds_at(&self, Pose { position, rotation }: Pose) -> Aabb {
        let Aabb { min, max } = self.bounds.turned(rotation);
        let corner = |point: Vec2| position + Vec2::new(within(point.x, self.radius), within(point.y, self.radius));
        Aabb { min: corner(min), max: corner(max) }
    }

    #[inline]
    pub fn corners(&self, piece: &Piece) -> &[Vertex] {
        &self.vertices[piece.vertices.clone()]
    }

    /// `near` is in the body's frame.
    #[inline]
    pub fn pieces_in(&self, near: Aabb) -> impl Iterator<Item = &Piece> {
        self.pieces.iter().filter(move |piece| piece.bounds.overlaps(near))
    }

    #[inline]
    pub fn bounds_at(&self, pose: Pose) -> Aabb {
        Aabb::around(self.vertices.iter().map(|vertex| pose.rotation.apply(vertex.point))).shifted(pose.position)
    }
}

fn faces(points: &[Vec2]) -> impl Iterator<Item = (Vec2, Vec2)> {
    points.iter().copied().zip(points.iter().copied().cycle().skip(1))
}

/// Finds the faces that two pieces share, and gives the corners at their ends the bulge of the whole outline.
fn mark_seams(hull: &Hull, vertices: &mut [Vertex]) {
    let key = |point: Vec2| u64::from(point.x.to_bits()) << 32 | u64::from(point.y.to_bits());
    let ends: Vec<(u64, u64)> = hull.pieces.iter().flat_map(|p| faces(p)).map(|(a, b)| (key(a), key(b))).collect();
    let mut sorted: Vec<((u64, u64), usize)> = ends.iter().copied().zip(0..).collect();
    sorted.sort_unstable();
    let twin_of = |face: usize| {
        let (from, to) = ends[face];
        sorted.binary_search_by_key(&(to, from), |entry| entry.0).ok().map(|found| sorted[found].1)
    };
    let twins: Vec<Option<usize>> = (0..ends.len()).map(twin_of).collect();
    let (mut next, mut previous) = (Vec::new(), Vec::new());
    for points in &hull.pieces {
        let (first, count) = (next.len(), points.len());
        next.extend((0..count).map(|i| first + (i + 1) % count));
        previous.extend((0..count).map(|i| first + (i + count - 1) % count));
    }
    // Goes round a corner, across one seam after another, to the outline.
    let outer_face = |start: usize, onward: &[usize]| {
        let fan = std::iter::successors(Some(start), |&face| twins[face].map(|twin| onward[twin]));
        fan.take(hull.pieces.len() + 1).last().unwrap_or(start)
    };
    for corner in 0..vertices.len() {
        let (before, after) = (outer_face(previous[corner], &previous), outer_face(corner, &next));
        vertices[corner].bulge = bulge(vertices[before].normal, vertices[after].normal);
        vertices[corner].is_seam = twins[corner].is_some();
    }
}
