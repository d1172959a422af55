//! Restitution, after the substeps have stopped whatever collided.
//!
//! The contacts that were struck bounce together. Elastic bodies that touch those were dragged along by the substeps, so
//! that is undone, and the blow is passed on to them one contact at a time, as in Newton's cradle.

use std::collections::VecDeque;

use super::batch::Members;
use super::movers::Movers;
use super::region::Region;
use crate::base::math::Vec2;
use crate::physics::collision::contact::Contact;
use crate::physics::constants::SUBSTEP_SECONDS;
use crate::physics::numbers::larger;
use crate::physics::parallel::lanes::LANES;

/// A contact bounces if it closes faster than gravity could make it in this many seconds, so that hopping ends.
const SHORTEST_FALL: f32 = 0.125;
/// Nothing slower bounces, in pixels per second.
const SLOWEST_BOUNCE: f32 = 2.0;
/// A flat face that lands on several points needs a few rounds to leave without a spin.
const ROUNDS: u32 = 8;
/// A contact with at least this restitution passes a blow on. A duller one swallows it.
const ELASTIC: f32 = 0.5;
/// The widest gap that a blow crosses within the step, in pixels.
const TOUCHING: f32 = 0.05;
/// A light body between two heavy ones rattles for long. The substeps of the next step stop what is left.
const BOUNCES_PER_CONTACT: usize = 16;

/// Where a contact is among the batches.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct ContactLane {
    region: usize,
    batch: usize,
    lane: usize,
}

/// Each batch that may have a contact with restitution, with the region and the place that it has.
fn bouncy_batches(regions: &[Region]) -> impl Iterator<Item = (usize, usize, &Members)> {
    let bouncy = regions.iter().enumerate().filter(|(_, region)| region.may_bounce);
    bouncy.flat_map(|(number, region)| region.members.iter().enumerate().map(move |(batch, own)| (number, batch, own)))
}

/// One contact.
#[derive(Clone, Copy)]
struct Bouncer {
    at: ContactLane,
    slots: [u32; 2],
    normal: Vec2,
    restitution: f32,
    /// For each point: its arm on each body, and the mass that it moves.
    points: [([f32; 2], f32); 2],
    /// Whether each point touches.
    touches: [bool; 2],
    /// For each point, the speed at which it should part, if it takes part, and its impulse so far.
    targets: [Option<f32>; 2],
    impulses: [f32; 2],
}

impl Bouncer {
    fn new(at: ContactLane, regions: &[Region]) -> Self {
        let Region { batches, members, first_slot, .. } = &regions[at.region];
        let (batch, members, lane) = (&batches[at.batch], &members[at.batch], at.lane);
        Self {
            at,
            slots: [first_slot + batch.a[lane], first_slot + batch.b[lane]],
            normal: Vec2::new(batch.normal[0].0[lane], batch.normal[1].0[lane]),
            restitution: members.restitution.0[lane],
            points: batch.points.map(|axis| ([axis.arm_a.0[lane], axis.arm_b.0[lane]], axis.mass.0[lane])),
            touches: [0, 1].map(|point| members.totals[point].0[lane] > 0.0 || batch.gaps[point].0[lane] < TOUCHING),
            targets: [None; 2],
            impulses: members.totals.map(|total| total.0[lane]),
        }
    }

    fn parting(&self, point: usize, movers: &Movers<'_>) -> f32 {
        let ([(velocity_a, spin_a), (velocity_b, spin_b)], [arm_a, arm_b]) =
            (self.slots.map(|slot| movers.velocity(slot)), self.points[point].0);
        (velocity_b - velocity_a).dot(self.normal) + spin_b * arm_b - spin_a * arm_a
    }

    fn push(&mut self, point: usize, impulse: f32, movers: &mut Movers<'_>) {
        let [arm_a, arm_b] = self.points[point].0;
        self.impulses[point] += impulse;
        movers.apply(self.slots[0], self.normal * -impulse, arm_a * -impulse);
        movers.apply(self.slots[1], self.normal * impulse, arm_b * impulse);
    }

    fn approach_targets(&mut self, movers: &mut Movers<'_>) {
        for point in 0..2 {
            if let Some(target) = self.targets[point] {
                let impulse = self.points[point].1 * (target - self.parting(point, movers));
                self.push(point, larger(impulse, -self.impulses[point]), movers);
            }
        }
    }

    /// Whether it bore next to nothing before this step. One that holds something up does not let go to pass a blow on.
    fn was_idle(&self, regions: &[Region], contacts: &[Vec<Contact>]) -> bool {
        let [first, second, ..] =
            regions[self.at.region].members[self.at.batch].contact(self.at.lane, contacts).impulses;
        first + second <= 0.01 * (self.impulses[0] + self.impulses[1])
    }

    fn is_fast(&self, approach: f32, gravity: f32) -> bool {
        approach > larger((gravity * self.normal.y).abs() * SHORTEST_FALL, SLOWEST_BOUNCE)
    }

    /// The speed at which a point leaves: by how fast it was when it got where it is, not when the step began. A
    /// velocity is that of the middle of the last substep, hence the halves.
    fn aim(&mut self, point: usize, approach: f32, fallen: f32, movers: &Movers<'_>) {
        let gain = (movers.gain(self.slots[0]) - movers.gain(self.slots[1])).dot(self.normal);
        let before = approach + 0.5 * gain;
        let speed = larger(before * before + 2.0 * gain / SUBSTEP_SECONDS * fallen, 0.0).sqrt();
        self.targets[point] = Some(self.restitution * if before > 0.0 { speed + 0.5 * gain } else { before });
    }
}

#[derive(Default)]
pub struct Bounces {
    struck: Vec<Bouncer>,
    /// The elastic contacts that touch without a load, and whether the blow has reached each.
    elastic: Vec<(Bouncer, bool)>,
    /// Each moving body's slot with each of its places in `elastic`, in order.
    by_slot: Vec<(u32, usize)>,
    /// Slots whose contacts are still to be looked at.
    waiting: VecDeque<u32>,
}

impl Bounces {
    /// `contacts` still hold the impulses of the step before.
    pub fn apply(&mut self, regions: &mut [Region], contacts: &[Vec<Contact>], gravity: f32, movers: &mut Movers<'_>) {
        self.find_struck(regions, gravity, movers);
        self.elastic.clear();
        if self.struck.iter().any(|bouncer| bouncer.restitution >= ELASTIC) {
            self.find_elastic(regions, contacts, movers);
            self.undo_dragging(movers);
        }
        for _ in 0..ROUNDS {
            self.struck.iter_mut().for_each(|bouncer| bouncer.approach_targets(movers));
        }
        if !self.elastic.is_empty() {
            self.pass_on(gravity, movers);
        }
        // What has only bounced does not press on in the next step.
        let reached = self.elastic.iter().filter(|(_, is_reached)| *is_reached).map(|(bouncer, _)| bouncer);
        for bouncer @ Bouncer { at, impulses, .. } in reached.chain(&self.struck) {
            let is_closing =
                |point: usize| bouncer.touches[point] && bouncer.parting(point, movers) < -0.1 * SLOWEST_BOUNCE;
            if bouncer.was_idle(regions, contacts) && !is_closing(0) && !is_closing(1) {
                regions[at.region].batches[at.batch].forget_impulses(at.lane);
            }
            for (total, &impulse) in regions[at.region].members[at.batch].totals.iter_mut().zip(impulses) {
                total.0[at.lane] = impulse;
            }
        }
    }

    fn find_struck(&mut self, regions: &[Region], gravity: f32, movers: &Movers<'_>) {
        self.struck.clear();
        let lanes = bouncy_batches(regions).filter(|(.., own)| own.restitution.0 != [0.0; LANES]).flat_map(
            |(region, batch, own)| {
                own.struck(SLOWEST_BOUNCE).map(move |lane| (ContactLane { region, batch, lane }, own))
            },
        );
        for (at, own) in lanes {
            let (mut bouncer, batch) = (Bouncer::new(at, regions), &regions[at.region].batches[at.batch]);
            let approaches = own.approach.map(|approach| approach.0[at.lane]);
            let is_hit = |point: usize| bouncer.impulses[point] > 0.0 && bouncer.is_fast(approaches[point], gravity);
            if bouncer.restitution > 0.0 && (is_hit(0) || is_hit(1)) {
                for point in (0..2).filter(|&point| own.totals[point].0[at.lane] > 0.0) {
                    let fallen = larger(own.gaps[point].0[at.lane], 0.0) - larger(batch.gaps[point].0[at.lane], 0.0);
                    bouncer.aim(point, approaches[point], fallen, movers);
                }
                self.struck.push(bouncer);
            }
        }
    }

    fn find_elastic(&mut self, regions: &[Region], contacts: &[Vec<Contact>], movers: &Movers<'_>) {
        self.by_slot.clear();
        for (region, batch, own) in bouncy_batches(regions) {
            for lane in (0..LANES).filter(|&lane| own.restitution.0[lane] >= ELASTIC) {
                let bouncer = Bouncer::new(ContactLane { region, batch, lane }, regions);
                if bouncer.touches != [false; 2] && bouncer.was_idle(regions, contacts) {
                    let moving =
                        bouncer.slots.into_iter().filter(|&slot| movers.inverse_mass_and_inertia(slot).0 > 0.0);
                    self.by_slot.extend(moving.map(|slot| (slot, self.elastic.len())));
                    self.elastic.push((bouncer, false));
                }
            }
        }
        self.by_slot.sort_unstable();
    }

    fn start_from_struck(&mut self) {
        self.waiting.clear();
        self.waiting.extend(
            self.struck.iter().filter(|bouncer| bouncer.restitution >= ELASTIC).flat_map(|bouncer| bouncer.slots),
        );
    }

    /// Takes back what the contacts that the blow reached bore in this step.
    fn undo_dragging(&mut self, movers: &mut Movers<'_>) {
        self.start_from_struck();
        while let Some(slot) = self.waiting.pop_front() {
            for place in places_of(&self.by_slot, slot) {
                let (bouncer, is_reached) = &mut self.elastic[place];
                if std::mem::replace(is_reached, true)
                    || self.struck.binary_search_by_key(&bouncer.at, |struck| struck.at).is_ok()
                {
                    continue;
                }
                (0..2).for_each(|point| bouncer.push(point, -bouncer.impulses[point], movers));
                self.waiting.extend(bouncer.slots);
            }
        }
    }

    fn pass_on(&mut self, gravity: f32, movers: &mut Movers<'_>) {
        self.start_from_struck();
        let mut left = BOUNCES_PER_CONTACT * self.elastic.iter().filter(|(_, is_reached)| *is_reached).count();
        while let Some(slot) = self.waiting.pop_front().filter(|_| left > 0) {
            for place in places_of(&self.by_slot, slot) {
                let bouncer = &mut self.elastic[place].0;
                let approaches = [0, 1].map(|point| bouncer.touches[point].then(|| -bouncer.parting(point, movers)));
                if approaches.into_iter().flatten().any(|approach| bouncer.is_fast(approach, gravity)) {
                    let mut blow = Bouncer { impulses: [0.0; 2], ..*bouncer };
                    blow.targets = approaches
                        .map(|approach| approach.filter(|&speed| speed > 0.0).map(|speed| blow.restitution * speed));
                    (0..ROUNDS).for_each(|_| blow.approach_targets(movers));
                    bouncer.impulses = [0, 1].map(|point| bouncer.impulses[point] + blow.impulses[point]);
                    self.waiting.extend(bouncer.slots);
                    left = left.saturating_sub(1);
                }
            }
        }
    }
}

fn places_of(by_slot: &[(u32, usize)], slot: u32) -> impl Iterator<Item = usize> {
    let from = by_slot.partition_point(|&(listed, _)| listed < slot);
    by_slot[from..].iter().take_while(move |&&(listed, _)| listed == slot).map(|&(_, place)| place)
}
