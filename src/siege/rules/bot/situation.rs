//! What a bot can see of a battle.

use sandcastle_engine::{Vec2, World};

use crate::siege::rules::army::Army;
use crate::siege::rules::pieces::ballistics::{self, Lob, Solution};
use crate::siege::rules::{Command, Pieces, Refusal, Setup, Side, Tuning};

pub struct Situation<'a> {
    pub world: &'a World,
    pub pieces: &'a Pieces,
    pub armies: &'a [Army; 2],
    pub setup: Setup,
    pub tuning: &'a Tuning,
}

impl Situation<'_> {
    pub(super) fn army(&self, side: Side) -> &Army {
        &self.armies[side.index()]
    }

    pub(super) fn check(&self, side: Side, command: Command) -> Result<(), Refusal> {
        self.army(side).check(command, self.pieces, self.tuning)
    }

    /// The best of a lob's arcs from the side's catapult.
    pub(super) fn solve(&self, side: Side, target: Vec2, lob: Lob) -> Option<Solution> {
        ballistics::solve(self.world, self.tuning, self.pieces.catapult(side)?.muzzle(), target, lob)
    }
}
