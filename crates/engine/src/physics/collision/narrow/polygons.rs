//! Where convex pieces touch, or will touch within the step: separating axes and then clipping, for eight pairs at once.
//!
//! A stretch of ground is a piece with two corners, whose back is a seam. No lane's result depends on the others.

use super::manifold::{Approach, LEAST_SWEEP};
use crate::base::math::Rot;
use crate::physics::collider::{CORNER_SLACK, Vertex};
use crate::physics::parallel::lanes::{Column, FloatLanes, LANES, Quad};

/// A face must be this much better, in pixels, to replace another, so that rounding does not choose between them.
const FACE_BIAS: f32 = 0.02;
/// Faces that share less length than this, in pixels, do not touch: a box slides over a row of boxes without tripping.
const LEAST_SHARED_LENGTH: f32 = 0.1;
/// When the best face is a seam, an outer face stands in for it unless it is this many pixels deeper. A deeper one is
/// on the far side of the body, and would pull the other through.
const STAND_IN_DEPTH: f32 = 1.0;
const USUAL_CORNERS: usize = 4;

type Pair<L> = [<L as FloatLanes>::Wide; 2];

/// One corner of each lane's piece, in its body's frame. A piece with fewer corners repeats its first.
#[derive(Clone, Copy, Default)]
struct CornerRows {
    /// The point, and the normal of the face after it.
    faces: [Quad; LANES],
    bulges: [Quad; LANES],
    seams: Column,
}

/// The same in the world's frame, with what is found out about the face.
#[derive(Clone, Copy, Default)]
struct Corners {
    point: [Column; 2],
    normal: [Column; 2],
    bulge: [[Column; 2]; 2],
    /// 1 where the face cannot bear a contact: it is a seam, or the other's corner that is deepest behind it lies on one.
    is_inner: Column,
    /// The room in front of the face, and how much of it the step's travel takes.
    gap: Column,
    closing: Column,
}

/// Pairs of pieces that wait to be tested.
#[derive(Default)]
pub struct PiecePairs {
    count: usize,
    rows: [Vec<CornerRows>; 2],
    corners: [Vec<Corners>; 2],
    /// The cosine and sine of each body; the offset and the travel; the swing, the margin and the gap that is a tangle.
    rotations: [Quad; LANES],
    motions: [Quad; LANES],
    limits: [Quad; LANES],
}

pub struct Touches {
    /// A bit for each pair that touches.
    pub lanes: u64,
    /// From the first piece toward the second.
    pub normals: [Column; 2],
    /// For each of two points, its place in the first body's frame and in the second's.
    pub anchors: [[Quad; LANES]; 2],
}

#[inline(always)]
fn load<L: FloatLanes>(lanes: L, [x, y]: &[Column; 2]) -> Pair<L> {
    [lanes.load(x), lanes.load(y)]
}

#[inline(always)]
fn dot<L: FloatLanes>(a: Pair<L>, b: Pair<L>) -> L::Wide {
    a[0] * b[0] + a[1] * b[1]
}

#[inline(always)]
fn cross<L: FloatLanes>(a: Pair<L>, b: Pair<L>) -> L::Wide {
    a[0] * b[1] - a[1] * b[0]
}

/// `from`, and `direction` so many times.
#[inline(always)]
fn along<L: FloatLanes>(from: Pair<L>, direction: Pair<L>, times: L::Wide) -> Pair<L> {
    [from[0] + direction[0] * times, from[1] + direction[1] * times]
}

#[inline(always)]
fn turned<L: FloatLanes>(lanes: L, [cos, sin]: Pair<L>, x: L::Wide, y: L::Wide) -> [Column; 2] {
    [lanes.store(cos * x - sin * y), lanes.store(sin * x + cos * y)]
}

/// `then` where `a > b`.
#[inline(always)]
fn pick<L: FloatLanes>(lanes: L, [a, b]: Pair<L>, then: Pair<L>, otherwise: Pair<L>) -> Pair<L> {
    [lanes.if_above(a, b, then[0], otherwise[0]), lanes.if_above(a, b, then[1], otherwise[1])]
}

#[inline(always)]
fn turn<L: FloatLanes>(lanes: L, rows: &[CornerRows], rotation: Pair<L>, corners: &mut [Corners]) {
    for (corner, rows) in corners.iter_mut().zip(rows) {
        let (face, bulge) = (lanes.to_lanes(rows.faces), lanes.to_lanes(rows.bulges));
        corner.point = turned(lanes, rotation, face[0], face[1]);
        corner.normal = turned(lanes, rotation, face[2], face[3]);
        corner.bulge = [turned(lanes, rotation, bulge[0], bulge[1]), turned(lanes, rotation, bulge[2], bulge[3])];
        corner.is_inner = rows.seams;
    }
}

/// Measures each face against the other piece. Returns the share of the step after which the last gap that is wider
/// than `touching` closes, which is vast if one never does.
#[inline(always)]
fn measure<L: FloatLanes>(
    lanes: L,
    faces: &mut [Corners],
    others: &[Corners],
    [offset, travel]: [Pair<L>; 2],
    touching: L::Wide,
) -> L::Wide {
    let (zero, one, vast) = (lanes.splat(0.0), lanes.splat(1.0), lanes.splat(f32::MAX));
    let mut time = zero;
    for face in faces {
        let normal = load(lanes, &face.normal);
        let (mut least, mut before, mut after) = (vast, [zero; 2], [zero; 2]);
        for corner in others {
            let height = dot::<L>(normal, load(lanes, &corner.point));
            before = pick(lanes, [least, height], load(lanes, &corner.bulge[0]), before);
            after = pick(lanes, [least, height], load(lanes, &corner.bulge[1]), after);
            least = lanes.if_above(least, height, height, least);
        }
        // As `Vertex::can_press`, against the normal.
        let inside = lanes.smaller(cross::<L>(normal, before), cross::<L>(after, normal));
        let facing = dot::<L>(normal, [before[0] + after[0], before[1] + after[1]]);
        let is_inner = lanes.if_above(zero, facing, lanes.load(&face.is_inner), one);
        face.is_inner = lanes.store(lanes.if_above(lanes.splat(-CORNER_SLACK), inside, one, is_inner));

        let point = load(lanes, &face.point);
        let gap = least - dot::<L>(normal, [point[0] - offset[0], point[1] - offset[1]]);
        let closing = -dot::<L>(normal, travel);
        (face.gap, face.closing) = (lanes.store(gap), lanes.store(closing));
        let closed_at = lanes.if_above(closing, zero, gap / closing, vast);
        time = lanes.if_above(gap, touching, lanes.larger(time, closed_at), time);
    }
    time
}

/// The face of a piece with the widest gap, among those that can bear a contact.
struct Face<L: FloatLanes> {
    gap: L::Wide,
    normal: Pair<L>,
    ends: [Pair<L>; 2],
    /// Of any face.
    widest: L::Wide,
}

/// Each corner with the one after it.
#[inline(always)]
fn sides(corners: &[Corners]) -> impl Iterator<Item = (&Corners, &Corners)> {
    corners.iter().enumerate().map(|(place, corner)| (corner, corners.get(place + 1).unwrap_or(&corners[0])))
}

#[inline(always)]
fn best_face<L: FloatLanes>(lanes: L, faces: &[Corners], time: L::Wide) -> Face<L> {
    let (zero, none) = (lanes.splat(0.0), lanes.splat(f32::MIN));
    let mut best = Face { gap: none, normal: [zero; 2], ends: [[zero; 2]; 2], widest: none };
    for (face, next) in sides(faces) {
        let gap = lanes.load(&face.gap) - lanes.load(&face.closing) * time;
        best.widest = lanes.larger(gap, best.widest);
        let is_wider = [lanes.if_above(lanes.load(&face.is_inner), zero, none, gap), best.gap];
        best.normal = pick(lanes, is_wider, load(lanes, &face.normal), best.normal);
        best.ends[0] = pick(lanes, is_wider, load(lanes, &face.point), best.ends[0]);
        best.ends[1] = pick(lanes, is_wider, load(lanes, &next.point), best.ends[1]);
        best.gap = lanes.larger(is_wider[0], is_wider[1]);
    }
    best
}

/// The ends of the side that is turned most against a normal, the later first.
#[inline(always)]
fn side_facing<L: FloatLanes>(lanes: L, corners: &[Corners], normal: Pair<L>) -> [Pair<L>; 2] {
    let (mut least, mut ends) = (lanes.splat(f32::MAX), [[lanes.splat(0.0); 2]; 2]);
    for (corner, next) in sides(corners) {
        let likeness = dot::<L>(normal, load(lanes, &corner.normal));
        ends[0] = pick(lanes, [least, likeness], load(lanes, &next.point), ends[0]);
        ends[1] = pick(lanes, [least, likeness], load(lanes, &corner.point), ends[1]);
        least = lanes.if_above(least, likeness, likeness, least);
    }
    ends
}

impl PiecePairs {
    /// The lane that the next pair will have.
    #[inline]
    pub fn count(&self) -> usize {
        self.count
    }

    #[inline]
    pub fn push(&mut self, pieces: [&[Vertex]; 2], [a, b]: [Rot; 2], approach: Approach, b_is_ground: bool) {
        let (lane, Approach { offset, travel, swing }) = (self.count % LANES, approach);
        for (rows, vertices) in self.rows.iter_mut().zip(pieces) {
            if rows.len() < vertices.len() {
                rows.resize(vertices.len(), rows.first().copied().unwrap_or_default());
            }
            for (place, rows) in rows.iter_mut().enumerate() {
                let &Vertex { point, normal, bulge, is_seam } = vertices.get(place).unwrap_or(&vertices[0]);
                rows.faces[lane] = [point.x, point.y, normal.x, normal.y];
                rows.bulges[lane] = [bulge[0].x, bulge[0].y, bulge[1].x, bulge[1].y];
                rows.seams.0[lane] = if is_seam { 1.0 } else { 0.0 };
            }
        }
        self.rotations[lane] = [a.cos, a.sin, b.cos, b.sin];
        self.motions[lane] = [offset.x, offset.y, travel.x, travel.y];
        // Bodies that are deep in each other must part somehow. One that is deep in the ground is rescued instead.
        self.limits[lane] = [swing, approach.margin(), if b_is_ground { f32::MIN } else { -STAND_IN_DEPTH }, 0.0];
        self.count += 1;
    }

    /// Tests the pairs, and forgets them.
    #[inline(always)]
    pub fn collide<L: FloatLanes>(&mut self, lanes: L) -> Touches {
        let (zero, one, none) = (lanes.splat(0.0), lanes.splat(1.0), lanes.splat(f32::MIN));
        let [cos_a, sin_a, cos_b, sin_b] = lanes.to_lanes(self.rotations);
        let [offset_x, offset_y, travel_x, travel_y] = lanes.to_lanes(self.motions);
        let [swing, margin, tangled, _] = lanes.to_lanes(self.limits);
        let (offset, travel) = ([offset_x, offset_y], [travel_x, travel_y]);
        let [a, b] = &mut self.corners;
        for (corners, rows, rotation) in [(&mut *a, 0, [cos_a, sin_a]), (&mut *b, 1, [cos_b, sin_b])] {
            corners.resize(self.rows[rows].len(), Corners::default());
            turn(lanes, &self.rows[rows], rotation, corners);
            self.rows[rows].truncate(USUAL_CORNERS);
        }

        // Pieces that are apart are tested where they meet. Those that never do are tested where they are.
        let touching = lanes.splat(LEAST_SWEEP) + swing;
        let time_a = measure(lanes, a, b, [offset, travel], touching);
        let time_b = measure(lanes, b, a, [[-offset_x, -offset_y], [-travel_x, -travel_y]], touching);
        let time = lanes.larger(time_a, time_b);
        let time = lanes.if_above(lanes.splat(f32::MAX), time, lanes.smaller(time, one), zero);
        let time = lanes.if_above(lanes.splat(LEAST_SWEEP * LEAST_SWEEP), dot::<L>(travel, travel), zero, time);

        let (face_a, face_b) = (best_face(lanes, a, time), best_face(lanes, b, time));
        let widest = lanes.larger(face_a.widest, face_b.widest);
        let is_on_a = [face_a.gap, face_b.gap + lanes.splat(FACE_BIAS)];
        let (normal, shift) = (pick(lanes, is_on_a, face_a.normal, face_b.normal), along::<L>(offset, travel, time));
        let shift = pick(lanes, is_on_a, shift, [-shift[0], -shift[1]]);
        let origin = pick(lanes, is_on_a, face_a.ends[0], face_b.ends[0]);
        let far_end = pick(lanes, is_on_a, face_a.ends[1], face_b.ends[1]);
        let (side_a, side_b) = (side_facing(lanes, a, normal), side_facing(lanes, b, normal));
        let (low, high) = (pick(lanes, is_on_a, side_b[0], side_a[0]), pick(lanes, is_on_a, side_b[1], side_a[1]));

        // Cuts the side down to the face's length.
        let (tangent, from_origin) = ([-normal[1], normal[0]], [shift[0] - origin[0], shift[1] - origin[1]]);
        let length = dot::<L>(tangent, [far_end[0] - origin[0], far_end[1] - origin[1]]);
        let start = dot::<L>(tangent, [low[0] + from_origin[0], low[1] + from_origin[1]]);
        let end = dot::<L>(tangent, [high[0] + from_origin[0], high[1] + from_origin[1]]);
        let run = lanes.larger(end - start, lanes.splat(1e-6));
        let slope = [(high[0] - low[0]) / run, (high[1] - low[1]) / run];
        let (first, last) = (lanes.larger(start, zero), lanes.smaller(end, length));
        let on_side = [along::<L>(low, slope, first - start), along::<L>(high, slope, last - end)];
        let on_face = [along::<L>(origin, tangent, first), along::<L>(origin, tangent, last)];
        let gap =
            lanes.smaller(dot::<L>(normal, on_side[0]), dot::<L>(normal, on_side[1])) + dot::<L>(normal, from_origin);

        let deepest = lanes.if_above(tangled, widest, none, lanes.smaller(widest, zero) - lanes.splat(STAND_IN_DEPTH));
        let mut touches = lanes.if_above(lanes.larger(face_a.gap, face_b.gap), none, one, zero);
        let shared = lanes.splat(LEAST_SHARED_LENGTH);
        for [a, b] in [[widest, margin], [gap, margin], [deepest, gap], [shared, end], [start, length - shared]] {
            touches = lanes.if_above(a, b, zero, touches);
        }

        let mut anchors = [[[0.0; 4]; LANES]; 2];
        for (point, anchors) in anchors.iter_mut().enumerate() {
            let on_a = pick(lanes, is_on_a, on_face[point], on_side[1 - point]);
            let on_b = pick(lanes, is_on_a, on_side[point], on_face[1 - point]);
            let (a, b) = ([cos_a, sin_a], [cos_b, sin_b]);
            *anchors = lanes.to_rows([dot::<L>(a, on_a), cross::<L>(a, on_a), dot::<L>(b, on_b), cross::<L>(b, on_b)]);
        }
        let [x, y] = pick(lanes, is_on_a, normal, [-normal[0], -normal[1]]);
        let in_use = (1 << std::mem::take(&mut self.count)) - 1;
        Touches { lanes: lanes.above(touches, zero) & in_use, normals: [lanes.store(x), lanes.store(y)], anchors }
    }
}
