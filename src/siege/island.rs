//! The picture behind the campaign's map: an island that grows round the road, whatever the canvas's shape.

use sandcastle_engine::Vec2;

use super::art::noise::{chance, rolling};
use crate::shell::assets::Assets;
use crate::shell::ui::palette::{self, MIST, SEA, SKIN, TAN, mix};
use crate::shell::ui::{Canvas, Colour, Rect, Stance};

/// Two tones of ground and what stands on it: meadow, desert, forest, snow and heath.
const COUNTRIES: [([Colour; 2], [&str; 3]); 5] = [
    ([[124, 194, 76, 255], [110, 180, 68, 255]], ["oak", "oak", "pine"]),
    ([[226, 190, 124, 255], [216, 174, 110, 255]], ["dune", "dune", "palm"]),
    ([[88, 160, 100, 255], [76, 146, 94, 255]], ["pine", "pine", "oak"]),
    ([[232, 240, 252, 255], [208, 220, 244, 255]], ["pine", "mountain", "pine"]),
    ([[176, 184, 84, 255], [162, 170, 78, 255]], ["maple", "maple", "oak"]),
];
const SHALLOWS: Colour = [70, 136, 176, 255];
/// The lie of the land is worked out for squares of this side, which is quick and suits a map.
const GRAIN: i32 = 2;

/// The land reaches about `reach` pixels from the road through `stops`. The country round each suits its level's sky.
pub fn paint_island(bounds: Rect, stops: &[Vec2], skies: &[&str], reach: f32, assets: &Assets) -> Canvas {
    let island = Island { stops, countries: skies.iter().map(|sky| country_under(sky)).collect(), reach };
    let mut canvas = Canvas::new(bounds.w, bounds.h);
    for y in (0..bounds.h).step_by(GRAIN as usize) {
        for x in (0..bounds.w).step_by(GRAIN as usize) {
            canvas.rect(Rect::new(x, y, GRAIN, GRAIN), island.ground(Vec2::new(x as f32, y as f32)));
        }
    }
    for (colour, radius) in [(palette::BROWN, 2.6), (SKIN, 1.6)] {
        for pair in stops.windows(2) {
            road(pair[0], pair[1]).for_each(|point| canvas.disc(point, radius, colour));
        }
    }
    island.scatter(&mut canvas, assets);
    canvas
}

fn country_under(sky: &str) -> usize {
    match sky {
        "desert" => 1,
        "night" | "storm" => 2,
        "winter" => 3,
        "dusk" => 4,
        _ => 0,
    }
}

/// It meanders, and meets both of its ends.
fn road(from: Vec2, to: Vec2) -> impl Iterator<Item = Vec2> {
    let (way, points) = (to - from, (to - from).length() as i32);
    (0..=points).map(move |point| {
        let share = point as f32 / points.max(1) as f32;
        from + way * share + way.perp() * (0.06 * (share * std::f32::consts::TAU).sin())
    })
}

struct Island<'a> {
    stops: &'a [Vec2],
    /// By stop.
    countries: Vec<usize>,
    reach: f32,
}

impl Island<'_> {
    /// How far a point is from the road, and how many stops along it.
    fn locate(&self, point: Vec2) -> (f32, f32) {
        let on_each_stretch = self.stops.windows(2).enumerate().map(|(index, pair)| {
            let (way, offset) = (pair[1] - pair[0], point - pair[0]);
            let share = (offset.dot(way) / way.dot(way).max(1.0)).clamp(0.0, 1.0);
            ((offset - way * share).length(), index as f32 + share)
        });
        on_each_stretch.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default()
    }

    /// How far inland a point is, and its country.
    fn survey(&self, point: Vec2) -> (f32, usize) {
        let warp = |salt| (patches(point / 34.0, salt) - 0.5) * 34.0 + (patches(point / 9.0, salt) - 0.5) * 8.0;
        let (distance, along) = self.locate(point + Vec2::new(warp(50), warp(51)));
        (self.reach - distance, self.countries[along.round() as usize])
    }

    fn ground(&self, point: Vec2) -> Colour {
        let (inland, country) = self.survey(point);
        match inland {
            ..-16.0 => SEA,
            ..-8.0 => mix(SEA, SHALLOWS, 0.5),
            ..-2.0 => SHALLOWS,
            ..0.0 => MIST,
            ..4.0 => SKIN,
            ..6.0 => mix(TAN, COUNTRIES[country].0[1], 0.5),
            _ => COUNTRIES[country].0[usize::from(patches(point / 13.0, 52) > 0.56)],
        }
    }

    /// Woods and mountains away from the road and the castles, and a few things at sea. Row by row, so near covers far.
    fn scatter(&self, canvas: &mut Canvas, assets: &Assets) {
        let mut sights = ["ship", "serpent", "ship"].into_iter();
        let (mut last_sight, columns) = (Vec2::new(-99.0, -99.0), canvas.width() / 7);
        for (row, column) in (0..canvas.height() / 7).flat_map(|row| (0..columns).map(move |column| (row, column))) {
            let rng = |salt| chance(row * 997 + column, salt);
            let point = Vec2::new(column as f32 + rng(1), row as f32 + rng(2) * 0.5) * 7.0;
            let (inland, country) = self.survey(point);
            let is_by_a_castle =
                self.stops.iter().any(|&stop| (point.x - stop.x).abs() < 44.0 && (point.y - stop.y - 8.0).abs() < 26.0);
            let is_wild = inland > 9.0 && self.locate(point).0 > 17.0 && !is_by_a_castle;
            let is_open_sea = inland < -16.0 && canvas.bounds().inset(16).contains(point) && point.y > 50.0;
            let name = if is_wild && patches(point / 26.0, 53) * rng(3) > 0.34 {
                Some(COUNTRIES[country].1[(rng(4) * 3.0) as usize])
            } else if is_open_sea && rng(5) < 0.03 && (point - last_sight).length() > 150.0 {
                last_sight = point;
                sights.next()
            } else {
                (inland < -12.0 && rng(6) < 0.025).then_some("wave")
            };
            if let Some(name) = name {
                let (x, y) = point.cell();
                let stance =
                    Stance::default().team(crate::shell::ui::Team::RED).opacity(if name == "wave" { 0.4 } else { 1.0 });
                canvas.sprite(&assets.sprite(&format!("siege_map/{name}")), x, y, stance);
            }
        }
    }
}

/// Smooth blotches, from 0 to 1, about one unit across.
fn patches(point: Vec2, salt: u32) -> f32 {
    let (row, share) = (point.y.floor() as i32, point.y - point.y.floor());
    let line = |row: i32| rolling(point.x, salt.wrapping_add((row as u32).wrapping_mul(101)));
    line(row) + (line(row + 1) - line(row)) * share * share * (3.0 - 2.0 * share)
}
