//! Bodies that lie within the ground, where no contact knows the way out.
//!
//! Such a body is moved straight to the nearest open air, without gaining speed. If there is none nearby, it
//! stays put as part of the ground.

use super::ground::{Ground, GroundColliders};
use crate::base::math::{SIDES, Vec2};
use crate::physics::bodies::BodySet;

/// In pixels per second.
const ESCAPE_SPEED: f32 = 40.0;
/// How far beyond its own radius, in pixels, a body looks for air.
const SEARCH_DISTANCE: f32 = 32.0;
/// In order of preference.
const WAYS_OUT: [(i32, i32); 8] = [(0, -1), (-1, 0), (1, 0), (0, 1), (-1, -1), (1, -1), (-1, 1), (1, 1)];

/// The velocity at which a dynamic body leaves the ground, if it is within it.
pub fn escape_of(index: u32, bodies: &BodySet, colliders: &GroundColliders, ground: &dyn Ground) -> Option<Vec2> {
    let state = &bodies.states[index as usize];
    let (x, y) = state.pose.to_world(bodies.details[index as usize].collider.core).cell();
    // The outline may be a pixel off the cells, so one cell tells nothing. Between all of these and none of them,
    // a body stays as it was.
    let are_all = |x: i32, y: i32, blocked: bool| {
        [(0, 0)]
            .iter()
            .chain(&SIDES)
            .all(|(dx, dy)| colliders.is_blocked(ground, x.saturating_add(*dx), y.saturating_add(*dy)) == blocked)
    };
    let is_buried = if state.is_buried { !are_all(x, y, false) } else { are_all(x, y, true) };
    is_buried.then(|| {
        let farthest = (state.radius + SEARCH_DISTANCE) as i32;
        let mut ways = (1..=farthest).flat_map(|distance| WAYS_OUT.map(|way| (way, distance)));
        let way = ways.find(|&((dx, dy), far)| are_all(x.saturating_add(dx * far), y.saturating_add(dy * far), false));
        let direction = way.map_or(Vec2::ZERO, |((dx, dy), _)| Vec2::new(dx as f32, dy as f32).normalized());
        direction * ESCAPE_SPEED
    })
}
