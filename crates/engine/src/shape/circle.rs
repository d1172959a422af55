//! Telling a disc from its pixels alone, so that it is still round after a save or an export, and no longer once chipped.

use super::mask::Mask;
use crate::base::math::Vec2;

/// A smaller disc is as much a square, a cross or a chance shard.
const MIN_DIAMETER: i32 = 4;
/// The search for a centre that is not on a pixel's corner or middle may end this far off, in pixels.
const TOLERANCE: f32 = 0.02;
const SEARCH_ROUNDS: u32 = 80;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Circle {
    pub centre: Vec2,
    pub radius: f32,
}

impl Circle {
    /// The circle that holds the middles of the set pixels and of no others, if there is one.
    pub fn fitting(mask: &Mask) -> Option<Self> {
        let (inside, outside) = rim(mask)?;
        let farthest = |points: &[Vec2], centre: Vec2, sign: f32| {
            let distances = points.iter().map(|&point| (sign * (point - centre).length(), point));
            distances.fold((f32::MIN, centre), |best, next| if next.0 > best.0 { next } else { best })
        };
        let mut centre = (inside.iter().fold(Vec2::ZERO, |sum, &point| sum + point)) / inside.len() as f32;
        let mut stride = 0.1;
        for _ in 0..SEARCH_ROUNDS {
            let ((least, last_in), (most, first_out)) =
                (farthest(&inside, centre, 1.0), farthest(&outside, centre, -1.0));
            if least < TOLERANCE - most {
                // A radius of whole or half pixels is most likely what was asked for, and stands level with its pixels.
                let between = (least - most) / 2.0;
                let plain = libm::roundf(2.0 * between) / 2.0;
                return Some(Self { centre, radius: if (least..=-most).contains(&plain) { plain } else { between } });
            }
            if least + most > 1.0 {
                break;
            }
            centre += (last_in - first_out).normalized() * stride;
            stride *= 0.96;
        }
        None
    }

    /// Clockwise on screen.
    pub fn outline(self) -> Vec<Vec2> {
        // Enough corners that no side lies a third of a pixel within the circle.
        let corners = 4 * (1 + self.radius.sqrt() as u16);
        let corner = |corner: u16| Vec2::new(self.radius, 0.0).rotated(360.0 * f32::from(corner) / f32::from(corners));
        (0..corners).map(|index| self.centre + corner(index)).collect()
    }
}

/// The middles of the first and last pixel of each row, and of the cells round the shape. `None` if it is plainly no disc.
fn rim(mask: &Mask) -> Option<(Vec<Vec2>, Vec<Vec2>)> {
    if (mask.width() - mask.height()).abs() > 2 {
        return None;
    }
    let mut runs: Vec<(i32, i32, i32)> = Vec::new();
    for y in 0..mask.height() {
        let mut in_row = mask.runs(y);
        runs.extend(in_row.next().map(|run| (y, run.start, run.end)));
        if in_row.next().is_some() {
            return None;
        }
    }
    let widest = runs.iter().map(|&(_, left, right)| right - left).max()?;
    let (first, last) = (runs[0], runs[runs.len() - 1]);
    if widest.min(runs.len() as i32) < MIN_DIAMETER || first.2 - first.1 == widest || last.2 - last.1 == widest {
        return None;
    }
    let ends = |by: i32| runs.iter().flat_map(move |&(y, left, right)| [(left - by, y), (right - 1 + by, y)]);
    let caps = (first.1..first.2).map(|x| (x, first.0 - 1)).chain((last.1..last.2).map(|x| (x, last.0 + 1)));
    let middle = |(x, y): (i32, i32)| Vec2::centre_of(x, y);
    Some((ends(0).map(middle).collect(), ends(1).chain(caps).map(middle).collect()))
}
