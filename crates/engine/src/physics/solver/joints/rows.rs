//! What each kind of joint asks of its rows in the coming step.

use std::f32::consts::TAU;

use crate::base::math::{STEP_SECONDS, Vec2};
use crate::physics::constants::{MAX_BODY_SPEED, MAX_SPIN, SUBSTEP_SECONDS};
use crate::physics::joints::definition::{JointKind, JointLimits, JointMotor, JointSpring};
use crate::physics::joints::link::{ALONG, LiveJoint, TURN};
use crate::physics::numbers::{larger, smaller, within};

/// Stands for no bound, and can still be added to and multiplied by 0.
pub const UNBOUNDED: f32 = 1e30;

/// Keeps one way to move within a range, with at most an impulse in a substep. With no range it is a lock.
#[derive(Clone, Copy)]
pub struct Stop {
    pub range: [f32; 2],
    pub most: f32,
}

impl Stop {
    pub const NONE: Self = Self { range: [-1.0, 1.0], most: 0.0 };
    const LOCK: Self = Self::within(0.0, 0.0);

    const fn within(min: f32, max: f32) -> Self {
        Self { range: [min, max], most: UNBOUNDED }
    }

    pub fn is_lock(self) -> bool {
        self.range[0] >= self.range[1]
    }
}

/// Gives the impulse `-weight * (speed + rate * (place - target))`.
#[derive(Clone, Copy, Default)]
pub struct SpringRow {
    pub weight: f32,
    pub rate: f32,
    pub target: f32,
}

/// In pixels, radians and impulses.
pub struct JointRows {
    pub stops: [Stop; 3],
    /// How fast a winch moves the stop `ALONG`.
    pub winding: f32,
    pub spring: SpringRow,
    pub motor_speed: f32,
    pub motor_most: f32,
}

/// Where a joint is at the step's start, and how readily its bodies move.
pub struct Posture {
    pub direction: Vec2,
    pub travel: f32,
    pub angle: f32,
    /// From each body's centre to where the joint acts on it.
    pub levers: [Vec2; 2],
    /// Each body's inverse mass and inverse inertia.
    pub inverses: [(f32, f32); 2],
}

impl Posture {
    /// The mass or inertia that a row moves while the joint's locks hold.
    fn effective_mass(&self, row: usize, stops: &[Stop; 3]) -> f32 {
        let directions = [self.direction, self.direction.perp(), Vec2::ZERO];
        let arm = |row: usize, end: usize| if row == TURN { 1.0 } else { self.levers[end].cross(directions[row]) };
        let give = |i: usize, j: usize| {
            let shift = if i == j && i != TURN { 1.0 } else { 0.0 };
            let of_end = |end: usize| {
                let (mass, inertia) = self.inverses[end];
                shift * f64::from(mass) + f64::from(arm(i, end)) * f64::from(arm(j, end)) * f64::from(inertia)
            };
            of_end(0) + of_end(1)
        };
        let mut gives: [[f64; 3]; 3] = std::array::from_fn(|i| std::array::from_fn(|j| give(i, j)));
        for lock in (0..3).filter(|&lock| lock != row && stops[lock].is_lock()) {
            let held = gives[lock];
            gives = std::array::from_fn(|i| std::array::from_fn(|j| gives[i][j] - held[i] * held[j] / held[lock]));
        }
        (1.0 / gives[row][row]) as f32
    }
}

/// A spring acts from where the substep starts, which keeps its energy. One that is too stiff for that to be stable acts
/// more and more from where the substep ends.
fn spring_row(JointSpring { hertz, damping, .. }: JointSpring, target: f32, mass: f32) -> SpringRow {
    let omega_h = TAU * hertz * SUBSTEP_SECONDS;
    let foresight = smaller(4.0 * omega_h * omega_h, 1.0);
    let drag = 2.0 * damping + foresight * omega_h;
    SpringRow { weight: mass * omega_h * drag, rate: TAU * hertz / drag, target }
}

/// A motor slows so as to end the step at a stop, and never strains against it.
fn speed_within(speed: f32, place: f32, [min, max]: [f32; 2]) -> f32 {
    let (back, ahead) = (smaller(min - place, 0.0), larger(max - place, 0.0));
    smaller(larger(speed, back / STEP_SECONDS), ahead / STEP_SECONDS)
}

fn impulse_of(force: f32) -> f32 {
    smaller(force * SUBSTEP_SECONDS, UNBOUNDED)
}

impl JointRows {
    #[inline(always)]
    pub fn of(joint: &LiveJoint, posture: &Posture) -> Self {
        let (state, free) = (&joint.state, joint.free_row());
        let in_units = |row: usize, value: f32| if row == TURN { value.to_radians() } else { value };
        let limits = state.limits.map_or(Stop::NONE, |JointLimits { min, max }| {
            Stop::within(within(in_units(free, min), UNBOUNDED), within(in_units(free, max), UNBOUNDED))
        });
        let stops = match state.kind {
            JointKind::Hinge => [Stop::LOCK, Stop::LOCK, limits],
            JointKind::Weld => [Stop::LOCK; 3],
            JointKind::Slider => [limits, Stop::LOCK, Stop::LOCK],
            JointKind::Wheel => [limits, Stop::LOCK, Stop::NONE],
            JointKind::Rod if state.spring.is_some() => [limits, Stop::NONE, Stop::NONE],
            JointKind::Rod => [Stop::within(state.length, state.length), Stop::NONE, Stop::NONE],
            JointKind::Rope => [Stop::within(-UNBOUNDED, state.length), Stop::NONE, Stop::NONE],
        };
        let mut rows = Self { stops, winding: 0.0, spring: SpringRow::default(), motor_speed: 0.0, motor_most: 0.0 };
        if let Some(spring) = state.spring {
            let target = in_units(free, spring.target) + state.length;
            rows.spring = spring_row(spring, target, posture.effective_mass(free, &stops));
        }
        if let Some((motor, JointLimits { min, max })) = joint.winch() {
            rows.winding = speed_within(within(motor.speed, MAX_BODY_SPEED), state.length, [min, max]);
            let pull = joint.impulses[ALONG];
            let is_at_its_end = (state.length >= max && pull <= 0.0) || (state.length <= min && pull > 0.0);
            if is_at_its_end && (rows.winding == 0.0 || pull.abs() >= impulse_of(motor.max_force)) {
                rows.winding = 0.0;
            } else {
                rows.stops[ALONG].most = impulse_of(motor.max_force);
            }
        } else if let Some(JointMotor { speed, max_force }) = state.motor {
            let driven = joint.driven_row();
            let (place, fastest) =
                if driven == TURN { (posture.angle, MAX_SPIN) } else { (posture.travel, MAX_BODY_SPEED) };
            let range = if stops[driven].most > 0.0 { stops[driven].range } else { [-UNBOUNDED, UNBOUNDED] };
            rows.motor_speed = speed_within(within(in_units(driven, speed), fastest), place, range);
            rows.motor_most = impulse_of(max_force);
        }
        rows
    }
}

/// A winch's length after a step in which it ended at `travel`. One that pulled with all its force has slipped.
#[inline]
pub fn wound_length(joint: &LiveJoint, winding: f32, most: f32, travel: f32) -> f32 {
    let Some((_, JointLimits { min, max })) = joint.winch() else { return joint.state.length };
    let (old, has_slipped) = (joint.state.length, joint.impulses[ALONG].abs() >= most);
    let length = if has_slipped { travel } else { old + winding * STEP_SECONDS };
    smaller(larger(length, smaller(min, old)), larger(max, old))
}
