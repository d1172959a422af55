//! An arrow on each motor, which shows its direction and what works it.

use sandcastle_engine::Vec2;

use crate::sandbox::camera::Camera;
use crate::sandbox::rules::{Bench, Control, Mounted, axle_radius, motors, turns};
use crate::shell::ui::palette::{CYAN, INK, LIME, ROSE, WHITE};
use crate::shell::ui::{Canvas, Colour};

/// In canvas pixels: the least and the greatest radius of a turning arrow, and the length of a straight one.
const RADII: (f32, f32) = (6.0, 14.0);
const LENGTH: f32 = 14.0;
const BARB: f32 = 3.5;

pub fn draw(canvas: &mut Canvas, bench: &Bench, camera: Camera) {
    let world = &bench.model().world;
    for Mounted { id, joint, motor } in motors(world) {
        let now = joint.motor.map_or(0.0, |now| now.speed);
        let way = 1.0_f32.copysign(if now == 0.0 { motor.speed } else { now });
        let [first, second] = joint.anchors.map(|anchor| camera.to_canvas(anchor));
        let (centre, shaft): (Vec2, Vec<Vec2>) = if turns(&joint) {
            let radius = (0.65 * axle_radius(world, &joint).unwrap_or(0.0) * camera.zoom()).clamp(RADII.0, RADII.1);
            (first, (-7..=5).map(|notch| Vec2::new(0.0, -radius).rotated(way * notch as f32 * 20.0)).collect())
        } else {
            let along = joint.axis.unwrap_or((first - second).normalized());
            let centre = if joint.axis.is_some() { first } else { (first + second) / 2.0 };
            (centre, [-0.5, 0.5].map(|end| along * (end * way * LENGTH) + along.perp() * RADII.0).to_vec())
        };
        let colour = match motor.control {
            Control::Running => LIME,
            Control::Stopped => ROSE,
            Control::LeftRight | Control::UpDown => CYAN,
        };
        arrow(canvas, centre, &shaft, colour);
        if bench.chosen_motor == Some(id) {
            canvas.ring(centre, RADII.1 + 6.0, INK);
            canvas.ring(centre, RADII.1 + 5.0, WHITE);
        }
    }
}

/// With a dark edge. The shaft's points, of which there are at least two, are measured from `centre`.
fn arrow(canvas: &mut Canvas, centre: Vec2, shaft: &[Vec2], colour: Colour) {
    let (neck, tip) = (shaft[shaft.len() - 2], shaft[shaft.len() - 1]);
    let ahead = (tip - neck).normalized() * BARB;
    let head = (-3..=3).map(|rib| (tip + ahead, tip - ahead * 0.3 + ahead.perp() * (rib as f32 / 4.0)));
    let lines: Vec<_> = shaft.windows(2).map(|pair| (pair[0], pair[1])).chain(head).collect();
    let edge = [[-1.0, 0.0], [1.0, 0.0], [0.0, -1.0], [0.0, 1.0]].map(|shift| (Vec2::from(shift), INK));
    for (shift, colour) in edge.into_iter().chain([(Vec2::ZERO, colour)]) {
        lines.iter().for_each(|&(from, to)| canvas.line(centre + shift + from, centre + shift + to, colour));
    }
}
