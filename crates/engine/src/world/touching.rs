//! What bodies touch. For sensors and bodies with contact events it is kept from step to step, and the changes are events.

use crate::base::math::Vec2;
use crate::physics::Physics;
use crate::sim::Matter;
use crate::{BodyId, Event};

/// Things that are this near, in pixels, touch even if neither presses on the other.
const TOUCHING_GAP: f32 = 0.25;

/// Where a body touches something.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// What it touches, or `None` for the ground, powder and the world's walls.
    pub other: Option<BodyId>,
    /// Where.
    pub point: Vec2,
    /// The direction from the body toward `other`.
    pub normal: Vec2,
    /// How hard they press along `normal`. A body's weight is its mass times gravity.
    pub force: f32,
}

pub(super) fn contacts_of(physics: &Physics, id: BodyId) -> Vec<Contact> {
    let mut contacts: Vec<Contact> = Vec::new();
    physics.for_each_touch(id, |touch| {
        for end in (0..2).filter(|&end| touch.pressing[end] > 0.0 || touch.gaps[end] <= TOUCHING_GAP) {
            let (other, point, force) = (touch.other, touch.points[end], touch.pressing[end]);
            match contacts.last_mut().filter(|last| end == 1 && (last.other, last.point) == (other, point)) {
                Some(same) => same.force += force,
                None => contacts.push(Contact { other, point, normal: -touch.normal, force }),
            }
        }
    });
    contacts
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Pair {
    /// A sensor, and a body in it.
    Overlap(BodyId, BodyId),
    /// A body with contact events, and what it touches.
    Contact(BodyId, Option<BodyId>),
}

impl Pair {
    fn start(self) -> Event {
        match self {
            Self::Overlap(sensor, body) => Event::SensorEntered { sensor, body },
            Self::Contact(body, other) => Event::ContactStarted { body, other },
        }
    }

    fn end(self) -> Event {
        match self {
            Self::Overlap(sensor, body) => Event::SensorExited { sensor, body },
            Self::Contact(body, other) => Event::ContactEnded { body, other },
        }
    }
}

/// In order.
#[derive(Clone, Default)]
pub(crate) struct Touching(Vec<Pair>);

impl Touching {
    pub fn pairs(&self) -> &[Pair] {
        &self.0
    }

    pub fn insert(&mut self, pair: Pair) {
        if let Err(place) = self.0.binary_search(&pair) {
            self.0.insert(place, pair);
        }
    }

    pub(super) fn update(&mut self, matter: &mut Matter) {
        let before = std::mem::take(self);
        let with_options = || matter.physics.options().iter();
        for &(sensor, _) in with_options().filter(|(_, options)| options.is_sensor) {
            let near = matter.physics.unordered_bodies_in(matter.physics.bounds(sensor));
            near.filter(|&body| senses(matter, sensor, body)).for_each(|body| self.insert(Pair::Overlap(sensor, body)));
        }
        for &(id, _) in with_options().filter(|(_, options)| options.has_contact_events) {
            let contacts = contacts_of(&matter.physics, id);
            contacts.iter().for_each(|contact| self.insert(Pair::Contact(id, contact.other)));
        }
        matter.events.extend(before.not_in(self).map(Pair::end).chain(self.not_in(&before).map(Pair::start)));
    }

    fn not_in(&self, other: &Self) -> impl Iterator<Item = Pair> {
        self.0.iter().copied().filter(|pair| other.0.binary_search(pair).is_err())
    }
}

/// Whether a body that the sensor's layers admit has a pixel on one of the sensor's.
fn senses(matter: &Matter, sensor: BodyId, body: BodyId) -> bool {
    let [own, theirs] = [sensor, body].map(|id| matter.physics.layers(id));
    if matter.bodies[body].traits.options.is_sensor || own.member & theirs.mask == 0 || theirs.member & own.mask == 0 {
        return false;
    }
    let both = [sensor, body].map(|id| (&matter.bodies[id].shape, matter.physics.pose(id)));
    let [own, theirs] = both.map(|(shape, pose)| shape.bounds(pose));
    own.intersection(theirs).cells().any(|(x, y)| {
        both.iter().all(|(shape, pose)| {
            let (x, y) = shape.pixel_under(*pose, Vec2::centre_of(x, y));
            shape.bitmap.is_set(x, y)
        })
    })
}
