//! The contacts and joints of one region, or of the seam, in each stage of the solver's step.

use std::mem;

use super::batch::{Batch, Members};
use super::colouring::Colouring;
use super::impact::{Impact, note_impacts};
use super::joints::plan::{AwakeJoint, Plan};
use super::joints::stage::JointSolver;
use super::layout::Layout;
use super::movers::Movers;
use crate::base::prefetch::prefetch;
use crate::base::settings::Simd;
use crate::physics::bodies::{BodySet, GROUND, STILL};
use crate::physics::collision::contact::Contact;
use crate::physics::constants::BODIES_AHEAD;
use crate::physics::joints::set::JointSet;
use crate::physics::parallel::lanes::{FloatLanes, LANES, with_lanes};

/// A batch's contacts lie all over memory, so they are asked for this far ahead.
const BATCHES_AHEAD: usize = 2;
/// A *hub*, such as a drum or a cart, touches many bodies that each give way this many times as readily as it does. Eight
/// of those together barely move it, so they are solved at once, and what they do to it is added up.
const HUB_RATIO: f32 = 32.0;

/// What every region reads.
#[derive(Clone, Copy)]
pub struct Given<'a> {
    pub bodies: &'a BodySet,
    pub contacts: &'a [Vec<Contact>],
    pub joints: &'a JointSet,
    pub plan: &'a Plan,
    pub layout: &'a Layout,
    pub simd: Simd,
}

#[derive(Clone, Copy)]
pub enum Stage {
    /// Fills the batches, and applies the impulses that the last step ended with.
    Start,
    /// Each pass comes after so many substeps' moves.
    Positions(u32),
    Velocities(u32),
}

/// What became of a contact.
#[derive(Clone, Copy, Default)]
pub struct Outcome {
    pub impulses: [f32; 3],
    /// The region that reports a blow at it, and the place in its list.
    pub impact: Option<(u8, u32)>,
}

/// A contact on its way to a batch.
#[derive(Clone, Copy)]
struct ContactPlace {
    owner: u32,
    place: u32,
    slots: [u32; 2],
    is_on_hub: bool,
}

/// What one region leaves to the seam: contacts by their owner and place, and joints.
#[derive(Default)]
struct Crossings {
    contacts: Vec<(u32, u32)>,
    joints: Vec<AwakeJoint>,
}

/// Its alignment keeps what one thread writes out of the cache lines of the next.
#[derive(Default)]
#[repr(align(128))]
pub struct Region {
    /// Where its stretch of the arrays of bodies starts. The seam's is all of them.
    pub first_slot: u32,
    /// Its bodies on which loose matter acts.
    pub loaded: Vec<u32>,
    colouring: Colouring<ContactPlace>,
    pub batches: Vec<Batch>,
    pub members: Vec<Members>,
    /// Whether any of its contacts has restitution.
    pub may_bounce: bool,
    pub joints: JointSolver,
    crossings: Crossings,
    pub impacts: Vec<Impact>,
}

impl Region {
    /// Takes on all that lies within the region with this number.
    pub fn take_on(&mut self, number: usize, movers: &Movers<'_>, given: Given<'_>) {
        let Given { contacts, plan, layout, .. } = given;
        let owners = layout.owners_in(number);
        self.begin(layout.regions[number].slots.clone());
        for (turn, &owner) in owners.iter().enumerate() {
            owners.get(turn + BODIES_AHEAD).inspect(|&&soon| prefetch(&contacts[soon as usize]));
            for (place, contact) in (0..).zip(&contacts[owner as usize]) {
                if layout.seats[contact.other as usize].is_in(number) {
                    self.add_contact([owner, contact.other], place, movers, given);
                } else {
                    self.crossings.contacts.push((owner, place));
                }
            }
            for &joint in plan.mesh_joints_of(owner) {
                if joint.ends.iter().all(|&end| layout.seats[end as usize].is_in(number)) {
                    self.joints.add_to_mesh(joint, layout, self.first_slot);
                } else {
                    self.crossings.joints.push(joint);
                }
            }
        }
        self.joints.take_on_mechanisms(plan, |body| layout.seats[body as usize].is_in(number));
        self.form_batches();
    }

    /// Takes on what the regions have left.
    pub fn take_on_seam<'a>(&mut self, regions: impl Iterator<Item = &'a Self>, movers: &Movers<'_>, given: Given<'_>) {
        self.begin(given.layout.whole().slots);
        for Crossings { contacts, joints } in regions.map(|region| &region.crossings) {
            for &(owner, place) in contacts {
                let other = given.contacts[owner as usize][place as usize].other;
                self.add_contact([owner, other], place, movers, given);
            }
            joints.iter().for_each(|&joint| self.joints.add_to_mesh(joint, given.layout, 0));
        }
        self.form_batches();
    }

    fn begin(&mut self, slots: std::ops::Range<usize>) {
        self.first_slot = slots.start as u32;
        self.colouring.reset(slots.len());
        self.joints.reset(slots.len());
        self.crossings.contacts.clear();
        self.crossings.joints.clear();
    }

    #[inline(always)]
    fn add_contact(&mut self, [owner, other]: [u32; 2], place: u32, movers: &Movers<'_>, given: Given<'_>) {
        let (own, theirs) = (given.layout.seats[owner as usize], given.layout.seats[other as usize]);
        let slots = [own.slot_from(self.first_slot), theirs.slot_from(self.first_slot)];
        let mut rivals =
            [if own.can_move() { slots[0] } else { STILL }, if theirs.can_move() { slots[1] } else { STILL }];
        let mut is_on_hub = false;
        for (end, body) in [(0, owner), (1, other)] {
            if self.colouring.is_crowded(rivals[end]) {
                let ((shift, turn), radius) =
                    (movers.inverse_mass_and_inertia(slots[end]), given.bodies.states[body as usize].radius);
                if HUB_RATIO * (shift + turn * radius * radius) < movers.inverse_mass_and_inertia(slots[1 - end]).0 {
                    (rivals[end], is_on_hub) = (STILL, true);
                }
            }
        }
        self.colouring.add(rivals, ContactPlace { owner, place, slots, is_on_hub });
    }

    /// Says which contact and which slots are in each lane.
    fn form_batches(&mut self) {
        let Self { colouring, batches, members, .. } = self;
        let count = colouring.batch_count();
        batches.resize_with(count, Batch::default);
        members.resize_with(count, Members::default);
        for ((batch, members), group) in batches.iter_mut().zip(members.iter_mut()).zip(colouring.batches()) {
            (members.owners, batch.a, batch.b) = ([GROUND; LANES], [STILL; LANES], [STILL; LANES]);
            batch.has_hub = group.iter().any(|contact| contact.is_on_hub);
            for (lane, contact) in (0..LANES).zip(group) {
                (members.owners[lane], members.places[lane]) = (contact.owner, contact.place);
                [batch.a[lane], batch.b[lane]] = contact.slots;
            }
        }
    }

    /// With `moves_bodies` it also accelerates and advances them, which the seam leaves to the regions.
    pub fn run(&mut self, stage: Stage, movers: &mut Movers<'_>, moves_bodies: bool, given: Given<'_>) {
        with_lanes!(given.simd, lanes => self.run_with(lanes, stage, movers, moves_bodies, given));
    }

    #[inline(always)]
    fn run_with<L: FloatLanes>(
        &mut self,
        lanes: L,
        stage: Stage,
        movers: &mut Movers<'_>,
        moves_bodies: bool,
        given: Given<'_>,
    ) {
        let Self { batches, members, joints, .. } = self;
        match stage {
            Stage::Start => {
                joints.prepare_mechanisms(lanes, given.joints, given.plan, given.bodies, movers);
                if moves_bodies {
                    movers.accelerate();
                }
                let mut restitution = lanes.splat(0.0);
                for (place, batch) in batches.iter_mut().enumerate() {
                    members.get(place + BATCHES_AHEAD).inspect(|soon| soon.prefetch(given.contacts));
                    batch.prepare(lanes, &mut members[place], given.contacts, &given.bodies.states, movers);
                    batch.warm_start(lanes, movers.velocities);
                    restitution = restitution + lanes.load(&members[place].restitution);
                }
                self.may_bounce = lanes.above(restitution, lanes.splat(0.0)) != 0;
                joints.warm_start(lanes, given.joints, given.plan, given.bodies, movers);
            }
            Stage::Positions(substeps) => {
                if moves_bodies && substeps > 0 {
                    movers.accelerate();
                }
                // Contacts have the last word, so a heavy blow opens a joint for a moment and does not pass through a link.
                joints.solve_positions(lanes, given.plan, movers);
                for batch in batches {
                    batch.solve_positions(lanes, movers.velocities);
                }
            }
            Stage::Velocities(substeps) => {
                if moves_bodies {
                    movers.advance();
                }
                joints.solve_velocities(lanes, given.plan, movers, substeps);
                for (batch, members) in batches.iter_mut().zip(members) {
                    batch.solve_velocities(lanes, members, movers.offsets, movers.velocities);
                }
            }
        }
    }

    /// `outcomes` start with the contact at `first`, and `movers` are those of all regions.
    pub fn report(
        &mut self,
        number: u8,
        outcomes: &mut [Outcome],
        first: usize,
        movers: &Movers<'_>,
        given: Given<'_>,
    ) {
        let place_of = |members: &Members, lane: usize| {
            (given.layout.seats[members.owners[lane] as usize].first_contact + members.places[lane]) as usize - first
        };
        let mut impacts = mem::take(&mut self.impacts);
        impacts.clear();
        for (batch, members) in self.batches.iter().zip(&self.members) {
            for lane in (0..LANES).take_while(|&lane| members.owners[lane] != GROUND) {
                outcomes[place_of(members, lane)] = Outcome { impulses: batch.impulses(lane), impact: None };
            }
            note_impacts(members, given.contacts, given.bodies, movers, |lane, impact| {
                outcomes[place_of(members, lane)].impact = Some((number, impacts.len() as u32));
                impacts.push(impact);
            });
        }
        self.impacts = impacts;
    }
}
