//! Ropes and rods, which lie behind matter, and the pins that hold joints, which lie on top.

use super::colour::{Colour, INK};
use super::frame::Frame;
use crate::base::math::Vec2;
use crate::{JointKind, JointState, World};

const HEMP: [Colour; 2] = [[143, 86, 59, 255], [102, 57, 49, 255]];
const IRON: [Colour; 2] = [[155, 173, 183, 255], [89, 86, 82, 255]];
const BRASS: Colour = [251, 242, 54, 255];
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
            JointKind::Rod => {
                let is_wide = (to.x - from.x).abs() >= (to.y - from.y).abs();
                let beside = if is_wide { Vec2::new(0.0, 0.5) } else { Vec2::new(0.5, 0.0) };
                frame.line(from - beside, to - beside, |_| IRON[0]);
                frame.line(from + beside, to + beside, |_| IRON[1]);
            }
            _ => {}
        }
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
            JointKind::Hinge => draw_pin(joint.anchors[0], BRASS, frame),
            JointKind::Rod | JointKind::Rope => joint.anchors.iter().for_each(|&at| draw_pin(at, IRON[0], frame)),
            _ => {}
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
