//! Moving bodies. Each of these wakes the body.

use super::{MAX_POSITION, MAX_SPEED, World};
use crate::base::math::{Pose, Rot};
use crate::{BodyId, Error, Layers, Motion, Vec2};

/// More than would bring the heaviest body to its top speed, and small enough that products stay finite.
const MAX_FORCE: f32 = 1e18;

impl World {
    /// Sets a body's velocity in pixels per second and its spin in degrees per second. This is how a game drives a
    /// kinematic body.
    pub fn set_velocity(&mut self, id: BodyId, velocity: impl Into<Vec2>, spin: f32) -> Result<(), Error> {
        let velocity = velocity.into();
        self.check_handle(id)?;
        Error::unless_bounded("velocity", velocity, MAX_SPEED)?;
        Error::unless_within("spin", spin, -MAX_SPEED..=MAX_SPEED)?;
        self.sim.matter.physics.set_velocity(id, velocity, spin.to_radians());
        Ok(())
    }

    /// Puts a body's centre of mass at a point, at an angle in degrees, without passing through what lies between.
    pub fn set_pose(&mut self, id: BodyId, position: impl Into<Vec2>, angle: f32) -> Result<(), Error> {
        let position = position.into();
        self.check_handle(id)?;
        Error::unless_bounded("position", position, MAX_POSITION)?;
        Error::unless_within("angle", angle, -MAX_SPEED..=MAX_SPEED)?;
        self.sim.set_pose(id, Pose { position, rotation: Rot::from_degrees(angle) });
        Ok(())
    }

    /// Changes what moves a body.
    pub fn set_motion(&mut self, id: BodyId, motion: Motion) -> Result<(), Error> {
        self.check_handle(id)?;
        self.sim.matter.physics.set_motion(id, motion);
        Ok(())
    }

    /// Changes which other bodies it collides with.
    pub fn set_layers(&mut self, id: BodyId, layers: Layers) -> Result<(), Error> {
        self.check_handle(id)?;
        self.sim.matter.physics.set_layers(id, layers);
        Ok(())
    }

    /// Starts, changes or stops a belt, as [`Body::surface_speed`](crate::Body::surface_speed) does.
    pub fn set_surface_speed(&mut self, id: BodyId, speed: f32) -> Result<(), Error> {
        self.check_handle(id)?;
        crate::physics::check_surface_speed(speed)?;
        self.sim.matter.physics.set_surface_speed(id, speed);
        Ok(())
    }

    /// Strikes a body at a point of the world. Its velocity changes by `impulse` over its mass.
    pub fn apply_impulse(&mut self, id: BodyId, impulse: impl Into<Vec2>, at: impl Into<Vec2>) -> Result<(), Error> {
        let (impulse, at) = (impulse.into(), at.into());
        self.check_push(id, "impulse", impulse, at)?;
        self.sim.matter.physics.apply_impulse(id, impulse, at);
        Ok(())
    }

    /// Pushes a body at a point of the world, throughout the next step. Its weight is its mass times gravity.
    pub fn apply_force(&mut self, id: BodyId, force: impl Into<Vec2>, at: impl Into<Vec2>) -> Result<(), Error> {
        let (force, at) = (force.into(), at.into());
        self.check_push(id, "force", force, at)?;
        self.sim.matter.physics.apply_force(id, force, at);
        Ok(())
    }

    fn check_push(&self, id: BodyId, what: &'static str, push: Vec2, at: Vec2) -> Result<(), Error> {
        self.check_handle(id)?;
        Error::unless_bounded(what, push, MAX_FORCE)?;
        Error::unless_bounded("position", at, MAX_POSITION)
    }
}
