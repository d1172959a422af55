//! Two friends who take turns.

use crate::siege::rules::{Command, Refusal, Side, steps_in};

/// Soldiers march and gold comes in for this long after each shot. Dawdling must not win a battle.
const MARCH_SECONDS: f32 = 10.0;

#[derive(Clone)]
pub struct HotSeat {
    turn: Side,
    has_fired: bool,
    turns_taken: u64,
    /// Until the soldiers halt.
    march_steps: u32,
}

impl Default for HotSeat {
    fn default() -> Self {
        Self { turn: Side::Blue, has_fired: false, turns_taken: 0, march_steps: 0 }
    }
}

impl HotSeat {
    pub fn turn(&self) -> Side {
        self.turn
    }

    pub fn turns_taken(&self) -> u64 {
        self.turns_taken
    }

    pub fn check(&self, side: Side, command: Command) -> Result<(), Refusal> {
        match command {
            _ if side != self.turn => Err(Refusal::NotYourTurn),
            Command::Fire { .. } | Command::Range { .. } if self.has_fired => Err(Refusal::Reloading),
            _ => Ok(()),
        }
    }

    pub fn note_shot(&mut self) {
        (self.has_fired, self.march_steps) = (true, steps_in(MARCH_SECONDS));
    }

    /// Returns whether the soldiers stand still in this step.
    pub fn step_truce(&mut self) -> bool {
        let is_truce = self.march_steps == 0;
        self.march_steps = self.march_steps.saturating_sub(1);
        is_truce
    }

    /// Ends a turn that has had its shot, or can have none. `can_fire` is by side. Returns whether a new one began.
    pub fn pass(&mut self, can_fire: [bool; 2]) -> bool {
        let [can_stay, can_pass] = [self.turn, self.turn.other()].map(|side| can_fire[side.index()]);
        let is_over = self.has_fired || (!can_stay && can_pass);
        if is_over {
            self.turn = if can_pass { self.turn.other() } else { self.turn };
            (self.has_fired, self.turns_taken) = (false, self.turns_taken + 1);
        }
        is_over
    }
}
