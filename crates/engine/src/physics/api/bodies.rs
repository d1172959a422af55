//! Adding, removing, reading and pushing bodies. Every handle must be of a living body.

use crate::base::math::{Pose, Rect, Vec2};
use crate::physics::aabb::Aabb;
use crate::physics::bodies::{BodyDef, Layers, Motion, Solid};
use crate::physics::collider::Piece;
use crate::physics::collision::narrow::distance_to_piece;
use crate::physics::handles::BodyId;
use crate::physics::numbers::smaller;
use crate::physics::options::BodyOptions;
use crate::physics::pipeline::Physics;
use crate::shape::Hull;

/// A body that keeps this share of its mass through an edit keeps its contacts' impulses too, so that a stack does not
/// sag each time a pixel under it burns. On a much lighter body they would be a kick.
const SIMILAR_MASS: f32 = 0.8;
/// How far a body's pixels may stick out of its collider.
const PIXEL_OVERHANG: f32 = 1.0;

impl Physics {
    pub fn add(&mut self, def: BodyDef) -> BodyId {
        let id = self.bodies.add(def);
        self.make_room();
        self.sleep.add(id.index, &self.bodies);
        self.graph.mark_stale(&mut self.bodies, id.index);
        self.wake(id);
        id
    }

    /// Wakes what the body touches, and breaks its joints.
    pub fn remove(&mut self, id: BodyId) {
        self.wake_with_neighbours(id);
        while let Some(joint) = self.joints.on(id.index).last() {
            self.break_joint(joint.id);
        }
        self.graph.remove(id.index);
        self.sleep.remove(id.index);
        self.loads.remove(id.index);
        self.bodies.remove(id);
    }

    /// Wakes a body's island, and starts the body's wait for sleep again.
    pub fn wake(&mut self, id: BodyId) {
        self.sleep.wake(id.index, &mut self.bodies, &self.graph, &self.joints);
    }

    /// Also wakes what rests on a body that is not dynamic, and so is part of no island.
    fn wake_with_neighbours(&mut self, id: BodyId) {
        self.wake(id);
        self.sleep.wake_neighbours(id.index, &mut self.bodies, &self.graph, &self.joints);
    }

    /// Must be told of every cell that turns solid or stops being so. Wakes the bodies that touch `rect`.
    pub fn ground_changed(&mut self, rect: Rect) {
        if rect.is_empty() {
            return;
        }
        self.ground.invalidate(rect);
        // The outline may lie a pixel from the cells.
        let near = Aabb::of_cells(rect).grown(1.0);
        let mut found = std::mem::take(&mut *self.found);
        found.clear();
        found.extend(self.graph.broad.overlapping(near));
        found.sort_unstable();
        for &index in &found {
            if self.bodies.states[index as usize].is_dynamic()
                && self.graph.proxies[index as usize].reach.overlaps(near)
            {
                self.wake(self.bodies.id(index));
                self.graph.mark_stale(&mut self.bodies, index);
            }
        }
        *self.found = found;
    }

    #[cfg(test)]
    pub fn contains(&self, id: BodyId) -> bool {
        self.bodies.contains(id)
    }

    /// Gives a body new pixels. Those that it had stay in place and keep their motion, as do its joints' anchors.
    pub fn reshape(&mut self, id: BodyId, solid: Solid, new_centre_in_old_local: Vec2) {
        self.wake_with_neighbours(id);
        let state = &mut self.bodies.states[id.index()];
        let shift = state.pose.rotation.apply(new_centre_in_old_local);
        state.pose.position += shift;
        state.velocity += shift.perp() * state.spin;
        state.torque -= shift.cross(state.force);
        if solid.mass < state.mass * SIMILAR_MASS {
            self.graph.drop_contacts(id.index);
            self.loads.forget(&mut self.bodies, id.index);
        }
        self.bodies.set_solid(id, solid);
        self.joints.shift_anchors_on(id, new_centre_in_old_local);
        self.graph.mark_stale(&mut self.bodies, id.index);
    }

    #[inline]
    pub fn pose(&self, id: BodyId) -> Pose {
        self.bodies.states[id.index()].pose
    }

    #[inline]
    pub fn velocity(&self, id: BodyId) -> Vec2 {
        self.bodies.states[id.index()].velocity
    }

    #[inline]
    pub fn spin(&self, id: BodyId) -> f32 {
        self.bodies.states[id.index()].spin
    }

    pub fn motion(&self, id: BodyId) -> Motion {
        self.bodies.states[id.index()].motion
    }

    pub fn layers(&self, id: BodyId) -> Layers {
        self.bodies.details[id.index()].layers
    }

    /// Fixed bodies, and kinematic ones that stand still, count as asleep.
    pub fn is_asleep(&self, id: BodyId) -> bool {
        !self.bodies.states[id.index()].is_awake()
    }

    pub fn hull(&self, id: BodyId) -> &Hull {
        &self.bodies.details[id.index()].collider.hull
    }

    /// How far a point lies outside a body's collider. Inside, it is negative.
    pub fn gap_to(&self, id: BodyId, point: Vec2) -> f32 {
        let (collider, point) = (&self.bodies.details[id.index()].collider, self.pose(id).to_local(point));
        let gap_to_piece = |piece: &Piece| distance_to_piece(&collider.vertices[piece.vertices.clone()], point);
        collider.pieces.iter().map(gap_to_piece).fold(f32::MAX, smaller)
    }

    /// Every cell that the body's pixels may touch.
    pub fn bounds(&self, id: BodyId) -> Rect {
        self.bodies.details[id.index()].collider.bounds_at(self.pose(id)).grown(PIXEL_OVERHANG).cells()
    }

    /// Replaces the contents of `found` with the bodies whose bounds meet `rect`, in order.
    pub fn bodies_in(&self, rect: Rect, found: &mut Vec<BodyId>) {
        found.clear();
        found.extend(self.unordered_bodies_in(rect));
        found.sort_unstable();
    }

    /// The order follows the BVH's history, so it must not show in a result.
    pub fn unordered_bodies_in(&self, rect: Rect) -> impl Iterator<Item = BodyId> {
        // Bounds are rounded out to whole cells.
        let near = Aabb::of_cells(rect).grown(1.0 + PIXEL_OVERHANG);
        let candidates = self.graph.broad.overlapping(near).map(|index| self.bodies.id(index));
        candidates.filter(move |&id| !self.bounds(id).intersection(rect).is_empty())
    }

    pub fn set_pose(&mut self, id: BodyId, pose: Pose) {
        self.wake_with_neighbours(id);
        self.bodies.states[id.index()].pose = pose;
        self.graph.mark_stale(&mut self.bodies, id.index);
    }

    /// Has no effect on a fixed body.
    pub fn set_velocity(&mut self, id: BodyId, velocity: Vec2, spin: f32) {
        let spin = self.unless_locked(id, spin);
        let state = &mut self.bodies.states[id.index()];
        if state.motion != Motion::Fixed {
            (state.velocity, state.spin) = (velocity, spin);
            self.wake(id);
            self.graph.follow(&mut self.bodies, id.index);
        }
    }

    pub fn set_motion(&mut self, id: BodyId, motion: Motion) {
        if motion == self.motion(id) {
            return;
        }
        self.wake_with_neighbours(id);
        self.graph.drop_contacts(id.index);
        self.bodies.leave_awake(id.index);
        self.loads.forget(&mut self.bodies, id.index);
        let state = &mut self.bodies.states[id.index()];
        (state.motion, state.is_buried, state.force, state.torque) = (motion, false, Vec2::ZERO, 0.0);
        if motion == Motion::Fixed {
            (state.velocity, state.spin) = (Vec2::ZERO, 0.0);
        }
        self.graph.mark_stale(&mut self.bodies, id.index);
        self.wake(id);
    }

    pub fn set_layers(&mut self, id: BodyId, layers: Layers) {
        self.wake_with_neighbours(id);
        self.bodies.details[id.index()].layers = layers;
        self.graph.mark_stale(&mut self.bodies, id.index);
    }

    /// The bodies whose options are not the default, in order.
    pub fn options(&self) -> &[(BodyId, BodyOptions)] {
        self.bodies.options.all()
    }

    /// For a body that is new or restored. It disturbs nothing.
    pub fn give_options(&mut self, id: BodyId, options: BodyOptions) {
        self.bodies.options.set(id, options);
        self.bodies.details[id.index()].is_sensor = options.is_sensor;
        self.bodies.states[id.index()].spin = self.unless_locked(id, self.spin(id));
    }

    pub fn set_options(&mut self, id: BodyId, options: BodyOptions) {
        self.wake_with_neighbours(id);
        self.give_options(id, options);
        self.graph.mark_stale(&mut self.bodies, id.index);
    }

    #[inline]
    fn unless_locked(&self, id: BodyId, spin: f32) -> f32 {
        if self.bodies.options.is_rotation_locked(id) { 0.0 } else { spin }
    }

    /// In pixels per second, clockwise round its outline.
    pub fn surface_speed(&self, id: BodyId) -> f32 {
        self.bodies.details[id.index()].surface_speed
    }

    /// The bodies that have a surface speed, in order.
    pub fn belts(&self) -> &[BodyId] {
        &self.bodies.belts
    }

    pub fn set_surface_speed(&mut self, id: BodyId, speed: f32) {
        if speed != self.surface_speed(id) {
            self.wake_with_neighbours(id);
            self.bodies.set_surface_speed(id, speed);
            self.graph.mark_stale(&mut self.bodies, id.index);
        }
    }

    pub fn apply_impulse(&mut self, id: BodyId, impulse: Vec2, at: Vec2) {
        let state = self.bodies.states[id.index()];
        if state.is_dynamic() {
            let turn = (at - state.pose.position).cross(impulse) / state.inertia;
            self.set_velocity(id, state.velocity + impulse / state.mass, state.spin + turn);
        }
    }

    /// The force acts during the next step.
    pub fn apply_force(&mut self, id: BodyId, force: Vec2, at: Vec2) {
        let state = &mut self.bodies.states[id.index()];
        if state.is_dynamic() {
            state.force += force;
            state.torque += (at - state.pose.position).cross(force);
            self.wake(id);
        }
    }

    /// Changes the motion of an awake dynamic body without putting off its sleep.
    pub fn nudge(&mut self, id: BodyId, velocity_change: Vec2, spin_change: f32) {
        let spin_change = self.unless_locked(id, spin_change);
        let state = &mut self.bodies.states[id.index()];
        if state.is_dynamic() && state.is_awake() {
            state.velocity += velocity_change;
            state.spin += spin_change;
            self.graph.follow(&mut self.bodies, id.index);
        }
    }

    /// The bodies that the next step will move, moving kinematic ones included.
    pub fn awake(&self) -> &[BodyId] {
        &self.bodies.awake
    }

    /// The bodies that were awake during the last step, in order. Some may have been removed since.
    pub fn moved(&self) -> &[BodyId] {
        &self.moved
    }

    /// A number that the bodies of one island share, as of the last search for islands.
    pub fn island(&self, id: BodyId) -> u32 {
        self.sleep.island(id)
    }

    /// Each point that touches or bears a load, with its normal.
    pub fn contacts(&self) -> impl Iterator<Item = (Vec2, Vec2)> {
        self.graph.points(&self.bodies)
    }

    /// The boxes of the BVH's nodes.
    pub fn bvh_boxes(&self) -> impl Iterator<Item = (Vec2, Vec2)> {
        self.graph.broad.boxes()
    }

    /// The ends of the segments that are cached for the chunks over `rect`.
    pub fn ground_outlines(&self, rect: Rect) -> impl Iterator<Item = [Vec2; 2]> {
        self.ground.cached(rect).map(|segment| [segment.from, segment.to])
    }
}
