//! Making a ball into a wheel.

use sandcastle_engine::{Area, Body, BodyId, Error, Joint, World};

use super::machine::{Machine, radius_of};

/// A bare rim chips or is crushed under a load, and a wheel that has lost a pixel no longer rolls.
const TYRE: &str = "steel";
/// In pixels.
const TYRE_WIDTH: f32 = 2.0;
/// With the usual ground, this climbs about 40 degrees.
const TYRE_FRICTION: f32 = 1.2;
/// The least share of its load that a wheel weighs. On lighter ones a vehicle trembles and slips.
const LEAST_SHARE: f32 = 1.0 / 16.0;
/// Its greatest density, for a small wheel on a vast body.
const HEAVIEST: f32 = 20.0;

/// A ball, and the bodies that it overlaps.
pub struct Axle {
    pub ball: BodyId,
    pub carriers: Vec<BodyId>,
}

impl Axle {
    pub fn fit(self, world: &mut World) -> Result<(), Error> {
        let wheel = match self.with_tyre(world) {
            Some(shod) => world.remove_body(self.ball).and_then(|()| world.spawn(shod))?,
            None => self.ball,
        };
        let centre = world.body(wheel).ok_or(Error::Gone)?.position();
        self.carriers
            .into_iter()
            .try_for_each(|carrier| world.add_joint(Joint::hinge(wheel, Some(carrier), centre)).map(drop))
    }

    /// The wheel to put in the ball's place. A ball that a scene names, or that has joints already, stays as it is.
    fn with_tyre(&self, world: &World) -> Option<Body> {
        let is_plain = Machine::of(world, [self.ball]).joints.is_empty();
        let ball = world.body(self.ball).filter(|ball| is_plain && ball.name().is_none())?;
        let (centre, velocity, radius) = (ball.position(), ball.velocity(), radius_of(world, ball)?);
        let load: f32 = self.carriers.iter().filter_map(|&id| world.body(id)).map(|carrier| carrier.mass()).sum();
        let wheel = Body::new(Area::disc(centre.x, centre.y, radius), world.material(TYRE).ok()?)
            .with(Area::disc(centre.x, centre.y, (radius - TYRE_WIDTH).max(1.0)), ball.material())
            .density((ball.mass().max(LEAST_SHARE * load) / ball.pixels() as f32).min(HEAVIEST))
            .friction(TYRE_FRICTION);
        Some(wheel.velocity(velocity.x, velocity.y))
    }
}
