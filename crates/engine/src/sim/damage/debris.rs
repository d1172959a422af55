//! Keeps the number of fragments bounded, so that a long battle does not slow down.

use super::splitting::can_crumble;
use crate::BodyId;
use crate::sim::matter::Matter;

/// Past this many fragments, the smallest sleeping ones crumble.
const MAX_DEBRIS: usize = 400;
/// Finding the smallest takes a pass over all bodies.
const STEPS_BETWEEN_CLEARING: u64 = 16;

pub(crate) fn clear_excess_debris(matter: &mut Matter) {
    if matter.bodies.debris_count() > MAX_DEBRIS && matter.conditions.steps.is_multiple_of(STEPS_BETWEEN_CLEARING) {
        for id in excess_debris(matter) {
            let (shape, placement) = (matter.bodies[id].shape.clone(), matter.placement(id));
            matter.drop_body(id);
            matter.crumble(&shape.bitmap, -shape.centre, placement);
        }
    }
}

fn excess_debris(matter: &Matter) -> Vec<BodyId> {
    let size = |id: BodyId| matter.bodies[id].shape.bitmap.pixel_count();
    let mut chosen: Vec<BodyId> =
        matter.bodies.iter().filter(|body| body.traits.is_debris).map(|body| body.id).collect();
    chosen.sort_unstable_by_key(|&id| (size(id), id));
    // While the small ones are still rolling, a fallen tower should not go in their place.
    chosen.truncate(chosen.len() - MAX_DEBRIS / 4);
    let mut excess = matter.bodies.debris_count() - MAX_DEBRIS;
    chosen.retain(|&id| {
        let is_taken = excess > 0
            && matter.physics.is_asleep(id)
            && can_crumble(&matter.conditions.materials, &matter.bodies[id].shape.bitmap)
            && matter.physics.joint_anchors_on(id).is_empty();
        excess -= usize::from(is_taken);
        is_taken
    });
    chosen
}
