//! The whole state of the game, and one step of it. Nothing here reads a clock, a key or a random number of its own.

use sandcastle_engine::{
    Area, Body, BodyId, Checkpoint, Error, Event, Materials, STEPS_PER_SECOND, Scene, Vec2, World,
};
use xxhash_rust::xxh3::{Xxh3, xxh3_64_with_seed};

use crate::input::Input;
use crate::worm::{Weapon, Worm};

/// After so many steps the rain starts, so that every round ends.
pub const ROUND_STEPS: u64 = 60 * STEPS_PER_SECOND as u64;
/// Steps in which the players look at the ruins.
const PAUSE_STEPS: u64 = 180;
const FUSE_STEPS: u64 = 170;
/// Steps in which a shell cannot hit the worm that fired it.
const ARMING_STEPS: u64 = 20;
const FLASH_STEPS: u64 = 14;

#[derive(Clone)]
struct Shell {
    body: BodyId,
    weapon: Weapon,
    owner: usize,
    fired_at: u64,
}

/// An explosion to draw. It is part of the state, so that a rollback takes back one that never happened.
#[derive(Clone)]
pub struct Flash {
    pub centre: Vec2,
    pub radius: f32,
    pub step: u64,
}

/// All that the game keeps beside the world.
#[derive(Clone)]
pub struct Round {
    pub worms: [Worm; 2],
    /// In the rounds so far.
    pub wins: [u32; 2],
    pub flashes: Vec<Flash>,
    /// The step at which a worm died.
    pub ended_at: Option<u64>,
    shells: Vec<Shell>,
}

impl Round {
    fn new(wins: [u32; 2]) -> Self {
        let worms = [Worm::new([100.0, 232.0], 1.0), Worm::new([540.0, 232.0], -1.0)];
        Self { worms, wins, flashes: Vec::new(), ended_at: None, shells: Vec::new() }
    }
}

/// A moment to go back to.
#[derive(Clone)]
pub struct Saved(Checkpoint, Round);

#[derive(Clone)]
pub struct Duel {
    pub world: World,
    pub round: Round,
    /// The world as each round starts.
    arena: Checkpoint,
}

impl Duel {
    pub fn new() -> Result<Self, Error> {
        let no_pictures = |_: &str| Err(std::io::ErrorKind::NotFound.into());
        let scene = Scene::parse("arena.toml", include_bytes!("../arena.toml"), &Materials::builtin(), no_pictures)?;
        let mut world = scene.build()?;
        Ok(Self { arena: world.checkpoint(), world, round: Round::new([0, 0]) })
    }

    pub fn save(&mut self) -> Saved {
        Saved(self.world.checkpoint(), self.round.clone())
    }

    pub fn load(&mut self, saved: Saved) {
        self.world.rewind(&saved.0);
        self.round = saved.1;
    }

    pub fn step(&mut self, inputs: [Input; 2]) -> Result<(), Error> {
        let now = self.world.steps();
        if self.round.ended_at.is_some_and(|end| now == end + PAUSE_STEPS) {
            self.load(Saved(self.arena.clone(), Round::new(self.round.wins)));
            return Ok(());
        }
        for (side, input) in inputs.into_iter().enumerate() {
            if let Some(speed) = self.round.worms[side].step(&mut self.world, input)? {
                self.fire(side, speed)?;
            }
        }
        if now > ROUND_STEPS {
            self.rain()?;
        }
        self.world.step();
        self.follow_shells()?;
        self.round.flashes.retain(|flash| now < flash.step + FLASH_STEPS);
        if self.round.ended_at.is_none() && self.round.worms.iter().any(|worm| !worm.is_alive()) {
            self.round.ended_at = Some(now);
            self.round.wins = [0, 1].map(|side| self.round.wins[side] + u32::from(self.round.worms[side].is_alive()));
        }
        Ok(())
    }

    /// Covers all that decides a later step: the world, and what the game keeps beside it.
    pub fn checksum(&self) -> u64 {
        let Round { worms, wins, flashes: _, ended_at, shells } = &self.round;
        let shells = shells.iter().flat_map(|shell| [shell.weapon as u64, shell.owner as u64, shell.fired_at]);
        let words = [self.world.hash(), wins[0].into(), wins[1].into(), ended_at.unwrap_or(u64::MAX)];
        let mut hasher = Xxh3::new();
        for word in words.into_iter().chain(worms.iter().flat_map(Worm::words)).chain(shells) {
            hasher.update(&word.to_le_bytes());
        }
        hasher.digest()
    }

    /// From `low` up to `high`. It follows from the step and `salt` alone, so it needs no state to rewind.
    fn random(&self, salt: u32, low: f32, high: f32) -> f32 {
        let bits = xxh3_64_with_seed(&salt.to_le_bytes(), self.world.steps()) as u16;
        low + (high - low) * f32::from(bits) / 65_536.0
    }

    fn fire(&mut self, owner: usize, speed: f32) -> Result<(), Error> {
        let worm = &self.round.worms[owner];
        let (from, velocity) = (worm.centre() + worm.aim() * 7.0, worm.aim() * speed);
        let shell = Body::new(Area::disc(from.x, from.y, 2.6), self.world.material("steel")?).density(2.0);
        let body = self.world.spawn(shell.restitution(0.5).velocity(velocity.x, velocity.y))?;
        self.round.shells.push(Shell { body, weapon: worm.weapon, owner, fired_at: self.world.steps() });
        Ok(())
    }

    /// A grenade waits for its fuse. The others go off at the first touch.
    fn follow_shells(&mut self) -> Result<(), Error> {
        for shell in std::mem::take(&mut self.round.shells) {
            let Some(centre) = self.world.body(shell.body).map(|body| body.position()) else { continue };
            let age = self.world.steps() - shell.fired_at;
            let is_hit = |event: &Event| matches!(*event, Event::Contact { body, other, .. } if body == shell.body || other == Some(shell.body));
            let is_near = |side: usize| {
                (side != shell.owner || age > ARMING_STEPS) && (self.round.worms[side].centre() - centre).length() < 8.0
            };
            let goes_off = match shell.weapon {
                Weapon::Grenade => age > FUSE_STEPS,
                _ => age > 2 * FUSE_STEPS || self.world.events().iter().any(is_hit) || is_near(0) || is_near(1),
            };
            if goes_off {
                self.world.remove_body(shell.body)?;
                self.explode(centre, shell.weapon)?;
            } else {
                self.round.shells.push(shell);
            }
        }
        Ok(())
    }

    fn explode(&mut self, centre: Vec2, weapon: Weapon) -> Result<(), Error> {
        let (radius, spray, grains) = match weapon {
            Weapon::Rocket => (20.0, "fire", 60),
            Weapon::Grenade => (30.0, "fire", 90),
            Weapon::Napalm => (8.0, "burning_oil", 240),
            Weapon::Flood => (8.0, "water", 900),
        };
        self.world.blast(centre, radius)?;
        let spray = self.world.material(spray)?;
        for grain in 0..grains {
            let velocity = Vec2::new(0.0, -self.random(2 * grain, 20.0, 100.0));
            self.world.throw_grain(spray, centre, velocity.rotated(self.random(2 * grain + 1, -70.0, 70.0)))?;
        }
        self.round.worms.iter_mut().for_each(|worm| worm.suffer_blast(centre, radius));
        self.round.flashes.push(Flash { centre, radius, step: self.world.steps() });
        Ok(())
    }

    fn rain(&mut self) -> Result<(), Error> {
        let (water, width) = (self.world.material("water")?, self.world.settings().width as f32);
        (0..30).try_for_each(|drop| self.world.throw_grain(water, [self.random(drop, 0.0, width), 1.0], [0.0, 200.0]))
    }
}
