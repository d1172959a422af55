//! The pieces of the ground's colliders.

use crate::base::chunk_map::CHUNK;
use crate::base::math::Vec2;
use crate::physics::aabb::Aabb;
use crate::physics::collider::{Vertex, bulge, outward_normal};
use crate::shape::Corner;

/// A straight stretch of the ground's surface.
#[derive(Clone, Copy, Debug)]
pub struct Segment {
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
        let extent = |axis: usize| (to[axis] - from[axis] + CHUNK + 1) as u8;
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
}

/// Adds the segments of a traced chain, each knowing its neighbours.
pub fn add_chain(corners: &[Corner], segments: &mut Vec<Segment>) {
    let first = segments.len();
    simplify(corners, segments);
    let chain = &mut segments[first..];
    for next in 1..chain.len() {
        (chain[next - 1].after, chain[next].before) = (Some(chain[next].normal), Some(chain[next - 1].normal));
    }
}

/// Ramer-Douglas-Peucker, which leaves every corner less than a pixel from a segment along both axes. By that measure
/// any even staircase becomes one slope, and a bump of a whole pixel stays.
fn simplify(corners: &[Corner], segments: &mut Vec<Segment>) {
    let (from, to) = (corners[0], corners[corners.len() - 1]);
    let (dx, dy) = (to[0] - from[0], to[1] - from[1]);
    let pixel = (dx.abs() + dy.abs()).max(1);
    let offset = |[x, y]: Corner| {
        let beyond = |value: i32, axis: usize| (from[axis].min(to[axis]) - value).max(value - from[axis].max(to[axis]));
        ((x - from[0]) * dy - (y - from[1]) * dx).abs().max(beyond(x, 0).max(beyond(y, 1)) * pixel)
    };
    match (1..corners.len() - 1).map(|index| (offset(corners[index]), index)).max() {
        Some((offset, farthest)) if offset >= pixel => {
            simplify(&corners[..=farthest], segments);
            simplify(&corners[farthest..], segments);
        }
        _ if from != to => segments.push(Segment::between(from, to)),
        _ => {}
    }
}
