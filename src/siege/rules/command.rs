//! A player's commands, and why one may be refused.

use sandcastle_engine::Vec2;

use super::{Role, Shot};

/// All that a player can do, and so all that a bot can.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    /// `aim` is the direction of the launch, and its length up to 1 is the power.
    Fire {
        shot: Shot,
        aim: Vec2,
    },
    /// A ranging shot: a ball of clay, which costs no shot and falls to dust where it lands.
    Range {
        aim: Vec2,
    },
    Recruit(Role),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("Still reloading.")]
    Reloading,
    #[error("None of those left.")]
    NoAmmunition,
    #[error("Needs {lacks} more gold.")]
    NoGold { lacks: u32 },
    #[error("Too little gold, and no more is coming.")]
    PurseSpent,
    #[error("The army is at full strength.")]
    TooManySoldiers,
    #[error("It is not your turn.")]
    NotYourTurn,
    #[error("Not in this level.")]
    NotInThisLevel,
    #[error("The battle is over.")]
    Over,
}
