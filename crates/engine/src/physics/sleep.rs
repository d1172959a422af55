//! Islands of dynamic bodies that touch or are joined. An island sleeps and wakes as one, and costs nothing asleep.

use super::body::{GROUND, STILL};
use super::{BodyId, Motion, Physics};
use crate::base::math::Vec2;

/// An island sleeps once no point of it has moved this far, in pixels, for `RESTING_STEPS`.
const RESTING_DISTANCE: f32 = 0.25;
/// The same in loose matter, whose lift changes by a whole row at once and keeps a long raft bobbing.
const BOBBING_DISTANCE: f32 = 0.5;
const RESTING_STEPS: u32 = 30;
/// Finding islands takes a pass over every awake contact, so it is not done in every step.
const STEPS_BETWEEN_SEARCHES: u64 = 4;

impl Physics {
    /// Wakes a body's island, and starts the body's wait for sleep again.
    pub fn wake(&mut self, id: BodyId) {
        let state = self.bodies.states[id.index()];
        match state.motion {
            Motion::Dynamic => self.wake_island(id.index),
            Motion::Kinematic if state.velocity != Vec2::ZERO || state.spin != 0.0 => {
                if !state.is_awake() {
                    self.enter_awake(id.index);
                    self.flood_from(id.index);
                }
            }
            Motion::Kinematic | Motion::Fixed => self.leave_awake(id.index),
        }
        self.restart_rest(id.index);
    }

    /// Also wakes what rests on a body that is not dynamic, and so is part of no island.
    pub(super) fn wake_with_neighbours(&mut self, id: BodyId) {
        self.wake(id);
        self.flood_from(id.index);
    }

    pub(super) fn wake_island(&mut self, index: u32) {
        if self.is_sleeper(index) {
            self.enter_awake(index);
            self.flood_from(index);
        }
    }

    fn is_sleeper(&self, index: u32) -> bool {
        let state = &self.bodies.states[index as usize];
        state.is_dynamic() && !state.is_awake()
    }

    fn flood_from(&mut self, start: u32) {
        self.flood.push(start);
        while let Some(index) = self.flood.pop() {
            for place in 0..self.broad.neighbours(index).len() {
                let other = self.broad.neighbours(index)[place];
                if self.is_sleeper(other) && self.are_touching(index, other) {
                    self.enter_awake(other);
                    self.flood.push(other);
                }
            }
            for place in 0..self.bodies.details[index as usize].joints.len() {
                let other = self.joints.partner(self.bodies.details[index as usize].joints[place], index);
                if self.is_sleeper(other) {
                    self.enter_awake(other);
                    self.flood.push(other);
                }
            }
        }
    }

    fn restart_rest(&mut self, index: u32) {
        let watch = &mut self.bodies.watches[index as usize];
        (watch.resting_at, watch.resting_steps) = (self.bodies.states[index as usize].pose, 0);
    }

    pub(super) fn enter_awake(&mut self, index: u32) {
        self.awake.push(self.bodies.id(index));
        self.bodies.states[index as usize].slot = self.awake.len() as u32;
        self.restart_rest(index);
    }

    pub(super) fn leave_awake(&mut self, index: u32) {
        let slot = std::mem::replace(&mut self.bodies.states[index as usize].slot, STILL);
        if slot != STILL {
            self.awake.swap_remove(slot as usize - 1);
            if let Some(id) = self.awake.get(slot as usize - 1) {
                self.bodies.states[id.index()].slot = slot;
            }
        }
    }

    /// The solver takes bodies in the order of their handles, whatever order they woke in.
    pub(super) fn sort_awake(&mut self) {
        if !self.awake.is_sorted_by_key(|id| id.index) {
            self.awake.sort_unstable_by_key(|id| id.index);
            self.number_awake();
        }
        self.moved.clone_from(&self.awake);
    }

    pub(super) fn number_awake(&mut self) {
        for (slot, id) in (1..).zip(&self.awake) {
            self.bodies.states[id.index()].slot = slot;
        }
    }

    pub(super) fn watch_moved_bodies(&mut self) {
        for place in 0..self.moved.len() {
            let index = self.moved[place].index;
            self.stir_if_astray(index);
            if self.may_sleep {
                let (state, watch) = (&self.bodies.states[index as usize], &mut self.bodies.watches[index as usize]);
                let slack = if state.is_loaded { BOBBING_DISTANCE } else { RESTING_DISTANCE };
                if state.distance_from(watch.resting_at) > slack || !state.is_dynamic() {
                    self.restart_rest(index);
                } else {
                    watch.resting_steps = RESTING_STEPS.min(watch.resting_steps + 1);
                }
            }
        }
    }

    pub(super) fn put_islands_to_sleep(&mut self) {
        if !self.may_sleep || !self.steps.is_multiple_of(STEPS_BETWEEN_SEARCHES) {
            return;
        }
        self.find_islands();
        let Self { bodies, awake, .. } = self;
        let count = awake.len();
        awake.retain(|id| {
            let leader = bodies.watches[id.index()].island;
            let stays_awake = bodies.watches[leader as usize].resting_steps < RESTING_STEPS;
            if !stays_awake {
                let state = &mut bodies.states[id.index()];
                (state.slot, state.velocity, state.spin) = (STILL, Vec2::ZERO, 0.0);
            }
            stays_awake
        });
        if awake.len() < count {
            self.number_awake();
        }
    }

    /// Union-find. Leaves each awake body pointing at its island's leader: the member that has rested least.
    /// A moving kinematic body never rests, and so keeps awake what it touches.
    fn find_islands(&mut self) {
        for id in &self.awake {
            self.bodies.watches[id.index()].island = id.index;
        }
        for place in 0..self.awake.len() {
            let index = self.awake[place].index;
            for contact in 0..self.contacts[index as usize].len() {
                self.unite(index, self.contacts[index as usize][contact].other);
            }
            for joint in 0..self.bodies.details[index as usize].joints.len() {
                self.unite(index, self.joints.partner(self.bodies.details[index as usize].joints[joint], index));
            }
        }
        for place in 0..self.awake.len() {
            let index = self.awake[place].index;
            self.bodies.watches[index as usize].island = self.leader(index);
        }
    }

    #[inline]
    fn unite(&mut self, awake: u32, other: u32) {
        if other != GROUND && self.bodies.states[other as usize].is_awake() {
            let (a, b) = (self.leader(awake), self.leader(other));
            let rank = |index: u32| (self.bodies.watches[index as usize].resting_steps, index);
            let (leader, follower) = if rank(a) < rank(b) { (a, b) } else { (b, a) };
            self.bodies.watches[follower as usize].island = leader;
        }
    }

    #[inline]
    fn leader(&mut self, mut index: u32) -> u32 {
        let watches = &mut self.bodies.watches;
        while watches[index as usize].island != index {
            let above = watches[watches[index as usize].island as usize].island;
            watches[index as usize].island = above;
            index = above;
        }
        index
    }

    /// A number that the bodies of one island share, as of the last search for islands.
    pub fn island(&self, id: BodyId) -> u32 {
        self.bodies.watches[id.index()].island
    }
}
