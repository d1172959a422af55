//! Handing the physics what loose matter does to a body.

use crate::physics::handles::BodyId;
use crate::physics::loads::{Bearing, Load};
use crate::physics::pipeline::Physics;

impl Physics {
    /// For the next step only. It neither wakes the body nor keeps it awake.
    pub fn set_load(&mut self, id: BodyId, load: Load) {
        self.loads.set_load(&mut self.bodies, id.index, load);
    }

    /// For the next step only. It neither wakes the body nor keeps it awake.
    pub fn add_bearing(&mut self, id: BodyId, bearing: Bearing) {
        self.loads.add_bearing(&mut self.bodies, id.index, bearing);
    }

    /// Has the load and bearings of the last step act in the next one too.
    pub fn keep_load(&mut self, id: BodyId) {
        self.loads.keep(&self.bodies, id.index);
    }
}
