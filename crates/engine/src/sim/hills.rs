//! Terrain from a seed: a random walk for each column, on a slope that turns every so often.

use std::ops::Range;

use crate::base::cell::Material;
use crate::base::error::Error;
use crate::base::math::floor;
use crate::base::random::Random;
use crate::base::settings::Settings;
use crate::materials::Materials;

/// Hills in layers: turf on a material of your choice, on stone, on bedrock. The world's seed decides their shape.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hills {
    /// What the hills are made of. Every column holds some.
    pub material: Material,
    /// The mean row of the surface, as a share of the world's height from the top. 0.68 by default.
    pub level: f32,
    /// The most that the surface strays from `level`, as a share of the world's height. 0.16 by default.
    pub relief: f32,
    /// The largest random step from one column to the next, in pixels. 0.6 by default.
    pub roughness: f32,
    /// The steepest slope, in rows for each column. 0.55 by default.
    pub slope: f32,
    /// Columns between turns of the slope, on average. 70 by default.
    pub turn_every: u32,
    /// What covers the hills. By default it is turf on earth, and nothing on other materials.
    pub top: Option<Material>,
    /// Rows of `top`. 3 by default.
    pub top_depth: u32,
    /// Rows of `material` above the stone, on average. 48 by default.
    pub depth: u32,
    /// Rows of bedrock at the bottom. 4 by default.
    pub bedrock_depth: u32,
    /// Spans of columns, each `[from, to]`, that are made level to build on.
    pub flats: Vec<[i32; 2]>,
}

/// Columns over which a flat blends into the hills.
const RAMP: f32 = 48.0;
/// The share by which the slope nears its aim in each column, which rounds the crests.
const EASING: f32 = 0.06;
const MAX_FLATS: usize = 256;

impl Hills {
    /// Gentle hills of this material.
    pub fn new(material: Material) -> Self {
        Self {
            material,
            level: 0.68,
            relief: 0.16,
            roughness: 0.6,
            slope: 0.55,
            turn_every: 70,
            top: None,
            top_depth: 3,
            depth: 48,
            bedrock_depth: 4,
            flats: Vec::new(),
        }
    }

    /// Hands `fill` each layer of each column.
    pub(crate) fn generate(
        &self,
        settings: &Settings,
        materials: &Materials,
        mut fill: impl FnMut(i32, Range<i32>, Material),
    ) -> Result<(), Error> {
        self.check()?;
        let (stone, bedrock) = (materials.find("rock").or(materials.find("stone"))?, materials.find("bedrock")?);
        let is_earth = materials.find("earth") == Ok(self.material);
        let top = self.top.or(materials.find("turf").ok().filter(|_| is_earth)).unwrap_or(self.material);
        let height = settings.height as i32;
        let rows = |depth: u32| depth.min(settings.height) as i32;
        let mut surface = self.walk(settings, 0);
        self.flatten(&mut surface);
        let strata = self.walk(settings, 1);
        for (x, (&surface, &stratum)) in (0..).zip(surface.iter().zip(&strata)) {
            let mut random = Random::at(settings.seed, 2, x, 0);
            let mut ragged = |depth: u32| rows(depth) + if depth > 0 { random.below(2) as i32 } else { 0 };
            let top_row = floor(surface).clamp(0, height - 1);
            let main_row = (top_row + ragged(self.top_depth)).min(height - 1);
            let bedrock_row = (height - ragged(self.bedrock_depth)).max(main_row + 1);
            let stone_row = floor(0.6 * surface + 0.4 * stratum) + ragged(self.depth);
            let stone_row = stone_row.clamp(main_row + 1, bedrock_row);
            let borders = [top_row, main_row, stone_row, bedrock_row, height];
            for (layer, material) in borders.windows(2).zip([top, self.material, stone, bedrock]) {
                if layer[0] < layer[1] {
                    fill(x, layer[0]..layer[1], material);
                }
            }
        }
        Ok(())
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        let shares = [("level", self.level, 1.0), ("relief", self.relief, 1.0)];
        for (what, value, most) in
            shares.into_iter().chain([("roughness", self.roughness, 16.0), ("slope", self.slope, 16.0)])
        {
            if !(0.0..=most).contains(&value) {
                return Err(Error::invalid(what, format!("must be from 0 to {most}, not {value}")));
            }
        }
        if self.material == Material::AIR {
            return Err(Error::invalid("material", "of hills cannot be air"));
        }
        if self.turn_every == 0 {
            return Err(Error::invalid("turn_every", "must be at least 1"));
        }
        if self.flats.len() > MAX_FLATS || self.flats.iter().any(|[from, to]| from >= to) {
            let problem = format!("must be at most {MAX_FLATS} pairs [from, to], each with from less than to");
            return Err(Error::invalid("flats", problem));
        }
        Ok(())
    }

    /// A row for each column.
    fn walk(&self, settings: &Settings, layer: u64) -> Vec<f32> {
        let mut random = Random::at(settings.seed, layer, -1, -1);
        let (level, relief) = (self.level * settings.height as f32, self.relief * settings.height as f32);
        let mut direction = if random.below(2) == 0 { 1.0 } else { -1.0 };
        let (mut offset, mut slope, mut aim, mut bump, mut until_turn) = (0.0_f32, 0.0, 0.0, 0.0, 0.0);
        let column = |_| {
            until_turn -= 1.0;
            let is_straying = offset * direction > 0.7 * relief;
            if until_turn <= 0.0 || is_straying {
                direction = -direction;
                aim = direction * self.slope * random.between(0.25, 1.0);
                until_turn = self.turn_every as f32 * random.between(0.5, 1.5);
            }
            slope += (aim - slope) * EASING;
            bump += (random.between(-self.roughness, self.roughness) - bump) * 0.5;
            offset = (offset + slope + bump).clamp(-relief, relief);
            level + offset
        };
        (0..settings.width).map(column).collect()
    }

    fn flatten(&self, surface: &mut [f32]) {
        let inside = |x: i32| x.clamp(0, surface.len() as i32) as usize;
        let mut spans: Vec<Range<usize>> = self.flats.iter().map(|&[from, to]| inside(from)..inside(to)).collect();
        spans.retain(|span| !span.is_empty());
        spans.sort_by_key(|span| span.start);
        spans.dedup_by(|next, last| {
            let overlaps = next.start < last.end;
            if overlaps {
                last.end = last.end.max(next.end);
            }
            overlaps
        });
        let mean = |span: &Range<usize>| surface[span.clone()].iter().sum::<f32>() / span.len() as f32;
        let levels: Vec<f32> = spans.iter().map(mean).collect();
        for (span, &level) in spans.iter().zip(&levels) {
            for (x, row) in surface.iter_mut().enumerate() {
                let away = (span.start.saturating_sub(x).max(x.saturating_sub(span.end)) as f32 / RAMP).min(1.0);
                *row = level + (*row - level) * away * away * (3.0 - 2.0 * away);
            }
        }
        // One flat's ramp may have reached into another.
        for (span, level) in spans.into_iter().zip(levels) {
            surface[span].fill(level);
        }
    }
}
