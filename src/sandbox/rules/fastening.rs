//! Joints, made by pointing at the bodies. Where there is a joint already, a click changes it and adds no other.

use sandcastle_engine::{
    Area, BodyId, BodyRef, Error, Joint, JointId, JointKind, JointLimits, JointSpring, JointState, Motion, Vec2, World,
};

use super::machine::{Machine, axle_radius, ends, radius_of, remake, turns, whole_joints};
use super::model::bodies_near;
use super::{Fastening, motor};

/// In pixels: the shortest rope or rod, and how near to a joint a click must be.
const NEAR: f32 = 6.0;
/// A disc is joined to a body that is within this many pixels of its rim.
const RIM_REACH: f32 = 3.0;
/// How far a sprung wheel gives under half of its machine's weight, in pixels.
const SAG: f32 = 1.5;
/// The shortest and the longest that a ram and a winch can be, over their length as drawn.
const RAM_STROKE: (f32, f32) = (0.6, 1.6);
const WINCH_LENGTHS: f32 = 4.0;

/// What a click or a drag means.
pub enum Plan {
    /// The joint is there already.
    Nothing,
    /// The user wants this motor's settings.
    Adjust(JointId),
    Change(Change),
}

pub enum Change {
    Add { joint: Joint, has_motor: bool },
    Remake(JointId, JointState),
    AddMotor(JointId, JointState),
    Cut(Vec<JointId>),
}

impl Change {
    pub fn apply(self, world: &mut World) -> Result<(), Error> {
        match self {
            Self::Add { joint, has_motor: false } => world.add_joint(joint).map(drop),
            Self::Add { joint, has_motor: true } => world.add_joint(joint).and_then(|id| motor::mount(world, id)),
            Self::Remake(id, state) => remake(world, id, &state).map(drop),
            Self::AddMotor(id, state) => remake(world, id, &state).and_then(|id| motor::mount(world, id)),
            Self::Cut(joints) => joints.into_iter().try_for_each(|id| world.remove_joint(id)),
        }
    }
}

pub fn plan(world: &World, fastening: Fastening, from: Vec2, to: Vec2) -> Result<Plan, String> {
    if fastening == Fastening::Cut {
        let near = joints_near(world, to).into_iter().map(|(id, _)| id).collect::<Vec<_>>();
        let hit = if near.is_empty() { Vec::from_iter(axle_under(world, to).map(|(id, _)| id)) } else { near };
        return if hit.is_empty() { Err("There is no joint there".into()) } else { Ok(Plan::Change(Change::Cut(hit))) };
    }
    let is_drag = fastening.has_length() && (to - from).length() >= NEAR;
    match joint_meant(world, fastening, to).filter(|_| !is_drag) {
        Some((id, joint)) if fastening.has_motor() && joint.motor.is_some() => Ok(Plan::Adjust(id)),
        Some((id, joint)) if !fastening.has_length() => Ok(convert(world, fastening, id, joint)),
        _ => {
            let joint = match fastening.has_length() {
                true => span(world, fastening, from, to).ok_or("Drag from a body to another, or to a fixed point")?,
                false => pin(world, fastening, to).ok_or("A joint needs a body: draw a shape first")?,
            };
            Ok(Plan::Change(Change::Add { joint, has_motor: fastening.has_motor() }))
        }
    }
}

/// Where a click would make or change a joint.
pub fn spot(world: &World, fastening: Fastening, at: Vec2) -> Vec2 {
    if fastening.has_length() {
        return at;
    }
    let known = joint_meant(world, fastening, at).map(|(_, joint)| nearest_point(&joint, at));
    known.or_else(|| hub_near(world, at).map(|(disc, _)| disc.position())).unwrap_or(at)
}

/// A motor goes on a joint of any kind. The other tools that click change only hinges, wheels and welds.
fn joint_meant(world: &World, fastening: Fastening, at: Vec2) -> Option<(JointId, JointState)> {
    let is_pin = |joint: &JointState| turns(joint) || joint.kind == JointKind::Weld;
    let near = joints_near(world, at).into_iter().filter(|(_, joint)| fastening.has_motor() || is_pin(joint));
    // An axle through several bodies is several joints at one point, of which one may have a motor.
    let rank = |joint: &JointState| ((nearest_point(joint, at) - at).length().round() as u32, joint.motor.is_none());
    near.min_by_key(|(_, joint)| rank(joint)).or_else(|| axle_under(world, at))
}

fn joints_near(world: &World, at: Vec2) -> Vec<(JointId, JointState)> {
    whole_joints(world).filter(|(_, joint)| (nearest_point(joint, at) - at).length() <= NEAR).collect()
}

/// Of a rope, a rod or a rail. Any other joint has only one.
fn nearest_point(joint: &JointState, at: Vec2) -> Vec2 {
    let [from, to] = match (joint.kind, joint.axis, joint.limits) {
        (JointKind::Slider, Some(axis), Some(stops)) => [stops.min, stops.max].map(|end| joint.anchors[1] + axis * end),
        _ => joint.anchors,
    };
    let along = to - from;
    from + along * ((at - from).dot(along) / along.dot(along).max(1.0)).clamp(0.0, 1.0)
}

/// Any click on a wheel means its axle, unless a third body is there to be joined to it, as a crank is.
fn axle_under(world: &World, at: Vec2) -> Option<(JointId, JointState)> {
    let bodies = bodies_near(world, at);
    let is_meant = |joint: &JointState| {
        bodies.contains(&joint.bodies.0) && bodies.iter().all(|&body| ends(joint).any(|end| end == body))
    };
    whole_joints(world).find(|(_, joint)| is_meant(joint) && axle_radius(world, joint).is_some())
}

/// A disc whose centre is what a click means, and its radius.
fn hub_near(world: &World, at: Vec2) -> Option<(BodyRef<'_>, f32)> {
    let bodies = bodies_near(world, at).into_iter().filter_map(|id| world.body(id));
    let mut discs = bodies.filter_map(|body| Some((body, radius_of(world, body)?)));
    discs.find(|(disc, radius)| (disc.position() - at).length() <= NEAR.max(radius / 2.0))
}

/// Makes a joint into what the tool would have made. A motor and a wheel's spring go together.
fn convert(world: &World, fastening: Fastening, id: JointId, old: JointState) -> Plan {
    let mut new = old.clone();
    match (fastening, old.kind) {
        (Fastening::Motor, kind) => {
            new.kind = if kind == JointKind::Weld { JointKind::Hinge } else { kind };
            return Plan::Change(Change::AddMotor(id, new));
        }
        (Fastening::Sprung, JointKind::Wheel) => {}
        (Fastening::Sprung, _) => {
            let Suspension { axis, spring, travel } = Suspension::between(world, old.bodies);
            (new.kind, new.axis, new.spring) = (JointKind::Wheel, Some(axis), Some(spring));
            (new.limits, new.travel) = (Some(JointLimits { min: -travel, max: travel }), 0.0);
        }
        _ => {
            new.kind = if fastening == Fastening::Weld { JointKind::Weld } else { JointKind::Hinge };
            (new.axis, new.motor, new.spring, new.limits) = (None, None, None, None);
        }
    }
    if new == old { Plan::Nothing } else { Plan::Change(Change::Remake(id, new)) }
}

/// A joint at one point. The first body is the one that a motor turns: a disc, or else the lighter.
fn pin(world: &World, fastening: Fastening, mut at: Vec2) -> Option<Joint> {
    let mut bodies = bodies_near(world, at);
    if let Some((disc, radius)) = hub_near(world, at) {
        at = disc.position();
        let mut others = bodies_near(world, at);
        others.extend(world.bodies_in(&Area::disc(at.x, at.y, radius + RIM_REACH)));
        others.retain(|&other| other != disc.id());
        others.sort_by_key(|&other| world.body(other).is_some_and(|other| radius_of(world, other).is_some()));
        bodies = [vec![disc.id()], others].concat();
    } else {
        bodies.truncate(2);
        let inertia =
            |id: &BodyId| world.body(*id).filter(|b| b.motion() == Motion::Dynamic).map_or(f32::MAX, |b| b.mass());
        bodies.sort_by(|a, b| inertia(a).total_cmp(&inertia(b)));
    }
    let (first, second) = (*bodies.first()?, bodies.get(1).copied());
    Some(match fastening {
        Fastening::Weld => Joint::weld(first, second, at),
        Fastening::Sprung => {
            let Suspension { axis, spring, travel } = Suspension::between(world, (first, second));
            Joint::wheel(first, second, at, axis).spring(spring).limits(-travel, travel)
        }
        _ => Joint::hinge(first, second, at),
    })
}

/// A joint along a drag. An end with no body is tied to the world.
fn span(world: &World, fastening: Fastening, from: Vec2, to: Vec2) -> Option<Joint> {
    let length = Some((to - from).length()).filter(|&length| length >= NEAR)?;
    let [here, there] = [from, to].map(|end| bodies_near(world, end));
    if fastening == Fastening::Slider {
        let rail = Joint::slider(*here.first()?, here.get(1).copied(), from, (to - from).normalized());
        return Some(rail.limits(0.0, length));
    }
    let (first, second, [from, to]) = match (here.first().copied(), there.first().copied()) {
        (Some(first), second) if second != Some(first) => (first, second, [from, to]),
        (None, Some(second)) => (second, None, [to, from]),
        _ => return None,
    };
    let (rope, rod) = (Joint::rope(first, second, from, to), Joint::rod(first, second, from, to));
    Some(match fastening {
        Fastening::Rope => rope,
        Fastening::Winch => rope.limits(NEAR, WINCH_LENGTHS * length),
        Fastening::Spring => rod.spring(JointSpring::new(1.0, 0.15)),
        Fastening::Ram => rod.limits(RAM_STROKE.0 * length, RAM_STROKE.1 * length),
        _ => rod,
    })
}

struct Suspension {
    axis: Vec2,
    spring: JointSpring,
    /// Each way, in pixels.
    travel: f32,
}

impl Suspension {
    /// The engine's springs are as stiff as their own two bodies need, and this one has to bear a whole machine.
    fn between(world: &World, (wheel, chassis): (BodyId, Option<BodyId>)) -> Self {
        let load = Machine::of(world, [wheel].into_iter().chain(chassis)).mass(world) / 2.0;
        let [wheel, chassis] = [Some(wheel), chassis].map(|id| world.body(id?));
        let lightness: f32 = wheel.iter().chain(&chassis).map(|body| body.mass().recip()).sum();
        let hertz = (load * lightness * world.settings().gravity.abs() / SAG).sqrt() / std::f32::consts::TAU;
        Self {
            axis: Vec2::new(0.0, 1.0).rotated(chassis.map_or(0.0, |chassis| chassis.angle())),
            spring: JointSpring::new(hertz.clamp(1.0, 30.0), 0.7),
            travel: 3.0 * SAG,
        }
    }
}
