//! Ropes, rods and pins that are near to breaking.

use sandcastle_engine::{JointKind, Vec2, View, World};

use crate::shell::ui::Canvas;
use crate::shell::ui::palette::{ORANGE, ROSE, YELLOW, fade};

/// A joint shows its load from this share of what breaks it.
const LEAST_SHOWN: f32 = 0.6;

/// They tremble and glow, the more the nearer they are.
pub fn draw_strain(canvas: &mut Canvas, world: &World, view: View) {
    let corner = Vec2::new(view.x as f32, view.y as f32);
    for joint in world.joints().filter_map(|id| world.joint(id)).filter(|joint| !joint.broken) {
        let Some(load) = joint.breaks_at.map(|most| joint.force / most).filter(|&load| load >= LEAST_SHOWN) else {
            continue;
        };
        let peril = ((load - LEAST_SHOWN) / (1.0 - LEAST_SHOWN)).min(1.0);
        let colour = [YELLOW, ORANGE, ROSE][(peril * 2.99) as usize];
        let tremor = (world.steps() as f32 * (0.6 + peril)).sin();
        let [from, to] = joint.anchors.map(|anchor| anchor - corner);
        if matches!(joint.kind, JointKind::Rope | JointKind::Rod) {
            let middle = (from + to) / 2.0 + (to - from).normalized().perp() * (tremor * (0.8 + 1.2 * peril));
            canvas.line(from, middle, colour);
            canvas.line(middle, to, colour);
        } else {
            canvas.ring(from, 4.0 + tremor, fade(colour, 0.9));
        }
    }
}
