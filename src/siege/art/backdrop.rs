//! The sky, the clouds and the distant hills. Colours are flat bands, which keeps them pixel art and recordings small.

use std::collections::BTreeMap;

use sandcastle_engine::Vec2;
use serde::Deserialize;

use super::noise::{chance, jagged, rolling};
use crate::shell::assets::{Assets, SKIES};
use crate::shell::ui::palette::{INK, SEA, WHITE, fade, mix};
use crate::shell::ui::{Canvas, Colour, Rect};

const AIR_BANDS: i32 = 10;
const AIR_BAND_ROWS: i32 = 26;
/// Each stretch of sky this wide and high holds one cloud at most.
const CLOUD_PLOT: (i32, i32) = (190, 62);
/// How far the clouds move for each pixel that the camera does.
const CLOUD_PARALLAX: f32 = 0.12;
/// The same for the ranges of hills, from far to near.
const HILL_PARALLAX: [f32; 3] = [0.08, 0.2, 0.4];

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Sky {
    air: [Hex; 2],
    sun: Hex,
    sun_height: i16,
    cloud: [Hex; 2],
    hills: [Hex; 3],
    snow_line: Option<i16>,
    #[serde(default)]
    trees: bool,
    #[serde(default)]
    stars: bool,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "String")]
struct Hex(Colour);

impl TryFrom<String> for Hex {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let digits = text.strip_prefix('#').filter(|digits| digits.len() == 6);
        let value = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok());
        value
            .map(|rgb| Self((rgb << 8 | 0xff).to_be_bytes()))
            .ok_or(format!("\"{text}\" is no colour like \"#8fc3f2\""))
    }
}

/// Everything behind the world.
#[derive(Clone, Copy)]
pub struct Backdrop<'a> {
    /// A table of `skies.toml`. Any other name gives `day`.
    pub sky: &'a str,
    /// The world's column at the canvas's left edge.
    pub scroll: i32,
    /// The canvas's row on which the nearest hills stand.
    pub horizon: i32,
    /// How many pixels the wind has carried the clouds.
    pub drift: f32,
}

impl Backdrop<'_> {
    /// Covers the whole canvas.
    pub fn draw(self, canvas: &mut Canvas, assets: &Assets) {
        let skies = assets.toml::<BTreeMap<String, Sky>>(SKIES);
        let Some(sky) = skies.get(self.sky).or(skies.get("day")) else { return };
        self.draw_air(canvas, sky);
        self.draw_lights(canvas, sky);
        self.draw_clouds(canvas, sky);
        self.draw_mountains(canvas, sky);
        self.draw_hills(canvas, sky, 1);
        self.draw_hills(canvas, sky, 2);
    }

    fn draw_air(self, canvas: &mut Canvas, sky: &Sky) {
        let colour = |y: i32| {
            let band = (self.horizon - 30 - y).div_euclid(AIR_BAND_ROWS);
            mix(sky.air[1].0, sky.air[0].0, band as f32 / AIR_BANDS as f32)
        };
        for y in 0..self.horizon.min(canvas.height()) {
            // Single rows of the next band soften each edge.
            let streak = if (self.horizon - y) % 2 == 0 { 2 } else { -2 };
            canvas.rect(Rect::new(0, y, canvas.width(), 1), colour(y + streak));
        }
    }

    fn draw_lights(self, canvas: &mut Canvas, sky: &Sky) {
        for star in 0..if sky.stars { 260 } else { 0 } {
            let (x, y) = (chance(star, 1) * 1100.0, 70.0 + chance(star, 2) * 700.0);
            canvas.pixel(x as i32, self.horizon - y as i32, fade(WHITE, (1 + star % 3) as f32 / 3.0));
        }
        let sun = Vec2::new((canvas.width() * 2 / 7) as f32, (self.horizon - i32::from(sky.sun_height)) as f32);
        for (radius, opacity) in [(30.0, 0.14), (21.0, 0.25), (14.0, 1.0)] {
            canvas.disc(sun, radius, fade(sky.sun.0, opacity));
        }
    }

    fn draw_clouds(self, canvas: &mut Canvas, sky: &Sky) {
        let (plot_w, plot_h) = CLOUD_PLOT;
        let shift = (self.scroll as f32 * CLOUD_PARALLAX - self.drift).floor() as i32;
        let lowest = self.horizon - 92;
        for tier in ((lowest - canvas.height()) / plot_h - 1).max(0)..=lowest / plot_h {
            for plot in shift.div_euclid(plot_w) - 1..=(shift + canvas.width()).div_euclid(plot_w) + 1 {
                let id = plot.wrapping_mul(31).wrapping_add(tier * 1009);
                if chance(id, 3) < 0.55 {
                    let x = plot * plot_w + (chance(id, 4) * plot_w as f32 * 0.7) as i32 - shift;
                    let base = lowest - tier * plot_h - (chance(id, 5) * 34.0) as i32;
                    draw_cloud(canvas, sky, id, x, base);
                }
            }
        }
    }

    fn draw_mountains(self, canvas: &mut Canvas, sky: &Sky) {
        /// Columns beyond each edge that a slanting ridge may look at.
        const MARGIN: i32 = 64;
        let left = (self.scroll as f32 * HILL_PARALLAX[0]).floor() as i32;
        let massif = |x: i32| 34.0 + 84.0 * jagged(x as f32 / 66.0, 6);
        let columns = left..left + canvas.width();
        let heights: Vec<i32> = columns.clone().map(|x| (massif(x) + 9.0 * jagged(x as f32 / 9.0, 7)) as i32).collect();
        let snow_line = sky.snow_line.map_or(i32::from(i16::MAX), i32::from);
        let snow: Vec<i32> = columns.map(|x| snow_line + (12.0 * jagged(x as f32 / 5.0, 8)) as i32).collect();
        let faces_sun: Vec<bool> =
            (left - MARGIN..left + canvas.width() + MARGIN).map(|x| massif(x + 1) > massif(x)).collect();

        let (rock, air) = (sky.hills[0].0, sky.air[1].0);
        for (height, row) in self.rows(canvas, 128) {
            let haze = ((84 - height) / 12) as f32 * 0.13;
            let tones = [rock, mix(rock, air, 0.3), mix(rock, sky.cloud[0].0, 0.5), mix(rock, sky.cloud[0].0, 0.9)];
            let tones = tones.map(|tone| mix(tone, air, haze));
            let ridge = (14.0 * jagged(height as f32 / 11.0, 9)) as i32 - 7;
            let faces_sun = &faces_sun[(MARGIN + ridge) as usize..];
            for (((pixel, &top), &snow), &is_lit) in row.iter_mut().zip(&heights).zip(&snow).zip(faces_sun) {
                if height <= top {
                    *pixel = tones[2 * usize::from(height > snow) + usize::from(is_lit)];
                }
            }
        }
    }

    fn draw_hills(self, canvas: &mut Canvas, sky: &Sky, range: usize) {
        let (lowest, rise, wavelength, tree_gap) = if range == 1 { (20, 42, 95.0, 4) } else { (0, 30, 130.0, 7) };
        let salt = 10 * range as u32;
        let left = (self.scroll as f32 * HILL_PARALLAX[range]).floor() as i32;
        let ground = |x: i32| lowest + (rise as f32 * rolling(x as f32 / wavelength, salt)) as i32;
        let canopy = |x: i32| {
            let tree = x.div_euclid(tree_gap);
            let trunk = tree * tree_gap + tree_gap / 2;
            let stands = sky.trees && rolling(tree as f32 / 6.0, salt + 1) + 0.3 * chance(tree, salt) > 0.68;
            let height = (tree_gap as f32 * (1.3 + chance(tree, salt + 2))) as i32;
            if stands { ground(trunk) + height - 3 * (x - trunk).abs() } else { 0 }
        };
        let tops: Vec<_> = (left..left + canvas.width()).map(|x| (ground(x), canopy(x).max(ground(x)))).collect();

        let (grass, air) = (sky.hills[range].0, sky.air[1].0);
        let (forest, crest) = (mix(grass, sky.hills[2].0, 0.5), mix(grass, air, 0.25));
        let forest = mix(forest, SEA, 0.08 * range as f32);
        for (height, row) in self.rows(canvas, lowest + rise + 3 * tree_gap) {
            let slope = if range == 1 { mix(grass, air, ((36 - height) / 9) as f32 * 0.12) } else { grass };
            for (pixel, &(ground, canopy)) in row.iter_mut().zip(&tops).filter(|(_, top)| height <= top.1) {
                *pixel = match ground - height {
                    depth if depth < 3 && canopy > ground => forest,
                    ..2 => crest,
                    _ => slope,
                };
            }
        }
        if range == 2 {
            // A ravine shows the valley's side, darker with depth.
            for band in 0..6 {
                let rows = if band == 5 { i32::MAX } else { 14 };
                canvas.rect(
                    Rect::new(0, self.horizon + 14 * band, canvas.width(), rows),
                    mix(grass, INK, 0.06 * band as f32),
                );
            }
        }
    }

    /// The canvas's rows from a height down to the horizon, each with its height.
    fn rows(self, canvas: &mut Canvas, high: i32) -> impl Iterator<Item = (i32, &mut [Colour])> {
        let width = canvas.width() as usize;
        let rows = canvas.bytes_mut().as_chunks_mut().0.chunks_mut(width);
        (0..).map(move |y| self.horizon - y).zip(rows).filter(move |(height, _)| (0..=high).contains(height))
    }
}

/// Puffs on a flat base, lit from the upper left.
fn draw_cloud(canvas: &mut Canvas, sky: &Sky, id: i32, left: i32, base: i32) {
    let puffs = 4 + (chance(id, 6) * 4.0) as i32;
    let size = 5.0 + 1.7 * puffs as f32;
    for (Hex(colour), inset) in [(sky.cloud[1], 0), (sky.cloud[0], 3)] {
        for puff in 0..puffs {
            let along = (puff as f32 + 0.5) / puffs as f32;
            let radius = size * (0.2 + 3.0 * along * (1.0 - along)) * (0.65 + 0.45 * chance(id, 7 + puff as u32));
            let x = left + (puff as f32 * size * 0.72) as i32 - inset / 2;
            for rise in inset..(radius * 1.4) as i32 + 1 {
                let from_centre = rise as f32 - radius * 0.4;
                let half = (radius * radius - from_centre * from_centre).sqrt().round() as i32 - inset / 2;
                canvas.rect(Rect::new(x - half, base - rise, 2 * half, 1), colour);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::shell::ui::palette::BLACK;

    #[test]
    fn every_sky_covers_the_canvas_wherever_the_horizon_is() {
        let assets = Assets::builtin();
        for sky in assets.toml::<BTreeMap<String, Sky>>(SKIES).keys().map(String::as_str).chain(["unheard of"]) {
            for (scroll, horizon) in [(0, 50), (-9000, -300), (9000, 4000)] {
                let mut canvas = Canvas::new(90, 70);
                Backdrop { sky, scroll, horizon, drift: 3.0 }.draw(&mut canvas, &assets);
                assert!(!canvas.bytes().as_chunks().0.contains(&BLACK), "{sky} at {horizon}");
            }
        }
    }
}
