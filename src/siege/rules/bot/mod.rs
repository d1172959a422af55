//! The enemy, who can play the player's side too. It sees the battle as a player does, and gives the same commands.

mod gunner;
mod situation;
mod tactician;

use self::gunner::Gunner;
pub use self::situation::Situation;
pub use self::tactician::{Hindrance, aim_of_next_shot};
use self::tactician::{Move, Tactician};
use super::level::{SideSetup, Tactic};
use super::rng::Rng;
use super::tuning::Skill;
use super::{Command, Difficulty, Player, Role, Setup, Side, Tuning, steps_in};

/// It waits this long for a human to fire first, who is still looking at the field.
const READING_SECONDS: f32 = 12.0;

#[derive(Clone)]
pub struct Bot {
    side: Side,
    rng: Rng,
    gunner: Gunner,
    tactician: Tactician,
    /// From 0 to 1 while the enemy finds the range.
    ranging: Option<f32>,
    /// Steps with a loaded catapult until its next move.
    pause: u32,
    steps_to_recruit: u32,
    has_finished: bool,
}

impl Bot {
    pub fn new(side: Side, setup: Setup, side_setup: &SideSetup, tuning: &Tuning) -> Self {
        let (skill, purpose) = (skill_of(side, &side_setup.tactics, setup, tuning), u64::MAX - 2 * side.index() as u64);
        Self {
            side,
            rng: Rng::new(setup.seed, purpose),
            gunner: Gunner::new(side, Rng::new(setup.seed, purpose - 1), skill),
            tactician: Tactician::default(),
            ranging: (side == Side::Red).then_some(0.0),
            pause: steps_in(skill.pause_seconds / side_setup.pace),
            steps_to_recruit: steps_in(0.5 * skill.recruit_seconds / side_setup.pace),
            has_finished: false,
        }
    }

    pub fn ranging(&self) -> Option<f32> {
        self.ranging
    }

    /// Whether it plays tactics alone, and has played them all.
    pub fn has_finished(&self) -> bool {
        self.has_finished
    }

    pub fn skipped_tactics(&self) -> &[(usize, Hindrance)] {
        &self.tactician.skipped
    }

    pub fn decide(&mut self, battle: &Situation<'_>, side_setup: &SideSetup) -> Option<Command> {
        let ranging_steps = steps_in(battle.tuning.ranging.seconds(battle.setup.difficulty));
        let progress = battle.world.steps() as f32 / ranging_steps as f32;
        self.ranging = self.ranging.and(Some(progress)).filter(|&progress| progress < 1.0);

        let tactics = self.tactician.remaining(&side_setup.tactics);
        let skill = skill_of(self.side, tactics, battle.setup, battle.tuning);
        let improvises = battle.setup.players[self.side.index()] == Player::Bot;
        if improvises && self.ranging.is_none() && tactics.iter().all(|tactic| tactic.recruit.is_none()) {
            self.steps_to_recruit = self.steps_to_recruit.saturating_sub(1);
            if self.steps_to_recruit == 0 {
                let seconds = skill.recruit_seconds / side_setup.pace * self.rng.between(0.6, 1.4);
                self.steps_to_recruit = steps_in(seconds);
                return self.recruit(battle);
            }
        }
        if !self.is_time_to_move(battle) {
            return None;
        }
        self.pause = steps_in(skill.pause_seconds / side_setup.pace * self.rng.between(0.7, 1.3)).max(1);
        if !tactics.is_empty() {
            let command = self.follow_tactics(battle, side_setup, skill);
            if self.tactician.remaining(&side_setup.tactics).is_empty() {
                self.gunner.begin_again(skill_of(self.side, &[], battle.setup, battle.tuning));
            }
            return command;
        }
        self.has_finished = !improvises;
        match self.ranging {
            _ if self.has_finished => None,
            Some(progress) => self.gunner.find_range(battle, progress),
            None => self.gunner.attack(battle, skill),
        }
    }

    fn is_time_to_move(&mut self, battle: &Situation<'_>) -> bool {
        let foe = self.side.other();
        let is_reading = battle.setup.players[foe.index()] == Player::Human
            && battle.army(foe).shots_fired == 0
            && battle.world.steps() < steps_in(READING_SECONDS).into();
        if is_reading || battle.pieces.catapult(self.side).is_some_and(|catapult| !catapult.is_ready()) {
            return false;
        }
        let is_time = self.pause == 0;
        self.pause = self.pause.saturating_sub(1);
        is_time
    }

    fn follow_tactics(&mut self, battle: &Situation<'_>, side_setup: &SideSetup, skill: &Skill) -> Option<Command> {
        let Move { command, target, wait_seconds } = self.tactician.play(battle, self.side, &side_setup.tactics)?;
        self.pause = self.pause.saturating_add(steps_in(wait_seconds));
        match (command?, target) {
            (Command::Fire { shot, aim }, Some(target)) => {
                Some(Command::Fire { shot, aim: self.gunner.spoil(battle, aim, target, skill) })
            }
            (command, _) => Some(command),
        }
    }

    /// Keeps about one sapper in the field for every two spearmen, and saves up for him.
    fn recruit(&self, battle: &Situation<'_>) -> Option<Command> {
        let marching = |role: Role| battle.pieces.marchers(self.side).filter(|soldier| soldier.role == role).count();
        let wants_sapper = 2 * marching(Role::Sapper) < marching(Role::Spearman);
        let roles = if wants_sapper { [Role::Sapper, Role::Spearman] } else { [Role::Spearman, Role::Sapper] };
        roles.into_iter().find(|role| battle.army(self.side).recruits.contains(role)).map(Command::Recruit)
    }
}

/// The difficulty is the enemy's. For the player, the bot plays tactics as well as it can, and with none left it is an
/// even match for the hard enemy.
fn skill_of<'a>(side: Side, tactics: &[Tactic], setup: Setup, tuning: &'a Tuning) -> &'a Skill {
    match side {
        Side::Red => tuning.enemy(setup.difficulty),
        Side::Blue if tactics.is_empty() => tuning.enemy(Difficulty::Hard),
        Side::Blue => &tuning.champion,
    }
}
