//! Who plays a battle, and how well.

use super::named::named;

named! {
    #[derive(Default)]
    Difficulty { Easy = "easy", #[default] Normal = "normal", Hard = "hard" }
}

named! {
    Player {
        Human = "human",
        Bot = "bot",
        /// A bot that plays its side's tactics, and nothing after them.
        Tactics = "tactics",
        Idle = "idle",
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Setup {
    /// By side. Two humans take turns.
    pub players: [Player; 2],
    pub difficulty: Difficulty,
    /// Decides the gusts and the bots' errors.
    pub seed: u64,
}

impl Default for Setup {
    fn default() -> Self {
        Self { players: [Player::Human, Player::Bot], difficulty: Difficulty::default(), seed: 0 }
    }
}
