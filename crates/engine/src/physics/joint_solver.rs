//! Solving joints, one at a time. Everything is of the first body against the second.

use std::f32::consts::{PI, TAU};

use xxhash_rust::xxh3::Xxh3;

use super::joint::LiveJoint;
use super::solver::{Compliance, MAX_SPIN, Movers, SUBSTEP_SECONDS, turned};
use super::{JointId, JointKind, Physics, hash_floats, larger, smaller, within};
use crate::base::math::{Pose, Rot, STEP_SECONDS, Vec2};

/// A quarter of the rate of substeps is as stiff as a joint stays stable.
const JOINT: Compliance = Compliance::new(60.0, 2.0);
/// A link is steady with this many times the mass at which it would swing a radian in a substep, or with this share of
/// the heaviest load's.
const STEADINESS: f32 = 64.0;
const STEADY_MASS_RATIO: f32 = 30.0;

/// What a joint carries from one step to the next.
#[derive(Clone, Copy)]
pub(super) struct Link {
    /// In each body's frame.
    pub anchors: [Vec2; 2],
    /// The angle between the bodies' frames when they were joined.
    pub rest_angle: f32,
    /// How far they have turned since, whole turns included.
    pub angle: f32,
    pub length: f32,
    pub impulses: Impulses,
}

/// Of one substep.
#[derive(Clone, Copy, Default)]
pub(super) struct Impulses {
    pub pin: Vec2,
    pub tension: f32,
    /// Of a weld, or of a hinge's motor.
    pub twist: f32,
    /// Against the lower limit and the upper one.
    pub stops: [f32; 2],
}

fn angle_between(a: Rot, b: Rot) -> f32 {
    let turn = b.unapply(Vec2::new(a.cos, a.sin));
    libm::atan2f(turn.y, turn.x)
}

impl Link {
    pub fn new(poses: [Pose; 2], anchors: [Vec2; 2]) -> Self {
        Self {
            anchors: [0, 1].map(|end| poses[end].to_local(anchors[end])),
            rest_angle: angle_between(poses[0].rotation, poses[1].rotation),
            angle: 0.0,
            length: (anchors[0] - anchors[1]).length(),
            impulses: Impulses::default(),
        }
    }

    pub fn move_end(&mut self, end: usize, old: Pose, new: Pose) {
        self.anchors[end] = new.to_local(old.to_world(self.anchors[end]));
        let turn = angle_between(new.rotation, old.rotation);
        self.rest_angle += if end == 0 { turn } else { -turn };
        self.forget_impulses();
    }

    pub fn forget_impulses(&mut self) {
        self.impulses = Impulses::default();
    }

    pub fn hash_into(&self, hasher: &mut Xxh3) {
        let ([a, b], Impulses { pin, tension, twist, stops }) = (self.anchors, self.impulses);
        hash_floats(hasher, &[a.x, a.y, b.x, b.y, self.rest_angle, self.angle, self.length]);
        hash_floats(hasher, &[pin.x, pin.y, tension, twist, stops[0], stops[1]]);
    }
}

/// A joint during a step.
#[derive(Clone)]
pub(super) struct JointRow {
    pub id: JointId,
    kind: JointKind,
    link: Link,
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
    pub fn warm_start(&mut self, movers: &mut Movers) {
        let Impulses { pin, tension, twist, stops } = self.link.impulses;
        let (impulse, twist) = (pin - self.span.normalized() * tension, twist + stops[0] - stops[1]);
        let twists = [0, 1].map(|end| self.levers[end].cross(impulse) + twist - self.applied.1[end]);
        self.apply_exactly(movers, impulse - self.applied.0, twists);
    }

    pub fn solve_positions(&mut self, movers: &mut Movers) {
        self.solve(movers, JOINT);
    }

    pub fn solve_velocities(&mut self, movers: &mut Movers) {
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

impl Physics {
    /// The mass of the heaviest dynamic body that is awake and has a joint.
    pub(super) fn heaviest_jointed_mass(&self) -> f32 {
        let ends = self.joints.slots.iter().flatten().filter(|joint| !joint.state.broken);
        let states = ends.flat_map(|joint| joint.state.indices()).map(|index| &self.bodies.states[index as usize]);
        states.filter(|state| state.is_dynamic() && state.is_awake()).map(|state| state.mass).fold(0.0, larger)
    }

    /// How many times as sluggish the solver makes a body. A light link under a heavy load would otherwise whip from
    /// side to side faster than substeps can follow, and its chain would fly apart. Its weight stays true.
    pub(super) fn sluggishness(&self, index: usize, heaviest: f32) -> f32 {
        let state = &self.bodies.states[index];
        let most = heaviest / STEADY_MASS_RATIO;
        if most <= state.mass {
            return 1.0;
        }
        let links = self.bodies.details[index].joints.iter().filter_map(|&id| self.joints.get(id));
        let pull = links.map(|joint| joint.link.impulses).map(|pull| pull.pin.length() + pull.tension.abs());
        let steady_mass = STEADINESS * SUBSTEP_SECONDS * pull.fold(0.0, larger) / state.radius;
        larger(smaller(steady_mass, most) / state.mass, 1.0)
    }

    pub(super) fn load_joints(&mut self) {
        self.solver.joints.clear();
        if self.joints.slots.is_empty() {
            return;
        }
        for body in &self.awake {
            for &id in &self.bodies.details[body.index()].joints {
                let Some(LiveJoint { state, link }) = self.joints.get_mut(id) else { continue };
                let [a, b] = state.indices().map(|index| &self.bodies.states[index as usize]);
                // The first end that can move brings the joint in.
                let can_move = |slot: u32| self.solver.movers.inverse_mass_and_inertia(slot).0 > 0.0;
                if [a.slot, b.slot].into_iter().find(|&slot| can_move(slot))
                    != Some(self.bodies.states[body.index()].slot)
                {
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
                row.measure(&self.solver.movers);
                self.solver.joints.push(row);
            }
        }
    }

    pub(super) fn store_joints(&mut self) {
        for row in &self.solver.joints {
            if let Some(LiveJoint { state, link }) = self.joints.get_mut(row.id) {
                let force = row.borne.length() / STEP_SECONDS;
                state.force = smaller(force, f32::MAX);
                link.impulses = if force.is_finite() { row.link.impulses } else { Impulses::default() };
            }
        }
    }
}
