//! Sorting contacts into colours, in none of which a dynamic body appears twice, and cutting those into batches.

use super::batch::{Batch, Members};
use super::lanes::LANES;
use crate::base::prefetch::prefetch;
use crate::physics::bodies::{BodySet, STILL};
use crate::physics::collision::contact::Contact;
use crate::physics::constants::BODIES_AHEAD;

/// A contact that finds none of these free gets a batch to itself.
const COLOURS: usize = u64::BITS as usize;

/// A contact on its way to a batch.
#[derive(Clone, Copy)]
struct Coloured {
    owner: u32,
    place: u32,
    slots: [u32; 2],
}

#[derive(Default)]
pub struct Colouring {
    /// For each slot, one bit for each colour that it has a contact in.
    taken: Vec<u64>,
    colours: Vec<Vec<Coloured>>,
}

impl Colouring {
    /// Says which contact and which slots are in each lane.
    pub fn fill(
        &mut self,
        batches: &mut Vec<Batch>,
        members: &mut Vec<Members>,
        bodies: &BodySet,
        contacts: &[Vec<Contact>],
    ) {
        let Self { taken, colours } = self;
        taken.clear();
        taken.resize(bodies.awake.len() + 1, 0);
        colours.resize_with(COLOURS + 1, Vec::new);
        for (slot, id) in (1..).zip(&bodies.awake) {
            bodies.awake.get(slot as usize + BODIES_AHEAD).inspect(|soon| prefetch(&contacts[soon.index()]));
            for (place, contact) in (0..).zip(&contacts[id.index()]) {
                let other = &bodies.states[contact.other as usize];
                let rival = if other.is_dynamic() { other.slot } else { STILL };
                let used = taken[slot as usize] | taken[rival as usize];
                let lowest_free = !used & used.wrapping_add(1);
                taken[slot as usize] |= lowest_free;
                taken[rival as usize] |= if rival == STILL { 0 } else { lowest_free };
                colours[used.trailing_ones() as usize].push(Coloured {
                    owner: id.index,
                    place,
                    slots: [slot, other.slot],
                });
            }
        }
        let width = |colour: usize| if colour < COLOURS { LANES } else { 1 };
        let count = colours.iter().enumerate().map(|(colour, entries)| entries.len().div_ceil(width(colour))).sum();
        batches.resize_with(count, Batch::default);
        members.resize_with(count, Members::default);
        let groups = colours.iter().enumerate().flat_map(|(colour, entries)| entries.chunks(width(colour)));
        for ((batch, members), group) in batches.iter_mut().zip(members.iter_mut()).zip(groups) {
            (members.owners, batch.a, batch.b) = ([0; LANES], [STILL; LANES], [STILL; LANES]);
            for (lane, entry) in (0..LANES).zip(group) {
                (members.owners[lane], members.places[lane]) = (entry.owner, entry.place);
                [batch.a[lane], batch.b[lane]] = entry.slots;
            }
        }
        colours.iter_mut().for_each(Vec::clear);
    }
}
