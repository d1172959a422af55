//! Solving all the rows of a mechanism at once.
//!
//! A row gives the impulse `-weight * (error + change in its speed)`, so the change in the bodies' velocities solves
//! `(M + Σ weight JᵀJ) Δv = -Σ weight Jᵀ error`. A rigid row is one with a vast weight. A row that has reached a bound gives that
//! impulse instead, and which rows have is found by solving again.

use std::ops::Range;

use super::batch::{JointBatch, SolverPass};
use super::matrix::{BlockMatrix, Triple, add_scaled, dot};
use super::plan::{IMMOVABLE, Mechanism, MechanismJoint, Plan};
use crate::physics::constants::SUBSTEP_SECONDS;
use crate::physics::joints::link::{ACROSS, ALONG, JOINT_ROWS, MOTOR, SPRING, TURN};
use crate::physics::numbers::larger;
use crate::physics::parallel::lanes::LANES;
use crate::physics::solver::movers::Movers;

/// A rigid row's weight, as a multiple of the mass that it moves. It leaves nine of a double's sixteen digits.
const RIGID: f64 = 1e7;
/// The same for a joint that closes a loop. Rounding sets it against the others, and it must give way to that.
const NEARLY_RIGID: f64 = 1e4;
/// Slack ropes in a row come taut one in each round. So rows may leave their bounds for a round each, up to this many.
const MAX_RELEASING_ROUNDS: usize = 24;
/// In so many more they may only reach their bounds, which ends any going to and fro.
const CLOSING_ROUNDS: usize = 4;
/// Under tension a link springs back into line, and a light one faster than substeps can follow. So in each substep it
/// resists a change from the spin that it began the step with, as if its inertia were this many times what would let it
/// swing a radian in a substep. That goes by the link's own load alone, and takes nothing from a steady spin.
const STEADINESS: f64 = 8.0;
/// A spin near this, in radians per second, is a whip and no steady one. Holding a link to it would feed it energy.
const FASTEST_STEADY_SPIN: f64 = 22.0;

/// A solve is done again if it finds so many times the tension that a link was steadied for.
const SNAP: f64 = 2.0;

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Rigid,
    Spring,
    /// Steadies the direction of a rod or a rope, as a link's spin is steadied.
    Steadying,
}

/// One row of one joint. Its two ends are in the order of their nodes.
struct DirectRow {
    /// Its joint's place in the batches.
    member: u32,
    row: u8,
    role: Role,
    /// Whether the joint's second body comes first.
    is_swapped: bool,
    /// Whether it is within its bounds, and so in the matrix.
    is_free: bool,
    nodes: [u32; 2],
    block: u32,
    slots: [u32; 2],
    jacobian: [Triple; 2],
    weight: f64,
    /// The mass that a steadying row moves, and the speed that it began the step with.
    steady: [f64; 2],
    bounds: [f64; 2],
    /// Its speed before this pass, less the speed that it wants.
    error: f64,
    /// What the velocities already have of it, and what it gives now.
    applied: f64,
    impulse: f64,
}

/// One body.
#[derive(Clone, Copy, Default)]
struct DirectNode {
    slot: u32,
    start_spin: f64,
    /// Σ |impulse| × |lever| over its joints.
    tension: f64,
    /// The inertia that steadies it, and the twist that this has given in this substep.
    steadying: f64,
    twist: f64,
    /// All that its joints have done to it in this substep.
    applied: Triple,
}

#[derive(Default)]
pub struct DirectSolver {
    rows: Vec<DirectRow>,
    /// For each of the region's mechanisms: its place in the plan, its rows, and whether its factors are still theirs.
    shares: Vec<(usize, Range<usize>, bool)>,
    nodes: Vec<DirectNode>,
    /// Each node's mass twice, and its inertia.
    masses: Vec<Triple>,
    changes: Vec<Triple>,
    matrix: BlockMatrix,
}

fn velocity(movers: &Movers<'_>, slot: u32) -> Triple {
    let [x, y, spin, _] = movers.velocities[slot as usize];
    [x.into(), y.into(), spin.into()]
}

fn steady_part(spin: f64) -> f64 {
    let square = spin * spin / (FASTEST_STEADY_SPIN * FASTEST_STEADY_SPIN);
    if square < 1.0 { spin * (1.0 - square * square) } else { 0.0 }
}

impl DirectRow {
    fn place(&self) -> (usize, usize) {
        (self.member as usize / LANES, self.member as usize % LANES)
    }

    #[inline]
    fn measure(&mut self, batches: &[JointBatch]) {
        let ((batch, lane), row) = (self.place(), usize::from(self.row));
        let batch = &batches[batch];
        let way = match row {
            SPRING | MOTOR if batch.turn_masks[row - SPRING].0[lane] > 0.0 => TURN,
            SPRING | MOTOR => ALONG,
            way => way,
        };
        let (x, y) = (f64::from(batch.direction[0].0[lane]), f64::from(batch.direction[1].0[lane]));
        let arms = |way: usize| (f64::from(batch.arms[way][0].0[lane]), f64::from(batch.arms[way][1].0[lane]));
        let (x, y, (arm_a, arm_b)) = match way {
            ALONG => (x, y, arms(ALONG)),
            ACROSS => (-y, x, arms(ACROSS)),
            _ => (0.0, 0.0, (1.0, 1.0)),
        };
        let (a, b) = ([x, y, arm_a], [-x, -y, -arm_b]);
        self.jacobian = if self.is_swapped { [b, a] } else { [a, b] };
        if self.role != Role::Steadying {
            self.bounds = [batch.rows[row].bounds[0].0[lane].into(), batch.rows[row].bounds[1].0[lane].into()];
        }
    }

    #[inline]
    fn speed(&self, movers: &Movers<'_>) -> f64 {
        dot(self.jacobian[0], velocity(movers, self.slots[0])) + dot(self.jacobian[1], velocity(movers, self.slots[1]))
    }

    fn mass(&self, movers: &Movers<'_>) -> f64 {
        let give = |end: usize| {
            let ((shift, turn), [x, y, arm]) = (movers.inverse_mass_and_inertia(self.slots[end]), self.jacobian[end]);
            (x * x + y * y) * f64::from(shift) + arm * arm * f64::from(turn)
        };
        1.0 / (give(0) + give(1) + 1e-20)
    }

    #[inline]
    fn add_to(&self, sums: &mut [Triple], impulse: f64) {
        add_scaled(&mut sums[self.nodes[0] as usize], self.jacobian[0], impulse);
        add_scaled(&mut sums[self.nodes[1] as usize], self.jacobian[1], impulse);
    }

    /// The impulse that it would give, were it not bounded, after this change in its speed.
    #[inline]
    fn wanted(&self, change: f64) -> f64 {
        let kept = if self.role == Role::Rigid { self.applied } else { 0.0 };
        kept - self.weight * (self.error + change)
    }

    #[inline]
    fn bounded(&self, impulse: f64) -> f64 {
        let [least, greatest] = self.bounds;
        if impulse > greatest {
            greatest
        } else if impulse < least {
            least
        } else {
            impulse
        }
    }

    #[inline]
    fn is_within(&self, impulse: f64) -> bool {
        self.bounds[0] < impulse && impulse < self.bounds[1]
    }
}

impl DirectSolver {
    /// Lists the rows in use. The batches must have been measured.
    pub fn prepare(&mut self, plan: &Plan, mechanisms: &[usize], batches: &[JointBatch], movers: &Movers<'_>) {
        self.rows.clear();
        self.shares.clear();
        if mechanisms.is_empty() {
            return;
        }
        self.nodes.resize(plan.bodies.len(), DirectNode::default());
        self.masses.resize(plan.bodies.len(), Triple::default());
        self.changes.resize(plan.bodies.len(), Triple::default());
        self.matrix.resize(&plan.sparsity);
        let mut members = 0..;
        for &place in mechanisms {
            let (mechanism, first) = (&plan.mechanisms[place], self.rows.len());
            for node in mechanism.nodes.clone() {
                let slot = movers.slot_of(plan.bodies[node]);
                let (shift, turn) = movers.inverse_mass_and_inertia(slot);
                let start_spin = steady_part(velocity(movers, slot)[2]);
                self.nodes[node] = DirectNode { slot, start_spin, ..DirectNode::default() };
                self.masses[node] = [shift, shift, turn].map(|inverse| 1.0 / f64::from(inverse));
                self.changes[node] = Triple::default();
            }
            for (joint, member) in plan.members[mechanism.members.clone()].iter().zip(&mut members) {
                self.add_rows(joint, member, batches, movers);
            }
            self.shares.push((place, first..self.rows.len(), false));
        }
    }

    fn add_rows(&mut self, joint: &MechanismJoint, member: usize, batches: &[JointBatch], movers: &Movers<'_>) {
        let (batch, lane) = (&batches[member / LANES], member % LANES);
        let is_swapped = joint.nodes[1] < joint.nodes[0];
        let ordered = |[a, b]: [u32; 2]| if is_swapped { [b, a] } else { [a, b] };
        for row in 0..JOINT_ROWS {
            let columns = &batch.rows[row];
            let role = match row {
                ACROSS if batch.has_length(lane) => Role::Steadying,
                _ if !batch.uses[row] || columns.bounds[0].0[lane] == columns.bounds[1].0[lane] => continue,
                SPRING => Role::Spring,
                _ => Role::Rigid,
            };
            let mut new = DirectRow {
                member: member as u32,
                row: row as u8,
                role,
                is_swapped,
                is_free: true,
                nodes: ordered(joint.nodes),
                block: joint.block,
                slots: ordered([batch.slots[0][lane], batch.slots[1][lane]]),
                jacobian: Default::default(),
                weight: 0.0,
                steady: [0.0; 2],
                bounds: [f64::MIN, f64::MAX],
                error: 0.0,
                applied: 0.0,
                impulse: columns.impulse.0[lane].into(),
            };
            new.measure(batches);
            match role {
                Role::Rigid if joint.closes_loop && row != MOTOR => new.weight = NEARLY_RIGID * new.mass(movers),
                Role::Rigid => new.weight = RIGID * new.mass(movers),
                Role::Spring => new.weight = batch.spring_weight.0[lane].into(),
                Role::Steadying => {
                    let length = f64::from(larger(batch.travel.0[lane], 1.0));
                    new.steady = [new.mass(movers), steady_part(new.speed(movers) / length) * length];
                }
            }
            self.rows.push(new);
        }
    }

    /// Applies the impulses that the last step ended with.
    pub fn warm_start(&mut self, plan: &Plan, batches: &[JointBatch], movers: &mut Movers<'_>) {
        self.rows.iter().for_each(|row| row.add_to(&mut self.changes, row.impulse));
        for share in 0..self.shares.len() {
            let (mechanism, rows) = (&plan.mechanisms[self.shares[share].0], self.shares[share].1.clone());
            for node in mechanism.nodes.clone() {
                self.changes[node] = std::array::from_fn(|part| self.changes[node][part] / self.masses[node][part]);
            }
            self.apply(mechanism, movers);
            self.steady(mechanism, rows, batches, 0.0);
        }
    }

    pub fn solve(&mut self, plan: &Plan, pass: SolverPass, batches: &mut [JointBatch], movers: &mut Movers<'_>) {
        for share in 0..self.shares.len() {
            let (place, rows, mut is_factored) = self.shares[share].clone();
            let mechanism = &plan.mechanisms[place];
            if pass == SolverPass::Velocities {
                self.rows[rows.clone()].iter_mut().for_each(|row| row.measure(batches));
                self.steady(mechanism, rows.clone(), batches, 0.0);
                is_factored = false;
            }
            is_factored &= self.begin_pass(rows.clone(), pass, batches, movers);
            let releasing = rows.len().min(MAX_RELEASING_ROUNDS);
            for round in 0..releasing + CLOSING_ROUNDS {
                if !is_factored {
                    self.factor(plan, mechanism, rows.clone());
                }
                self.find_changes(plan, mechanism, rows.clone(), pass, movers);
                is_factored = self.find_impulses(rows.clone(), round < releasing);
                // A chain that snaps taut needs steadying in the very solve that finds its tension.
                if pass == SolverPass::Positions
                    && round < releasing
                    && self.steady(mechanism, rows.clone(), batches, SNAP)
                {
                    is_factored = false;
                }
                if is_factored {
                    break;
                }
            }
            self.shares[share].2 = is_factored;
            for node in mechanism.nodes.clone() {
                let DirectNode { slot, start_spin, steadying, twist, .. } = &mut self.nodes[node];
                *twist = *steadying * (*start_spin - velocity(movers, *slot)[2] - self.changes[node][2]);
            }
            self.apply(mechanism, movers);
            for row in self.rows[rows].iter().filter(|row| row.role != Role::Steadying) {
                let (batch, lane) = row.place();
                batches[batch].rows[usize::from(row.row)].impulse.0[lane] = row.impulse as f32;
            }
        }
    }

    /// Sets what steadies each link from the rows' impulses. With a `margin`, it only raises what is more than so many
    /// times too little, and returns whether it did.
    fn steady(&mut self, mechanism: &Mechanism, rows: Range<usize>, batches: &[JointBatch], margin: f64) -> bool {
        let mut is_changed = false;
        let mut set = |steadying: &mut f64, tension: f64, own: f64| {
            let wanted = STEADINESS * f64::from(SUBSTEP_SECONDS) * tension;
            if margin == 0.0 || wanted > margin * (own + *steadying) {
                (*steadying, is_changed) = (if wanted > own { wanted - own } else { 0.0 }, true);
            }
        };
        self.nodes[mechanism.nodes.clone()].iter_mut().for_each(|node| node.tension = 0.0);
        let mut pull = (u32::MAX, 0.0);
        for row in &mut self.rows[rows] {
            let ((batch, lane), way) = (row.place(), usize::from(row.row));
            let batch = &batches[batch];
            if row.role == Role::Steadying {
                let length = f64::from(larger(batch.travel.0[lane], 1.0));
                let tension = if pull.0 == row.member { pull.1 / length } else { 0.0 };
                set(&mut row.weight, tension, row.steady[0]);
            } else if way <= ACROSS {
                // As its body turns, a row's arm changes by the lever along the row, which is the other row's arm.
                pull = (row.member, row.impulse.abs());
                for end in 0..2 {
                    let lever = batch.arms[1 - way][end ^ usize::from(row.is_swapped)].0[lane];
                    self.nodes[row.nodes[end] as usize].tension += pull.1 * f64::from(lever.abs());
                }
            }
        }
        for node in mechanism.nodes.clone() {
            let DirectNode { tension, steadying, .. } = &mut self.nodes[node];
            set(steadying, *tension, self.masses[node][2]);
        }
        is_changed
    }

    /// The position pass starts afresh, and the velocity pass adds to it. Returns whether the same rows are free.
    fn begin_pass(
        &mut self,
        rows: Range<usize>,
        pass: SolverPass,
        batches: &[JointBatch],
        movers: &Movers<'_>,
    ) -> bool {
        let mut is_same = true;
        for row in &mut self.rows[rows] {
            let (batch, lane) = row.place();
            let bias = match row.role {
                Role::Steadying => -row.steady[1],
                _ => batches[batch].rows[usize::from(row.row)].biases[pass as usize].0[lane].into(),
            };
            row.applied = if pass == SolverPass::Velocities { row.impulse } else { 0.0 };
            row.error = row.speed(movers) + bias;
            let is_free = row.is_within(row.impulse);
            is_same &= std::mem::replace(&mut row.is_free, is_free) == is_free;
            row.impulse = row.bounded(row.impulse);
        }
        is_same
    }

    fn factor(&mut self, plan: &Plan, mechanism: &Mechanism, rows: Range<usize>) {
        for node in mechanism.nodes.clone() {
            let [x, y, inertia] = self.masses[node];
            self.matrix.reset(&plan.sparsity, node, [x, y, inertia + self.nodes[node].steadying]);
        }
        for row in self.rows[rows].iter().filter(|row| row.is_free && row.weight > 0.0) {
            self.matrix.add_row(row.nodes, row.block, row.jacobian, row.weight);
        }
        self.matrix.factor(&plan.sparsity, mechanism.nodes.clone(), &self.masses);
    }

    fn find_changes(
        &mut self,
        plan: &Plan,
        mechanism: &Mechanism,
        rows: Range<usize>,
        pass: SolverPass,
        movers: &Movers<'_>,
    ) {
        for node in mechanism.nodes.clone() {
            let DirectNode { slot, start_spin, steadying, twist, applied, .. } = self.nodes[node];
            let [x, y, turn] = if pass == SolverPass::Positions { applied } else { [0.0, 0.0, twist] };
            self.changes[node] = [-x, -y, steadying * (start_spin - velocity(movers, slot)[2]) - turn];
        }
        for row in &self.rows[rows] {
            row.add_to(&mut self.changes, if row.is_free { row.wanted(0.0) } else { row.impulse } - row.applied);
        }
        self.matrix.solve(&plan.sparsity, mechanism.nodes.clone(), &mut self.changes);
        self.changes[IMMOVABLE as usize] = Triple::default();
    }

    /// Returns whether every row was rightly taken to be free or at its bound.
    fn find_impulses(&mut self, rows: Range<usize>, may_release: bool) -> bool {
        let mut is_settled = true;
        for row in &mut self.rows[rows] {
            let [first, second] = row.nodes.map(|node| self.changes[node as usize]);
            let wanted = row.wanted(dot(row.jacobian[0], first) + dot(row.jacobian[1], second));
            let bounded = row.bounded(wanted);
            if row.is_free {
                (row.impulse, row.is_free) = (bounded, bounded == wanted);
                is_settled &= row.is_free;
            } else if may_release && bounded != row.impulse {
                (row.is_free, is_settled) = (true, false);
            }
        }
        is_settled
    }

    fn apply(&mut self, mechanism: &Mechanism, movers: &mut Movers<'_>) {
        for node in mechanism.nodes.clone() {
            let DirectNode { slot, applied, .. } = &mut self.nodes[node];
            for (part, change) in self.changes[node].into_iter().enumerate() {
                movers.velocities[*slot as usize][part] += change as f32;
                applied[part] += change * self.masses[node][part];
            }
        }
    }
}
