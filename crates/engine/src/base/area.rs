//! Sets of cells, as a caller describes them.

use crate::Error;
use crate::base::math::{Rect, Vec2};
use std::ops::Range;

/// A set of cells. A cell belongs to an area when the cell's centre is inside.
///
/// ```
/// use sandcastle_engine::Area;
///
/// assert!(Area::disc(10, 10, 3).contains(12, 10));
/// assert!(!Area::rect(0, 0, 8, 8).contains(8, 0));
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Area(pub(crate) Figure);

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Figure {
    Rect {
        x: f64,
        y: f64,
        width: f64,
        height: f64,
    },
    /// A disc is a line whose ends are the same.
    Line {
        from: [f64; 2],
        to: [f64; 2],
        radius: f64,
    },
    Polygon(Vec<[f64; 2]>),
    Mask {
        x: i32,
        y: i32,
        width: usize,
        cells: Vec<bool>,
    },
}

/// Far past any world, and small enough that sums and differences of coordinates fit an `i32`.
const MAX_COORDINATE: f64 = 1e8;
/// Each row of a polygon costs a pass over its corners.
const MAX_CORNERS: usize = 10_000;

impl Area {
    /// A rectangle by its top left corner.
    pub fn rect(x: impl Into<f64>, y: impl Into<f64>, width: impl Into<f64>, height: impl Into<f64>) -> Self {
        Self(Figure::Rect { x: x.into(), y: y.into(), width: width.into(), height: height.into() })
    }

    /// A disc by its centre.
    pub fn disc(x: impl Into<f64>, y: impl Into<f64>, radius: impl Into<f64>) -> Self {
        let centre = [x.into(), y.into()];
        Self(Figure::Line { from: centre, to: centre, radius: radius.into() })
    }

    /// A stroke with round ends, as a brush of this radius leaves it.
    pub fn line(from: impl Into<Vec2>, to: impl Into<Vec2>, radius: impl Into<f64>) -> Self {
        Self(Figure::Line { from: widen(from.into()), to: widen(to.into()), radius: radius.into() })
    }

    /// A polygon of 3 to 10,000 corners, in either order.
    pub fn polygon(corners: impl IntoIterator<Item = impl Into<Vec2>>) -> Self {
        Self(Figure::Polygon(corners.into_iter().map(|corner| widen(corner.into())).collect()))
    }

    /// The cells that are `true`, in rows of `width` with the first at (`x`, `y`).
    pub fn mask(x: i32, y: i32, width: usize, cells: Vec<bool>) -> Self {
        Self(Figure::Mask { x, y, width, cells })
    }

    /// Whether this cell belongs to the area.
    pub fn contains(&self, x: i32, y: i32) -> bool {
        let mut found = false;
        let cell = Rect { left: x, top: y, right: x.saturating_add(1), bottom: y.saturating_add(1) };
        if self.check().is_ok() {
            self.for_each_span(cell, |_, _| found = true);
        }
        found
    }

    /// Everything else here may assume that this has passed.
    pub(crate) fn check(&self) -> Result<(), Error> {
        let in_range = |numbers: &[f64]| numbers.iter().all(|number| number.abs() <= MAX_COORDINATE);
        let (is_in_range, is_negative) = match &self.0 {
            &Figure::Rect { x, y, width, height } => (in_range(&[x, y, width, height]), width < 0.0 || height < 0.0),
            &Figure::Line { from, to, radius } => (in_range(&[from[0], from[1], to[0], to[1], radius]), radius < 0.0),
            Figure::Polygon(corners) if !(3..=MAX_CORNERS).contains(&corners.len()) => {
                return Err(Error::invalid("area", format!("needs 3 to {MAX_CORNERS} corners, not {}", corners.len())));
            }
            Figure::Polygon(corners) => (in_range(corners.as_flattened()), false),
            Figure::Mask { x, y, width, cells } => {
                (in_range(&[f64::from(*x), f64::from(*y), *width as f64, mask_rows(*width, cells) as f64]), false)
            }
        };
        if !is_in_range {
            return Err(Error::invalid("area", format!("needs finite numbers within ±{MAX_COORDINATE}")));
        }
        if is_negative { Err(Error::invalid("area", "cannot have a negative size")) } else { Ok(()) }
    }

    /// A rectangle that holds every cell.
    pub(crate) fn bounds(&self) -> Rect {
        let between = |min: [f64; 2], max: [f64; 2]| {
            let (columns, rows) = (centres(min[0], max[0]), centres(min[1], max[1]));
            Rect { left: columns.start, top: rows.start, right: columns.end, bottom: rows.end }
        };
        let around = |points: &[[f64; 2]], margin: f64| {
            let min = [0, 1].map(|axis| points.iter().map(|p| p[axis]).fold(f64::INFINITY, f64::min) - margin);
            let max = [0, 1].map(|axis| points.iter().map(|p| p[axis]).fold(f64::NEG_INFINITY, f64::max) + margin);
            between(min, max)
        };
        match &self.0 {
            &Figure::Rect { x, y, width, height } => between([x, y], [x + width, y + height]),
            &Figure::Line { from, to, radius } => around(&[from, to], radius + 0.5),
            Figure::Polygon(corners) => around(corners, 0.0),
            Figure::Mask { x, y, width, cells } => Rect::new(*x, *y, *width as i32, mask_rows(*width, cells) as i32),
        }
    }

    /// Visits each run of the area's cells inside `clip`, from the top. The cost follows `clip`, however vast the area.
    pub(crate) fn for_each_span(&self, clip: Rect, mut visit: impl FnMut(i32, Range<i32>)) {
        let clip = clip.intersection(self.bounds());
        let mut crossings = Vec::new();
        for y in clip.rows() {
            let mut span = |columns: Range<i32>| {
                let columns = columns.start.max(clip.left)..columns.end.min(clip.right);
                if !columns.is_empty() {
                    visit(y, columns);
                }
            };
            let middle = f64::from(y) + 0.5;
            match &self.0 {
                Figure::Rect { .. } => span(clip.columns()),
                &Figure::Line { from, to, radius } => span(stroke_span(from, to, radius, middle)),
                Figure::Polygon(corners) => {
                    crossings.clear();
                    crossings.extend(cross_row(corners, middle));
                    crossings.sort_unstable_by(f64::total_cmp);
                    crossings.as_chunks::<2>().0.iter().for_each(|&[left, right]| span(centres(left, right)));
                }
                Figure::Mask { x: left, y: top, width, cells } => {
                    let row = &cells[(y - top) as usize * width..];
                    let mut x = *left;
                    for run in row[..row.len().min(*width)].chunk_by(|a, b| a == b) {
                        if run[0] {
                            span(x..x + run.len() as i32);
                        }
                        x += run.len() as i32;
                    }
                }
            }
        }
    }
}

fn widen(point: Vec2) -> [f64; 2] {
    [f64::from(point.x), f64::from(point.y)]
}

fn mask_rows(width: usize, cells: &[bool]) -> usize {
    if width == 0 { 0 } else { cells.len().div_ceil(width) }
}

/// The cells whose centres lie from `low` up to `high`.
fn centres(low: f64, high: f64) -> Range<i32> {
    (low - 0.5).ceil() as i32..(high - 0.5).ceil() as i32
}

/// Where a polygon's edges cross a horizontal line.
fn cross_row(corners: &[[f64; 2]], y: f64) -> impl Iterator<Item = f64> {
    let edges = corners.iter().zip(corners.iter().cycle().skip(1));
    edges
        .filter(move |(a, b)| (a[1] <= y) != (b[1] <= y))
        .map(move |(a, b)| a[0] + (y - a[1]) * (b[0] - a[0]) / (b[1] - a[1]))
}

/// A stroke is convex, so a row crosses it once: through its round ends and the band between them.
fn stroke_span(from: [f64; 2], to: [f64; 2], radius: f64, y: f64) -> Range<i32> {
    let (mut left, mut right) = (f64::INFINITY, f64::NEG_INFINITY);
    let mut reach = |x: f64| (left, right) = (left.min(x), right.max(x));
    for [x, centre_y] in [from, to] {
        let half_squared = radius * radius - (y - centre_y) * (y - centre_y);
        if half_squared >= 0.0 {
            reach(x - half_squared.sqrt());
            reach(x + half_squared.sqrt());
        }
    }
    let (dx, dy) = (to[0] - from[0], to[1] - from[1]);
    let length = (dx * dx + dy * dy).sqrt();
    if length > 0.0 {
        let beside = |[x, y]: [f64; 2], side: f64| [x - side * dy * radius / length, y + side * dx * radius / length];
        cross_row(&[beside(from, 1.0), beside(to, 1.0), beside(to, -1.0), beside(from, -1.0)], y).for_each(reach);
    }
    // A centre on the rim counts on both sides, so that a disc is symmetric.
    if left <= right { (left - 0.5).ceil() as i32..(right + 0.5).floor() as i32 } else { 0..0 }
}

/// The part of an area within a rectangle, for asking about many points.
pub(crate) struct AreaMask {
    pub rect: Rect,
    cells: Vec<bool>,
}

impl AreaMask {
    pub fn of(area: &Area, within: Rect) -> Self {
        let rect = area.bounds().intersection(within);
        let mut cells = vec![false; rect.width() as usize * rect.height() as usize];
        area.for_each_span(rect, |y, columns| {
            let start = ((y - rect.top) * rect.width() + columns.start - rect.left) as usize;
            cells[start..start + columns.len()].fill(true);
        });
        Self { rect, cells }
    }

    pub fn contains(&self, point: Vec2) -> bool {
        let ((x, y), rect) = (point.cell(), self.rect);
        rect.contains(x, y) && self.cells[((y - rect.top) * rect.width() + x - rect.left) as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn count(area: &Area) -> usize {
        let mut cells = 0;
        area.for_each_span(Rect::new(-50, -50, 200, 200), |_, columns| cells += columns.len());
        cells
    }

    #[test]
    fn a_cell_belongs_when_its_centre_is_inside() {
        assert_eq!(count(&Area::disc(20, 20, 7)), 156);
        assert_eq!(count(&Area::disc(20.5, 20.5, 1)), 5);
        assert_eq!(count(&Area::rect(0.6, 0, 3, 2.4)), 6);
        assert_eq!(count(&Area::polygon([[0.0, 0.0], [10.0, 0.0], [10.0, 10.0], [5.0, 0.1], [0.0, 10.0]])), 50);
        assert_eq!(count(&Area::line([0.0, 0.0], [30.0, 0.0], 7)), 156 + 30 * 14);
        assert_eq!(count(&Area::mask(-51, 0, 3, vec![true, true, false, false, true])), 2);
    }

    #[test]
    fn a_vast_area_costs_only_its_clip() {
        assert_eq!(count(&Area::disc(0, 0, 1e8)), 200 * 200);
    }

    #[test]
    fn numbers_that_describe_no_area_are_refused() {
        for area in
            [Area::disc(f32::NAN, 0, 1), Area::rect(0, 0, -1, 1), Area::disc(0, 0, 1e30), Area::polygon([[0.0; 2]])]
        {
            assert!(area.check().is_err() && !area.contains(0, 0), "{area:?}");
        }
    }
}
