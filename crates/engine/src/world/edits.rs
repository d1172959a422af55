//! Adding and removing matter. Each edit takes effect at once, and the part of an area outside the world is ignored.

use super::{MAX_POSITION, MAX_SPEED, World, check_material, check_solid};
use crate::base::settings::MAX_ACCELERATION;
use crate::picture::Art;
use crate::{Area, Body, BodyId, Dug, Error, Hills, Material, Picture, Vec2};

impl World {
    /// The most bodies that [`spawn`](Self::spawn) allows in a world.
    pub const MAX_BODIES: usize = 200_000;

    /// Sets every cell of an area in the grid; air empties them. This is for building: nothing falls because of it,
    /// unless the world has [`collapse`](crate::Settings::collapse).
    pub fn fill(&mut self, area: Area, material: Material) -> Result<(), Error> {
        area.check()?;
        check_material(material, self.materials())?;
        self.sim.fill(&area, material);
        Ok(())
    }

    /// Gives the grid's solid cells the colours of a picture whose top left corner lies at (`x`, `y`). A cell keeps its
    /// colour, also in a piece that breaks off, until it turns into another material or is filled again.
    pub fn paint(&mut self, x: i32, y: i32, picture: &Picture) {
        self.sim.paint(&Art { at: [x, y], picture: picture.clone() });
    }

    /// Fills the empty cells of an area. Returns how many there were.
    pub fn pour(&mut self, area: Area, material: Material) -> Result<u32, Error> {
        area.check()?;
        check_material(material, self.materials())?;
        Ok(self.sim.pour(&area, material))
    }

    /// Removes everything in an area but bedrock, from the grid and from bodies. What that cuts off falls.
    pub fn dig(&mut self, area: Area) -> Result<Dug, Error> {
        area.check()?;
        Ok(self.sim.dig(&area))
    }

    /// Anchors an area, or frees it. Ground there is held as if by bedrock, and holds what is joined to it, but can
    /// still be dug. The anchor belongs to the place, so it also holds what is built there later.
    pub fn set_anchored(&mut self, area: Area, is_anchored: bool) -> Result<(), Error> {
        area.check()?;
        self.sim.set_anchored(&area, is_anchored);
        Ok(())
    }

    /// Whether a cell lies in an anchored area.
    pub fn is_anchored(&self, x: i32, y: i32) -> bool {
        self.sim.matter.anchors.contains(x, y)
    }

    /// Turns what is breakable within `radius` into flying rubble and shards, and pushes bodies out to two and a half
    /// times that far. What it cannot break shields what lies behind. It makes and destroys no matter, unless something burns.
    pub fn blast(&mut self, centre: impl Into<Vec2>, radius: f32) -> Result<(), Error> {
        let centre = centre.into();
        check_blast(centre, radius)?;
        self.sim.damage.blast(&mut self.sim.matter, centre, radius);
        Ok(())
    }

    /// Adds one cell of powder, liquid or gas in flight. It joins the grid where it lands.
    pub fn throw_grain(
        &mut self,
        material: Material,
        position: impl Into<Vec2>,
        velocity: impl Into<Vec2>,
    ) -> Result<(), Error> {
        let (position, velocity) = (position.into(), velocity.into());
        check_material(material, self.materials())?;
        if !material.is_loose() {
            return Err(Error::invalid("material", "of a grain must be a powder, a liquid or a gas"));
        }
        Error::unless_bounded("position", position, MAX_POSITION)?;
        Error::unless_bounded("velocity", velocity, MAX_SPEED)?;
        self.sim.throw_grain(material, position, velocity);
        Ok(())
    }

    /// Throws the powder in an area into flight. Returns how many grains that is. It stops at 2²⁰ grains in flight.
    pub fn loosen(&mut self, area: Area, velocity: impl Into<Vec2>) -> Result<u32, Error> {
        let velocity = velocity.into();
        area.check()?;
        Error::unless_bounded("velocity", velocity, MAX_SPEED)?;
        Ok(self.sim.loosen(&area, velocity))
    }

    /// Fills the grid with hills that follow from the world's seed.
    pub fn raise_hills(&mut self, hills: &Hills) -> Result<(), Error> {
        self.sim.raise_hills(hills)
    }

    /// Adds a body. If its area is in several parts, each becomes a body, and this returns the largest.
    /// A body of fewer than 12 pixels crumbles in the next step.
    pub fn spawn(&mut self, body: Body) -> Result<BodyId, Error> {
        self.place(&body, None)
    }

    /// Adds a body with its centre of mass at a point. Its area gives only its shape, and nothing is disturbed there.
    pub fn spawn_at(&mut self, body: Body, position: impl Into<Vec2>) -> Result<BodyId, Error> {
        self.place(&body, Some(position.into()))
    }

    pub(crate) fn place(&mut self, body: &Body, position: Option<Vec2>) -> Result<BodyId, Error> {
        body.check(self.materials())?;
        let (shape, mut placement) = body.build(self.materials())?;
        if let Some(position) = position {
            Error::unless_bounded("position", position, MAX_POSITION)?;
            placement.pose.position = position;
        }
        self.sim.spawn(&shape, &body.traits, placement, Self::MAX_BODIES)
    }

    /// Adds an area's empty pixels to a body. Those that do not touch it become bodies of their own.
    pub fn attach(&mut self, id: BodyId, area: Area, material: Material) -> Result<(), Error> {
        self.check_handle(id)?;
        area.check()?;
        check_solid(material, self.materials())?;
        self.sim.attach(id, &area, material)
    }

    /// Takes a body and its matter out of the world. Its joints break.
    pub fn remove_body(&mut self, id: BodyId) -> Result<(), Error> {
        self.check_handle(id)?;
        self.sim.matter.remove_body(id);
        Ok(())
    }

    /// Sets how fast grains in flight are blown to the right, in pixels per second². To blow a body, apply a force.
    pub fn set_wind(&mut self, acceleration: f32) -> Result<(), Error> {
        Error::unless_within("wind", acceleration, -MAX_ACCELERATION..=MAX_ACCELERATION)?;
        self.sim.matter.conditions.wind = acceleration;
        Ok(())
    }

    /// The wind on grains in flight.
    pub fn wind(&self) -> f32 {
        self.sim.matter.conditions.wind
    }
}

pub(super) fn check_blast(centre: Vec2, radius: f32) -> Result<(), Error> {
    Error::unless_bounded("area", centre, MAX_POSITION)?;
    Error::unless_within("radius", radius, 0.0..=10.0 * MAX_POSITION)
}
