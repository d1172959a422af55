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
        costs.clear();
        costs.extend(shares.iter().enumerate().filter_map(|(index, share)| Some((share.cost(change)?, index))));
        // A share's second change costs 1 more than its first, so none that is dearer than that is taken in this round.
        let cheapest = costs.iter().fold(f32::INFINITY, |least, &(cost, _)| least.min(cost));
        costs.retain(|&(cost, _)| cost <= cheapest + 1.0 || cost.is_nan());
        let count = costs.len().min(lack.unsigned_abs() as usize);
        costs.select_nth_unstable_by(count - 1, |a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        costs[..count].iter().for_each(|&(_, index)| shares[index].cells += change);
        lack -= change * count as i32;
    }
}
