//! Handing the physics what loose matter does to a body.

use crate::base::math::{Pose, Rot, Vec2};
use crate::physics::handles::BodyId;
use crate::physics::loads::{Bearing, Load};
use crate::physics::pipeline::Physics;

impl Physics {
    /// For the next step only. It neither wakes the body nor keeps it awake.
    pub fn set_load(&mut self, id: BodyId, load: Load) {
        self.loads.set_load(&mut self.bodies, id.index, load);
    }

    /// For the next step only. It wakes the bearing's partner, with which the body will sleep as one island.
    pub fn add_bearing(&mut self, id: BodyId, bearing: Bearing) {
        self.loads.add_bearing(&mut self.bodies, id.index, bearing);
        if let Some(partner) = bearing.partner.filter(|partner| self.bodies.is_sleeper(partner.index)) {
            self.wake(partner);
        }
    }

    /// Wakes a sleeper that lies on the riders of `carrier`, which would otherwise not feel its weight.
    pub fn wake_if_borne_by(&mut self, id: BodyId, carrier: BodyId) {
        if self.bodies.is_sleeper(id.index)
            && self.loads.partners(&self.bodies, id.index).any(|index| index == carrier.index)
        {
            self.wake(id);
        }
    }

    /// A body's pose as loose matter meets it. A round one never turns, or the steps of its rim would dig.
    pub fn pose_in_grid(&self, id: BodyId) -> Pose {
        let is_round = self.bodies.states[id.index()].is_round()
            && self.hull(id).circle.as_ref().is_some_and(|circle| circle.centre.length() < 0.25);
        Pose { rotation: if is_round { Rot::IDENTITY } else { self.pose(id).rotation }, ..self.pose(id) }
    }

    /// The way that a body's outline faces near a point, among its edges that face roughly `outward`. The steps of its
    /// pixels would catch on powder as paddles do.
    pub fn normal_near(&self, id: BodyId, point: Vec2, outward: Vec2) -> Vec2 {
        let pose = self.pose(id);
        if let Some(circle) = &self.hull(id).circle {
            return (point - pose.to_world(circle.centre)).normalized();
        }
        let (point, roughly) = (pose.to_local(point), pose.rotation.unapply(outward));
        let edges =
            self.hull(id).outlines.iter().flat_map(|outline| outline.iter().zip(outline.iter().cycle().skip(1)));
        let normals = edges.filter_map(|(&from, &to)| {
            let along = to - from;
            let (normal, share) = (-along.perp().normalized(), (point - from).dot(along) / along.dot(along));
            (normal.dot(roughly) > 0.1).then(|| ((from + along * share.clamp(0.0, 1.0) - point).length(), normal))
        });
        normals.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(outward, |(_, normal)| pose.rotation.apply(normal))
    }

    /// Has the load and bearings of the last step act in the next one too.
    pub fn keep_load(&mut self, id: BodyId) {
        self.loads.keep(&self.bodies, id.index);
    }
}
