//! Islands of dynamic bodies that touch or are joined. An island sleeps and wakes as one, and costs nothing asleep.

use serde::{Deserialize, Serialize};

use super::bodies::{BodySet, GROUND, Motion, STILL};
use super::checks::{checked_pose, pose_record};
use super::collision::graph::ContactGraph;
use super::handles::BodyId;
use super::joints::set::JointSet;
use crate::base::error::Error;
use crate::base::math::{Pose, Rot, Vec2};
use crate::base::scratch::Scratch;

/// An island sleeps once no point of it has moved this far, in pixels, for `RESTING_STEPS`.
const RESTING_DISTANCE: f32 = 0.25;
/// The same in loose matter, whose lift changes by a whole row at once and keeps a long raft bobbing.
const BOBBING_DISTANCE: f32 = 0.5;
const RESTING_STEPS: u32 = 30;
/// Finding islands takes a pass over every awake contact, so it is not done in every step.
const STEPS_BETWEEN_SEARCHES: u64 = 4;

/// How long a body has stayed in one place.
#[derive(Clone, Copy)]
pub struct Rest {
    pub at: Pose,
    pub steps: u32,
    /// A body of the same island.
    island: u32,
}

impl Rest {
    const NONE: Self = Self { at: Pose { position: Vec2::ZERO, rotation: Rot::IDENTITY }, steps: 0, island: GROUND };
}

#[derive(Serialize, Deserialize)]
pub struct RestCache {
    at: [f32; 4],
    steps: u8,
    island: u32,
}

#[derive(Clone)]
pub struct Sleep {
    is_allowed: bool,
    pub rests: Vec<Rest>,
    /// Bodies that have woken, and whose neighbours have yet to.
    waking: Scratch<Vec<u32>>,
}

impl Sleep {
    pub fn new(is_allowed: bool) -> Self {
        Self { is_allowed, rests: Vec::new(), waking: Scratch::default() }
    }

    pub fn make_room(&mut self, bodies: usize) {
        self.rests.resize(bodies, Rest::NONE);
    }

    pub fn add(&mut self, index: u32) {
        self.rests[index as usize].island = index;
    }

    pub fn remove(&mut self, index: u32) {
        self.rests[index as usize] = Rest::NONE;
    }

    /// Wakes a body's island, and starts the body's wait for sleep again.
    pub fn wake(&mut self, index: u32, bodies: &mut BodySet, graph: &ContactGraph, joints: &JointSet) {
        let state = bodies.states[index as usize];
        let can_move = match state.motion {
            Motion::Dynamic => true,
            Motion::Kinematic => state.velocity != Vec2::ZERO || state.spin != 0.0,
            Motion::Fixed => false,
        };
        if can_move {
            self.wake_island(index, bodies, graph, joints);
        } else {
            bodies.leave_awake(index);
        }
        self.restart(index, bodies);
    }

    pub fn wake_island(&mut self, index: u32, bodies: &mut BodySet, graph: &ContactGraph, joints: &JointSet) {
        if !bodies.states[index as usize].is_awake() {
            self.wake_alone(index, bodies);
            self.wake_neighbours(index, bodies, graph, joints);
        }
    }

    /// Wakes the islands that touch a body or are joined to it.
    pub fn wake_neighbours(&mut self, start: u32, bodies: &mut BodySet, graph: &ContactGraph, joints: &JointSet) {
        self.waking.push(start);
        while let Some(index) = self.waking.pop() {
            for &other in graph.broad.neighbours(index) {
                if bodies.is_sleeper(other) && graph.are_touching(bodies, index, other) {
                    self.wake_alone(other, bodies);
                    self.waking.push(other);
                }
            }
            for other in joints.partners(index) {
                if bodies.is_sleeper(other) {
                    self.wake_alone(other, bodies);
                    self.waking.push(other);
                }
            }
        }
    }

    fn wake_alone(&mut self, index: u32, bodies: &mut BodySet) {
        bodies.enter_awake(index);
        self.restart(index, bodies);
    }

    fn restart(&mut self, index: u32, bodies: &BodySet) {
        let rest = &mut self.rests[index as usize];
        (rest.at, rest.steps) = (bodies.states[index as usize].pose, 0);
    }

    /// Counts the step for the bodies that have stayed in place.
    pub fn count_rest(&mut self, moved: &[BodyId], bodies: &BodySet) {
        if !self.is_allowed {
            return;
        }
        for id in moved {
            let (state, rest) = (&bodies.states[id.index()], &mut self.rests[id.index()]);
            let slack = if state.is_loaded { BOBBING_DISTANCE } else { RESTING_DISTANCE };
            if state.distance_from(rest.at) > slack || !state.is_dynamic() {
                self.restart(id.index, bodies);
            } else {
                rest.steps = RESTING_STEPS.min(rest.steps + 1);
            }
        }
    }

    pub fn put_islands_to_sleep(&mut self, step: u64, bodies: &mut BodySet, graph: &ContactGraph, joints: &JointSet) {
        if !self.is_allowed || !step.is_multiple_of(STEPS_BETWEEN_SEARCHES) {
            return;
        }
        self.find_islands(bodies, graph, joints);
        let count = bodies.awake.len();
        bodies.awake.retain(|id| {
            let stays_awake = self.rests[self.rests[id.index()].island as usize].steps < RESTING_STEPS;
            if !stays_awake {
                let state = &mut bodies.states[id.index()];
                (state.slot, state.velocity, state.spin) = (STILL, Vec2::ZERO, 0.0);
            }
            stays_awake
        });
        if bodies.awake.len() < count {
            bodies.number_awake();
        }
    }

    /// Union-find. Leaves each awake body pointing at its island's leader: the member that has rested least.
    /// A moving kinematic body never rests, and so keeps awake what it touches.
    fn find_islands(&mut self, bodies: &BodySet, graph: &ContactGraph, joints: &JointSet) {
        for id in &bodies.awake {
            self.rests[id.index()].island = id.index;
        }
        for id in &bodies.awake {
            let touched = graph.contacts[id.index()].iter().map(|contact| contact.other);
            touched.chain(joints.partners(id.index)).for_each(|other| {
                if bodies.states[other as usize].is_awake() {
                    self.unite(id.index, other);
                }
            });
        }
        for id in &bodies.awake {
            self.rests[id.index()].island = self.leader(id.index);
        }
    }

    #[inline]
    fn unite(&mut self, a: u32, b: u32) {
        let (a, b) = (self.leader(a), self.leader(b));
        let rank = |index: u32| (self.rests[index as usize].steps, index);
        let (leader, follower) = if rank(a) < rank(b) { (a, b) } else { (b, a) };
        self.rests[follower as usize].island = leader;
    }

    #[inline]
    fn leader(&mut self, mut index: u32) -> u32 {
        let rests = &mut self.rests;
        while rests[index as usize].island != index {
            let above = rests[rests[index as usize].island as usize].island;
            rests[index as usize].island = above;
            index = above;
        }
        index
    }

    /// A number that the bodies of one island share, as of the last search for islands.
    pub fn island(&self, id: BodyId) -> u32 {
        self.rests[id.index()].island
    }

    pub fn to_cache(&self, index: u32) -> RestCache {
        let Rest { at, steps, island } = self.rests[index as usize];
        RestCache { at: pose_record(at), steps: steps as u8, island }
    }

    pub fn restore_cache(&mut self, index: u32, cache: &RestCache) -> Result<(), Error> {
        self.rests[index as usize] =
            Rest { at: checked_pose(cache.at)?, steps: cache.steps.into(), island: cache.island };
        Ok(())
    }
}
