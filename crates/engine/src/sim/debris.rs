//! Keeps the number of fragments bounded, so that a long battle does not slow down.

use super::Matter;
use crate::BodyId;

/// Past this many fragments, the smallest sleeping ones crumble.
pub(crate) const MAX_DEBRIS: usize = 400;
/// Finding the smallest takes a pass over all bodies.
const STEPS_BETWEEN_CLEARING: u64 = 16;

impl Matter {
    pub fn clear_excess_debris(&mut self) {
        if self.bodies.debris_count() > MAX_DEBRIS && self.steps.is_multiple_of(STEPS_BETWEEN_CLEARING) {
            self.for_bodies(Self::choose_excess_debris, |matter, id| {
                let (shape, placement) = (matter.bodies[id].shape.clone(), matter.placement(id));
                matter.drop_body(id);
                matter.crumble(&shape.bitmap, -shape.centre, placement);
            });
        }
    }

    fn choose_excess_debris(&mut self, chosen: &mut Vec<BodyId>) {
        let size = |id: BodyId| self.bodies[id].shape.bitmap.pixel_count();
        chosen.extend(self.bodies.iter().filter(|body| body.traits.is_debris).map(|body| body.id));
        chosen.sort_unstable_by_key(|&id| (size(id), id));
        // While the small ones are still rolling, a fallen tower should not go in their place.
        chosen.truncate(chosen.len() - MAX_DEBRIS / 4);
        let mut excess = self.bodies.debris_count() - MAX_DEBRIS;
        chosen.retain(|&id| {
            let is_taken = excess > 0
                && self.physics.is_asleep(id)
                && self.can_crumble(&self.bodies[id].shape.bitmap)
                && self.physics.joint_anchors_on(id).is_empty();
            excess -= usize::from(is_taken);
            is_taken
        });
    }
}
