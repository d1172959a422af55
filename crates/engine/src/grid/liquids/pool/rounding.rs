//! Turns fractions of cells into whole cells that sum to nothing, so that a pool neither gains nor loses one.

/// Cells. A remainder must be this much past a half to be rounded away, or a surface would flicker.
const HYSTERESIS: f32 = 0.1;

/// A node's claim to cells, or a drop's.
#[derive(Clone, Copy)]
pub(super) struct Share {
    pub remainder: f32,
    /// What it may gain, with 0 between them.
    pub least: i32,
    pub most: i32,
    /// What it gains.
    pub cells: i32,
}

impl Share {
    /// How much worse one more cell (1), or one fewer (-1), would make it.
    fn cost(&self, change: i32) -> Option<f32> {
        let hysteresis = if self.cells * change < 0 { -HYSTERESIS } else { HYSTERESIS };
        let cost = change as f32 * (self.cells as f32 - self.remainder) + hysteresis;
        (self.least..=self.most).contains(&(self.cells + change)).then_some(cost)
    }
}

/// Rounds every share, and then makes the cheapest changes until they sum to nothing. `costs` is scratch.
pub(super) fn round(shares: &mut [Share], costs: &mut Vec<(f32, usize)>) {
    let mut lack = 0;
    for share in shares.iter_mut() {
        let nearest = share.remainder + (0.5 - HYSTERESIS).copysign(share.remainder);
        share.cells = (nearest as i32).clamp(share.least, share.most);
        lack -= share.cells;
    }
    while lack != 0 {
        let change = lack.signum();
        let all = shares.iter().enumerate().filter_map(|(index, share)| Some((share.cost(change)?, index)));
        keep_cheapest(all, lack.unsigned_abs() as usize, costs);
        // A share's second change costs 1 more than its first, so none that is dearer than that is taken in this round.
        let cheapest = costs.iter().fold(f32::INFINITY, |least, &(cost, _)| least.min(cost));
        costs.retain(|&(cost, _)| cost <= cheapest + 1.0 || cost.is_nan());
        costs.iter().for_each(|&(_, index)| shares[index].cells += change);
        lack -= change * costs.len() as i32;
    }
}

/// Of equal costs it keeps the first. A few are wanted out of thousands, so most are turned away at the door.
fn keep_cheapest(all: impl Iterator<Item = (f32, usize)>, count: usize, kept: &mut Vec<(f32, usize)>) {
    let thin_out = |kept: &mut Vec<(f32, usize)>| {
        let dearest = kept.select_nth_unstable_by(count - 1, |a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1))).1.0;
        kept.truncate(count);
        dearest
    };
    let mut dearest = f32::INFINITY;
    kept.clear();
    for entry in all {
        if entry.0 > dearest {
            continue;
        }
        kept.push(entry);
        if kept.len() == 2 * count + 16 {
            dearest = thin_out(kept);
        }
    }
    if kept.len() > count {
        thin_out(kept);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::random::Random;

    #[test]
    fn the_cheapest_are_those_that_a_sort_puts_first() {
        for seed in 0..200 {
            let (mut random, mut kept) = (Random::at(seed, 0, 0, 0), Vec::new());
            let (length, count) = (random.below(400) as usize, 1 + random.below(40) as usize);
            let mut all: Vec<_> = (0..length).map(|index| (random.below(30) as f32 - 9.0, index)).collect();
            keep_cheapest(all.iter().copied(), count, &mut kept);
            [&mut all, &mut kept].into_iter().for_each(|list| list.sort_by(|a, b| a.partial_cmp(b).unwrap()));
            assert_eq!(kept, all[..count.min(length)], "seed {seed}");
        }
    }
}
