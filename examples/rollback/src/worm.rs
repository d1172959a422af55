//! A player's worm: how it moves, aims and suffers.

use sandcastle_engine::{Character, CharacterMove, Error, STEPS_PER_SECOND, Vec2, World};

use crate::input::{self, Input};

pub const FULL_HEALTH: f32 = 100.0;
/// Steps for which the trigger is held for the longest shot.
pub const FULL_CHARGE: u32 = 60;
/// Steps that a worm lasts with its head under water or rubble, before it starts to suffer.
pub const BREATH_STEPS: u32 = 240;
const RELOAD_STEPS: u32 = 80;
const STEP: f32 = 1.0 / STEPS_PER_SECOND as f32;
/// In pixels per second.
const WALK_SPEED: f32 = 42.0;
const JUMP_SPEED: f32 = 90.0;
/// Health lost in each second of fire or of drowning.
const HARM: f32 = 20.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Weapon {
    Rocket,
    Grenade,
    Napalm,
    Flood,
}

#[derive(Clone)]
pub struct Worm {
    pub feet: Vec2,
    /// 1 to the right, or -1.
    pub facing: f32,
    pub health: f32,
    pub weapon: Weapon,
    /// Steps for which the trigger has been held.
    pub charge: u32,
    /// Steps until it can fire again.
    pub reload: u32,
    /// Steps of air left.
    pub breath: u32,
    velocity: Vec2,
    has_footing: bool,
    /// In degrees above the horizon.
    elevation: f32,
    /// The last step's input. A press is worked out from it, because a guessed input repeats.
    held: Input,
}

impl Worm {
    pub(crate) fn new(feet: [f32; 2], facing: f32) -> Self {
        Self {
            feet: feet.into(),
            facing,
            health: FULL_HEALTH,
            weapon: Weapon::Rocket,
            charge: 0,
            reload: 0,
            breath: BREATH_STEPS,
            velocity: Vec2::ZERO,
            has_footing: false,
            elevation: 45.0,
            held: 0,
        }
    }

    pub fn is_alive(&self) -> bool {
        self.health > 0.0
    }

    pub fn centre(&self) -> Vec2 {
        self.feet - Vec2::new(0.0, 6.0)
    }

    /// `Vec2::rotated` gives the same bits everywhere, which `sin` and `cos` do not.
    pub fn aim(&self) -> Vec2 {
        Vec2::new(self.facing, 0.0).rotated(-self.elevation * self.facing)
    }

    /// Returns the speed of a shot, if it fires one.
    pub(crate) fn step(&mut self, world: &mut World, input: Input) -> Result<Option<f32>, Error> {
        let input = if self.is_alive() { input } else { 0 };
        let is_held = |button: Input| input & button != 0;
        let axis = |less: Input, more: Input| f32::from(is_held(more)) - f32::from(is_held(less));
        let moved = self.walk(world, axis(input::LEFT, input::RIGHT), is_held(input::JUMP))?;
        self.suffer_surroundings(world, &moved);
        self.elevation = (self.elevation + axis(input::DOWN, input::UP)).clamp(-90.0, 90.0);
        if input & !self.held & input::NEXT_WEAPON != 0 {
            self.weapon = [Weapon::Grenade, Weapon::Napalm, Weapon::Flood, Weapon::Rocket][self.weapon as usize];
        }
        self.held = input;
        Ok(self.pull_trigger(is_held(input::FIRE)))
    }

    pub(crate) fn suffer_blast(&mut self, centre: Vec2, radius: f32) {
        let away = self.centre() - centre;
        let force = (1.0 - away.length() / (1.8 * radius)).max(0.0);
        self.health -= 2.2 * radius * force;
        self.velocity += (away.normalized() + Vec2::new(0.0, -0.6)) * 110.0 * force;
    }

    /// For the checksum. Naming every field makes the compiler ask about a new one.
    pub(crate) fn words(&self) -> [u64; 13] {
        let Self { feet, facing, health, weapon, charge, reload, breath, velocity, has_footing, elevation, held } =
            *self;
        let [a, b, c, d, e, f, g] =
            [feet.x, feet.y, velocity.x, velocity.y, facing, health, elevation].map(f32::to_bits);
        [a, b, c, d, e, f, g, weapon as u32, charge, reload, breath, has_footing.into(), held.into()].map(u64::from)
    }

    fn walk(&mut self, world: &mut World, way: f32, jumps: bool) -> Result<CharacterMove, Error> {
        // It steers only a little in the air, so that a blast can throw it.
        let grip = if self.has_footing { 12.0 } else { 0.6 };
        self.velocity.x += (way * WALK_SPEED - self.velocity.x).clamp(-grip, grip);
        if jumps && self.has_footing {
            self.velocity.y = -JUMP_SPEED;
        }
        let mut body = Character::new(6, 11);
        // A worm cannot swim.
        (body.step_height, body.max_slope, body.density) = (4, 65.0, 1.3);
        let moved = world.move_character(&body, self.feet, self.velocity)?;
        (self.feet, self.velocity, self.has_footing) = (moved.position, moved.velocity, moved.floor.is_some());
        self.facing = if way == 0.0 { self.facing } else { way };
        Ok(moved)
    }

    fn suffer_surroundings(&mut self, world: &World, moved: &CharacterMove) {
        let is_hot = |up: f32| world.materials().get(world.matter_under(self.feet - Vec2::new(0.0, up)).0).hot;
        let is_burning = [-0.5, 0.5, 4.5].into_iter().any(is_hot);
        let is_smothered = moved.is_stuck || moved.submerged + moved.buried > 0.85;
        self.breath = if is_smothered { self.breath.saturating_sub(1) } else { (self.breath + 4).min(BREATH_STEPS) };
        if is_burning || self.breath == 0 {
            self.health -= HARM * STEP;
        }
    }

    fn pull_trigger(&mut self, is_held: bool) -> Option<f32> {
        self.reload = self.reload.saturating_sub(1);
        if is_held && self.reload == 0 {
            self.charge = (self.charge + 1).min(FULL_CHARGE);
        }
        if is_held || self.charge == 0 {
            return None;
        }
        self.reload = RELOAD_STEPS;
        Some(60.0 + 260.0 * std::mem::take(&mut self.charge) as f32 / FULL_CHARGE as f32)
    }
}
