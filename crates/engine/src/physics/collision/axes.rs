//! Separating axes: the gaps in front of two convex pieces' faces, and the face that should bear their contact.

use std::array::from_fn;
use std::hint::select_unpredictable;

use crate::base::math::Vec2;
use crate::physics::collider::Vertex;
use crate::physics::numbers::{larger, smaller};

/// A face must be this much better, in pixels, to replace another, so that rounding does not choose between them.
const FACE_BIAS: f32 = 0.02;

/// The faces of one piece and the corners of the other, whose origin is at `shift`.
#[derive(Clone, Copy)]
pub struct Facing<'a> {
    pub faces: &'a [Vertex],
    pub corners: &'a [Vertex],
    pub shift: Vec2,
}

/// The room in front of a face.
#[derive(Clone, Copy)]
pub struct Gap {
    pub face: usize,
    pub width: f32,
}

#[derive(Clone, Copy)]
pub struct Axis {
    pub gap: Gap,
    /// The other piece's corner that is deepest behind the face.
    pub corner: usize,
}

impl<'a> Facing<'a> {
    /// With the faces of `a`, and with those of `b`.
    #[inline]
    pub fn both(a: &'a [Vertex], b: &'a [Vertex], shift: Vec2) -> [Self; 2] {
        [Self { faces: a, corners: b, shift }, Self { faces: b, corners: a, shift: -shift }]
    }

    /// Four faces share each trip round the corners, as the lanes of a vector. The last face fills the spare lanes,
    /// so it may be visited again.
    #[inline(always)]
    pub fn for_each_gap(self, mut visit: impl FnMut(Gap)) {
        for first in (0..self.faces.len()).step_by(4) {
            let faces: [usize; 4] = from_fn(|lane| (first + lane).min(self.faces.len() - 1));
            let normals = faces.map(|face| self.faces[face].normal);
            let (across, down) = (normals.map(|normal| normal.x), normals.map(|normal| normal.y));
            let least = self.corners.iter().fold([f32::MAX; 4], |least, &Vertex { point, .. }| {
                from_fn(|lane| smaller(least[lane], across[lane] * point.x + down[lane] * point.y))
            });
            for (face, least) in faces.into_iter().zip(least) {
                let Vertex { point, normal, .. } = self.faces[face];
                visit(Gap { face, width: least - normal.dot(point - self.shift) });
            }
        }
    }

    /// `None` if it is wider than the margin, so that the pieces are apart.
    #[inline]
    pub fn widest_gap(self, margin: f32) -> Option<Gap> {
        let (mut width, mut face) = (f32::MIN, 0);
        self.for_each_gap(|gap| {
            (width, face) = (larger(width, gap.width), select_unpredictable(gap.width > width, gap.face, face));
        });
        (width <= margin).then_some(Gap { face, width })
    }

    /// The axis of a face, if the face and the corner deepest behind it can really bear a contact.
    #[inline]
    fn outer_axis(self, gap: Gap) -> Option<Axis> {
        let (Vertex { normal, is_seam, .. }, mut least, mut corner) = (self.faces[gap.face], f32::MAX, 0);
        for (index, vertex) in self.corners.iter().enumerate() {
            let height = normal.dot(vertex.point);
            (least, corner) = (smaller(least, height), select_unpredictable(height < least, index, corner));
        }
        (!is_seam && self.corners[corner].can_press(-normal)).then_some(Axis { gap, corner })
    }

    fn widest_outer_axis(self) -> Option<Axis> {
        let mut best: Option<Axis> = None;
        self.for_each_gap(|gap| {
            if best.is_none_or(|best| gap.width > best.gap.width) {
                best = self.outer_axis(gap).or(best);
            }
        });
        best
    }
}

/// The side and axis with the widest gap among those that can bear a contact. Most often it is the widest of all.
#[inline]
pub fn choose_axis(sides: [Facing<'_>; 2], widest: [Gap; 2]) -> Option<(usize, Axis)> {
    let better_of = |[first, second]: [f32; 2]| usize::from(first <= second + FACE_BIAS);
    let better = better_of(widest.map(|gap| gap.width));
    sides[better].outer_axis(widest[better]).map(|axis| (better, axis)).or_else(|| {
        let stand_ins = sides.map(Facing::widest_outer_axis);
        let better = better_of(stand_ins.map(|axis| axis.map_or(f32::MIN, |axis| axis.gap.width)));
        Some((better, stand_ins[better]?))
    })
}
