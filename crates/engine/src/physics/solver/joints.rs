//! Solving joints, one at a time. Everything is of the first body against the second.

use std::f32::consts::{PI, TAU};

use super::compliance::Compliance;
use super::movers::Movers;
use crate::base::math::{Rot, STEP_SECONDS, Vec2};
use crate::physics::bodies::BodySet;
use crate::physics::constants::{MAX_SPIN, SUBSTEP_SECONDS};
use crate::physics::handles::JointId;
use crate::physics::joints::definition::JointKind;
use crate::physics::joints::link::{Impulses, Linkage};
use crate::physics::joints::set::{JointSet, LiveJoint};
use crate::physics::numbers::{angle_between, larger, smaller, turned, within};

/// A quarter of the rate of substeps is as stiff as a joint stays stable.
const JOINT: Compliance = Compliance::new(60.0, 2.0);

/// A joint during a step.
struct JointRow {
    id: JointId,
    kind: JointKind,
    link: Linkage,
    limits: Option<(f32, f32)>,
    /// The speed, and the most impulse in a substep.
    motor: Option<(f32, f32)>,
    slots: [u32; 2],
    start_rotations: [Rot; 2],
    start_between: Vec2,
    /// From each centre to its anchor, from the second anchor to the first, and the angle, as the bodies are now.
    levers: [Vec2; 2],
    span: Vec2,
    angle: f32,
    /// All that the joint has done to the bodies in this substep: its impulse on the first, and its twist on each.
    applied: (Vec2, [f32; 2]),
    /// The sum of that impulse over the substeps.
    borne: Vec2,
}

impl JointRow {
    fn measure(&mut self, movers: &Movers) {
        let [(shift_a, turn_a), (shift_b, turn_b)] = self.slots.map(|slot| movers.offset(slot));
        let lever =
            |end: usize, turn: f32| turned(self.start_rotations[end], within(turn, 1.0)).apply(self.link.anchors[end]);
        self.levers = [lever(0, turn_a), lever(1, turn_b)];
        self.span = self.start_between + (shift_a - shift_b) + (self.levers[0] - self.levers[1]);
        self.angle = self.link.angle + (turn_a - turn_b);
    }

    fn apply(&mut self, movers: &mut Movers, impulse: Vec2, twist: f32) {
        self.apply_exactly(movers, impulse, self.levers.map(|lever| lever.cross(impulse) + twist));
    }

    fn apply_exactly(&mut self, movers: &mut Movers, impulse: Vec2, twists: [f32; 2]) {
        movers.apply(self.slots[0], impulse, twists[0]);
        movers.apply(self.slots[1], -impulse, -twists[1]);
        let (sum, sums) = self.applied;
        self.applied = (sum + impulse, [sums[0] + twists[0], sums[1] + twists[1]]);
    }

    /// The bodies have just been given again what the joint did in the last substep. Its levers have turned since, so
    /// this makes up the difference.
    fn warm_start(&mut self, movers: &mut Movers) {
        let Impulses { pin, tension, twist, stops } = self.link.impulses;
        let (impulse, twist) = (pin - self.span.normalized() * tension, twist + stops[0] - stops[1]);
        let twists = [0, 1].map(|end| self.levers[end].cross(impulse) + twist - self.applied.1[end]);
        self.apply_exactly(movers, impulse - self.applied.0, twists);
    }

    fn solve_positions(&mut self, movers: &mut Movers) {
        self.solve(movers, JOINT);
    }

    fn solve_velocities(&mut self, movers: &mut Movers) {
        self.measure(movers);
        self.solve(movers, Compliance::RIGID);
        self.borne += self.applied.0;
    }

    fn solve(&mut self, movers: &mut Movers, compliance: Compliance) {
        match self.kind {
            JointKind::Hinge => {
                self.solve_motor_and_limits(movers, compliance);
                self.solve_pin(movers, compliance);
            }
            JointKind::Weld => self.solve_pin(movers, compliance),
            JointKind::Rod | JointKind::Rope => self.solve_length(movers, compliance),
        }
    }

    /// How fast the anchors part, and how fast the angle grows.
    fn rates(&self, movers: &Movers) -> (Vec2, f32) {
        let [(velocity_a, spin_a), (velocity_b, spin_b)] = self.slots.map(|slot| movers.velocity(slot));
        (velocity_a + self.levers[0].perp() * spin_a - velocity_b - self.levers[1].perp() * spin_b, spin_a - spin_b)
    }

    /// The sum of the inverse masses, and each inverse inertia.
    fn give(&self, movers: &Movers) -> (f32, [f32; 2]) {
        let [(shift_a, turn_a), (shift_b, turn_b)] = self.slots.map(|slot| movers.inverse_mass_and_inertia(slot));
        (shift_a + shift_b, [turn_a, turn_b])
    }

    /// Holds the anchors together, and a weld's angle with them in the same solve, so that a long lever does not flex.
    fn solve_pin(&mut self, movers: &mut Movers, Compliance { rate, share }: Compliance) {
        let ((parting, turning), (shift, [turn_a, turn_b])) = (self.rates(movers), self.give(movers));
        let (a, b) = (self.levers[0].perp(), self.levers[1].perp());
        let (mut error, angle_error) = (parting + self.span * rate, turning + self.angle * rate);
        let turn = turn_a + turn_b;
        let is_weld = self.kind == JointKind::Weld && turn > 0.0;
        // Eliminating a weld's twist leaves only the difference of the levers.
        let (lever, coupling) = if is_weld { (a - b, (a * turn_a + b * turn_b) / turn) } else { (a, Vec2::ZERO) };
        let (weight_a, weight_b) = if is_weld { (turn_a / turn * turn_b, 0.0) } else { (turn_a, turn_b) };
        error -= coupling * angle_error;
        // Scaled by the inverse mass, so that the determinant of a heavy pair does not underflow.
        let (weight_a, weight_b) = (weight_a / shift, weight_b / shift);
        let xx = 1.0 + weight_a * lever.x * lever.x + weight_b * b.x * b.x;
        let xy = weight_a * lever.x * lever.y + weight_b * b.x * b.y;
        let yy = 1.0 + weight_a * lever.y * lever.y + weight_b * b.y * b.y;
        let determinant = larger(xx * yy - xy * xy, xx + yy - 1.0);
        let excess = Vec2::new(yy * error.x - xy * error.y, xx * error.y - xy * error.x) / determinant / shift;

        let old = self.link.impulses;
        self.link.impulses.pin = (old.pin - excess) * share;
        if is_weld {
            self.link.impulses.twist = (old.twist - (angle_error / turn - coupling.dot(excess))) * share;
        }
        self.apply(movers, self.link.impulses.pin - old.pin, self.link.impulses.twist - old.twist);
    }

    fn solve_motor_and_limits(&mut self, movers: &mut Movers, compliance: Compliance) {
        if self.motor.is_none() && self.limits.is_none() {
            return;
        }
        let (_, [turn_a, turn_b]) = self.give(movers);
        let inertia = 1.0 / (turn_a + turn_b);
        if let Some((speed, most)) = self.motor {
            let old = self.link.impulses.twist;
            self.link.impulses.twist = within(old - inertia * (self.rates(movers).1 - speed), most);
            self.apply(movers, Vec2::ZERO, self.link.impulses.twist - old);
        }
        if let Some((min, max)) = self.limits {
            for (stop, sign, slack) in [(0, 1.0, self.angle - min), (1, -1.0, max - self.angle)] {
                let old = self.link.impulses.stops[stop];
                self.link.impulses.stops[stop] =
                    one_sided(old, inertia, slack, sign * self.rates(movers).1, compliance);
                self.apply(movers, Vec2::ZERO, sign * (self.link.impulses.stops[stop] - old));
            }
        }
    }

    fn solve_length(&mut self, movers: &mut Movers, compliance: Compliance) {
        let (inward, slack) = (-self.span.normalized(), self.link.length - self.span.length());
        let (shift, turns) = self.give(movers);
        let arms = self.levers.map(|lever| lever.cross(inward));
        let mass = 1.0 / (shift + turns[0] * arms[0] * arms[0] + turns[1] * arms[1] * arms[1]);
        let (old, slackening) = (self.link.impulses.tension, self.rates(movers).0.dot(inward));
        self.link.impulses.tension = if self.kind == JointKind::Rope {
            one_sided(old, mass, slack, slackening, compliance)
        } else {
            compliance.share * (old - mass * (slackening + compliance.rate * slack))
        };
        self.apply(movers, inward * (self.link.impulses.tension - old), 0.0);
    }
}

/// The new impulse of a constraint that keeps `slack` from falling below zero.
fn one_sided(impulse: f32, mass: f32, slack: f32, slackening: f32, compliance: Compliance) -> f32 {
    let (rate, share) = if slack > 0.0 { (1.0 / SUBSTEP_SECONDS, 1.0) } else { (compliance.rate, compliance.share) };
    larger(share * (impulse - mass * (slackening + rate * slack)), 0.0)
}

#[derive(Default)]
pub struct JointSolver {
    rows: Vec<JointRow>,
}

impl JointSolver {
    /// The joints that were solved in the last step.
    pub fn solved(&self) -> impl Iterator<Item = JointId> {
        self.rows.iter().map(|row| row.id)
    }

    pub fn warm_start(&mut self, movers: &mut Movers) {
        self.rows.iter_mut().for_each(|row| row.warm_start(movers));
    }

    pub fn solve_positions(&mut self, movers: &mut Movers) {
        self.rows.iter_mut().for_each(|row| row.solve_positions(movers));
    }

    pub fn solve_velocities(&mut self, movers: &mut Movers) {
        self.rows.iter_mut().for_each(|row| row.solve_velocities(movers));
    }

    pub fn prepare(&mut self, joints: &mut JointSet, bodies: &BodySet, movers: &Movers) {
        self.rows.clear();
        if joints.slots.is_empty() {
            return;
        }
        for body in &bodies.awake {
            for place in 0..joints.on(body.index).len() {
                let id = joints.on(body.index)[place];
                let Some(LiveJoint { state, link }) = joints.get_mut(id) else { continue };
                let [a, b] = state.indices().map(|index| &bodies.states[index as usize]);
                // The first end that can move brings the joint in.
                let can_move = |slot: u32| movers.inverse_mass_and_inertia(slot).0 > 0.0;
                if [a.slot, b.slot].into_iter().find(|&slot| can_move(slot)) != Some(bodies.states[body.index()].slot) {
                    continue;
                }
                let drift = angle_between(a.pose.rotation, b.pose.rotation) - link.rest_angle - link.angle;
                link.angle += drift - TAU * libm::floorf((drift + PI) / TAU);
                let mut row = JointRow {
                    id,
                    kind: state.kind,
                    link: *link,
                    limits: state.limits.map(|(min, max)| (min.to_radians(), max.to_radians())),
                    motor: state
                        .motor
                        .map(|(speed, torque)| (within(speed.to_radians(), MAX_SPIN), torque * SUBSTEP_SECONDS)),
                    slots: [a.slot, b.slot],
                    start_rotations: [a.pose.rotation, b.pose.rotation],
                    start_between: a.pose.position - b.pose.position,
                    levers: [Vec2::ZERO; 2],
                    span: Vec2::ZERO,
                    angle: 0.0,
                    applied: (Vec2::ZERO, [0.0; 2]),
                    borne: Vec2::ZERO,
                };
                row.measure(movers);
                self.rows.push(row);
            }
        }
    }

    pub fn finish(&self, joints: &mut JointSet) {
        for row in &self.rows {
            if let Some(LiveJoint { state, link }) = joints.get_mut(row.id) {
                let force = row.borne.length() / STEP_SECONDS;
                state.force = smaller(force, f32::MAX);
                link.impulses = if force.is_finite() { row.link.impulses } else { Impulses::default() };
            }
        }
    }
}
