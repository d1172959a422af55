//! A column of cells that stands on something fixed bears its own weight unstrained, as ground that has long settled
//! does. So only overhangs and outside loads strain anything.

use super::model::FIXED;
use super::parts::Parts;

/// A straight run of the edges between two parts, or between a part and held cells.
#[derive(Clone, Copy, Default)]
pub(super) struct Seam {
    /// The left or upper one first. `None` for held cells.
    pub parts: [Option<usize>; 2],
    pub is_level: bool,
    /// Its row if it is level and else its column, and its run along that.
    pub line: i32,
    pub start: i32,
    pub length: i32,
    /// Sums over its edges.
    pub stiffness: f64,
    pub tension: f64,
    pub unbedded_tension: f64,
    pub compression: f64,
    pub prestress: f64,
    pub prestress_moment: f64,
}

/// One edge of a level seam.
struct SeamEdge {
    seam: usize,
    x: i32,
    /// Of the column of the window's cells that stands on it.
    weight: f64,
    /// The next edge up that column.
    above: Option<usize>,
    is_grounded: bool,
}

pub(super) fn add_prestress(seams: &mut [Seam], parts: &Parts<'_>) {
    let mut order: Vec<usize> = (0..seams.len()).filter(|&seam| seams[seam].is_level).collect();
    order.sort_by_key(|&seam| seams[seam].line);
    let left = order.iter().map(|&seam| seams[seam].start).min().unwrap_or(0);
    let right = order.iter().map(|&seam| seams[seam].start + seams[seam].length).max().unwrap_or(0);
    let in_window = |part: Option<usize>| part.filter(|&part| parts.list[part].0.node != FIXED);

    // Weights add up from the top down. Each column remembers its last edge, and that edge's row.
    let mut last: Vec<Option<(usize, i32)>> = vec![None; (right - left) as usize];
    let mut edges: Vec<SeamEdge> = Vec::new();
    for seam in order {
        let Seam { parts: [upper, lower], line, start, length, .. } = seams[seam];
        for x in start..start + length {
            let last = last[(x - left) as usize].replace((edges.len(), line));
            let (own, top) = in_window(upper).map_or((0.0, line), |upper| parts.column_above(upper, x, line));
            let above = last.filter(|&(_, row)| row == top).map(|(edge, _)| edge);
            let weight = own + above.map_or(0.0, |edge| edges[edge].weight);
            edges.push(SeamEdge { seam, x, weight, above, is_grounded: in_window(lower).is_none() });
        }
    }

    // Whether a column stands on something fixed is passed from the bottom up.
    while let Some(SeamEdge { seam, x, weight, above, is_grounded }) = edges.pop() {
        if is_grounded {
            let seam = &mut seams[seam];
            seam.prestress += weight;
            seam.prestress_moment += weight * (f64::from(x - seam.start) + 0.5 - f64::from(seam.length) / 2.0);
            above.into_iter().for_each(|edge| edges[edge].is_grounded = true);
        }
    }
}
