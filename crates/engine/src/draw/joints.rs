//! Ropes, rods, rails and springs, which lie behind matter, and the pins that hold joints, which lie on top.

use super::colour::{Colour, INK};
use super::frame::Frame;
use crate::base::math::Vec2;
use crate::{JointKind, JointState, World};

const HEMP: [Colour; 2] = [[143, 86, 59, 255], [102, 57, 49, 255]];
const IRON: [Colour; 2] = [[155, 173, 183, 255], [89, 86, 82, 255]];
const BRASS: Colour = [251, 242, 54, 255];
const CYLINDER: [Colour; 4] = [BRASS, [223, 113, 38, 255], [223, 113, 38, 255], HEMP[1]];
/// In pixels: between a coil's bends at rest, from its middle to a bend, and from a guide's stop to its coil's end.
const COIL_PITCH: f32 = 3.0;
const COIL_RADIUS: f32 = 2.5;
const SPRING_SEAT: f32 = 6.0;
/// A rail is drawn no farther than this from its slider, in pixels, however far off its stops are.
const LONGEST_RAIL: f32 = 4096.0;
/// Straight pieces in a slack rope.
const ROPE_PIECES: u8 = 12;

fn whole_joints(world: &World) -> impl Iterator<Item = JointState> {
    world.joints().filter_map(|id| world.joint(id)).filter(|joint| !joint.broken)
}

pub(super) fn draw_lines(world: &World, frame: &mut Frame<'_>) {
    for joint in whole_joints(world) {
        let [from, to] = joint.anchors;
        match joint.kind {
            JointKind::Rope => draw_rope(from, to, joint.length, frame),
            JointKind::Rod if joint.spring.is_some() => draw_coil(from, to, joint.length, frame),
            JointKind::Rod if joint.motor.is_some() => draw_ram(&joint, frame),
            JointKind::Rod => draw_bar(from, to, IRON, frame),
            JointKind::Slider | JointKind::Wheel => draw_guide(&joint, frame),
            JointKind::Hinge | JointKind::Weld => {}
        }
    }
}

/// One line beside the other for each colour, the first on top or to the left.
fn draw_bar<const WIDTH: usize>(from: Vec2, to: Vec2, colours: [Colour; WIDTH], frame: &mut Frame<'_>) {
    let is_wide = (to.x - from.x).abs() >= (to.y - from.y).abs();
    let beside = if is_wide { Vec2::new(0.0, 1.0) } else { Vec2::new(1.0, 0.0) };
    for (place, colour) in colours.into_iter().enumerate() {
        let shift = beside * (place as f32 - (WIDTH - 1) as f32 / 2.0);
        frame.line(from + shift, to + shift, |_| colour);
    }
}

/// A piston that slides out of a cylinder at the second end.
fn draw_ram(joint: &JointState, frame: &mut Frame<'_>) {
    let [from, to] = joint.anchors;
    let cylinder = joint.limits.map_or(joint.travel / 2.0, |limits| 0.85 * limits.min).min(joint.travel);
    draw_bar(from, to, IRON, frame);
    draw_bar(to + (from - to).normalized() * cylinder, to, CYLINDER, frame);
}

/// It has as many turns at any stretch.
fn draw_coil(from: Vec2, to: Vec2, rest_length: f32, frame: &mut Frame<'_>) {
    let bends = (rest_length / COIL_PITCH).clamp(4.0, 200.0) as u8;
    let aside = (to - from).normalized().perp() * COIL_RADIUS;
    let point = |bend: u8| {
        let side = if bend == 0 || bend == bends { 0.0 } else { f32::from(bend % 2) * 2.0 - 1.0 };
        from + (to - from) * (f32::from(bend) / f32::from(bends)) + aside * side
    };
    for bend in 0..bends {
        frame.line(point(bend), point(bend + 1), |_| IRON[usize::from(bend % 2)]);
    }
}

/// The rail of a slider or a wheel, between its stops or as far as it has gone, and its spring.
fn draw_guide(joint: &JointState, frame: &mut Frame<'_>) {
    let ([anchor, origin], axis) = (joint.anchors, joint.axis.unwrap_or_default());
    let (min, max) =
        joint.limits.map_or((joint.travel.min(0.0), joint.travel.max(0.0)), |limits| (limits.min, limits.max));
    let at = |travel: f32| origin + axis * travel.clamp(joint.travel - LONGEST_RAIL, joint.travel + LONGEST_RAIL);
    draw_bar(at(min), at(max), [IRON[1], INK], frame);
    if let Some(spring) = joint.spring {
        let seat = min.min(spring.target) - SPRING_SEAT;
        draw_coil(at(seat), anchor, spring.target - seat, frame);
    }
}

/// A slack rope hangs as a parabola of about its own length.
fn draw_rope(from: Vec2, to: Vec2, length: f32, frame: &mut Frame<'_>) {
    let span = (to - from).length();
    let slack = (length - span - 0.5).max(0.0);
    let sag = (slack * (0.375 * span + 0.25 * slack)).sqrt();
    let pieces = if sag > 0.0 { ROPE_PIECES } else { 1 };
    let point = |piece: u8| {
        let along = f32::from(piece) / f32::from(pieces);
        from + (to - from) * along + Vec2::new(0.0, 4.0 * sag * along * (1.0 - along))
    };
    for piece in 0..pieces {
        frame.line(point(piece), point(piece + 1), |along| HEMP[(along >> 1 & 1) as usize]);
    }
}

pub(super) fn draw_pins(world: &World, frame: &mut Frame<'_>) {
    for joint in whole_joints(world) {
        match joint.kind {
            JointKind::Hinge | JointKind::Wheel => draw_pin(joint.anchors[0], BRASS, frame),
            JointKind::Rod | JointKind::Rope => joint.anchors.iter().for_each(|&at| draw_pin(at, IRON[0], frame)),
            JointKind::Slider => draw_pin(joint.anchors[0], IRON[0], frame),
            JointKind::Weld => {}
        }
    }
}

/// Two pixels square in a dark ring, so that it is centred on a corner between cells.
fn draw_pin(at: Vec2, head: Colour, frame: &mut Frame<'_>) {
    let (left, top) = (at - Vec2::new(1.5, 1.5)).cell();
    for (dx, dy) in (0..4).flat_map(|dy| (0..4).map(move |dx| (dx, dy))) {
        let colour = match (dx, dy) {
            (0 | 3, 0 | 3) => continue,
            (1 | 2, 1 | 2) => head,
            _ => INK,
        };
        frame.plot(left.saturating_add(dx), top.saturating_add(dy), colour);
    }
}
