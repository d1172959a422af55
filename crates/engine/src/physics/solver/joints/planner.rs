//! Keeping the plan in step with the joints that are awake.

use super::plan::{AwakeJoint, Plan};
use crate::base::workers::Crew;
use crate::physics::bodies::{BodySet, BodyState, GROUND};
use crate::physics::joints::set::{Attachment, JointSet};
use crate::physics::parallel::shares::{PerTask, runs};

#[derive(Default)]
pub struct Planner {
    edges: PerTask<Vec<AwakeJoint>>,
    plan: Plan,
}

#[inline]
pub fn can_move(state: &BodyState) -> bool {
    state.is_dynamic() & state.is_awake() & !state.is_buried
}

impl Planner {
    pub fn plan(&mut self, joints: &JointSet, bodies: &BodySet, crew: &Crew) -> &Plan {
        let runs = runs(if joints.slots.is_empty() { &[] } else { &bodies.awake }, crew);
        let can_move = |index: u32| can_move(&bodies.states[index as usize]);
        crew.each(self.edges.hand_out(runs.len()).zip(runs), |(edges, run)| {
            edges.clear();
            for body in run.iter().map(|id| id.index).filter(|&body| !joints.on(body).is_empty() && can_move(body)) {
                for &Attachment { id, other, is_first } in joints.on(body) {
                    let other = if can_move(other) { other } else { GROUND };
                    if other < body {
                        edges.push(AwakeJoint { id, ends: if is_first { [body, other] } else { [other, body] } });
                    }
                }
            }
        });
        let left = self.edges.iter().try_fold(&self.plan.edges[..], |left, edges| left.strip_prefix(&edges[..]));
        if left.is_none_or(|left| !left.is_empty()) {
            self.plan = Plan::new(self.edges.iter().flatten().copied().collect());
        }
        &self.plan
    }
}
