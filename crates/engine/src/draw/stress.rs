//! The debug layer of stress: blue at ease, through green and yellow, to red where it cracks.

use super::colour::Colour;
use crate::base::math::Vec2;
use crate::sim::StressMap;

/// Each colour, and the stress from which it shows, in hundredths of the strength.
const SCALE: [(u8, Colour); 7] = [
    (0, [60, 110, 235, 110]),
    (10, [40, 190, 220, 150]),
    (25, [80, 215, 80, 170]),
    (45, [215, 235, 50, 190]),
    (65, [255, 190, 30, 205]),
    (85, [255, 120, 20, 220]),
    (100, [255, 25, 35, 235]),
];

/// Hands out each run of a row that has one colour, as a line through its cells.
pub(super) fn stress_lines(map: &StressMap, mut line: impl FnMut(Vec2, Vec2, Colour)) {
    let colour_of = |percent: u8| SCALE.iter().rfind(|&&(from, _)| percent >= from).map(|&(_, colour)| colour);
    let mut row = Vec::new();
    for y in map.cells.rows() {
        row.clear();
        row.extend(map.cells.columns().map(|x| (x, map.get(x, y).and_then(colour_of))));
        for run in row.chunk_by(|a, b| a.1 == b.1) {
            if let (first, Some(colour)) = run[0] {
                line(Vec2::centre_of(first, y), Vec2::centre_of(first + run.len() as i32 - 1, y), colour);
            }
        }
    }
}
