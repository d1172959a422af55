//! The joints' part in each stage of the solver's step.

use super::batch::{JointBatch, SolverPass};
use super::direct::DirectSolver;
use super::plan::{AwakeJoint, Plan};
use crate::physics::bodies::{BodySet, GROUND};
use crate::physics::handles::JointId;
use crate::physics::joints::set::{Attachment, JointSet};
use crate::physics::solver::lanes::FloatLanes;
use crate::physics::solver::movers::Movers;

#[derive(Default)]
pub struct JointSolver {
    edges: Vec<AwakeJoint>,
    plan: Plan,
    batches: Vec<JointBatch>,
    direct: DirectSolver,
    /// The joints that bore more than they can in the last step.
    pub overloaded: Vec<JointId>,
}

impl JointSolver {
    pub fn prepare(&mut self, joints: &mut JointSet, bodies: &BodySet, movers: &Movers) {
        self.list_edges(joints, bodies, movers);
        if self.edges != self.plan.edges {
            self.plan = Plan::new(&self.edges);
        }
        self.batches.resize_with(self.plan.batches.len(), JointBatch::default);
        for (batch, ids) in self.batches.iter_mut().zip(&self.plan.batches) {
            batch.reset(ids.len());
            for (lane, &id) in ids.iter().enumerate() {
                batch.set_lane(lane, &mut joints[id], bodies, movers);
            }
        }
    }

    fn list_edges(&mut self, joints: &JointSet, bodies: &BodySet, movers: &Movers) {
        self.edges.clear();
        if joints.slots.is_empty() {
            return;
        }
        let can_move = |index: u32| movers.inverse_mass_and_inertia(bodies.states[index as usize].slot).0 > 0.0;
        for body in bodies.awake.iter().map(|id| id.index).filter(|&index| can_move(index)) {
            for &Attachment { id, other, is_first } in joints.on(body) {
                let other = if can_move(other) { other } else { GROUND };
                if other < body {
                    self.edges.push(AwakeJoint { id, ends: if is_first { [body, other] } else { [other, body] } });
                }
            }
        }
    }

    /// Before the first substep.
    #[inline(always)]
    pub fn measure<L: FloatLanes>(&mut self, lanes: L, bodies: &BodySet, movers: &Movers) {
        for batch in &mut self.batches {
            batch.measure(lanes, movers, 0);
        }
        self.direct.prepare(&self.plan, &self.batches, bodies, movers);
    }

    #[inline(always)]
    pub fn warm_start<L: FloatLanes>(&mut self, lanes: L, movers: &mut Movers) {
        for batch in &mut self.batches[self.plan.exact_batches()..] {
            batch.warm_start(lanes, &mut movers.velocities);
        }
        self.direct.warm_start(&self.plan, &self.batches, movers);
    }

    #[inline(always)]
    pub fn solve_positions<L: FloatLanes>(&mut self, lanes: L, movers: &mut Movers) {
        for batch in &mut self.batches[self.plan.exact_batches()..] {
            batch.solve(lanes, SolverPass::Positions, &mut movers.velocities);
        }
        self.direct.solve(&self.plan, SolverPass::Positions, &mut self.batches, movers);
    }

    #[inline(always)]
    pub fn solve_velocities<L: FloatLanes>(&mut self, lanes: L, movers: &mut Movers, substeps: u32) {
        let (exact, meshes) = self.batches.split_at_mut(self.plan.exact_batches());
        for batch in meshes {
            batch.measure(lanes, movers, substeps);
            batch.solve(lanes, SolverPass::Velocities, &mut movers.velocities);
            batch.count_load(lanes);
        }
        for batch in exact.iter_mut() {
            batch.measure(lanes, movers, substeps);
        }
        self.direct.solve(&self.plan, SolverPass::Velocities, exact, movers);
        for batch in exact {
            batch.count_load(lanes);
        }
    }

    pub fn finish(&mut self, joints: &mut JointSet) {
        self.overloaded.clear();
        for (batch, ids) in self.batches.iter().zip(&self.plan.batches) {
            for (lane, &id) in ids.iter().enumerate() {
                let joint = &mut joints[id];
                batch.store_lane(lane, joint);
                self.overloaded.extend(joint.state.breaks_at.filter(|&limit| joint.state.force > limit).map(|_| id));
            }
        }
        self.overloaded.sort_unstable();
    }
}
