//! The shape that a drag describes.

use sandcastle_engine::{Area, Vec2};

use super::Outline;

/// A drag shorter than this many pixels is a click, which gives a shape of a handy size.
const CLICK: f32 = 4.0;
/// A line whose ends are closer than this share of its length is meant as a loop.
const CLOSING_SHARE: f32 = 0.25;
/// A loop is meant as a ball if its farthest point is at most this many times as far from its middle as its nearest.
/// A square's is 1.41.
const ROUND_ENOUGH: f32 = 1.33;
/// In pixels. The box round it is within what the engine allows a body.
const LARGEST: f32 = 2000.0;

#[derive(Clone, Debug, PartialEq)]
pub enum Sketch {
    Polygon(Vec<Vec2>),
    /// A line through the points, as thick as a brush of this radius. One point makes a disc.
    Stroke(Vec<Vec2>, f32),
}

impl Sketch {
    pub(super) fn new(outline: Outline, path: &[Vec2], to: Vec2, radius: f32) -> Self {
        let (from, across) = (path[0], to - path[0]);
        let length: f32 = path.windows(2).map(|pair| (pair[1] - pair[0]).length()).sum();
        let is_click = across.length() < CLICK;
        let handy = 2.0 * radius + 2.0;
        match outline {
            Outline::Free if length < CLICK => Self::Stroke(vec![from], handy),
            Outline::Free if path.len() > 2 && across.length() < CLOSING_SHARE * length => Self::lasso(path),
            Outline::Free => Self::Stroke([path, &[to]].concat(), radius),
            Outline::Box if is_click => Self::bar(from - Vec2::new(handy, 0.0), from + Vec2::new(handy, 0.0), handy),
            Outline::Box => {
                let half_height = (across.y.abs() / 2.0).max(1.0);
                let middle = from.y + across.y / 2.0;
                Self::bar(Vec2::new(from.x, middle), Vec2::new(to.x, middle), half_height)
            }
            Outline::Ball => Self::Stroke(vec![from], if is_click { handy } else { across.length() }),
            Outline::Beam if is_click => Self::bar(from - Vec2::new(24.0, 0.0), from + Vec2::new(24.0, 0.0), radius),
            Outline::Beam => Self::bar(from, to, radius),
        }
    }

    /// No hand draws a wheel that rolls, so a loop that is nearly round becomes a true ball.
    fn lasso(corners: &[Vec2]) -> Self {
        let polygon = Self::Polygon(corners.to_vec());
        let (min, max) = polygon.bounds();
        let (middle, next) = ((min + max) / 2.0, corners.iter().cycle().skip(1));
        let rim = corners.iter().zip(next).flat_map(|(&from, &to)| [from, (from + to) / 2.0]);
        let reaches = rim.map(|point| (point - middle).length());
        let (least, most) = reaches.fold((f32::MAX, 0.0_f32), |(least, most), r| (least.min(r), most.max(r)));
        if most <= ROUND_ENOUGH * least { Self::Stroke(vec![middle], (least + most) / 2.0) } else { polygon }
    }

    fn bar(from: Vec2, to: Vec2, half_width: f32) -> Self {
        let side = (to - from).normalized().perp() * half_width;
        Self::Polygon(vec![from - side, to - side, to + side, from + side])
    }

    /// Its centre and its radius.
    pub(super) fn as_ball(&self) -> Option<(Vec2, f32)> {
        match self {
            Self::Stroke(points, radius) if points.len() == 1 => Some((points[0], *radius)),
            _ => None,
        }
    }

    pub(super) fn check_size(&self) -> Result<(), String> {
        let (min, max) = self.bounds();
        match (max.x - min.x).max(max.y - min.y) > LARGEST {
            true => Err(format!("A shape can be at most {LARGEST} pixels across")),
            false => Ok(()),
        }
    }

    pub(super) fn areas(&self) -> Vec<Area> {
        match self {
            Self::Polygon(corners) => vec![Area::polygon(corners.iter().copied())],
            Self::Stroke(points, radius) => {
                let starts = points.iter().take(1).chain(points);
                starts.zip(points).map(|(&from, &to)| Area::line(from, to, *radius)).collect()
            }
        }
    }

    pub(super) fn bounds(&self) -> (Vec2, Vec2) {
        let (points, margin) = match self {
            Self::Polygon(corners) => (corners, 0.0),
            Self::Stroke(points, radius) => (points, *radius),
        };
        let min = points.iter().fold(points[0], |min, point| Vec2::new(min.x.min(point.x), min.y.min(point.y)));
        let max = points.iter().fold(points[0], |max, point| Vec2::new(max.x.max(point.x), max.y.max(point.y)));
        (min - Vec2::new(margin, margin), max + Vec2::new(margin, margin))
    }
}
