//! Chances for 64 cells at once.

use crate::base::random::Random;
use crate::materials::CERTAIN;

pub(in crate::grid) struct Dice(pub Random);

impl Dice {
    /// A fair coin for each cell.
    #[inline(always)]
    pub fn coins(&mut self) -> u64 {
        self.0.word()
    }

    /// Each of these cells with a chance out of `CERTAIN`. A cell tosses a coin for each binary digit of the chance, and
    /// takes the digit of its first head. Half drop out each time, so a few tosses settle them all.
    #[inline(always)]
    pub fn pick(&mut self, cells: u64, chance: u32) -> u64 {
        if chance >= CERTAIN {
            return cells;
        }
        let (mut picked, mut undecided, mut digits) = (0, cells, chance);
        while undecided != 0 && digits != 0 {
            let heads = undecided & self.coins();
            picked |= if digits >= CERTAIN / 2 { heads } else { 0 };
            undecided &= !heads;
            digits = digits * 2 % CERTAIN;
        }
        picked
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cells_are_picked_with_their_chance() {
        const CELLS: u64 = 0x00FF_FFFF_FF00_0000;
        for chance in [0, 655, CERTAIN / 4, CERTAIN / 3, CERTAIN - 100, CERTAIN] {
            let picks = (0..8192).map(|turn| Dice(Random::at(1, turn, 0, 0)).pick(CELLS, chance));
            let picked: u32 = picks.inspect(|picked| assert_eq!(picked & !CELLS, 0)).map(u64::count_ones).sum();
            let variance = 4.0 * f64::from(chance) * f64::from(CERTAIN - chance) / f64::from(CERTAIN);
            assert!(f64::from(picked.abs_diff(4 * chance)) <= 4.0 * variance.sqrt(), "{picked} for {chance}");
        }
    }
}
