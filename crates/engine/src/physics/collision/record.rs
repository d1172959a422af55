//! The contacts in a save's cache.

use serde::{Deserialize, Serialize};

use super::contact::Contact;
use super::graph::{ContactGraph, Proxy};
use crate::base::error::Error;
use crate::base::math::{STEP_SECONDS, Vec2};
use crate::physics::aabb::Aabb;
use crate::physics::bodies::{BodySet, GROUND};
use crate::physics::checks::{
    MAX_SAVED_COORDINATE, MAX_SAVED_NUMBER, checked_pose, pose_record, require, require_bounded,
};
use crate::physics::constants::MAX_BODY_SPEED;

/// Of one body.
#[derive(Serialize, Deserialize)]
pub struct ContactCache {
    is_stale: bool,
    found_at: [f32; 4],
    reach: [[f32; 2]; 2],
    contacts: Vec<Contact>,
}

impl ContactGraph {
    pub fn to_cache(&self, bodies: &BodySet, index: u32) -> ContactCache {
        let Proxy { found_at, reach, .. } = self.proxies[index as usize];
        ContactCache {
            is_stale: bodies.states[index as usize].is_stale,
            found_at: pose_record(found_at),
            reach: [reach.min.into(), reach.max.into()],
            contacts: self.contacts[index as usize].clone(),
        }
    }

    /// Once every body has had its turn, `rebuild_broad_phase` must follow.
    pub fn restore_cache(&mut self, bodies: &mut BodySet, index: u32, cache: ContactCache) -> Result<(), Error> {
        require(cache.contacts.is_sorted_by_key(|contact| contact.other), "a body's contacts", "are out of order")?;
        cache.contacts.iter().try_for_each(|contact| check_contact(bodies, index, contact))?;
        self.contacts[index as usize] = cache.contacts;

        let state = &mut bodies.states[index as usize];
        state.is_stale = cache.is_stale;
        self.stale.extend(cache.is_stale.then_some(index));

        let reach = Aabb { min: cache.reach[0].into(), max: cache.reach[1].into() };
        let widest = Aabb::around([state.pose.position]).grown(2.0 * (state.radius + MAX_BODY_SPEED * STEP_SECONDS));
        require(reach.overlaps(reach) && widest.contains(reach), "a body's bounds", "are not around it")?;
        let proxy = Proxy::new(state, &bodies.details[index as usize].collider);
        self.proxies[index as usize] = Proxy { found_at: checked_pose(cache.found_at)?, reach, ..proxy };
        Ok(())
    }

    /// Builds it from nothing but the proxies and the contacts.
    pub fn rebuild_broad_phase(&mut self) {
        for (index, proxy) in (0..).zip(&self.proxies).filter(|(_, proxy)| proxy.reach != Aabb::EMPTY) {
            self.broad.cover(index, proxy.reach, Vec2::ZERO);
        }
        // A body that has just moved away has contacts still, which go once the pair is seen to have parted.
        for (owner, contacts) in (0..).zip(&self.contacts) {
            for contact in contacts.iter().filter(|contact| contact.other != GROUND) {
                self.broad.introduce(owner, contact.other);
            }
        }
    }
}

fn check_contact(bodies: &BodySet, owner: u32, contact: &Contact) -> Result<(), Error> {
    let other = contact.other;
    let exists = other == GROUND || ((other as usize) < bodies.states.len() && bodies.contains(bodies.id(other)));
    let is_owned =
        exists && other != owner && bodies.owner(owner, other) == owner && bodies.states[owner as usize].is_dynamic();
    require(is_owned, "a contact", "is between bodies that cannot have one")?;
    require((contact.normal().length() - 1.0).abs() < 0.01, "a contact's normal", "is not a direction")?;
    require_bounded("a contact's friction or bounce", &contact.plane[2..], MAX_SAVED_COORDINATE)?;
    require_bounded("a contact's point", contact.anchors.as_flattened(), MAX_SAVED_COORDINATE)?;
    require_bounded("a contact's impulse", &contact.impulses, MAX_SAVED_NUMBER)
}
