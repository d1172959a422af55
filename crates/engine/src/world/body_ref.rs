//! Reading a body.

use super::World;
use crate::physics::Physics;
use crate::sim::BodyMatter;
use crate::{BodyId, Layers, Material, Motion, Vec2};

/// A look at one body, as it is now.
#[derive(Clone, Copy)]
pub struct BodyRef<'a> {
    pub(crate) matter: &'a BodyMatter,
    physics: &'a Physics,
    pub(crate) world: &'a World,
}

impl World {
    /// The body behind a handle, or `None` if it is gone.
    pub fn body(&self, id: BodyId) -> Option<BodyRef<'_>> {
        self.matter().bodies.get(id).map(|matter| BodyRef { matter, physics: self.physics(), world: self })
    }

    /// Every body, in an order that is the same on every run.
    pub fn bodies(&self) -> impl Iterator<Item = BodyRef<'_>> {
        self.matter().bodies.iter().map(|matter| BodyRef { matter, physics: self.physics(), world: self })
    }

    /// The first body with this name. It looks through all of them, so keep the handle.
    pub fn find_body(&self, name: &str) -> Option<BodyId> {
        self.bodies().find(|body| body.name() == Some(name)).map(|body| body.id())
    }
}

impl<'a> BodyRef<'a> {
    /// Its handle.
    pub fn id(&self) -> BodyId {
        self.matter.id
    }

    /// The name that it was given.
    pub fn name(&self) -> Option<&'a str> {
        self.matter.traits.name.as_deref()
    }

    /// The tag that it, or the body that it broke from, was given.
    pub fn tag(&self) -> u64 {
        self.matter.traits.tag
    }

    /// How many pixels it has.
    pub fn pixels(&self) -> u32 {
        self.matter.shape.bitmap.pixel_count()
    }

    /// The sum of its pixels' densities.
    pub fn mass(&self) -> f32 {
        self.matter.shape.mass
    }

    /// The commonest of its materials.
    pub fn material(&self) -> Material {
        self.matter.material
    }

    /// Its centre of mass.
    pub fn position(&self) -> Vec2 {
        self.physics.pose(self.id()).position
    }

    /// From -180 to 180 degrees, clockwise on screen.
    pub fn angle(&self) -> f32 {
        self.physics.pose(self.id()).rotation.degrees()
    }

    /// Of its centre of mass, in pixels per second.
    pub fn velocity(&self) -> Vec2 {
        self.physics.velocity(self.id())
    }

    /// In degrees per second, clockwise on screen.
    pub fn spin(&self) -> f32 {
        self.physics.spin(self.id()).to_degrees()
    }

    /// Whether it is at rest and costs nothing.
    pub fn is_asleep(&self) -> bool {
        self.physics.is_asleep(self.id())
    }

    /// What moves it.
    pub fn motion(&self) -> Motion {
        self.physics.motion(self.id())
    }

    /// Which other bodies it collides with.
    pub fn layers(&self) -> Layers {
        self.physics.layers(self.id())
    }

    /// How fast its surface runs clockwise round its outline, in pixels per second.
    pub fn surface_speed(&self) -> f32 {
        self.physics.surface_speed(self.id())
    }

    /// Where a point of its own frame is in the world. That frame's origin is the centre of mass, which moves when
    /// the body gains or loses pixels.
    pub fn to_world(&self, local: impl Into<Vec2>) -> Vec2 {
        self.physics.pose(self.id()).to_world(local.into())
    }

    /// Where a point of the world is in its own frame.
    pub fn to_local(&self, point: impl Into<Vec2>) -> Vec2 {
        self.physics.pose(self.id()).to_local(point.into())
    }
}

impl std::fmt::Debug for BodyRef<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut body = formatter.debug_struct("BodyRef");
        body.field("name", &self.name()).field("pixels", &self.pixels()).field("position", &self.position());
        body.field("velocity", &self.velocity()).field("is_asleep", &self.is_asleep()).finish_non_exhaustive()
    }
}
