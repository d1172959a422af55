//! The pieces of the ground's colliders.

use crate::base::chunk_map::CHUNK;
use crate::base::math::Vec2;
use crate::physics::aabb::Aabb;
use crate::physics::collider::{Vertex, bulge, outward_normal};

pub type Corner = [i32; 2];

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
