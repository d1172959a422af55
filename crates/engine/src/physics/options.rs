//! What a game may choose for a body beyond its matter. Few bodies have any, so they are kept in a list of their own.

use super::handles::BodyId;
use crate::base::error::Error;

/// Ample either way, and small enough that a weight stays finite.
const MAX_GRAVITY_SCALE: f32 = 1000.0;
/// Per second. This stops a body within a step.
const MAX_DAMPING: f32 = 1e6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct BodyOptions {
    pub gravity_scale: f32,
    /// Per second.
    pub linear_damping: f32,
    pub angular_damping: f32,
    pub is_rotation_locked: bool,
    pub is_undiggable: bool,
    pub is_sensor: bool,
    pub has_contact_events: bool,
}

impl Default for BodyOptions {
    fn default() -> Self {
        Self {
            gravity_scale: 1.0,
            linear_damping: 0.0,
            angular_damping: 0.0,
            is_rotation_locked: false,
            is_undiggable: false,
            is_sensor: false,
            has_contact_events: false,
        }
    }
}

/// Every later release must read this, so it never changes.
pub(crate) type BodyOptionsRecord = ([f32; 3], [bool; 4]);

impl BodyOptions {
    pub fn to_record(self) -> BodyOptionsRecord {
        let flags = [self.is_rotation_locked, self.is_undiggable, self.is_sensor, self.has_contact_events];
        ([self.gravity_scale, self.linear_damping, self.angular_damping], flags)
    }

    pub fn from_record(
        ([gravity_scale, linear_damping, angular_damping], flags): BodyOptionsRecord,
    ) -> Result<Self, Error> {
        let [is_rotation_locked, is_undiggable, is_sensor, has_contact_events] = flags;
        let options = Self {
            gravity_scale,
            linear_damping,
            angular_damping,
            is_rotation_locked,
            is_undiggable,
            is_sensor,
            has_contact_events,
        };
        options.check().map(|()| options)
    }

    pub fn check(&self) -> Result<(), Error> {
        Error::unless_within("gravity_scale", self.gravity_scale, -MAX_GRAVITY_SCALE..=MAX_GRAVITY_SCALE)?;
        Error::unless_within("linear_damping", self.linear_damping, 0.0..=MAX_DAMPING)?;
        Error::unless_within("angular_damping", self.angular_damping, 0.0..=MAX_DAMPING)
    }
}

/// The options that are not the default, in the order of the handles.
#[derive(Clone, Default)]
pub struct OptionSet(Vec<(BodyId, BodyOptions)>);

impl OptionSet {
    pub fn all(&self) -> &[(BodyId, BodyOptions)] {
        &self.0
    }

    #[inline]
    pub fn is_rotation_locked(&self, id: BodyId) -> bool {
        self.place_of(id).is_ok_and(|place| self.0[place].1.is_rotation_locked)
    }

    pub fn set(&mut self, id: BodyId, options: BodyOptions) {
        match (self.place_of(id), options == BodyOptions::default()) {
            (Ok(place), true) => _ = self.0.remove(place),
            (Ok(place), false) => self.0[place].1 = options,
            (Err(place), false) => self.0.insert(place, (id, options)),
            (Err(_), true) => {}
        }
    }

    #[inline]
    fn place_of(&self, id: BodyId) -> Result<usize, usize> {
        self.0.binary_search_by_key(&id, |&(id, _)| id)
    }
}
