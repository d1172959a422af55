//! Adding, removing, reading and pushing bodies. Callers check a handle with `contains` first.

use super::aabb::Aabb;
use super::collider::Piece;
use super::{BodyDef, BodyId, Layers, Motion, Physics, Solid, larger, smaller};
use crate::base::math::{Pose, Rect, Vec2};
use crate::shape::Hull;

/// A body that keeps this share of its mass through an edit keeps its contacts' impulses too, so that a stack does not
/// sag each time a pixel under it burns. On a much lighter body they would be a kick.
const SIMILAR_MASS: f32 = 0.8;
/// How far a body's pixels may stick out of its collider.
const PIXEL_OVERHANG: f32 = 1.0;

impl Physics {
    pub fn add(&mut self, def: BodyDef) -> BodyId {
        let id = self.bodies.allocate();
        self.contacts.resize_with(self.bodies.states.len(), Vec::new);
        self.bodies.set_solid(id, def.solid);
        self.bodies.details[id.index()].layers = def.layers;
        self.bodies.watches[id.index()].island = id.index;
        let state = &mut self.bodies.states[id.index()];
        (state.pose, state.motion) = (def.pose, def.motion);
        if def.motion != Motion::Fixed {
            (state.velocity, state.spin) = (def.velocity, def.spin);
        }
        self.stir(id.index);
        self.wake(id);
        id
    }

    /// Wakes what the body touches, and breaks its joints.
    pub fn remove(&mut self, id: BodyId) {
        self.wake_with_neighbours(id);
        self.break_joints_on(id);
        self.drop_contacts(id.index);
        self.leave_awake(id.index);
        self.broad.remove(id.index);
        self.bodies.release(id);
    }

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
            self.drop_contacts(id.index);
            self.forget_loose_matter(id.index);
        }
        self.bodies.set_solid(id, solid);
        self.shift_anchors_on(id, new_centre_in_old_local);
        self.stir(id.index);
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

    /// About how far a point lies outside a body's collider. Inside, it is negative.
    pub fn gap_to(&self, id: BodyId, point: Vec2) -> f32 {
        let (collider, point) = (&self.bodies.details[id.index()].collider, self.pose(id).to_local(point));
        let gap_to_piece = |piece: &Piece| {
            let faces = collider.vertices[piece.vertices.clone()].iter();
            faces.map(|face| face.normal.dot(point - face.point)).fold(f32::MIN, larger)
        };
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
        let candidates = self.broad.overlapping(near).map(|index| self.bodies.id(index));
        candidates.filter(move |&id| !self.bounds(id).intersection(rect).is_empty())
    }

    pub fn set_pose(&mut self, id: BodyId, pose: Pose) {
        self.wake_with_neighbours(id);
        self.bodies.states[id.index()].pose = pose;
        self.stir(id.index);
    }

    /// Has no effect on a fixed body.
    pub fn set_velocity(&mut self, id: BodyId, velocity: Vec2, spin: f32) {
        let state = &mut self.bodies.states[id.index()];
        if state.motion != Motion::Fixed {
            (state.velocity, state.spin) = (velocity, spin);
            self.wake(id);
            self.stir_if_astray(id.index);
        }
    }

    pub fn set_motion(&mut self, id: BodyId, motion: Motion) {
        if motion == self.motion(id) {
            return;
        }
        self.wake_with_neighbours(id);
        self.drop_contacts(id.index);
        self.leave_awake(id.index);
        self.forget_loose_matter(id.index);
        let state = &mut self.bodies.states[id.index()];
        (state.motion, state.is_buried, state.force, state.torque) = (motion, false, Vec2::ZERO, 0.0);
        if motion == Motion::Fixed {
            (state.velocity, state.spin) = (Vec2::ZERO, 0.0);
        }
        self.stir(id.index);
        self.wake(id);
    }

    pub fn set_layers(&mut self, id: BodyId, layers: Layers) {
        self.wake_with_neighbours(id);
        self.bodies.details[id.index()].layers = layers;
        self.stir(id.index);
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
        let state = &mut self.bodies.states[id.index()];
        if state.is_dynamic() && state.is_awake() {
            state.velocity += velocity_change;
            state.spin += spin_change;
            self.stir_if_astray(id.index);
        }
    }

    /// The bodies that the next step will move, moving kinematic ones included.
    pub fn awake(&self) -> &[BodyId] {
        &self.awake
    }

    /// The bodies that were awake during the last step, in order. Some may have been removed since.
    pub fn moved(&self) -> &[BodyId] {
        &self.moved
    }
}
