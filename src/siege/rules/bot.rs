//! The enemy, who can play the player's side too. It sees the battle as a player does, and gives the same commands.

use sandcastle_engine::{Kind, QueryFilter, Vec2, World};

use super::army::Army;
use super::level::{SideSetup, Tactic};
use super::pieces::ballistics::{self, Lob, Solution};
use super::pieces::touch::Touch;
use super::rng::Rng;
use super::tuning::Skill;
use super::{Command, Pieces, Player, Role, Setup, Shot, Side, Tuning, steps_in};

/// Pixels from its catapult within which a soldier draws its fire, unless he is too near to hit.
const THREAT_RANGE: std::ops::Range<f32> = 70.0..220.0;
/// A shot that stops within this many pixels of a king has found him in the open.
const IN_THE_OPEN: f32 = 16.0;
/// It holds its fire if the shot would stop within this many pixels of its own catapult.
const OWN_GROUND: f32 = 160.0;
/// Beyond this many pixels its error grows with the range, as a player's does.
const LONG_RANGE: f32 = 800.0;
/// Degrees that a level shot would be out by if its error were the whole range.
const TILT: f32 = 30.0;
/// It waits this long for a human to fire first, who may be reading the hint.
const READING_SECONDS: f32 = 12.0;
/// Materials that are lighter than water are the ones that burn.
const KINDLING_DENSITY: f32 = 0.6;

/// What a bot can see of a battle.
pub struct Situation<'a> {
    pub world: &'a World,
    pub pieces: &'a Pieces,
    pub armies: &'a [Army; 2],
    pub setup: Setup,
    pub tuning: &'a Tuning,
}

#[derive(Clone)]
pub struct Bot {
    side: Side,
    rng: Rng,
    /// Pixels that its next shot may be out by.
    error: f32,
    /// Steps with a loaded catapult until it fires.
    pause: u32,
    steps_to_recruit: u32,
}

impl Bot {
    pub fn new(side: Side, setup: Setup, side_setup: &SideSetup, tuning: &Tuning) -> Self {
        let skill = skill_of(side, setup, tuning);
        Self {
            side,
            rng: Rng::new(setup.seed, u64::MAX - side.index() as u64),
            error: skill.first_error,
            pause: steps_in(skill.pause_seconds / side_setup.pace),
            steps_to_recruit: steps_in(0.5 * skill.recruit_seconds / side_setup.pace),
        }
    }

    pub fn decide(&mut self, battle: &Situation<'_>, side_setup: &SideSetup) -> Option<Command> {
        let skill = skill_of(self.side, battle.setup, battle.tuning);
        self.steps_to_recruit = self.steps_to_recruit.saturating_sub(1);
        if self.steps_to_recruit == 0 {
            self.steps_to_recruit = steps_in(skill.recruit_seconds / side_setup.pace * self.rng.between(0.6, 1.4));
            return self.recruit(battle);
        }
        battle.pieces.catapult(self.side).filter(|catapult| catapult.is_ready())?;
        let foe = self.side.other();
        let is_reading =
            battle.setup.players[foe.index()] == Player::Human && battle.armies[foe.index()].shots_fired == 0;
        if is_reading && battle.world.steps() < steps_in(READING_SECONDS).into() {
            return None;
        }
        if self.pause > 0 {
            self.pause -= 1;
            return None;
        }
        self.pause = steps_in(skill.pause_seconds / side_setup.pace * self.rng.between(0.7, 1.3)).max(1);
        let command = match next_tactic(battle, self.side, side_setup) {
            Some((tactic, is_last_time)) if self.has(battle, tactic.shot) => {
                self.pause += steps_in(f32::from(tactic.wait)) * u32::from(is_last_time);
                self.fire(battle, tactic.shot, tactic.at.into(), tactic.arc)
            }
            _ => self.improvise(battle, skill),
        };
        self.error = (self.error * skill.learning.min(1.0)).max(skill.least_error);
        command
    }

    pub fn perfect_aim(battle: &Situation<'_>, side: Side, side_setup: &SideSetup) -> Option<Vec2> {
        let (target, lob) = match next_tactic(battle, side, side_setup) {
            Some((tactic, _)) => (tactic.at.into(), tactic.arc),
            None => (battle.pieces.king(side.other())?.chest(), Lob::Flat),
        };
        solve(battle, side, target, lob).map(|solution| solution.aim)
    }

    /// Keeps about one sapper in the field for every two spearmen, and saves up for him.
    fn recruit(&mut self, battle: &Situation<'_>) -> Option<Command> {
        let marching = |role: Role| {
            let own = battle.pieces.figures.iter().filter(|figure| figure.side == self.side);
            own.filter(|figure| figure.role == role && !figure.orders.is_guard).count()
        };
        let wants_sapper = 2 * marching(Role::Sapper) < marching(Role::Spearman);
        let roles = if wants_sapper { [Role::Sapper, Role::Spearman] } else { [Role::Spearman, Role::Sapper] };
        roles.into_iter().find(|&role| battle.armies[self.side.index()].recruits.contains(&role)).map(Command::Recruit)
    }

    fn improvise(&mut self, battle: &Situation<'_>, skill: &Skill) -> Option<Command> {
        let is_cunning = self.rng.chance(skill.cunning);
        let king = battle.pieces.king(self.side.other())?.chest();
        let threat = self.threat(battle).filter(|_| is_cunning && self.rng.chance(0.4));
        let lob = if threat.is_some() || self.rng.chance(0.4) { Lob::High } else { Lob::Flat };
        let target = threat.unwrap_or(king);
        let stop = solve(battle, self.side, target, lob)?.stop;
        // What can run out is kept until it has found the range.
        let has_range = self.error <= (0.4 * skill.first_error).max(skill.least_error);
        let best = if is_cunning && has_range { best_shots(battle, stop, target) } else { &[] };
        let shot = best.iter().copied().chain(Shot::ALL).find(|&shot| self.has(battle, shot))?;
        self.fire(battle, shot, target, lob)
    }

    /// Where a soldier who is closing in will be when a shot comes down.
    fn threat(&self, battle: &Situation<'_>) -> Option<Vec2> {
        let (pieces, home) = (battle.pieces, battle.pieces.catapult(self.side)?.position);
        let foe = &pieces.figures[pieces.nearest_foe(self.side, home)?];
        let is_threat = foe.role != Role::King && THREAT_RANGE.contains(&(foe.position - home).length());
        is_threat.then(|| foe.position + Vec2::new(foe.facing * 30.0, 0.0))
    }

    fn fire(&mut self, battle: &Situation<'_>, shot: Shot, target: Vec2, lob: Lob) -> Option<Command> {
        let muzzle = battle.pieces.catapult(self.side)?.muzzle();
        let Solution { aim, stop } = solve(battle, self.side, target, lob)?;
        if (stop - muzzle).length() < OWN_GROUND.min((stop - target).length()) {
            return None;
        }
        // Range goes with the square of the power. The error is never so small that a poor bot hits by luck at once,
        // nor so large that the shot drops on its own side.
        let miss = self.error * self.rng.between(0.3, 1.0) * self.rng.pick([-1.0, 1.0]);
        let range = (target - muzzle).length().max(1.0);
        let share = (miss / range.min(LONG_RANGE)).clamp(-0.5, 0.5);
        // Power alone would hardly spoil a flat shot at a wall, so its elevation is out too.
        let flatness = (aim.x.abs() - aim.y.abs()).max(0.0) / aim.length();
        let tilt = -aim.x.signum() * share * flatness * TILT;
        Some(Command::Fire { shot, aim: aim.rotated(tilt) * (1.0 + share).sqrt() })
    }

    fn has(&self, battle: &Situation<'_>, shot: Shot) -> bool {
        battle.armies[self.side.index()].ammunition[shot as usize] != Some(0)
    }
}

/// The difficulty is the enemy's. For the player, the bot does its best.
fn skill_of(side: Side, setup: Setup, tuning: &Tuning) -> &Skill {
    if side == Side::Blue { &tuning.champion } else { tuning.enemy(setup.difficulty) }
}

fn solve(battle: &Situation<'_>, side: Side, target: Vec2, lob: Lob) -> Option<Solution> {
    ballistics::solve(battle.world, battle.tuning, battle.pieces.catapult(side)?.muzzle(), target, lob)
}

/// The tactic for the side's next shot, and whether that is the last shot of it.
fn next_tactic(battle: &Situation<'_>, side: Side, side_setup: &SideSetup) -> Option<(Tactic, bool)> {
    let (next, mut shots) = (battle.armies[side.index()].shots_fired + 1, 0u32);
    side_setup.tactics.iter().find_map(|&tactic| {
        shots = shots.saturating_add(tactic.times.unwrap_or(1).into());
        (next <= shots).then_some((tactic, next == shots))
    })
}

/// What suits the thing that a shot would meet, best first.
fn best_shots(battle: &Situation<'_>, stop: Vec2, target: Vec2) -> &'static [Shot] {
    let world = battle.world;
    if (stop - target).length() < IN_THE_OPEN {
        let is_walled =
            |way: f32| world.cast_ray(target, target + Vec2::new(24.0 * way, -4.0), QueryFilter::default()).is_some();
        return match is_walled(-1.0) && is_walled(1.0) {
            true => &[Shot::Sand, Shot::Water, Shot::Fire],
            false => &[Shot::Fire, Shot::Bomb],
        };
    }
    let obstacle = Touch::of(world, stop + (target - stop).normalized() * 2.0);
    let properties = world.materials().get(obstacle.material);
    match properties.kind {
        Kind::Solid if properties.density < KINDLING_DENSITY && !properties.hot => &[Shot::Fire],
        Kind::Solid | Kind::Powder => &[Shot::Bomb],
        _ => &[],
    }
}
