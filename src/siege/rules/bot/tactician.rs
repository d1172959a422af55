//! A bot's way through its side's `tactics`.

use sandcastle_engine::Vec2;

use super::Situation;
use crate::siege::rules::level::Tactic;
use crate::siege::rules::pieces::ballistics::{self, Lob};
use crate::siege::rules::{Command, Refusal, Side};

#[derive(Clone, Default)]
pub struct Tactician {
    /// A place in the tactics.
    next: usize,
    times_played: u16,
    /// The places of those that it lacked the shot, the gold or the reach for.
    pub skipped: Vec<usize>,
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
        let is_playable = match command.map(|command| battle.check(side, command)) {
            Some(Err(Refusal::NoGold { .. } | Refusal::TooManySoldiers | Refusal::Reloading)) => return None,
            Some(answer) => answer.is_ok(),
            None => tactic.shot.is_none(),
        };
        self.skipped.extend((!is_playable).then_some(self.next));
        let is_played = is_playable && tactic.times() > 0;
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
