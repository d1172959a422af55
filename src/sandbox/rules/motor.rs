//! Motors: how they are set, and the keys that drive them.
//!
//! A motor that does not simply run is listed by its joint's name in the world's `[game]` table. So undo, saves,
//! exports and links all keep it, with no format of their own.

use std::collections::{BTreeMap, BTreeSet};

use sandcastle_engine::{Error, GameTable, JointId, JointKind, JointState, Vec2, World};
use serde::{Deserialize, Serialize};

use super::machine::{Machine, Wheel, remake, turns, whole_joints};

/// The key in `[game]`.
const TABLE: &str = "sandbox_motors";
/// In pixels per second: a vehicle's speed at first, and that of a winch, a ram or a slider.
const ROAD_SPEED: f32 = 70.0;
const PUSHING_SPEED: f32 = 30.0;
/// In degrees per second, for what turns and is no vehicle's wheel.
const TURNING_SPEED: f32 = 120.0;
/// The share of a vehicle's weight with which it pushes when every wheel is driven. More would flip a short one.
const TRACTION: f32 = 0.7;
/// A motor that turns can lift its machine on an arm of this many pixels.
const ARM: f32 = 250.0;
/// A motor that pushes can lift its machine this many times over, since a ram often works on a short lever.
const SPARE_FORCE: f32 = 6.0;
/// Pixels per second². Where things weigh nothing, a motor still has their mass to move.
const LEAST_GRAVITY: f32 = 160.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Control {
    Running,
    Stopped,
    /// It brakes while no key is held.
    LeftRight,
    UpDown,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Motor {
    pub control: Control,
    /// When it runs, or while Right or Down is held. It is in the joint's own units.
    pub speed: f32,
    pub force: f32,
}

/// A motor in a world.
pub struct Mounted {
    pub id: JointId,
    pub joint: JointState,
    pub motor: Motor,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    control: Control,
    speed: f32,
}

impl Control {
    pub fn is_keys(self) -> bool {
        matches!(self, Self::LeftRight | Self::UpDown)
    }

    /// The share of its speed at which a motor goes while the keys point this way.
    fn throttle(self, keys: Vec2) -> f32 {
        match self {
            Self::Running => 1.0,
            Self::Stopped => 0.0,
            Self::LeftRight => keys.x,
            Self::UpDown => keys.y,
        }
    }
}

impl Motor {
    /// What suits a joint and its load. A vehicle waits for the keys, or it would leave before it was finished.
    pub fn suited_to(world: &World, id: JointId, joint: &JointState) -> Self {
        let machine = Machine::of(world, [joint.bodies.0]);
        let weight = machine.mass(world).max(1.0) * world.settings().gravity.abs().max(LEAST_GRAVITY);
        let (wheels, axis) = (machine.wheels(world), joint.axis.unwrap_or_default());
        if let Some(Wheel { radius, .. }) = wheels.iter().find(|wheel| wheel.axle == id) {
            let force = TRACTION * weight * radius / wheels.len().max(2) as f32;
            return Self { control: Control::LeftRight, speed: (ROAD_SPEED / radius).to_degrees(), force };
        }
        let (control, way) = match joint.kind {
            _ if turns(joint) => return Self { control: Control::Running, speed: TURNING_SPEED, force: ARM * weight },
            JointKind::Slider if axis.x.abs() > axis.y.abs() => (Control::LeftRight, axis.x),
            JointKind::Slider => (Control::UpDown, axis.y),
            JointKind::Rod => (Control::UpDown, -1.0),
            _ => (Control::UpDown, 1.0),
        };
        Self { control, speed: PUSHING_SPEED.copysign(way), force: SPARE_FORCE * weight }
    }
}

/// Every motor in a world.
pub fn motors(world: &World) -> Vec<Mounted> {
    let entries = entries(world).unwrap_or_default();
    let mounted = |(id, joint): (JointId, JointState)| {
        let (now, entry) = (joint.motor?, joint.name.as_ref().and_then(|name| entries.get(name)));
        let control = if now.speed == 0.0 { Control::Stopped } else { Control::Running };
        let Entry { control, speed } = entry.copied().unwrap_or(Entry { control, speed: now.speed });
        Some(Mounted { id, joint, motor: Motor { control, speed, force: now.max_force } })
    };
    whole_joints(world).filter_map(mounted).collect()
}

pub fn find(world: &World, id: JointId) -> Option<Mounted> {
    motors(world).into_iter().find(|each| each.id == id)
}

/// Sets each motor that keys drive by the way that they point.
pub fn drive(world: &mut World, keys: Vec2) {
    for Mounted { id, motor, .. } in motors(world).into_iter().filter(|each| each.motor.control.is_keys()) {
        // Only a speed that is not finite is refused, and `check` has warned of that.
        _ = world.set_motor(id, motor.speed * motor.control.throttle(keys), motor.force);
    }
}

/// Gives a joint a motor. A vehicle's wheel takes after one that is driven already.
pub fn mount(world: &mut World, id: JointId) -> Result<(), Error> {
    let joint = world.joint(id).ok_or(Error::Gone)?;
    let (mut motor, mates) = (Motor::suited_to(world, id, &joint), geared_to(world, id, &joint));
    let has_motor = |&(mate, size): &(JointId, f32)| Some((find(world, mate)?, size));
    if let Some((Mounted { motor: mate, .. }, size)) = mates.iter().find_map(has_motor) {
        motor = Motor { control: mate.control, speed: mate.speed * size, ..motor };
    }
    set_one(world, id, motor).map(drop)
}

/// Also sets a vehicle's other driven wheels, which would fight it. Returns the joint's handle, which may be new.
pub fn set(world: &mut World, id: JointId, motor: Motor) -> Result<JointId, Error> {
    for (mate, size) in geared_to(world, id, &world.joint(id).ok_or(Error::Gone)?) {
        set_one(world, mate, Motor { speed: motor.speed / size, force: motor.force * size, ..motor })?;
    }
    set_one(world, id, motor)
}

/// Says what is wrong with a scene's own list.
pub fn check(world: &World) -> Result<(), String> {
    match entries(world).map_err(|error| error.to_string())?.iter().find(|(_, entry)| !entry.speed.is_finite()) {
        Some((name, _)) => Err(format!("game.{TABLE}: the speed of {name:?} must be finite")),
        None => Ok(()),
    }
}

/// If the joint is a vehicle's axle: its other axles that have motors, each with its radius over this one's.
fn geared_to(world: &World, id: JointId, joint: &JointState) -> Vec<(JointId, f32)> {
    let machine = Machine::of(world, [joint.bodies.0]);
    let wheels = machine.wheels(world);
    let Some(own) = wheels.iter().find(|wheel| wheel.axle == id) else { return Vec::new() };
    let mates = wheels.iter().filter(|wheel| wheel.axle != id && machine.joints[&wheel.axle].motor.is_some());
    mates.map(|wheel| (wheel.axle, wheel.radius / own.radius)).collect()
}

fn set_one(world: &mut World, mut id: JointId, Motor { control, speed, force }: Motor) -> Result<JointId, Error> {
    let (mut joint, mut entries) = (world.joint(id).ok_or(Error::Gone)?, entries(world)?);
    let others: BTreeSet<String> =
        whole_joints(world).filter(|(other, _)| *other != id).filter_map(|(_, other)| other.name).collect();
    if joint.name.is_none() {
        joint.name = (1..).map(|number| format!("motor {number}")).find(|name| !others.contains(name));
        id = remake(world, id, &joint)?;
    }
    world.set_motor(id, speed * control.throttle(Vec2::ZERO), force)?;
    entries.retain(|name, _| others.contains(name) && Some(name) != joint.name.as_ref());
    entries.extend(joint.name.filter(|_| control != Control::Running).map(|name| (name, Entry { control, speed })));
    write(world, &entries).map(|()| id)
}

fn entries(world: &World) -> Result<BTreeMap<String, Entry>, Error> {
    match world.game().is_empty() {
        true => Ok(BTreeMap::new()),
        false => world.game().read::<Option<_>>(TABLE).map(Option::unwrap_or_default),
    }
}

/// Leaves the rest of `[game]` as it is.
fn write(world: &mut World, entries: &BTreeMap<String, Entry>) -> Result<(), Error> {
    let mut game: toml::Table = world.game().read("")?;
    game.remove(TABLE);
    if !entries.is_empty() {
        game.insert(TABLE.to_owned(), toml::Value::try_from(entries).expect("every key is text"));
    }
    world.set_game(GameTable::parse("the motors", &game.to_string())?);
    Ok(())
}
