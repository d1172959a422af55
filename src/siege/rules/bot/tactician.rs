//! A bot's way through its side's `tactics`.

use sandcastle_engine::Vec2;

use super::Situation;
use crate::siege::rules::level::Tactic;
use crate::siege::rules::pieces::ballistics::{self, Lob};
use crate::siege::rules::{Command, Refusal, Role, Shot, Side};

#[derive(Clone, Default)]
pub struct Tactician {
    /// A place in the tactics.
    next: usize,
    times_played: u16,
    /// The places of those that it could not play.
    pub skipped: Vec<(usize, Hindrance)>,
}

/// Why a side could not play a tactic.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Hindrance {
    #[error("it has no catapult")]
    NoCatapult,
    #[error("no throw reaches its `at`")]
    OutOfReach,
    #[error("it has no {} in `shots` or `stock`", .0.name())]
    NotStocked(Shot),
    #[error("it had no {} left", .0.name())]
    Spent(Shot),
    #[error("it has no {} in `recruits`", .0.name())]
    NotRecruited(Role),
    #[error("it could never afford a {}", .0.name())]
    TooDear(Role),
}

impl Hindrance {
    fn of(command: Command, refusal: Refusal) -> Self {
        match (command, refusal) {
            (Command::Recruit(role), Refusal::NotInThisLevel) => Self::NotRecruited(role),
            (Command::Recruit(role), _) => Self::TooDear(role),
            (Command::Fire { shot, .. }, Refusal::NotInThisLevel) => Self::NotStocked(shot),
            (Command::Fire { shot, .. }, _) => Self::Spent(shot),
            (Command::Range { .. }, _) => Self::NoCatapult,
        }
    }
}

/// What a tactic asks for now.
pub struct Move {
    /// Aimed with no error.
    pub command: Option<Command>,
    pub target: Option<Vec2>,
    /// How long to hold still afterwards.
    pub wait_seconds: f32,
}

impl Tactician {
    pub fn remaining<'a>(&self, tactics: &'a [Tactic]) -> &'a [Tactic] {
        &tactics[self.next..]
    }

    /// `None` when none remain, and while the next one waits for gold or for room in the army.
    pub fn play(&mut self, battle: &Situation<'_>, side: Side, tactics: &[Tactic]) -> Option<Move> {
        let tactic = tactics.get(self.next)?;
        let shot = || Some(Command::Fire { shot: tactic.shot?, aim: aim_of(tactic, battle, side)? });
        let command = tactic.recruit.map(Command::Recruit).or_else(shot);
        let hindrance = match command.map(|command| (command, battle.check(side, command))) {
            Some((_, Err(Refusal::NoGold { .. } | Refusal::TooManySoldiers | Refusal::Reloading))) => return None,
            Some((command, answer)) => answer.err().map(|refusal| Hindrance::of(command, refusal)),
            None if tactic.shot.is_none() => None,
            None => Some(battle.pieces.catapult(side).map_or(Hindrance::NoCatapult, |_| Hindrance::OutOfReach)),
        };
        self.skipped.extend(hindrance.map(|hindrance| (self.next, hindrance)));
        let is_played = hindrance.is_none() && tactic.times() > 0;
        self.times_played += 1;
        let is_last_time = !is_played || self.times_played >= tactic.times();
        if is_last_time {
            (self.next, self.times_played) = (self.next + 1, 0);
        }
        Some(Move {
            command: command.filter(|_| is_played),
            target: tactic.at.map(Vec2::from),
            wait_seconds: if is_played && is_last_time { tactic.wait } else { 0.0 },
        })
    }
}

/// Where a bot that made no error would aim the side's next shot, had all its shots so far followed the tactics.
pub fn aim_of_next_shot(battle: &Situation<'_>, side: Side, tactics: &[Tactic]) -> Option<Vec2> {
    let shots = tactics.iter().filter(|tactic| tactic.shot.is_some());
    let mut shots = shots.flat_map(|tactic| std::iter::repeat_n(tactic, tactic.times().into()));
    match shots.nth(battle.army(side).shots_fired as usize) {
        Some(tactic) => aim_of(tactic, battle, side),
        None => Some(battle.solve(side, battle.pieces.king(side.other())?.chest(), Lob::Flat)?.aim),
    }
}

fn aim_of(tactic: &Tactic, battle: &Situation<'_>, side: Side) -> Option<Vec2> {
    let (muzzle, target) = (battle.pieces.catapult(side)?.muzzle(), tactic.at?.into());
    let solution = match tactic.degrees {
        Some(degrees) => ballistics::solve_at(battle.world, battle.tuning, muzzle, target, degrees),
        None => battle.solve(side, target, tactic.arc),
    };
    Some(solution?.aim)
}
