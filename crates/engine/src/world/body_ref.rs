//! Reading a body.

use super::World;
use super::touching::{Contact, contacts_of};
use crate::physics::Physics;
use crate::sim::BodyMatter;
use crate::{BodyId, GameTable, Layers, Material, Motion, Vec2};

/// Liquid is looked for this many cells beside a body, since its mark in the grid may lag it.
const WETTING_REACH: i32 = 2;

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

    /// Whether it is kept from turning.
    pub fn is_rotation_locked(&self) -> bool {
        self.matter.traits.options.is_rotation_locked
    }

    /// The share of the world's gravity that acts on it.
    pub fn gravity_scale(&self) -> f32 {
        self.matter.traits.options.gravity_scale
    }

    /// Its linear and its angular damping.
    pub fn damping(&self) -> (f32, f32) {
        (self.matter.traits.options.linear_damping, self.matter.traits.options.angular_damping)
    }

    /// Whether digging leaves it alone.
    pub fn is_undiggable(&self) -> bool {
        self.matter.traits.options.is_undiggable
    }

    /// Whether it is a sensor.
    pub fn is_sensor(&self) -> bool {
        self.matter.traits.options.is_sensor
    }

    /// Whether the start and end of its contacts are told.
    pub fn has_contact_events(&self) -> bool {
        self.matter.traits.options.has_contact_events
    }

    /// The table that it, or the body that it broke from, was given.
    pub fn game(&self) -> &'a GameTable {
        &self.matter.traits.game
    }

    /// Each point at which it touched something in the last step, asleep or not. A body that is fixed or kinematic touches
    /// only dynamic ones.
    pub fn contacts(&self) -> Vec<Contact> {
        contacts_of(self.physics, self.id())
    }

    /// The share of its pixels that lie below the surface of a liquid beside it, from 0 to 1.
    pub fn submerged(&self) -> f32 {
        let (shape, pose) = (&self.matter.shape, self.physics.pose(self.id()));
        let (bounds, mut all, mut wet, mut is_under) = (shape.bounds(pose), 0, 0, false);
        for y in bounds.rows() {
            let row = bounds.columns().zip(shape.sampler(pose).row(y, bounds.columns()));
            let mut covered = row.filter(|(_, cell)| cell.material != Material::AIR).map(|(x, _)| x);
            let Some(left) = covered.next() else { continue };
            let (pixels, right) = covered.fold((1, left), |(pixels, _), x| (pixels + 1, x));
            let mut beside = (1..=WETTING_REACH)
                .flat_map(|reach| [left - reach, right + reach])
                .map(|x| self.world.grid().material(x, y));
            // Between walls, or bedded in sand, a row is as wet as the one above it.
            is_under = beside.clone().any(Material::is_liquid) || is_under && !beside.any(Material::is_airy);
            all += pixels;
            wet += if is_under { pixels } else { 0 };
        }
        wet as f32 / all.max(1) as f32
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
