//! What the game says.

use crate::sandfall::puzzle::level::Level;
use crate::sandfall::puzzle::trial::{Shortfall, Verdict};

pub const CONTROLS: &str = "Tap for a dot, drag for a line. Start on a mark to take it back. Keys: arrows and Space.";
pub const HALF_SOLUTION: &str = "Draw in the green squares. Hint again for the rest.";
pub const WHOLE_SOLUTION: &str = "The green squares are a whole solution.";

/// `unfilled` counts the cups that do not hold what they should.
pub fn verdict(verdict: Verdict, level: &Level, used: usize, unfilled: usize) -> String {
    let grains = |count: u32| format!("{count} grain{}", if count == 1 { "" } else { "s" });
    let fault = match verdict {
        Verdict::Won if used < level.par() => {
            return format!("Solved with {used} ink. That beats our {}!", level.par());
        }
        Verdict::Won if used == level.par() => return format!("Solved with {used} ink. Well done!"),
        Verdict::Won => return format!("Solved with {used} ink. Three stars take {} or less.", level.par()),
        Verdict::Lost(_) if unfilled > 1 => format!("{unfilled} cups are not right yet."),
        Verdict::Lost(Shortfall::TooFew(count)) => format!("A cup is {} short.", grains(count)),
        Verdict::Lost(Shortfall::TooMany(count)) => format!("A cup has {} too many.", grains(count)),
        Verdict::Lost(Shortfall::WrongColour) => "The wrong colour has spoilt a cup.".to_owned(),
        Verdict::OutOfTime => "The time is up.".to_owned(),
    };
    format!("{fault} Draw to try again, or ask for a hint.")
}
