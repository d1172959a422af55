//! When the loose matter around a body is surveyed, and when that wakes a sleeper.

use super::Matter;
use super::survey::Site;
use crate::{BodyId, Motion};

/// The share of its own weight by which a sleeper's load must change to wake it. Waking on any change keeps rafts awake for ever.
const WAKING_LOAD: f32 = 0.02;
/// An awake body whose stamp stays put keeps its load for this many steps, and a chunk that stirred has its sleepers
/// looked at this often. They take turns, so that no one step bears it all.
const STEPS_BETWEEN_LOOKS: u64 = 6;

/// A summary of what acts on a body, to tell when that has changed.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Burden {
    /// Downward.
    pub force: f32,
    pub bearing_faces: u32,
    /// The stamp or what lies around it has changed since.
    pub is_stale: bool,
}

fn has_turn(number: usize, step: u64) -> bool {
    (number as u64 + step).is_multiple_of(STEPS_BETWEEN_LOOKS)
}

impl Matter {
    pub fn load_awake_bodies(&mut self) {
        if !self.zone.is_empty() {
            self.for_bodies(|matter, awake| awake.extend_from_slice(matter.physics.awake()), Self::load_body);
        }
    }

    fn load_body(&mut self, id: BodyId) {
        if !self.bodies[id].burden.is_stale && !has_turn(id.index(), self.steps) {
            return self.physics.keep_load(id);
        }
        if self.physics.motion(id) != Motion::Dynamic {
            return;
        }
        let now = self.survey(id);
        let before = std::mem::replace(&mut self.bodies[id].burden, now);
        if now.bearing_faces < before.bearing_faces {
            // Its wait for sleep starts again, or it could drop off in this very step, with nothing under it.
            self.physics.wake(id);
        }
        let survey = &self.scratch.survey;
        if survey.load.mass + survey.load.spin_drag + survey.load.force.length() > 0.0 {
            self.physics.set_load(id, survey.load);
        }
        survey.for_each_bearing(|bearing| self.physics.add_bearing(id, bearing));
    }

    /// Wakes the sleepers whose load has changed or whose bearing has gone, and notices those that may catch fire.
    pub fn look_at_sleepers(&mut self) {
        if self.zone.is_empty() || self.bodies.count() == 0 {
            return self.zone.stirred.clear();
        }
        self.for_bodies(Self::take_stirred_bodies, |matter, id| {
            matter.watch_if_exposed(id);
            matter.wake_if_disturbed(id);
        });
        self.for_bodies(Self::list_new_sleepers, Self::wake_if_disturbed);
    }

    /// Their last survey may be some steps old, and the chunk may have had its turn since.
    fn list_new_sleepers(&mut self, sleepers: &mut Vec<BodyId>) {
        let moved = self.physics.moved().iter();
        sleepers.extend(moved.filter(|&&id| self.bodies.contains(id) && self.physics.is_asleep(id)));
    }

    fn take_stirred_bodies(&mut self, bodies: &mut Vec<BodyId>) {
        let mut stirred = std::mem::take(&mut self.zone.stirred);
        stirred.sort_unstable();
        stirred.dedup();
        for chunk in stirred.extract_if(.., |chunk| has_turn(*chunk as usize, self.steps)) {
            bodies.extend(self.physics.unordered_bodies_in(self.zone.cells_of(chunk).grown(1)));
        }
        self.zone.stirred = stirred;
        bodies.sort_unstable();
        bodies.dedup();
    }

    fn wake_if_disturbed(&mut self, id: BodyId) {
        if !self.physics.is_asleep(id) || self.physics.motion(id) != Motion::Dynamic {
            return;
        }
        let (now, body) = (self.survey(id), &mut self.bodies[id]);
        let tolerance = WAKING_LOAD * body.shape.mass * self.settings.gravity.abs();
        if now.bearing_faces < body.burden.bearing_faces || (now.force - body.burden.force).abs() > tolerance {
            body.burden.is_stale = true;
            self.physics.wake(id);
        }
    }

    /// Fills `scratch.survey`.
    fn survey(&mut self, id: BodyId) -> Burden {
        let (pose, velocity, gravity) = (self.physics.pose(id), self.physics.velocity(id), self.settings.gravity);
        let survey = &mut self.scratch.survey;
        survey.take(&Site {
            grid: &self.grid,
            materials: &self.materials,
            body: &self.bodies[id],
            pose,
            velocity,
            gravity,
        });
        let force = survey.load.force.y + survey.load.mass * gravity;
        Burden { force, bearing_faces: survey.bearing_faces(), is_stale: false }
    }
}
