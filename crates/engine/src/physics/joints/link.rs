//! One joint as it is kept from step to step.

use std::f32::consts::{PI, TAU};

use super::definition::{JointLimits, JointMotor, JointState};
use crate::base::math::{Pose, Vec2};
use crate::physics::bodies::BodySet;
use crate::physics::numbers::angle_between;

/// The rows of a joint. The first three lock or stop its three ways to move, in the frame of its direction.
pub const ALONG: usize = 0;
pub const ACROSS: usize = 1;
pub const TURN: usize = 2;
pub const SPRING: usize = 3;
pub const MOTOR: usize = 4;
pub const JOINT_ROWS: usize = 5;

/// A winch without limits stops at this length in pixels, where its line still has a direction.
const SHORTEST_WINCH: f32 = 1.0;

#[derive(Clone)]
pub struct LiveJoint {
    /// Its anchors, axis, angle and travel are brought up to date only when it is read, or breaks.
    pub state: JointState,
    /// In each body's frame.
    pub anchors: [Vec2; 2],
    /// In the second body's frame.
    pub axis: Vec2,
    /// The angle between the bodies' frames at which the joint's own is 0, in radians.
    pub rest_angle: f32,
    /// Its own angle before the last step, which tells how many whole turns it has made.
    pub angle: f32,
    /// Of each row in the last substep, on the first body.
    pub impulses: [f32; JOINT_ROWS],
}

impl LiveJoint {
    pub fn new(state: JointState, poses: [Pose; 2]) -> Self {
        let (axis, angle) = (state.axis.unwrap_or_default().normalized(), state.angle.to_radians());
        Self {
            anchors: [poses[0].to_local(state.anchors[0]), poses[1].to_local(state.anchors[1] - axis * state.travel)],
            axis: poses[1].rotation.unapply(axis),
            rest_angle: angle_between(poses[0].rotation, poses[1].rotation) - angle % TAU,
            angle,
            impulses: [0.0; JOINT_ROWS],
            state,
        }
    }

    pub fn poses(&self, bodies: &BodySet) -> [Pose; 2] {
        self.state.indices().map(|index| bodies.states[index as usize].pose)
    }

    /// In the world. The joint must be unbroken.
    pub fn world_anchors(&self, bodies: &BodySet) -> [Vec2; 2] {
        let poses = self.poses(bodies);
        [0, 1].map(|end| poses[end].to_world(self.anchors[end]))
    }

    /// In radians.
    pub fn angle_at(&self, [a, b]: [Pose; 2]) -> f32 {
        let drift = angle_between(a.rotation, b.rotation) - self.rest_angle - self.angle;
        self.angle + (drift - TAU * libm::floorf((drift + PI) / TAU))
    }

    /// The direction of the row `ALONG`, given the second body's pose and the way from its anchor to the first's.
    #[inline]
    pub fn direction(&self, second: Pose, span: Vec2) -> Vec2 {
        if self.state.kind.has_axis() {
            second.rotation.apply(self.axis)
        } else if self.state.kind.has_length() {
            span.normalized()
        } else {
            Vec2::new(1.0, 0.0)
        }
    }

    pub fn read(&self, bodies: &BodySet) -> JointState {
        if self.state.broken {
            return self.state.clone();
        }
        let poses = self.poses(bodies);
        self.placed(self.world_anchors(bodies), poses[1].rotation.apply(self.axis), self.angle_at(poses))
    }

    /// Its state with these anchors and this axis in the world, and this angle in radians.
    pub fn placed(&self, anchors: [Vec2; 2], axis: Vec2, angle: f32) -> JointState {
        let (kind, span) = (self.state.kind, anchors[0] - anchors[1]);
        let travel = if kind.has_length() { span.length() } else { span.dot(axis) };
        let axis = kind.has_axis().then_some(axis);
        JointState { anchors, axis, angle: angle.to_degrees(), travel, ..self.state.clone() }
    }

    /// Takes new settings. A new axis passes through where the first body's anchor is now, so the travel stays the same.
    pub fn set(&mut self, new: JointState, old_axis: Option<Vec2>, bodies: &BodySet) {
        if let Some(axis) = new.axis.filter(|_| new.axis != old_axis && !new.broken) {
            let (second, axis) = (self.poses(bodies)[1], axis.normalized());
            self.anchors[1] = second.to_local(new.anchors[0] - axis * new.travel);
            self.axis = second.rotation.unapply(axis);
        }
        self.state = JointState { axis: old_axis, ..new };
    }

    /// Keeps it as it is now, in the world's frame.
    pub fn set_broken(&mut self, bodies: &BodySet) {
        let poses = self.poses(bodies);
        self.state = JointState { broken: true, ..self.read(bodies) };
        (self.angle, self.axis) = (self.angle_at(poses), poses[1].rotation.apply(self.axis));
    }

    pub fn move_end(&mut self, end: usize, old: Pose, new: Pose) {
        self.anchors[end] = new.to_local(old.to_world(self.anchors[end]));
        let turn = angle_between(new.rotation, old.rotation);
        self.rest_angle += if end == 0 { turn } else { -turn };
        if end == 1 {
            self.axis = new.rotation.unapply(old.rotation.apply(self.axis));
        }
        self.impulses = [0.0; JOINT_ROWS];
    }

    /// The way to move on which its limits and its spring act.
    #[inline]
    pub fn free_row(&self) -> usize {
        if self.state.kind.turns() && !self.state.kind.has_axis() { TURN } else { ALONG }
    }

    /// The way to move that its motor drives.
    #[inline]
    pub fn driven_row(&self) -> usize {
        if self.state.kind.turns() { TURN } else { ALONG }
    }

    /// The motor of a rope or a rigid rod, which changes its length, and the lengths that it may reach.
    #[inline]
    pub fn winch(&self) -> Option<(JointMotor, JointLimits)> {
        let motor = self.state.motor.filter(|_| self.state.kind.has_length() && self.state.spring.is_none())?;
        Some((motor, self.state.limits.unwrap_or(JointLimits { min: SHORTEST_WINCH, max: f32::MAX })))
    }

    /// Whether a motor is trying to move it, and has not run into a stop.
    pub fn is_driven(&self, bodies: &BodySet) -> bool {
        /// In pixels or degrees.
        const AT_STOP: f32 = 0.01;
        let Some(motor) = self.state.motor.filter(|motor| motor.speed != 0.0 && motor.max_force > 0.0) else {
            return false;
        };
        let (place, JointLimits { min, max }) = match (self.winch(), self.state.limits) {
            (Some((_, lengths)), _) => (self.state.length, lengths),
            (None, Some(limits)) if self.free_row() == self.driven_row() => {
                let now = self.read(bodies);
                (if self.free_row() == TURN { now.angle } else { now.travel }, limits)
            }
            _ => return true,
        };
        if motor.speed > 0.0 { place < max - AT_STOP } else { place > min + AT_STOP }
    }

    /// What it did to its first body in the last substep: the impulse at the anchor, and the twist.
    pub fn reaction(&self, bodies: &BodySet) -> (Vec2, f32) {
        let mut totals = [self.impulses[ALONG], self.impulses[ACROSS], self.impulses[TURN]];
        totals[self.free_row()] += self.impulses[SPRING];
        totals[self.driven_row()] += self.impulses[MOTOR];
        let [first, second] = self.world_anchors(bodies);
        let direction = self.direction(self.poses(bodies)[1], first - second);
        (direction * totals[ALONG] + direction.perp() * totals[ACROSS], totals[TURN])
    }
}
