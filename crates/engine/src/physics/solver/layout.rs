//! Cutting the awake bodies into *regions*, which threads solve side by side.
//!
//! Each region has its own stretch of the solver's arrays. What cannot move is at the start of every stretch, and a
//! mechanism is never cut. The contacts and joints between regions are the *seam*, which is solved after them. The cuts
//! follow from the bodies alone, so the number of threads never shows in a result.

use std::ops::Range;

use super::joints::plan::Plan;
use super::joints::planner::can_move;
use crate::base::math::Vec2;
use crate::physics::bodies::{BodySet, GROUND};
use crate::physics::collision::contact::Contact;

/// Fewer bodies are one region. With more there are two, until each can have `REGION_BODIES`. Smaller regions would
/// put more than a twentieth of the work in the seam.
pub const LEAST_TO_CUT: usize = 768;
const REGION_BODIES: usize = 1024;
const MAX_REGIONS: usize = 16;
/// The cuts halve the work of about so many bodies, spread evenly over the list.
const SAMPLES: usize = 512;
/// Cuts lie on a lattice, so that they stay put in a heap at rest. In pixels, and off the places where bodies are put.
const CUT_PITCH: f32 = 4.0;
const CUT_OFFSET: f32 = 1.25;
/// The home of what cannot move.
const EVERYWHERE: u32 = u32::MAX;

/// Where a body is in the solver's arrays.
#[derive(Clone, Copy)]
pub struct Seat {
    home: u32,
    /// In the arrays of bodies. One that cannot move has the same in every region's stretch.
    pub slot: u32,
    /// Of its first contact, in the array of their outcomes.
    pub first_contact: u32,
}

impl Seat {
    /// Of the ground, and of whatever is not awake.
    const STILL: Self = Self { home: EVERYWHERE, slot: 0, first_contact: 0 };

    #[inline]
    pub fn can_move(self) -> bool {
        self.home != EVERYWHERE
    }

    #[inline]
    pub fn is_in(self, region: usize) -> bool {
        (self.home == region as u32) | !self.can_move()
    }

    /// In a stretch that starts at `first`.
    #[inline]
    pub fn slot_from(self, first: u32) -> u32 {
        self.slot - if self.can_move() { first } else { 0 }
    }
}

/// A region's stretch of the arrays of bodies, and of contacts.
#[derive(Clone, Default)]
pub struct Stretch {
    pub slots: Range<usize>,
    pub contacts: Range<usize>,
}

#[derive(Clone, Copy)]
struct Sample {
    cell: [i32; 2],
    work: u32,
}

#[derive(Default)]
pub struct Layout {
    /// For every body.
    pub seats: Vec<Seat>,
    /// The body in each slot.
    pub bodies: Vec<u32>,
    /// The ground, and then the awake bodies that nothing can move, in order.
    pub immovables: Vec<u32>,
    pub regions: Vec<Stretch>,
    /// A binary tree whose root is at 1. Each cut is an axis, and where its second half starts.
    cuts: [(usize, f32); MAX_REGIONS],
    samples: Vec<Sample>,
}

#[inline]
fn cell_of(position: Vec2) -> [i32; 2] {
    ((position - Vec2::new(CUT_OFFSET, CUT_OFFSET)) / CUT_PITCH).cell().into()
}

impl Layout {
    pub fn arrange(&mut self, bodies: &BodySet, contacts: &[Vec<Contact>], plan: &Plan) {
        let count = bodies.awake.len();
        let depth = if count < LEAST_TO_CUT { 0 } else { (count / REGION_BODIES).clamp(2, MAX_REGIONS).ilog2() };
        if depth > 0 {
            let mut samples = std::mem::take(&mut self.samples);
            samples.clear();
            samples.extend(bodies.awake.iter().step_by((count / SAMPLES) | 1).map(|id| Sample {
                cell: cell_of(bodies.states[id.index()].pose.position),
                work: (1 + contacts[id.index()].len() + 2 * plan.mesh_joints_of(id.index).len()) as u32,
            }));
            self.cut(1, depth, &mut samples);
            self.samples = samples;
        }
        self.find_homes(bodies, plan, depth);
        self.give_seats(bodies, contacts, 1 << depth);
    }

    /// Halves the work across the way in which it is most spread out.
    fn cut(&mut self, node: usize, depth: u32, samples: &mut [Sample]) {
        let spread = |axis: usize| {
            let cells = samples.iter().map(|sample| i64::from(sample.cell[axis]));
            let mean = cells.clone().sum::<i64>() / samples.len().max(1) as i64;
            cells.map(|cell| (cell - mean).abs()).sum::<i64>()
        };
        let axis = usize::from(spread(1) > spread(0));
        let cells = samples.iter().map(|sample| i64::from(sample.cell[axis]));
        let (mut low, mut high) = (cells.clone().min().unwrap_or(0), cells.max().unwrap_or(0) + 1);
        let work_before = |cell: i64| -> u32 {
            samples.iter().map(|sample| if i64::from(sample.cell[axis]) < cell { sample.work } else { 0 }).sum()
        };
        let all = work_before(high);
        while high - low > 1 {
            let middle = low.midpoint(high);
            if 2 * work_before(middle) < all { low = middle } else { high = middle }
        }
        let cell = if work_before(low) + work_before(high) > all { low } else { high } as i32;
        self.cuts[node] = (axis, cell as f32 * CUT_PITCH + CUT_OFFSET);
        if depth > 1 {
            let mut before = 0;
            for place in 0..samples.len() {
                samples.swap(before, place);
                before += usize::from(samples[before].cell[axis] < cell);
            }
            let (first, second) = samples.split_at_mut(before);
            self.cut(2 * node, depth - 1, first);
            self.cut(2 * node + 1, depth - 1, second);
        }
    }

    fn find_homes(&mut self, bodies: &BodySet, plan: &Plan, depth: u32) {
        self.bodies.iter().for_each(|&index| self.seats[index as usize] = Seat::STILL);
        self.seats.resize(bodies.states.len(), Seat::STILL);
        self.immovables.clear();
        self.immovables.push(GROUND);
        for id in &bodies.awake {
            let state = &bodies.states[id.index()];
            if can_move(state) {
                let position: [f32; 2] = state.pose.position.into();
                let leaf = (0..depth).fold(1, |node, _| {
                    let (axis, start) = self.cuts[node];
                    2 * node + usize::from(position[axis] >= start)
                });
                self.seats[id.index()].home = leaf as u32 - (1 << depth);
            } else {
                self.immovables.push(id.index);
            }
        }
        for mechanism in plan.mechanisms.iter().filter(|_| depth > 0) {
            let joined = &plan.bodies[mechanism.nodes.clone()];
            let home = self.seats[joined[0] as usize].home;
            joined.iter().for_each(|&index| self.seats[index as usize].home = home);
        }
    }

    /// The first region has the contacts that buried bodies own.
    fn give_seats(&mut self, bodies: &BodySet, contacts: &[Vec<Contact>], regions: usize) {
        let mut sizes = [[self.immovables.len() as u32, 0]; MAX_REGIONS];
        for (slot, &index) in (0..).zip(&self.immovables) {
            self.seats[index as usize] = Seat { home: EVERYWHERE, slot, first_contact: sizes[0][1] };
            sizes[0][1] += contacts[index as usize].len() as u32;
        }
        for id in &bodies.awake {
            let seat = &mut self.seats[id.index()];
            if let Some(size) = sizes.get_mut(seat.home as usize) {
                [seat.slot, seat.first_contact] = *size;
                *size = [size[0] + 1, size[1] + contacts[id.index()].len() as u32];
            }
        }
        self.regions.clear();
        self.bodies.clear();
        let mut first_contact = 0;
        for [slots, contacts] in sizes[..regions].iter().map(|size| size.map(|count| count as usize)) {
            let first = self.bodies.len();
            self.regions
                .push(Stretch { slots: first..first + slots, contacts: first_contact..first_contact + contacts });
            self.bodies.extend(&self.immovables);
            self.bodies.resize(first + slots, GROUND);
            first_contact += contacts;
        }
        for id in &bodies.awake {
            let seat = &mut self.seats[id.index()];
            if let Some(region) = self.regions.get(seat.home as usize) {
                seat.slot += region.slots.start as u32;
                seat.first_contact += region.contacts.start as u32;
                self.bodies[seat.slot as usize] = id.index;
            }
        }
    }

    /// Of all the regions together.
    pub fn whole(&self) -> Stretch {
        Stretch { slots: 0..self.bodies.len(), contacts: 0..self.regions.last().map_or(0, |last| last.contacts.end) }
    }

    /// The bodies whose contacts and joints a region looks through, in order but for those that cannot move.
    pub fn owners_in(&self, region: usize) -> &[u32] {
        &self.bodies[self.regions[region].slots.clone()][if region == 0 { 1 } else { self.immovables.len() }..]
    }
}
