//! Eight joints at once: measuring their rows, and solving them in turn where they are part of a mesh.
//!
//! Everything is of the first body, `a`, against the second. An *arm* is the torque on a body from a unit impulse.

use super::angles::{angle_of, rotation, without_whole_turns};
use super::rows::{JointRows, Posture, Stop, UNBOUNDED, wound_length};
use crate::base::bits::set_bits;
use crate::base::math::{STEP_SECONDS, Vec2};
use crate::physics::bodies::{BodySet, STILL};
use crate::physics::constants::SUBSTEP_SECONDS;
use crate::physics::handles::JointId;
use crate::physics::joints::definition::JointKind;
use crate::physics::joints::link::{ACROSS, ALONG, JOINT_ROWS, LiveJoint, MOTOR, SPRING, TURN};
use crate::physics::joints::set::JointSet;
use crate::physics::numbers::smaller;
use crate::physics::parallel::lanes::{Column, FloatLanes, LANES, Quad};
use crate::physics::solver::compliance::Compliance;
use crate::physics::solver::movers::{Movers, pose_row};

/// A quarter of the rate of substeps is as stiff as joints that are solved in turn stay stable.
const JOINT: Compliance = Compliance::new(60.0, 2.0);
/// A joint that has been pulled apart closes no faster than this: pixels per second twice, then radians per second.
const MAX_CLOSING_SPEEDS: [f32; 3] = [400.0, 400.0, 10.0];
/// In radians per second.
const WHIP_SPIN: f32 = 30.0;
/// Keeps an empty lane from dividing by zero.
const TINY: f32 = 1e-30;

/// The two passes of a substep: before the bodies move, and after.
#[derive(Clone, Copy, PartialEq)]
pub enum SolverPass {
    Positions,
    Velocities,
}

#[derive(Clone, Copy, Default)]
pub struct RowColumns {
    /// In each pass the row wants its speed to be minus this.
    pub biases: [Column; 2],
    /// The least and the greatest impulse.
    pub bounds: [Column; 2],
    pub impulse: Column,
}

/// A mask is 1 in the lanes where it holds, and 0 in the rest.
#[derive(Clone, Default)]
pub struct JointBatch {
    pub slots: [[u32; LANES]; 2],
    /// The first two rows, and those that any lane uses. The columns of the others hold nothing that may be read.
    pub uses: [bool; JOINT_ROWS],
    /// Whether any lane is more than a pin, and so has a direction that turns.
    has_frames: bool,
    inverse_inertias: [Column; 2],

    // At the step's start.
    start_levers: [[Column; 2]; 2],
    start_between: [Column; 2],
    start_direction: [Column; 2],
    start_angle: Column,

    // What the joints ask.
    axis_mask: Column,
    length_mask: Column,
    /// Where the spring and the motor act on the angle.
    pub turn_masks: [Column; 2],
    ranges: [[Column; 2]; 3],
    pub mosts: [Column; 3],
    winding: Column,
    pub spring_weight: Column,
    spring_rate: Column,
    spring_target: Column,

    // As the bodies are now.
    pub direction: [Column; 2],
    /// For `ALONG` and `ACROSS`, on each body.
    pub arms: [[Column; 2]; 2],
    pub travel: Column,
    pub rows: [RowColumns; JOINT_ROWS],

    /// What the joints have done to the bodies in this substep: along x and y, and the twist on each.
    applied: [Column; 4],
    /// The impulse on the first body, summed over the substeps.
    borne: [Column; 2],
}

#[inline(always)]
fn rotated<L: FloatLanes>(lanes: L, [cos, sin]: [L::Wide; 2], vector: &[Column; 2]) -> [L::Wide; 2] {
    let (x, y) = (lanes.load(&vector[0]), lanes.load(&vector[1]));
    [cos * x - sin * y, sin * x + cos * y]
}

/// How much of its arc is allowed for at a spin. The allowance would feed a whip that substeps can barely follow.
#[inline(always)]
fn arc_share<L: FloatLanes>(lanes: L, spin: L::Wide) -> L::Wide {
    // Its cube must not be a denormal number, on which processors are slow.
    let square = lanes.larger(spin * spin * lanes.splat(1.0 / (WHIP_SPIN * WHIP_SPIN)), lanes.splat(1e-6));
    lanes.larger(lanes.splat(1.0) - square * square * square, lanes.splat(0.0))
}

impl JointBatch {
    /// Takes on up to eight joints. Every lane starts as a bare hinge, and an empty one holds nothing to nothing.
    #[inline(always)]
    pub fn fill<L: FloatLanes>(
        &mut self,
        lanes: L,
        ids: &[JointId],
        joints: &JointSet,
        bodies: &BodySet,
        movers: &Movers<'_>,
    ) {
        // Each body's pose, the anchors, and the two angles with the impulses at the pin.
        let mut rows =
            [[[0.0, 0.0, 1.0, 0.0]; LANES], [[0.0, 0.0, 1.0, 0.0]; LANES], [[0.0; 4]; LANES], [[0.0; 4]; LANES]];
        let mut are_more = 0;
        (self.slots, self.inverse_inertias) = ([[STILL; LANES]; 2], Default::default());
        for (lane, &id) in (0..LANES).zip(ids) {
            let joint @ LiveJoint { state, anchors: [a, b], impulses, .. } = &joints[id];
            for (end, body) in state.indices().into_iter().enumerate() {
                self.slots[end][lane] = movers.slot_of(body);
                self.inverse_inertias[end].0[lane] = movers.inverse_inertias[self.slots[end][lane] as usize];
                rows[end][lane] = pose_row(&bodies.states[body as usize]);
            }
            rows[2][lane] = [a.x, a.y, b.x, b.y];
            rows[3][lane] = [joint.rest_angle, joint.angle, impulses[ALONG], impulses[ACROSS]];
            let is_bare = state.limits.is_none() & state.motor.is_none() & state.spring.is_none();
            are_more |= u64::from(state.kind != JointKind::Hinge || !is_bare) << lane;
        }
        let ([ax, ay, a_cos, a_sin], [bx, by, b_cos, b_sin]) = (lanes.to_lanes(rows[0]), lanes.to_lanes(rows[1]));
        let (anchors, [rest_angle, angle, along, across]) = (lanes.to_lanes(rows[2]), lanes.to_lanes(rows[3]));
        for (end, cos, sin) in [(0, a_cos, a_sin), (1, b_cos, b_sin)] {
            let (x, y) = (anchors[2 * end], anchors[2 * end + 1]);
            self.start_levers[end] = [lanes.store(cos * x - sin * y), lanes.store(sin * x + cos * y)];
        }
        self.start_between = [lanes.store(ax - bx), lanes.store(ay - by)];
        // As `LiveJoint::angle_at`.
        let drift = angle_of(lanes, a_cos * b_cos + a_sin * b_sin, a_sin * b_cos - a_cos * b_sin) - rest_angle - angle;
        self.start_angle = lanes.store(angle + without_whole_turns(lanes, drift));

        let [zero, one, least, most] = [0.0, 1.0, -UNBOUNDED, UNBOUNDED].map(|value| Column([value; LANES]));
        (self.uses, self.has_frames) = (std::array::from_fn(|row| row <= ACROSS), false);
        (self.applied, self.borne, self.winding) = Default::default();
        (self.start_direction, self.axis_mask, self.length_mask, self.turn_masks) = ([one, zero], zero, zero, [one; 2]);
        for (row, impulse) in [(ALONG, along), (ACROSS, across)] {
            (self.ranges[row], self.mosts[row]) = ([zero; 2], most);
            (self.rows[row].bounds, self.rows[row].impulse) = ([least, most], lanes.store(impulse));
        }
        set_bits(are_more).for_each(|lane| self.set_lane(lane, &joints[ids[lane]], bodies, movers));
    }

    /// Makes a row ready for the first lane that uses it.
    fn open_row(&mut self, row: usize) {
        (self.uses[row], self.rows[row]) = (true, RowColumns::default());
        if row == TURN {
            (self.ranges[TURN], self.mosts[TURN]) =
                (Stop::NONE.range.map(|end| Column([end; LANES])), Column::default());
        } else if row == SPRING {
            (self.spring_weight, self.spring_rate, self.spring_target) = Default::default();
        }
    }

    /// Sets what a joint asks beyond a bare hinge.
    fn set_lane(&mut self, lane: usize, joint: &LiveJoint, bodies: &BodySet, movers: &Movers<'_>) {
        let get = |[x, y]: &[Column; 2]| Vec2::new(x.0[lane], y.0[lane]);
        let (kind, levers) = (joint.state.kind, [get(&self.start_levers[0]), get(&self.start_levers[1])]);
        let span = get(&self.start_between) + (levers[0] - levers[1]);
        let direction = joint.direction(joint.poses(bodies)[1], span);
        let posture = Posture {
            direction,
            travel: span.dot(direction),
            angle: self.start_angle.0[lane],
            levers: [levers[0], if kind.has_axis() { levers[1] + span } else { levers[1] }],
            inverses: [0, 1].map(|end| movers.inverse_mass_and_inertia(self.slots[end][lane])),
        };
        let rows = JointRows::of(joint, &posture);

        let set = |column: &mut Column, value: f32| column.0[lane] = value;
        let set_both =
            |columns: &mut [Column; 2], Vec2 { x, y }: Vec2| (columns[0].0[lane], columns[1].0[lane]) = (x, y);
        set_both(&mut self.start_direction, direction);
        set(&mut self.axis_mask, kind.has_axis().into());
        set(&mut self.length_mask, kind.has_length().into());
        set(&mut self.turn_masks[0], (joint.free_row() == TURN).into());
        set(&mut self.turn_masks[1], (joint.driven_row() == TURN).into());
        set(&mut self.winding, rows.winding);
        self.has_frames |= kind.has_axis() || kind.has_length();

        let spring_most = if rows.spring.weight > 0.0 { UNBOUNDED } else { 0.0 };
        let mosts =
            [rows.stops[ALONG].most, rows.stops[ACROSS].most, rows.stops[TURN].most, spring_most, rows.motor_most];
        for (row, most) in mosts.into_iter().enumerate() {
            if row > ACROSS && most <= 0.0 {
                continue;
            }
            if !self.uses[row] {
                self.open_row(row);
            }
            set_both(&mut self.rows[row].bounds, Vec2::new(-most, most));
            set(&mut self.rows[row].impulse, if most > 0.0 { joint.impulses[row] } else { 0.0 });
            match row {
                SPRING => {
                    set(&mut self.spring_weight, rows.spring.weight);
                    set(&mut self.spring_rate, rows.spring.rate);
                    set(&mut self.spring_target, rows.spring.target);
                }
                MOTOR => set_both(&mut self.rows[MOTOR].biases, Vec2::new(-rows.motor_speed, -rows.motor_speed)),
                _ => {
                    set_both(&mut self.ranges[row], rows.stops[row].range.into());
                    set(&mut self.mosts[row], most);
                }
            }
        }
    }

    /// Hands a joint its impulses, its force, its angle and its winch's length.
    #[inline]
    pub fn store_lane(&self, lane: usize, joint: &mut LiveJoint) {
        let force = Vec2::new(self.borne[0].0[lane], self.borne[1].0[lane]).length() / STEP_SECONDS;
        let impulses: [f32; JOINT_ROWS] =
            std::array::from_fn(|row| if self.uses[row] { self.rows[row].impulse.0[lane] } else { 0.0 });
        joint.angle = self.start_angle.0[lane];
        joint.state.force = smaller(force, f32::MAX);
        if force.is_finite() && impulses.iter().all(|impulse| impulse.abs() < UNBOUNDED) {
            joint.impulses = impulses;
            joint.state.length =
                wound_length(joint, self.winding.0[lane], self.mosts[ALONG].0[lane], self.travel.0[lane]);
        } else {
            joint.impulses = [0.0; JOINT_ROWS];
        }
    }

    pub fn has_length(&self, lane: usize) -> bool {
        self.length_mask.0[lane] > 0.0
    }

    /// Finds the rows as they are after so many substeps, for this velocity pass and the next position pass.
    #[inline(always)]
    pub fn measure<L: FloatLanes>(&mut self, lanes: L, Ends { a, b, .. }: &Ends<L>, offsets: &[Quad], substeps: u32) {
        let (zero, [slots_a, slots_b]) = (lanes.splat(0.0), &self.slots);
        let (moved_a, moved_b) = (lanes.gather(offsets, slots_a), lanes.gather(offsets, slots_b));
        let turn_b = rotation(lanes, moved_b[2]);
        let [ax, ay] = rotated(lanes, rotation(lanes, moved_a[2]), &self.start_levers[0]);
        let [bx, by] = rotated(lanes, turn_b, &self.start_levers[1]);
        let span_x = lanes.load(&self.start_between[0]) + (moved_a[0] - moved_b[0]) + (ax - bx);
        let span_y = lanes.load(&self.start_between[1]) + (moved_a[1] - moved_b[1]) + (ay - by);
        let angle = lanes.load(&self.start_angle) + (moved_a[2] - moved_b[2]);
        // Anchors move on arcs. Allowing for that in the position pass is what keeps a swing's energy.
        let (swing_a, swing_b) = (arc_share(lanes, a[2]) * a[2] * a[2], arc_share(lanes, b[2]) * b[2] * b[2]);
        let (curve_x, curve_y) = (bx * swing_b - ax * swing_a, by * swing_b - ay * swing_a);

        let (mut places, mut curves) = ([span_x, span_y, angle], [curve_x, curve_y, zero]);
        let (mut x, mut y, mut lever_x, mut lever_y) = (lanes.splat(1.0), zero, bx, by);
        if self.has_frames {
            let (has_axis, has_length) = (lanes.load(&self.axis_mask), lanes.load(&self.length_mask));
            let [axis_x, axis_y] = rotated(lanes, turn_b, &self.start_direction);
            let length = lanes.sqrt(span_x * span_x + span_y * span_y) + lanes.splat(1e-12);
            x = lanes.if_above(has_axis, zero, axis_x, lanes.if_above(has_length, zero, span_x / length, x));
            y = lanes.if_above(has_axis, zero, axis_y, lanes.if_above(has_length, zero, span_y / length, y));
            (lever_x, lever_y) = (bx + has_axis * span_x, by + has_axis * span_y);
            places = [span_x * x + span_y * y, span_y * x - span_x * y, angle];

            let (speed_x, speed_y) = (a[0] - ay * a[2] - (b[0] - by * b[2]), a[1] + ax * a[2] - (b[1] + bx * b[2]));
            let (along, across) = (speed_x * x + speed_y * y, speed_y * x - speed_x * y);
            let spin = has_axis * b[2] + has_length * across / lanes.larger(length, lanes.splat(1.0));
            let spin = spin * arc_share(lanes, spin);
            curves[ALONG] = curve_x * x + curve_y * y + spin * (across + across - spin * places[ALONG]);
            curves[ACROSS] = curve_y * x - curve_x * y - spin * (along + along);
        }
        self.direction = [lanes.store(x), lanes.store(y)];
        self.arms[ALONG] = [lanes.store(ax * y - ay * x), lanes.store(lever_x * y - lever_y * x)];
        self.arms[ACROSS] = [lanes.store(ax * x + ay * y), lanes.store(lever_x * x + lever_y * y)];
        self.travel = lanes.store(places[ALONG]);

        for row in [ALONG, ACROSS, TURN] {
            if row != TURN && !self.has_frames {
                // Pins are locks, whose bounds never change.
                let closing = places[row] * lanes.splat(JOINT.rate) + curves[row] * lanes.splat(0.5 * SUBSTEP_SECONDS);
                let closing = lanes.within(closing, lanes.splat(MAX_CLOSING_SPEEDS[row]));
                self.rows[row].biases = [lanes.store(closing), Column::default()];
            } else if self.uses[row] {
                let speed = if row == ALONG { lanes.load(&self.winding) } else { zero };
                let place = places[row] - speed * lanes.splat(substeps as f32 * SUBSTEP_SECONDS);
                self.measure_stop(lanes, row, place, speed, curves[row]);
            }
        }
        if self.uses[SPRING] {
            let place = lanes.if_above(lanes.load(&self.turn_masks[0]), zero, angle, places[ALONG]);
            let bias = lanes.store((place - lanes.load(&self.spring_target)) * lanes.load(&self.spring_rate));
            // The velocity pass keeps the pull of the substep that it ends.
            self.rows[SPRING].biases = [bias, self.rows[SPRING].biases[0]];
        }
    }

    /// The nearer end of the range counts. It may be reached within a substep, but not passed.
    #[inline(always)]
    fn measure_stop<L: FloatLanes>(&mut self, lanes: L, row: usize, place: L::Wide, speed: L::Wide, curve: L::Wide) {
        let (zero, most, fastest) =
            (lanes.splat(0.0), lanes.load(&self.mosts[row]), lanes.splat(MAX_CLOSING_SPEEDS[row]));
        let (min, max) = (lanes.load(&self.ranges[row][0]), lanes.load(&self.ranges[row][1]));
        let (past_min, past_max) = (place - min, place - max);
        let upper = past_min + past_max;
        let error = lanes.if_above(upper, zero, past_max, past_min);
        let slack = lanes.if_above(upper, zero, lanes.smaller(error, zero), lanes.larger(error, zero));
        let allowed = slack * lanes.splat(1.0 / SUBSTEP_SECONDS) - speed;
        let closing = (error - slack) * lanes.splat(JOINT.rate) + curve * lanes.splat(0.5 * SUBSTEP_SECONDS);
        let least = lanes.if_above(max, min, lanes.if_above(upper, zero, -most, zero), -most);
        let greatest = lanes.if_above(max, min, lanes.if_above(upper, zero, zero, most), most);
        self.rows[row].biases = [lanes.store(allowed + lanes.within(closing, fastest)), lanes.store(allowed)];
        self.rows[row].bounds = [lanes.store(least), lanes.store(greatest)];
    }

    /// What the rows' impulses do together: along x and y, and the twist on each body.
    #[inline(always)]
    fn total<L: FloatLanes>(&self, lanes: L) -> [L::Wide; 4] {
        let (mut along, across) = (lanes.load(&self.rows[ALONG].impulse), lanes.load(&self.rows[ACROSS].impulse));
        let mut twist = if self.uses[TURN] { lanes.load(&self.rows[TURN].impulse) } else { lanes.splat(0.0) };
        for row in [SPRING, MOTOR] {
            if self.uses[row] {
                let impulse = lanes.load(&self.rows[row].impulse);
                let turning = impulse * lanes.load(&self.turn_masks[row - SPRING]);
                (along, twist) = (along + (impulse - turning), twist + turning);
            }
        }
        self.spread(lanes, [along, across, twist])
    }

    #[inline(always)]
    fn spread<L: FloatLanes>(&self, lanes: L, [along, across, twist]: [L::Wide; 3]) -> [L::Wide; 4] {
        let on_a = lanes.load(&self.arms[ALONG][0]) * along + lanes.load(&self.arms[ACROSS][0]) * across;
        let on_b = lanes.load(&self.arms[ALONG][1]) * along + lanes.load(&self.arms[ACROSS][1]) * across;
        if !self.has_frames {
            return [along, across, on_a + twist, on_b + twist];
        }
        let (x, y) = (lanes.load(&self.direction[0]), lanes.load(&self.direction[1]));
        [x * along - y * across, y * along + x * across, on_a + twist, on_b + twist]
    }

    /// Counts the substep toward the force that the joints report.
    #[inline(always)]
    pub fn count_load<L: FloatLanes>(&mut self, lanes: L) {
        let total = self.total(lanes);
        for (borne, part) in self.borne.iter_mut().zip(total) {
            *borne = lanes.store(lanes.load(borne) + part);
        }
    }

    #[inline(always)]
    pub fn gather<L: FloatLanes>(&self, lanes: L, velocities: &[Quad]) -> Ends<L> {
        let (a, b) = (lanes.gather(velocities, &self.slots[0]), lanes.gather(velocities, &self.slots[1]));
        Ends { a, b, turns: [lanes.load(&self.inverse_inertias[0]), lanes.load(&self.inverse_inertias[1])] }
    }

    #[inline(always)]
    fn scatter<L: FloatLanes>(&self, lanes: L, ends: Ends<L>, velocities: &mut [Quad]) {
        lanes.scatter(velocities, &self.slots[0], ends.a);
        lanes.scatter(velocities, &self.slots[1], ends.b);
    }

    #[inline(always)]
    fn apply<L: FloatLanes>(&mut self, lanes: L, ends: &mut Ends<L>, change: [L::Wide; 4]) {
        let Ends { a, b, turns } = ends;
        (a[0], a[1], a[2]) = (a[0] + change[0] * a[3], a[1] + change[1] * a[3], a[2] + change[2] * turns[0]);
        (b[0], b[1], b[2]) = (b[0] - change[0] * b[3], b[1] - change[1] * b[3], b[2] - change[3] * turns[1]);
        for (applied, change) in self.applied.iter_mut().zip(change) {
            *applied = lanes.store(lanes.load(applied) + change);
        }
    }

    /// The bodies have just been given again what the joints did in the last substep. The rows have turned since, so
    /// this makes up the difference.
    #[inline(always)]
    fn reapply<L: FloatLanes>(&mut self, lanes: L, ends: &mut Ends<L>) {
        let mut change = self.total(lanes);
        for (change, applied) in change.iter_mut().zip(&self.applied) {
            *change = *change - lanes.load(applied);
        }
        self.apply(lanes, ends, change);
    }

    /// Applies the impulses that the last step ended with. The lanes must share no moving body.
    #[inline(always)]
    pub fn warm_start<L: FloatLanes>(&mut self, lanes: L, velocities: &mut [Quad]) {
        let mut ends = self.gather(lanes, velocities);
        self.reapply(lanes, &mut ends);
        self.scatter(lanes, ends, velocities);
    }

    /// Solves each joint as if it were the only one. The lanes must share no moving body.
    #[inline(always)]
    pub fn solve<L: FloatLanes>(&mut self, lanes: L, pass: SolverPass, mut ends: Ends<L>, velocities: &mut [Quad]) {
        if pass == SolverPass::Positions {
            self.reapply(lanes, &mut ends);
        }
        for row in [SPRING, MOTOR] {
            if self.uses[row] {
                self.solve_drive(lanes, pass, row, &mut ends);
            }
        }
        self.solve_stops(lanes, pass, &mut ends);
        self.scatter(lanes, ends, velocities);
    }

    /// How fast the joints move in each of their three ways.
    #[inline(always)]
    fn speeds<L: FloatLanes>(&self, lanes: L, Ends { a, b, .. }: &Ends<L>) -> [L::Wide; 3] {
        let (x, y, dx, dy) = (lanes.load(&self.direction[0]), lanes.load(&self.direction[1]), a[0] - b[0], a[1] - b[1]);
        let along = a[2] * lanes.load(&self.arms[ALONG][0]) - b[2] * lanes.load(&self.arms[ALONG][1]);
        let across = a[2] * lanes.load(&self.arms[ACROSS][0]) - b[2] * lanes.load(&self.arms[ACROSS][1]);
        [dx * x + dy * y + along, dy * x - dx * y + across, a[2] - b[2]]
    }

    /// Takes `excess` off a row's impulse, keeps a share of the rest within its bounds, and returns the change.
    #[inline(always)]
    fn settle<L: FloatLanes>(&mut self, lanes: L, row: usize, excess: L::Wide, share: L::Wide) -> L::Wide {
        let RowColumns { bounds, impulse, .. } = &mut self.rows[row];
        let old = lanes.load(impulse);
        let new = lanes.smaller(lanes.larger((old - excess) * share, lanes.load(&bounds[0])), lanes.load(&bounds[1]));
        *impulse = lanes.store(new);
        new - old
    }

    #[inline(always)]
    fn solve_drive<L: FloatLanes>(&mut self, lanes: L, pass: SolverPass, row: usize, ends: &mut Ends<L>) {
        let (zero, one, turns) = (lanes.splat(0.0), lanes.splat(1.0), lanes.load(&self.turn_masks[row - SPRING]));
        let (speeds, arm_a, arm_b) =
            (self.speeds(lanes, ends), lanes.load(&self.arms[ALONG][0]), lanes.load(&self.arms[ALONG][1]));
        let sliding = ends.a[3] + ends.b[3] + arm_a * arm_a * ends.turns[0] + arm_b * arm_b * ends.turns[1];
        let give = lanes.if_above(turns, zero, ends.turns[0] + ends.turns[1], sliding) + lanes.splat(TINY);
        let error = lanes.if_above(turns, zero, speeds[TURN], speeds[ALONG])
            + lanes.load(&self.rows[row].biases[pass as usize]);
        let stiffness = lanes.load(&self.spring_weight) * give;
        let change =
            self.settle(lanes, row, error / give, if row == SPRING { stiffness / (stiffness + one) } else { one });
        self.apply(lanes, ends, self.spread(lanes, [change - change * turns, zero, change * turns]));
    }

    /// A joint's locks are solved together, so that a long lever does not flex. Its other stops are solved beside them.
    #[inline(always)]
    fn solve_stops<L: FloatLanes>(&mut self, lanes: L, pass: SolverPass, ends: &mut Ends<L>) {
        let (zero, one, [turn_a, turn_b]) = (lanes.splat(0.0), lanes.splat(1.0), ends.turns);
        let share = if pass == SolverPass::Positions { lanes.splat(JOINT.share) } else { one };
        let (mut errors, mut locks) = (self.speeds(lanes, ends), [zero; 3]);
        for row in [ALONG, ACROSS, TURN] {
            if self.uses[row] {
                errors[row] = errors[row] + lanes.load(&self.rows[row].biases[pass as usize]);
                locks[row] = if row != TURN && !self.has_frames {
                    one
                } else {
                    lanes.if_above(lanes.load(&self.ranges[row][1]), lanes.load(&self.ranges[row][0]), zero, one)
                };
            }
        }
        let (a0, b0) = (lanes.load(&self.arms[ALONG][0]), lanes.load(&self.arms[ALONG][1]));
        let (a1, b1) = (lanes.load(&self.arms[ACROSS][0]), lanes.load(&self.arms[ACROSS][1]));

        // The LDLᵀ factors of the rows' inverse masses. Rounding must not take a pivot below what it is known to be.
        let shift = ends.a[3] + ends.b[3] + lanes.splat(TINY);
        let mass_0 = one / (shift + a0 * a0 * turn_a + b0 * b0 * turn_b);
        let give_01 = (a0 * a1 * turn_a + b0 * b1 * turn_b) * (locks[ALONG] * locks[ACROSS]);
        let factor_10 = give_01 * mass_0;
        let mass_1 = one / lanes.larger(shift + a1 * a1 * turn_a + b1 * b1 * turn_b - factor_10 * give_01, shift);
        let error_1 = errors[ACROSS] - factor_10 * errors[ALONG];
        let (mut excess_0, mut excess_1, mut twist) = (errors[ALONG] * mass_0, error_1 * mass_1, zero);
        if self.uses[TURN] {
            let give_02 = (a0 * turn_a + b0 * turn_b) * (locks[ALONG] * locks[TURN]);
            let give_12 = (a1 * turn_a + b1 * turn_b) * (locks[ACROSS] * locks[TURN]) - factor_10 * give_02;
            let (factor_20, factor_21, give) =
                (give_02 * mass_0, give_12 * mass_1, turn_a + turn_b + lanes.splat(TINY));
            let pivot = lanes.larger(give - factor_20 * give_02 - factor_21 * give_12, give * lanes.splat(1e-5));
            let excess = (errors[TURN] - factor_20 * errors[ALONG] - factor_21 * error_1) / pivot;
            (excess_0, excess_1) = (excess_0 - factor_20 * excess, excess_1 - factor_21 * excess);
            twist = self.settle(lanes, TURN, excess, share);
        }
        let along = self.settle(lanes, ALONG, excess_0 - factor_10 * excess_1, share);
        let across = self.settle(lanes, ACROSS, excess_1, share);
        self.apply(lanes, ends, self.spread(lanes, [along, across, twist]));
    }
}

/// The bodies in every lane: their velocity along x and y, their spin and their inverse mass.
pub struct Ends<L: FloatLanes> {
    a: [L::Wide; 4],
    b: [L::Wide; 4],
    /// Their inverse inertias.
    turns: [L::Wide; 2],
}
