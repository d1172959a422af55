//! What the engine sees, as lines over the picture.

use super::View;
use super::colour::{Colour, WHITE};
use super::frame::{Frame, bounds_of};
use super::stress::stress_lines;
use crate::World;
use crate::base::chunk_map::CHUNK;
use crate::base::math::{Rect, Vec2};
use crate::shape::{Mask, trace};
use crate::sim::StressMap;

const RAW_OUTLINE: Colour = [215, 80, 220, 255];
const COLLIDER: Colour = [60, 230, 60, 255];
const CONVEX_PIECE: Colour = [60, 230, 60, 110];
const CONTACT: Colour = [255, 40, 40, 255];
const NORMAL: Colour = [251, 242, 54, 255];
const BVH_BOX: Colour = [30, 90, 255, 130];
const AWAKE_CHUNK: Colour = [255, 130, 20, 200];
const JOINT: Colour = [0, 225, 255, 255];
const ASLEEP: Colour = [132, 126, 135, 255];
const ISLANDS: [Colour; 6] = [
    [255, 70, 70, 255],
    [255, 170, 0, 255],
    [120, 230, 40, 255],
    [0, 210, 210, 255],
    [90, 120, 255, 255],
    [240, 90, 240, 255],
];
/// Pixels.
const NORMAL_LENGTH: f32 = 6.0;

/// Which debug layers to draw. The default is none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct DebugLayers {
    /// Outlines along the pixels' edges, before simplifying, in magenta.
    pub raw_outlines: bool,
    /// Outlines after simplifying and their convex pieces, in green. Terrain has them only near bodies.
    pub colliders: bool,
    /// Contact points in red, and their normals in yellow.
    pub contacts: bool,
    /// The broad phase's boxes, in blue.
    pub bvh: bool,
    /// Each awake island of bodies in a colour of its own, and sleeping bodies in grey.
    pub islands: bool,
    /// The grid's awake chunks, in orange.
    pub chunks: bool,
    /// Joints' anchors, tied to their bodies' centres, in cyan.
    pub joints: bool,
    /// How near solids are to cracking, from blue through green and yellow to red. It solves all that is in view.
    pub stress: bool,
}

impl DebugLayers {
    /// Every layer.
    pub const ALL: Self = Self {
        raw_outlines: true,
        colliders: true,
        contacts: true,
        bvh: true,
        islands: true,
        chunks: true,
        joints: true,
        stress: true,
    };
}

impl World {
    /// Draws debug layers over a frame, as [`World::draw`] draws matter.
    pub fn draw_debug(&self, frame: &mut [u8], view: View, layers: DebugLayers) {
        if let Some(mut frame) = Frame::new(frame, view) {
            self.debug_lines(view, layers, |from, to, colour| frame.line(from, to, |_| colour));
        }
    }

    /// Hands out the debug layers as lines in the world's coordinates, each with an RGBA colour, for a game that
    /// zooms or draws its own. Lines may reach outside the view.
    pub fn debug_lines(&self, view: View, layers: DebugLayers, mut line: impl FnMut(Vec2, Vec2, [u8; 4])) {
        let Some(view) = bounds_of(view) else { return };
        let mut pen = Pen { world: self, view, line: &mut line };
        let passes: [(bool, Pass); 8] = [
            (layers.stress, stress),
            (layers.chunks, chunks),
            (layers.bvh, bvh),
            (layers.raw_outlines, raw_outlines),
            (layers.colliders, colliders),
            (layers.islands, islands),
            (layers.joints, joints),
            (layers.contacts, contacts),
        ];
        passes.into_iter().filter(|&(is_on, _)| is_on).for_each(|(_, draw)| draw(&mut pen));
    }
}

type Pass = fn(&mut Pen<'_>);

struct Pen<'a> {
    world: &'a World,
    view: Rect,
    line: &'a mut dyn FnMut(Vec2, Vec2, Colour),
}

impl Pen<'_> {
    fn closed<P: Copy>(&mut self, corners: &[P], place: impl Fn(P) -> Vec2, colour: Colour) {
        for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            (self.line)(place(from), place(to), colour);
        }
    }

    fn frame(&mut self, min: Vec2, max: Vec2, colour: Colour) {
        if !Rect::covering(min, max).intersection(self.view).is_empty() {
            self.closed(&[min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y)], |corner| corner, colour);
        }
    }

    fn dot(&mut self, at: Vec2, colour: Colour) {
        self.frame(at - Vec2::new(1.0, 1.0), at + Vec2::new(1.0, 1.0), colour);
    }
}

fn stress(pen: &mut Pen<'_>) {
    stress_lines(&StressMap::of(&pen.world.sim.stress, &pen.world.sim.matter, pen.view), &mut pen.line);
}

fn chunks(pen: &mut Pen<'_>) {
    let across = pen.world.settings().width.div_ceil(CHUNK as u32);
    for &chunk in pen.world.grid().awake_chunks() {
        let (x, y) = ((chunk % across) as i32 * CHUNK, (chunk / across) as i32 * CHUNK);
        pen.frame(Vec2::centre_of(x, y), Vec2::centre_of(x + CHUNK - 1, y + CHUNK - 1), AWAKE_CHUNK);
    }
}

fn bvh(pen: &mut Pen<'_>) {
    for (min, max) in pen.world.physics().bvh_boxes() {
        pen.frame(min, max, BVH_BOX);
    }
}

fn raw_outlines(pen: &mut Pen<'_>) {
    let (world, point) = (pen.world, |[x, y]: [i32; 2]| Vec2::new(x as f32, y as f32));
    // The loops close along this rectangle's edge, which the margin keeps out of sight.
    let cells = pen.view.grown(2).intersection(world.grid().bounds());
    if !cells.is_empty() {
        let is_solid = |x: i32, y: i32| {
            cells.contains(cells.left + x, cells.top + y)
                && world.grid().material(cells.left + x, cells.top + y).is_solid()
        };
        for corners in trace(&Mask::of(cells.width(), cells.height(), is_solid)) {
            pen.closed(&corners, |[x, y]| point([cells.left + x, cells.top + y]), RAW_OUTLINE);
        }
    }
    for (_, pose, shape) in world.sprites_in(pen.view) {
        for corners in trace(shape.bitmap.mask()) {
            pen.closed(&corners, |corner| pose.to_world(point(corner) - shape.centre), RAW_OUTLINE);
        }
    }
}

fn colliders(pen: &mut Pen<'_>) {
    let physics = pen.world.physics();
    for [from, to] in physics.ground_outlines(pen.view) {
        (pen.line)(from, to, COLLIDER);
    }
    for (id, pose, _) in pen.world.sprites_in(pen.view) {
        let hull = physics.hull(id);
        for (loops, colour) in [(&hull.pieces, CONVEX_PIECE), (&hull.outlines, COLLIDER)] {
            loops.iter().for_each(|corners| pen.closed(corners, |corner| pose.to_world(corner), colour));
        }
    }
}

fn islands(pen: &mut Pen<'_>) {
    let physics = pen.world.physics();
    for (id, pose, _) in pen.world.sprites_in(pen.view) {
        let colour = if physics.is_asleep(id) { ASLEEP } else { ISLANDS[physics.island(id) as usize % ISLANDS.len()] };
        physics
            .hull(id)
            .outlines
            .iter()
            .for_each(|corners| pen.closed(corners, |corner| pose.to_world(corner), colour));
        pen.dot(pose.position, colour);
    }
}

fn joints(pen: &mut Pen<'_>) {
    let world = pen.world;
    for joint in world.joints().filter_map(|id| world.joint(id)).filter(|joint| !joint.broken) {
        (pen.line)(joint.anchors[0], joint.anchors[1], WHITE);
        if let Some(axis) = joint.axis {
            let ends = joint.limits.map_or([-8.0, 8.0], |limits| [limits.min, limits.max]);
            let [from, to] = ends.map(|travel| joint.anchors[1] + axis * travel.clamp(-4096.0, 4096.0));
            (pen.line)(from, to, JOINT);
            for stop in joint.limits.iter().flat_map(|_| [from, to]) {
                (pen.line)(stop - axis.perp() * 3.0, stop + axis.perp() * 3.0, WHITE);
            }
        }
        for (anchor, body) in joint.anchors.into_iter().zip([Some(joint.bodies.0), joint.bodies.1]) {
            if let Some(body) = body.and_then(|id| world.body(id)) {
                (pen.line)(body.position(), anchor, JOINT);
            }
            pen.dot(anchor, JOINT);
        }
    }
}

fn contacts(pen: &mut Pen<'_>) {
    for (point, normal) in pen.world.physics().contacts() {
        let (x, y) = point.cell();
        if pen.view.contains(x, y) {
            (pen.line)(point, point + normal * NORMAL_LENGTH, NORMAL);
            pen.dot(point, CONTACT);
        }
    }
}
