//! Islands of dynamic bodies that touch or are joined. An island sleeps and wakes as one, and costs nothing asleep.
//!
//! It sleeps once it has stayed in place for a while, unless the way that it moved meanwhile shows that it would move on.

use serde::{Deserialize, Serialize};

use super::bodies::{BodySet, GROUND, Motion, STILL};
use super::checks::{MAX_SAVED_NUMBER, checked_pose, pose_record, require_bounded};
use super::collision::contact::Contact;
use super::collision::graph::ContactGraph;
use super::handles::BodyId;
use super::joints::set::JointSet;
use super::loads::Loads;
use super::numbers::larger;
use super::parallel::shares::{Share, runs};
use crate::base::error::Error;
use crate::base::math::{Pose, Rot, Vec2};
use crate::base::scratch::Scratch;
use crate::base::workers::Crew;

/// An island sleeps once no point of it has moved this far, in pixels, for `RESTING_STEPS`.
const RESTING_DISTANCE: f32 = 0.25;
/// The same in loose matter, whose lift changes by a whole row at once and keeps a long raft bobbing.
const BOBBING_DISTANCE: f32 = 0.5;
const RESTING_STEPS: u32 = 30;
/// Islands are found, and their motion is sampled, once in so many steps. Three samples fit in a rest.
const STEPS_BETWEEN_SEARCHES: u64 = 10;
/// A body that moves less than this between samples, in pixels, only shows rounding.
const NOISE: f32 = 0.0003;
/// Steady motion of less than this between samples, a pixel in a minute, is the solver's own creep.
const CREEP: f32 = 0.003;
/// Motion that keeps this share from one sample to the next is steady, and motion that gains this much is growing.
const STEADY: f32 = 0.9;
const GROWING: f32 = 1.03;

/// A move along x and y, and how far turning moved the rim.
type Shift = [f32; 3];

/// How a body has moved lately.
#[derive(Clone, Copy)]
struct Drift {
    sampled_at: Pose,
    /// Between the samples before that, the earlier first.
    shifts: [Shift; 2],
}

/// How well a quantity follows from its last value, over a whole island. What dies down or jitters does not.
#[derive(Clone, Copy, Default)]
struct Trend {
    overlap: f32,
    before: f32,
    largest: f32,
}

impl Trend {
    fn add(&mut self, before: Shift, now: Shift) {
        let dot = |a: Shift, b: Shift| a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
        self.overlap += dot(before, now);
        self.before += dot(before, before);
        self.largest = larger(self.largest, dot(now, now));
    }

    fn keeps(self, share: f32, least: f32) -> bool {
        self.overlap > share * self.before && self.largest > least * least
    }
}

/// What speaks against an island's sleep, however little it has moved.
#[derive(Clone, Copy, Default)]
struct Unrest {
    velocity: Trend,
    acceleration: Trend,
    /// A motor or a belt is trying to move it.
    is_driven: bool,
}

impl Unrest {
    /// Whether it drifts, has begun to fall, or only pauses before it turns back.
    fn would_move_on(self) -> bool {
        let is_moving = self.velocity.keeps(STEADY, CREEP) || self.velocity.keeps(GROWING, NOISE);
        self.is_driven || is_moving || self.acceleration.keeps(STEADY * STEADY, CREEP)
    }
}

/// How long a body has stayed in one place.
#[derive(Clone, Copy)]
struct Rest {
    at: Pose,
    steps: u32,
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
    sampled_at: [f32; 4],
    shifts: [Shift; 2],
}

#[derive(Clone)]
pub struct Sleep {
    is_allowed: bool,
    rests: Vec<Rest>,
    drifts: Vec<Drift>,
    /// For each awake body that leads an island, by its slot.
    unrests: Scratch<Vec<Unrest>>,
    /// Bodies that have woken, and whose neighbours have yet to.
    waking: Scratch<Vec<u32>>,
}

impl Sleep {
    pub fn new(is_allowed: bool) -> Self {
        Self {
            is_allowed,
            rests: Vec::new(),
            drifts: Vec::new(),
            unrests: Scratch::default(),
            waking: Scratch::default(),
        }
    }

    pub fn make_room(&mut self, bodies: usize) {
        self.rests.resize(bodies, Rest::NONE);
        self.drifts.resize(bodies, Drift { sampled_at: Rest::NONE.at, shifts: Default::default() });
    }

    pub fn add(&mut self, index: u32, bodies: &BodySet) {
        self.forget_drift(index, bodies);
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
        self.forget_drift(index, bodies);
    }

    fn forget_drift(&mut self, index: u32, bodies: &BodySet) {
        self.drifts[index as usize] =
            Drift { sampled_at: bodies.states[index as usize].pose, shifts: Default::default() };
    }

    fn restart(&mut self, index: u32, bodies: &BodySet) {
        let rest = &mut self.rests[index as usize];
        (rest.at, rest.steps) = (bodies.states[index as usize].pose, 0);
    }

    /// Counts the step for the bodies that have stayed in place.
    pub fn count_rest(&mut self, bodies: &BodySet, crew: &Crew) {
        if !self.is_allowed {
            return;
        }
        let runs = runs(&bodies.awake, crew);
        crew.each(runs.clone().zip(Share::for_runs(&mut self.rests, runs, |id| id.index)), |(run, mut rests)| {
            for id in run {
                let (state, rest) = (&bodies.states[id.index()], &mut rests[id.index]);
                let slack = if state.is_loaded { BOBBING_DISTANCE } else { RESTING_DISTANCE };
                if state.distance_from(rest.at) > slack || !state.is_dynamic() {
                    (rest.at, rest.steps) = (state.pose, 0);
                } else {
                    rest.steps = RESTING_STEPS.min(rest.steps + 1);
                }
            }
        });
    }

    pub fn put_islands_to_sleep(
        &mut self,
        step: u64,
        bodies: &mut BodySet,
        graph: &ContactGraph,
        joints: &JointSet,
        loads: &Loads,
    ) {
        if !self.is_allowed || !step.is_multiple_of(STEPS_BETWEEN_SEARCHES) {
            return;
        }
        self.find_islands(bodies, graph, joints, loads);
        self.sample_motion(bodies, graph, joints);
        for (id, unrest) in bodies.awake.iter().zip(&self.unrests[1..]) {
            if unrest.would_move_on() {
                // It is looked at again after the next sample.
                let rest = &mut self.rests[id.index()];
                rest.steps = rest.steps.min(RESTING_STEPS - 1);
            }
        }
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

    fn sample_motion(&mut self, bodies: &BodySet, graph: &ContactGraph, joints: &JointSet) {
        self.unrests.clear();
        self.unrests.resize(bodies.awake.len() + 1, Unrest::default());
        for id in &bodies.awake {
            let (state, Drift { sampled_at, shifts: [first, second] }) =
                (&bodies.states[id.index()], self.drifts[id.index()]);
            let (moved, turn) = (state.pose.position - sampled_at.position, state.pose.rotation);
            let third = [moved.x, moved.y, sampled_at.rotation.unapply(Vec2::new(turn.cos, turn.sin)).y * state.radius];
            self.drifts[id.index()] = Drift { sampled_at: state.pose, shifts: [second, third] };
            let leader = self.rests[id.index()].island as usize;
            if self.rests[leader].steps == RESTING_STEPS {
                let (unrest, change) =
                    (&mut self.unrests[bodies.states[leader].slot as usize], |a: Shift, b: Shift| {
                        [0, 1, 2].map(|part| b[part] - a[part])
                    });
                unrest.velocity.add(second, third);
                unrest.acceleration.add(change(first, second), change(second, third));
                unrest.is_driven |= graph.contacts[id.index()].iter().any(Contact::is_driven)
                    || joints.on(id.index).iter().any(|joint| joints[joint.id].is_driven(bodies));
            }
        }
    }

    /// Union-find. Leaves each awake body pointing at its island's leader: the member that has rested least.
    /// A moving kinematic body never rests, and so keeps awake what it touches.
    fn find_islands(&mut self, bodies: &BodySet, graph: &ContactGraph, joints: &JointSet, loads: &Loads) {
        for id in &bodies.awake {
            self.rests[id.index()].island = id.index;
        }
        for id in &bodies.awake {
            let touched = graph.contacts[id.index()].iter().map(|contact| contact.other);
            touched.chain(joints.partners(id.index)).chain(loads.partners(bodies, id.index)).for_each(|other| {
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
        let Drift { sampled_at, shifts } = self.drifts[index as usize];
        RestCache { at: pose_record(at), steps: steps as u8, island, sampled_at: pose_record(sampled_at), shifts }
    }

    pub fn restore_cache(&mut self, index: u32, cache: &RestCache) -> Result<(), Error> {
        self.rests[index as usize] =
            Rest { at: checked_pose(cache.at)?, steps: cache.steps.into(), island: cache.island };
        require_bounded("a body's drift", cache.shifts.as_flattened(), MAX_SAVED_NUMBER)?;
        self.drifts[index as usize] = Drift { sampled_at: checked_pose(cache.sampled_at)?, shifts: cache.shifts };
        Ok(())
    }
}
