//! The forces of contacts and joints, as loads on a mesh.

use crate::BodyId;
use crate::base::math::Vec2;
use crate::physics::{Physics, Touch};
use crate::shape::Shape;
use crate::sim::bodies::BodyMatter;
use crate::sim::stress::mesh::window::Window;

/// The solver bears a whole face on its two ends. A mesh feels it at points this many pixels apart.
const SPACING: f32 = 4.0;
/// A contact supports a body if it pushes upward by this much of its normal, and is no further off than this, in pixels.
const LEAST_LIFT: f32 = 0.5;
const WIDEST_SUPPORT_GAP: f32 = 0.5;
/// A body that leans on two faces presses on them with more than its weight, but seldom this many times more.
const MOST_DEBRIS_WEIGHTS: f32 = 1.5;

/// Points along a contact, each with its share of the pressing. They give the same force and torque as its two ends.
fn spread(touch: &Touch) -> impl ExactSizeIterator<Item = (Vec2, f32)> {
    let ([start, end], [first, second]) = (touch.points, touch.pressing);
    let count = ((end - start).length() / SPACING) as u32 + 2;
    (0..count).map(move |index| {
        let (along, count) = (index as f32 / (count - 1) as f32, count as f32);
        let tilt = 6.0 * (count - 1.0) / (count + 1.0) * (second - first) * (along - 0.5);
        (start + (end - start) * along, (first + second + tilt) / count)
    })
}

fn widen(vector: Vec2) -> [f64; 2] {
    [vector.x, vector.y].map(f64::from)
}

/// The share of a body's contact forces that the ground should feel.
///
/// The solver pushes a body out of an overlap with whatever force that takes. Between the faces of a fresh crack, or under
/// a roof, that is no weight at all, and would burst a hill. So debris and wedged bodies bear only with their own weight.
fn credible_share(physics: &Physics, body: &BodyMatter, gravity: f32) -> f32 {
    let (mut total, mut is_suspect) = (0.0, body.traits.is_debris);
    physics.for_each_touch(body.id, |touch| {
        let pressing = touch.pressing[0] + touch.pressing[1];
        if touch.other.is_none() && pressing > 0.0 {
            total += pressing;
            is_suspect |= touch.normal.y > LEAST_LIFT;
        }
    });
    let most = MOST_DEBRIS_WEIGHTS * body.shape.mass * gravity;
    if is_suspect && total > most { most / total } else { 1.0 }
}

/// Adds what a body does to the ground.
pub(crate) fn load_ground(window: &mut Window<'_>, physics: &Physics, body: &BodyMatter, gravity: f32) {
    let (id, scale) = (body.id, credible_share(physics, body, gravity) / -gravity);
    physics.for_each_touch(id, |touch| {
        if touch.other.is_none() && touch.pressing != [0.0; 2] && touch.normal.y <= LEAST_LIFT {
            let points = spread(&touch);
            let friction = touch.friction / points.len() as f32;
            for (point, pressing) in points {
                window.push(widen(point), widen((touch.normal * pressing + friction) * scale), 0.0);
            }
        }
    });
    physics.for_each_pull(id, |pull| {
        if let Some(anchor) = pull.ground_anchor {
            window.push(widen(anchor), widen(pull.force / -gravity), f64::from(pull.torque / -gravity));
        }
    });
}

/// Adds a body's loads and supports, in its bitmap's frame. The weight and lift of loose matter are left to its
/// acceleration, which spreads them evenly.
pub(crate) fn load_body(window: &mut Window<'_>, physics: &Physics, id: BodyId, shape: &Shape, gravity: f32) {
    let pose = physics.pose(id);
    let place = |point: Vec2| widen(pose.to_local(point) + shape.centre);
    let turn = |vector: Vec2| widen(pose.rotation.unapply(vector));
    physics.for_each_touch(id, |touch| {
        let is_pressed = touch.pressing != [0.0; 2];
        let is_flush = touch.gaps.iter().all(|&gap| gap <= WIDEST_SUPPORT_GAP);
        let is_support = touch.normal.y < -LEAST_LIFT && is_flush;
        let points = spread(&touch);
        let count = points.len() as f32;
        let width = ((touch.points[1] - touch.points[0]).length() / count).max(1.0);
        for (point, pressing) in points.filter(|_| is_pressed || is_support) {
            let mut force = touch.friction / count;
            if is_support {
                window.support(place(point), turn(touch.normal), f64::from(width), f64::from(pressing / gravity));
            } else {
                force += touch.normal * pressing;
            }
            window.push(place(point), turn(force / gravity), 0.0);
        }
    });
    physics.for_each_pull(id, |pull| {
        window.push(place(pull.point), turn(pull.force / gravity), f64::from(pull.torque / gravity));
    });
}
