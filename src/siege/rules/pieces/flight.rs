//! The five shots. Each is a body in the world, and what bursts from it is matter too.

use sandcastle_engine::{Area, Body, BodyId, BodyRef, Error, Event, Kind, Layers, Material, Vec2, World};
use serde::{Deserialize, Serialize};

use crate::siege::rules::rng::Rng;
use crate::siege::rules::{BattleEvent, Point, STEP_SECONDS, Shot, Side, Tuning, steps_in};

/// Pixels per second that a shot's velocity differs from free flight by when it has met something.
const JOLT: f32 = 6.0;
/// A landed shot stays listed for this long, so that the camera can watch what it did.
const LINGER_STEPS: u32 = 75;
/// One that never meets anything, in a world with no gravity, is let go after this long.
const LONGEST_FLIGHT_STEPS: u32 = 1200;
/// The share of a vessel's velocity that its contents keep.
const FOLLOW_THROUGH: f32 = 0.16;
/// A tag with this bit marks a shot's body and all its pieces. Below it are the step at which they crumble, and a
/// serial number of `SERIAL_BITS`. Tags outlive saves and fractures, which a list of handles would have to follow.
const LITTER: u64 = 1 << 62;
const SERIAL_BITS: u32 = 16;
const STEPS_BETWEEN_SWEEPS: u64 = 8;
const PIXELS_FOR_A_GRAIN: u32 = 8;
/// A fire pot flares for this long where it broke, which lights any oil that has smothered itself.
const FLARE_STEPS: u32 = 40;
const FLARE_RADIUS: f32 = 8.0;

/// Pixels. Two shots that are further apart than this cannot meet in the next step.
const PASSING: f32 = 64.0;
/// Of a shot while another passes it. Only then, since these would also take it through some of a scene's own layers.
const PASSING_LAYERS: Layers = Layers { member: 1 << 31, mask: !(1 << 31) };
/// Too light to wreck a catapult or shift a block.
const CLAY_DENSITY: f32 = 0.3;

/// What a catapult is loaded with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Load {
    Shot(Shot),
    /// It flies as a stone does, and falls to dust at the first touch. A stone could roll on and kill.
    Clay,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Flight {
    pub side: Side,
    pub shot: Shot,
    /// A ranging shot, whose `shot` is a stone.
    #[serde(default)]
    pub is_clay: bool,
    #[serde(with = "Point")]
    pub position: Vec2,
    #[serde(with = "Point")]
    pub velocity: Vec2,
    pub landed: bool,
    /// Since it was fired, and then since it landed.
    pub steps: u32,
    /// What it came down on, unless that was the edge of the world or flying debris.
    #[serde(skip)]
    pub hit: Option<Material>,
    /// It keeps the wind that it was fired in, so that no gust spoils a true aim.
    #[serde(default)]
    wind: Option<f32>,
    tag: u64,
}

impl Flight {
    pub(super) fn launch(
        world: &mut World,
        tuning: &Tuning,
        (side, load): (Side, Load),
        (position, velocity): (Vec2, Vec2),
        serial: u32,
    ) -> Result<Self, Error> {
        let tag = litter_tag(world, tuning.shots.stone_seconds, serial);
        let (shot, body) = match load {
            Load::Shot(shot) => (shot, body_of(shot, position, world, tuning)?),
            Load::Clay => {
                let ball = Area::disc(position.x.round(), position.y.round(), 6);
                (Shot::Stone, Body::new(ball, world.material("brick")?).density(CLAY_DENSITY))
            }
        };
        let is_clay = load == Load::Clay;
        let id = world.spawn(body.tag(tag).velocity(velocity.x, velocity.y).spin(240.0 * velocity.x.signum()))?;
        let wind = world.wind();
        blow(world, id, wind);
        Ok(Self { side, shot, is_clay, position, velocity, landed: false, steps: 0, hit: None, wind: Some(wind), tag })
    }

    /// No other shot of the battle has the same.
    pub fn id(&self) -> u64 {
        self.tag
    }

    /// Returns whether it is still worth watching.
    pub(super) fn step(&mut self, world: &mut World, tuning: &Tuning, events: &mut Vec<BattleEvent>) -> bool {
        self.steps = self.steps.saturating_add(1);
        if self.landed {
            if self.shot == Shot::Fire && self.steps <= FLARE_STEPS && self.steps.is_multiple_of(8) {
                let flare = Area::disc(self.position.x, self.position.y, FLARE_RADIUS);
                _ = world.material("fire").and_then(|fire| world.pour(flare, fire));
            }
            return self.steps < LINGER_STEPS;
        }
        let wind = self.wind.unwrap_or(world.wind());
        let expected = self.velocity + Vec2::new(wind, world.settings().gravity) * STEP_SECONDS;
        let body = world.bodies().filter(|body| body.tag() == self.tag).max_by_key(BodyRef::pixels);
        let body = body.map(|body| (body.id(), body.position(), body.velocity()));
        self.position = body.map_or(self.position, |(_, position, _)| position);
        match body {
            Some((id, _, velocity)) if (velocity - expected).length() < JOLT && self.steps < LONGEST_FLIGHT_STEPS => {
                self.velocity = velocity;
                blow(world, id, wind);
            }
            _ => {
                self.hit = self.what_it_met(world);
                // A burst fails only for want of a material, and then the shot was a dud.
                _ = self.burst(world, tuning);
                (self.landed, self.steps, self.velocity) = (true, 0, Vec2::ZERO);
                events.push(BattleEvent::Landed { side: self.side, shot: self.shot, at: self.position });
            }
        }
        true
    }

    /// From the contact that the world reported, or else, as for water, the nearest matter.
    fn what_it_met(&self, world: &World) -> Option<Material> {
        let is_own = |id: Option<BodyId>| id.and_then(|id| world.body(id)).is_some_and(|body| body.tag() == self.tag);
        let contact = world.events().iter().find_map(|event| match *event {
            Event::Contact { body, other, materials, .. } if is_own(Some(body)) != is_own(other) => {
                Some(materials[usize::from(is_own(Some(body)))])
            }
            _ => None,
        });
        let ahead = self.velocity.normalized();
        let ring = |radius: f32| [0.0, 45.0, -45.0, 90.0, -90.0].map(|degrees| ahead.rotated(degrees) * radius);
        let near = [3.0, 6.0, 9.0, 12.0, 16.0].into_iter().flat_map(ring);
        let near = near.map(|offset| world.matter_under(self.position + offset)).filter(|&(_, body)| !is_own(body));
        let is_matter = |material: &Material| matches!(material.kind(), Kind::Solid | Kind::Powder | Kind::Liquid);
        contact.into_iter().chain(near.map(|(material, _)| material)).find(is_matter)
    }

    /// Any one of what is left of it.
    fn piece(&self, world: &World) -> Option<BodyId> {
        world.bodies().find(|body| body.tag() == self.tag).map(|body| body.id())
    }

    fn burst(&self, world: &mut World, tuning: &Tuning) -> Result<(), Error> {
        let shots = &tuning.shots;
        let (contents, cells) = match self.shot {
            Shot::Stone if self.is_clay => return self.fall_apart(world),
            Shot::Stone => return Ok(()),
            Shot::Bomb => return self.explode(world, tuning),
            Shot::Fire => ("burning_oil", shots.oil),
            Shot::Water => ("water", shots.water),
            Shot::Sand => ("sand", shots.sand),
        };
        self.fall_apart(world)?;
        let mut rng = Rng::at(world, self.position);
        let material = world.material(contents)?;
        for _ in 0..cells {
            let velocity = self.velocity * FOLLOW_THROUGH + rng.within(shots.spill_speed);
            world.throw_grain(material, self.position + rng.within(4.0), velocity)?;
        }
        Ok(())
    }

    fn fall_apart(&self, world: &mut World) -> Result<(), Error> {
        while let Some(id) = self.piece(world) {
            crumble(world, id)?;
        }
        Ok(())
    }

    fn explode(&self, world: &mut World, tuning: &Tuning) -> Result<(), Error> {
        let shots = &tuning.shots;
        self.piece(world).map_or(Ok(()), |shell| world.remove_body(shell))?;
        world.blast(self.position + self.velocity.normalized() * 4.0, shots.blast_radius)?;
        let (steel, tag) = (world.material("steel")?, litter_tag(world, shots.shrapnel_seconds, 0));
        let mut rng = Rng::at(world, self.position);
        for piece in 0..shots.shrapnel {
            let turn = (f32::from(piece) + rng.between(0.0, 0.6)) / f32::from(shots.shrapnel);
            let way = Vec2::new(1.0, 0.0).rotated(360.0 * turn);
            let (place, velocity) = (self.position + way * 8.0, way * shots.shrapnel_speed);
            let splinter = Body::new(Area::rect(place.x.round() - 2.0, place.y.round() - 1.0, 4, 3), steel);
            world.spawn(splinter.tag(tag).velocity(velocity.x, velocity.y).spin(rng.between(-700.0, 700.0)))?;
        }
        Ok(())
    }
}

fn body_of(shot: Shot, centre: Vec2, world: &World, tuning: &Tuning) -> Result<Body, Error> {
    let (x, y) = (centre.x.round(), centre.y.round());
    let solid = |name: &str| -> Result<Material, Error> { world.material(name) };
    Ok(match shot {
        Shot::Stone => {
            // With corners it comes to rest, where a ball would roll on across the field.
            let corner = |turn: u8| {
                Vec2::new(x, y)
                    + Vec2::new(tuning.shots.stone_radius.max(3.0), 0.0).rotated(f32::from(turn) * 360.0 / 7.0)
            };
            Body::new(Area::polygon((0..7).map(corner)), solid("rock")?).density(tuning.shots.stone_density)
        }
        Shot::Bomb => Body::new(Area::disc(x, y, 5), solid("steel")?).density(1.5),
        Shot::Fire => Body::new(Area::disc(x, y, 5), solid("brick")?)
            .with(Area::rect(x - 2.0, y - 7.0, 4, 3), solid("thatch")?)
            .density(0.4),
        Shot::Water => Body::new(Area::rect(x - 5.0, y - 6.0, 10, 12), solid("wood")?)
            .with(Area::rect(x - 6.0, y - 3.0, 12, 6), solid("wood")?),
        Shot::Sand => Body::new(Area::disc(x, y, 6), solid("thatch")?)
            .with(Area::rect(x - 2.0, y - 9.0, 4, 4), solid("thatch")?)
            .density(0.6),
    })
}

/// The engine's wind moves only grains.
fn blow(world: &mut World, id: BodyId, wind: f32) {
    if let Some((mass, at)) = world.body(id).map(|body| (body.mass(), body.position())) {
        _ = world.apply_force(id, Vec2::new(wind * mass, 0.0), at);
    }
}

fn litter_tag(world: &World, seconds: f32, serial: u32) -> u64 {
    LITTER | (world.steps() + u64::from(steps_in(seconds))) << SERIAL_BITS | u64::from(serial as u16)
}

/// Shots in the air go through each other, so that no counted shot is lost to chance. Call it after they have stepped.
pub fn let_shots_pass(shots: &[Flight], world: &mut World) {
    let is_flying = |flight: &&Flight| !flight.landed;
    for flight in shots.iter().filter(|flight| !flight.landed || flight.steps == 0) {
        let is_near = |other: &Flight| other.tag != flight.tag && (other.position - flight.position).length() < PASSING;
        let is_passing = is_flying(&flight) && shots.iter().filter(is_flying).any(is_near);
        let layers = if is_passing { PASSING_LAYERS } else { Layers::default() };
        let pieces = world.bodies().filter(|body| body.tag() == flight.tag && body.layers() != layers);
        for id in pieces.map(|body| body.id()).collect::<Vec<_>>() {
            _ = world.set_layers(id, layers);
        }
    }
}

/// Whether a body is a shot, or a piece of one.
pub fn is_litter(body: &BodyRef<'_>) -> bool {
    body.tag() & LITTER != 0
}

/// Clears away spent shots, so that a long battle does not fill up with them.
pub fn sweep_litter(world: &mut World) {
    let now = world.steps();
    if now.is_multiple_of(STEPS_BETWEEN_SWEEPS) {
        let is_due = |body: &BodyRef<'_>| is_litter(body) && (body.tag() ^ LITTER) >> SERIAL_BITS <= now;
        let due = world.bodies().find(is_due).map(|body| body.id());
        _ = due.map(|id| crumble(world, id));
    }
}

/// Takes a body away in a puff of its rubble. Were all of it left, every miss would armour the castle that it fell on.
fn crumble(world: &mut World, id: BodyId) -> Result<(), Error> {
    let body = world.body(id).ok_or(Error::Gone)?;
    let (centre, pixels, rubble) = (body.position(), body.pixels(), world.materials().get(body.material()).rubble);
    world.remove_body(id)?;
    let Some(rubble) = rubble else { return Ok(()) };
    let (mut rng, radius) = (Rng::at(world, centre), (pixels as f32 / 3.0).sqrt());
    (0..pixels / PIXELS_FOR_A_GRAIN)
        .try_for_each(|_| world.throw_grain(rubble, centre + rng.within(radius), rng.within(30.0)))
}
