//! The joints' part in each stage of a region's step.

use super::batch::{JointBatch, SolverPass};
use super::direct::DirectSolver;
use super::plan::{AwakeJoint, Plan};
use crate::base::prefetch::prefetch;
use crate::physics::bodies::BodySet;
use crate::physics::handles::JointId;
use crate::physics::joints::link::LiveJoint;
use crate::physics::joints::set::JointSet;
use crate::physics::parallel::lanes::{FloatLanes, LANES};
use crate::physics::parallel::shares::Share;
use crate::physics::solver::colouring::Colouring;
use crate::physics::solver::layout::Layout;
use crate::physics::solver::movers::Movers;

#[derive(Default)]
pub struct JointSolver {
    /// Its mechanisms' places in the plan, and their joints.
    mechanisms: Vec<usize>,
    exact: Vec<JointId>,
    mesh: Colouring<JointId>,
    /// Those of the mechanisms come first.
    batches: Vec<JointBatch>,
    direct: DirectSolver,
}

impl JointSolver {
    pub fn reset(&mut self, slots: usize) {
        self.mechanisms.clear();
        self.exact.clear();
        self.mesh.reset(slots);
    }

    pub fn is_empty(&self) -> bool {
        self.batches.is_empty()
    }

    /// The region's stretch of slots starts at `first`.
    #[inline]
    pub fn add_to_mesh(&mut self, joint: AwakeJoint, layout: &Layout, first: u32) {
        let rival = |end: usize| layout.seats[joint.ends[end] as usize].slot_from(first);
        self.mesh.add([rival(0), rival(1)], joint.id);
    }

    pub fn take_on_mechanisms(&mut self, plan: &Plan, is_own: impl Fn(u32) -> bool) {
        for (place, mechanism) in plan.mechanisms.iter().enumerate() {
            if is_own(plan.bodies[mechanism.nodes.start]) {
                self.mechanisms.push(place);
                self.exact.extend(plan.members[mechanism.members.clone()].iter().map(|member| member.id));
            }
        }
    }

    fn exact_batches(&self) -> usize {
        self.exact.len().div_ceil(LANES)
    }

    /// Before the bodies' velocities change.
    #[inline(always)]
    pub fn prepare_mechanisms<L: FloatLanes>(
        &mut self,
        lanes: L,
        joints: &JointSet,
        plan: &Plan,
        bodies: &BodySet,
        movers: &Movers<'_>,
    ) {
        self.batches.resize_with(self.exact_batches() + self.mesh.batch_count(), JointBatch::default);
        for (batch, ids) in self.batches.iter_mut().zip(self.exact.chunks(LANES)) {
            batch.fill(lanes, ids, joints, bodies, movers);
            batch.measure(lanes, &batch.gather(lanes, movers.starts), movers.offsets, 0);
        }
        self.direct.prepare(plan, &self.mechanisms, &self.batches, movers);
    }

    /// It prepares the meshes too, while each batch is in the nearest cache.
    #[inline(always)]
    pub fn warm_start<L: FloatLanes>(
        &mut self,
        lanes: L,
        joints: &JointSet,
        plan: &Plan,
        bodies: &BodySet,
        movers: &mut Movers<'_>,
    ) {
        let (exact, mut groups) = (self.exact_batches(), self.mesh.batches().peekable());
        for batch in &mut self.batches[exact..] {
            let ids = groups.next().unwrap_or_default();
            for soon in groups.peek().copied().unwrap_or_default() {
                prefetch(std::slice::from_ref(&joints.slots[soon.index as usize]));
            }
            batch.fill(lanes, ids, joints, bodies, movers);
            batch.measure(lanes, &batch.gather(lanes, movers.starts), movers.offsets, 0);
            batch.warm_start(lanes, movers.velocities);
        }
        self.direct.warm_start(plan, &self.batches, movers);
    }

    #[inline(always)]
    pub fn solve_positions<L: FloatLanes>(&mut self, lanes: L, plan: &Plan, movers: &mut Movers<'_>) {
        let exact = self.exact_batches();
        for batch in &mut self.batches[exact..] {
            batch.solve(lanes, SolverPass::Positions, batch.gather(lanes, movers.velocities), movers.velocities);
        }
        self.direct.solve(plan, SolverPass::Positions, &mut self.batches, movers);
    }

    #[inline(always)]
    pub fn solve_velocities<L: FloatLanes>(&mut self, lanes: L, plan: &Plan, movers: &mut Movers<'_>, substeps: u32) {
        let exact = self.exact_batches();
        let (exact, meshes) = self.batches.split_at_mut(exact);
        for batch in meshes {
            let ends = batch.gather(lanes, movers.velocities);
            batch.measure(lanes, &ends, movers.offsets, substeps);
            batch.solve(lanes, SolverPass::Velocities, ends, movers.velocities);
            batch.count_load(lanes);
        }
        for batch in exact.iter_mut() {
            batch.measure(lanes, &batch.gather(lanes, movers.velocities), movers.offsets, substeps);
        }
        self.direct.solve(plan, SolverPass::Velocities, exact, movers);
        for batch in exact {
            batch.count_load(lanes);
        }
    }

    /// Hands their results to those of its joints that are in the share, and lists any that bore more than they can.
    pub fn finish(&self, joints: &mut Share<'_, Option<LiveJoint>>, overloaded: &mut Vec<JointId>) {
        let mut groups = self.exact.chunks(LANES).chain(self.mesh.batches()).peekable();
        for batch in &self.batches {
            let ids = groups.next().unwrap_or_default();
            for id in groups.peek().copied().unwrap_or_default() {
                joints.get_mut(id.index).inspect(|soon| prefetch(std::slice::from_ref(*soon)));
            }
            for (lane, &id) in (0..LANES).zip(ids) {
                if let Some(Some(joint)) = joints.get_mut(id.index) {
                    batch.store_lane(lane, joint);
                    overloaded.extend(joint.state.breaks_at.filter(|&limit| joint.state.force > limit).map(|_| id));
                }
            }
        }
    }
}
