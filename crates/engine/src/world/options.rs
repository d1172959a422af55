//! Changing a body's options while the world runs, and the game's own tables.

use super::World;
use crate::physics::BodyOptions;
use crate::{BodyId, Error, GameTable};

impl World {
    /// Stops a body from turning, as [`Body::lock_rotation`](crate::Body::lock_rotation) does, or frees it.
    pub fn set_rotation_locked(&mut self, id: BodyId, is_rotation_locked: bool) -> Result<(), Error> {
        self.set_options(id, BodyOptions { is_rotation_locked, ..self.options(id)? })
    }

    /// Changes its [`Body::gravity_scale`](crate::Body::gravity_scale).
    pub fn set_gravity_scale(&mut self, id: BodyId, gravity_scale: f32) -> Result<(), Error> {
        self.set_options(id, BodyOptions { gravity_scale, ..self.options(id)? })
    }

    /// Changes its [`Body::damping`](crate::Body::damping).
    pub fn set_damping(&mut self, id: BodyId, linear: f32, angular: f32) -> Result<(), Error> {
        self.set_options(id, BodyOptions { linear_damping: linear, angular_damping: angular, ..self.options(id)? })
    }

    /// Changes whether it is [`Body::undiggable`](crate::Body::undiggable).
    pub fn set_undiggable(&mut self, id: BodyId, is_undiggable: bool) -> Result<(), Error> {
        self.set_options(id, BodyOptions { is_undiggable, ..self.options(id)? })
    }

    /// Changes whether it is a [`Body::sensor`](crate::Body::sensor).
    pub fn set_sensor(&mut self, id: BodyId, is_sensor: bool) -> Result<(), Error> {
        self.set_options(id, BodyOptions { is_sensor, ..self.options(id)? })
    }

    /// Changes whether it has [`Body::contact_events`](crate::Body::contact_events).
    pub fn set_contact_events(&mut self, id: BodyId, has_contact_events: bool) -> Result<(), Error> {
        self.set_options(id, BodyOptions { has_contact_events, ..self.options(id)? })
    }

    /// Replaces a body's own table.
    pub fn set_body_game(&mut self, id: BodyId, table: GameTable) -> Result<(), Error> {
        self.check_handle(id)?;
        self.sim.matter.bodies[id].traits.game = table;
        Ok(())
    }

    /// The game's own table: at first, the `[game]` of the scene that built this world.
    pub fn game(&self) -> &GameTable {
        &self.game
    }

    /// Replaces the game's own table.
    pub fn set_game(&mut self, table: GameTable) {
        self.game = table;
    }

    /// Turns [`Event::Reacted`](crate::Event::Reacted) on or off. It is off in a new or restored world, and never changes
    /// what happens.
    pub fn set_reaction_events(&mut self, is_wanted: bool) {
        self.sim.matter.ledger.reactions.is_wanted = is_wanted;
    }

    fn options(&self, id: BodyId) -> Result<BodyOptions, Error> {
        self.check_handle(id).map(|()| self.matter().bodies[id].traits.options)
    }

    fn set_options(&mut self, id: BodyId, options: BodyOptions) -> Result<(), Error> {
        options.check()?;
        if options != self.options(id)? {
            self.sim.set_options(id, options);
        }
        Ok(())
    }
}
