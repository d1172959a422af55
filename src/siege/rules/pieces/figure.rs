//! A soldier or a king, and what the world does to him.

use sandcastle_engine::{Character, Event, Kind, Vec2, World};
use serde::{Deserialize, Serialize};

use super::motion;
use super::touch::Touch;
use crate::siege::rules::rng::Rng;
use crate::siege::rules::{Activity, BattleEvent, Harm, Point, Role, STEP_SECONDS, Side, Tuning, steps_in};

pub const HEIGHT: i32 = 14;
/// His arms and his helmet brush past things, so the box that moves is smaller than he looks.
const BOX: [u32; 2] = [5, 11];
/// A wound shows for this many steps, and no second blow lands meanwhile.
const HURT_STEPS: u32 = 12;
/// Pixels per second. Ground that sinks faster is falling, and he with it.
const SINKING_FLOOR: f32 = 20.0;
/// A soldier digs out from under this many rows of powder, counted from his feet.
const SHALLOW: i32 = 22;
const STEPS_TO_DIG_A_ROW: u64 = 5;
/// Pixels per second that a blast gives him at its middle.
const THROW_SPEED: f32 = 170.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Figure {
    pub id: u32,
    pub role: Role,
    pub side: Side,
    /// Of his feet.
    #[serde(with = "Point")]
    pub position: Vec2,
    /// 1 to the right, -1 to the left.
    pub facing: f32,
    pub activity: Activity,
    pub activity_steps: u32,
    /// From 1 down to 0.
    pub health: f32,
    /// Counts down after a wound.
    pub hurt_steps: u32,
    /// Counts down after his shield has turned a blow.
    #[serde(default)]
    pub parry_steps: u32,
    /// He has a foe within reach of his weapon.
    #[serde(default)]
    pub is_fighting: bool,
    pub burning: bool,
    #[serde(with = "Point")]
    pub(super) velocity: Vec2,
    pub orders: Orders,
    pub(super) last_harm: Harm,
    /// The highest that he has been since he last stood on steady ground. `None` until he first does.
    fell_from: Option<f32>,
    burn_steps: u32,
    choked_steps: u32,
}

/// What the world leaves a figure free to do.
#[derive(Clone, Copy, PartialEq)]
pub enum Freedom {
    Standing,
    /// His feet are in powder or rubble.
    Trudging,
    Airborne,
    Helpless,
}

/// How a step has left a figure.
#[derive(Clone, Copy)]
pub struct Stance {
    pub freedom: Freedom,
    /// He has run into something that way: 1 to the right, -1 to the left.
    pub blocked_toward: Option<f32>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Orders {
    /// A guard keeps his post.
    pub is_guard: bool,
    pub(super) retreat_steps: u32,
    pub(super) rest_steps: u32,
}

impl Figure {
    pub(super) fn new(id: u32, role: Role, side: Side, position: Vec2, facing: f32) -> Self {
        Self {
            id,
            role,
            side,
            position,
            facing,
            activity: Activity::Stand,
            activity_steps: 0,
            health: 1.0,
            hurt_steps: 0,
            parry_steps: 0,
            is_fighting: false,
            burning: false,
            velocity: Vec2::ZERO,
            orders: Orders::default(),
            last_harm: Harm::Blow,
            fell_from: None,
            burn_steps: 0,
            choked_steps: 0,
        }
    }

    pub(super) fn character() -> Character {
        motion::character(BOX[0], BOX[1])
    }

    pub fn chest(&self) -> Vec2 {
        self.position - Vec2::new(0.0, 8.0)
    }

    pub fn mouth(&self) -> Vec2 {
        self.position - Vec2::new(0.0, (HEIGHT - 2) as f32)
    }

    pub(super) fn is_at(&self, point: Vec2) -> bool {
        let offset = point - self.chest();
        offset.x.abs() <= 4.0 && offset.y.abs() <= 8.0
    }

    pub(super) fn begin(&mut self, activity: Activity) {
        if self.activity != activity {
            (self.activity, self.activity_steps) = (activity, 0);
        }
    }

    pub(super) fn wound(&mut self, harm: Harm, amount: f32, tuning: &Tuning, events: &mut Vec<BattleEvent>) {
        if amount <= 0.0 || self.health <= 0.0 {
            return;
        }
        self.health = (self.health - amount / tuning.health(self.role)).max(0.0);
        self.last_harm = harm;
        if self.hurt_steps == 0 {
            self.hurt_steps = HURT_STEPS;
            events.push(BattleEvent::Hurt { side: self.side, role: self.role, at: self.position, harm });
        }
    }

    /// A spear or a stroke of a pick, going this way along x. A spearman who faces it may take it on his shield.
    pub(super) fn suffer_attack(
        &mut self,
        (harm, way): (Harm, f32),
        world: &World,
        tuning: &Tuning,
        events: &mut Vec<BattleEvent>,
    ) {
        let is_on_guard = self.role == Role::Spearman && way * self.facing < 0.0 && self.activity != Activity::Flail;
        if is_on_guard && Rng::at(world, self.position).chance(tuning.spear.parry) {
            self.parry_steps = HURT_STEPS;
            events.push(BattleEvent::Parried { side: self.side, at: self.chest() + Vec2::new(3.0 * self.facing, 0.0) });
        } else {
            self.wound(harm, if harm == Harm::Pick { tuning.harm.pick } else { tuning.harm.spear }, tuning, events);
        }
    }

    /// One step of standing, falling and getting hurt.
    pub(super) fn endure(&mut self, world: &mut World, tuning: &Tuning, events: &mut Vec<BattleEvent>) -> Stance {
        // A save may hold any number.
        self.facing = 1.0_f32.copysign(self.facing);
        self.activity_steps = self.activity_steps.wrapping_add(1);
        self.hurt_steps = self.hurt_steps.saturating_sub(1);
        self.parry_steps = self.parry_steps.saturating_sub(1);
        let blast = self.feel_blasts(world, tuning);
        let blow = if self.hurt_steps == 0 { self.feel_blows(world, tuning) } else { 0.0 };
        self.climb_out(world);
        let moved = motion::advance(world, &Self::character(), &mut self.position, &mut self.velocity);
        let floor = moved.floor.map(|floor| Touch::of(world, floor.point));
        let [shins, waist, mouth] = [1, 6, HEIGHT - 2].map(|up| self.touch(world, 0, up));
        let fall = self.feel_fall(floor, waist.is(Kind::Liquid), tuning);
        let fire = self.feel_fire(world, [shins, waist, mouth, floor.unwrap_or(shins)], tuning);
        let choking = self.breathe(mouth, tuning);
        let lost = if motion::is_lost(world, self.position) { f32::MAX } else { 0.0 };
        let airless = match mouth.is(Kind::Liquid) {
            _ if self.burning => Harm::Fire,
            true => Harm::Drowning,
            false => Harm::Burial,
        };
        let harms = [
            (Harm::Blast, blast),
            (Harm::Blow, blow),
            (Harm::Fall, fall + lost),
            (Harm::Fire, fire),
            (airless, choking),
        ];
        for (harm, amount) in harms {
            self.wound(harm, amount, tuning, events);
        }
        let freedom = match floor {
            _ if self.health <= 0.0 || lost > 0.0 || (mouth.is_firm && waist.is_firm) => Freedom::Helpless,
            None => Freedom::Airborne,
            Some(_) if shins.is_firm => Freedom::Trudging,
            Some(_) => Freedom::Standing,
        };
        Stance { freedom, blocked_toward: moved.wall.map(|wall| (wall.point.x - self.position.x).signum()) }
    }

    pub fn is_in_distress(&self) -> bool {
        self.burning || self.choked_steps > 0 || self.fell_from.is_some_and(|top| self.position.y - top > 12.0)
    }

    fn touch<'a>(&self, world: &'a World, right: i32, up: i32) -> Touch<'a> {
        Touch::of(world, self.position + Vec2::new(right as f32, -up as f32))
    }

    fn feel_blasts(&mut self, world: &World, tuning: &Tuning) -> f32 {
        let mut harm = 0.0;
        for event in world.events() {
            let Event::Blast { centre, radius, .. } = *event else { continue };
            let away = self.chest() - centre;
            let share = 1.0 - away.length() / (radius * tuning.harm.blast_reach);
            if share > 0.0 {
                harm += tuning.harm.blast * share;
                self.velocity = (away.normalized() + Vec2::new(0.0, -1.0)) * (THROW_SPEED * share);
            }
        }
        harm
    }

    fn feel_blows(&mut self, world: &World, tuning: &Tuning) -> f32 {
        let mut worst = (0.0, Vec2::ZERO);
        for (right, up) in [(0, HEIGHT + 1), (-3, 11), (3, 11), (-3, 5), (3, 5)] {
            let touch = self.touch(world, right, up);
            let Some(body) = touch.body else { continue };
            let closing = touch.velocity(self.chest()) - self.velocity;
            // Falling past a wall is no blow.
            let speed = closing.length().min(touch.velocity(self.chest()).length());
            let weight = (body.mass() / tuning.harm.heavy_mass).min(1.0);
            let harm = tuning.harm.blow * (speed - tuning.harm.gentle_speed) * weight;
            if harm > worst.0 {
                worst = (harm, closing * (0.3 * weight));
            }
        }
        self.velocity.x += worst.1.x;
        worst.0
    }

    /// Rises out of what has come up around his legs. A king does not stoop to digging.
    fn climb_out(&mut self, world: &World) {
        let shins = self.touch(world, 0, 1);
        if !shins.is_firm {
            return;
        }
        let (is_his_turn, depth) = match shins.is(Kind::Powder) {
            true => (self.role != Role::King && world.steps().is_multiple_of(STEPS_TO_DIG_A_ROW), SHALLOW),
            false => (true, 10),
        };
        let has_room_above = |up: i32| [up, up + 4, up + 8].iter().all(|&up| !self.touch(world, 0, up).is_firm);
        if is_his_turn && (2..=depth).any(has_room_above) {
            self.position.y -= 1.0;
        }
    }

    fn feel_fall(&mut self, floor: Option<Touch<'_>>, is_cushioned: bool, tuning: &Tuning) -> f32 {
        let y = self.position.y;
        let is_steady = floor.is_some_and(|floor| floor.velocity(self.position).y < SINKING_FLOOR);
        if !is_steady && !is_cushioned {
            self.fell_from = self.fell_from.map(|top| top.min(y));
            return 0.0;
        }
        let drop = self.fell_from.replace(y).filter(|_| !is_cushioned).map_or(0.0, |top| y - top);
        (drop - tuning.harm.safe_fall).max(0.0) * tuning.harm.fall
    }

    fn feel_fire(&mut self, world: &World, touches: [Touch<'_>; 4], tuning: &Tuning) -> f32 {
        self.burn_steps = if touches.iter().any(|touch| world.materials().get(touch.material).hot) {
            steps_in(tuning.harm.burn_seconds)
        } else if touches[1].is(Kind::Liquid) {
            0
        } else {
            self.burn_steps.saturating_sub(1)
        };
        self.burning = self.burn_steps > 0;
        f32::from(self.burning) * tuning.harm.fire * STEP_SECONDS
    }

    fn breathe(&mut self, mouth: Touch<'_>, tuning: &Tuning) -> f32 {
        let is_airless = mouth.is_firm || mouth.is(Kind::Liquid);
        self.choked_steps = if is_airless { self.choked_steps.saturating_add(1) } else { 0 };
        f32::from(self.choked_steps > steps_in(tuning.harm.breath_seconds)) * tuning.harm.choking * STEP_SECONDS
    }
}
