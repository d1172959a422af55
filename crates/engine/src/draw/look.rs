//! Each material's colours, prepared once.

use super::colour::{Colour, INK, WHITE, mix, with_alpha};
use super::depths::DEEPEST;
use crate::base::cell::{Cell, Material};
use crate::{Kind, Materials, Properties};

/// A colour for each shade, from the darkest to the lightest.
pub(super) type Shades = [Colour; Cell::SHADES as usize];

/// Steps that a spark on something hot keeps its brightness.
const FLICKER_STEPS: u32 = 8;
/// A liquid darkens in bands of this many cells.
const DEPTH_BAND: u8 = 6;
/// Steps in which a glint drifts one cell along a surface.
const GLINT_STEPS: u32 = 6;

pub(super) struct Look {
    pub plain: Shades,
    /// Where light falls: below a body's outline, and on a heap's top.
    pub lit: Shades,
    /// At the border: the dark rim of terrain, or a glint on a liquid.
    pub edge: Shades,
    /// A liquid's colours, from its surface to `DEEPEST`.
    pub by_depth: Vec<Shades>,
    /// A liquid where it is churned, and its spray.
    pub foam: Colour,
    /// Around a body.
    pub outline: Colour,
    /// The colour of its halo.
    pub light: Colour,
    pub glow: f32,
    pub flickers: bool,
    pub is_opaque: bool,
}

impl Look {
    fn new(material: &Properties) -> Self {
        let plain: Shades = std::array::from_fn(|shade| material.colours.get(shade).copied().unwrap_or_default());
        let toward = |other: Colour, weight: u32| plain.map(|colour| mix(colour, with_alpha(other, colour[3]), weight));
        let edge = match material.kind {
            Kind::Liquid if material.hot => plain.map(|colour| mix(colour, plain[7], 176)),
            Kind::Liquid => plain.map(|colour| mix(colour, WHITE, shine(colour) * 3 / 2)),
            Kind::Powder => toward(INK, 72),
            _ => plain.map(|colour| mix(mix(colour, plain[3], 128), INK, 100)),
        };
        let depths = (0..=DEEPEST).filter(|_| material.kind == Kind::Liquid);
        Self {
            plain,
            lit: toward(if material.hot { plain[7] } else { WHITE }, 44),
            edge,
            by_depth: depths.map(|depth| plain.map(|colour| at_depth(colour, depth))).collect(),
            foam: if material.hot { plain[7] } else { mix(plain[7], WHITE, shine(plain[7]) * 4 / 3) },
            outline: with_alpha(
                mix(plain[3], INK, 100 + u32::from(plain[3][3]) * 3 / 8),
                if plain[3][3] == 0 { 0 } else { 255 },
            ),
            light: mix(plain[4], plain[7], 72),
            glow: material.glow,
            flickers: material.hot,
            is_opaque: plain.iter().all(|colour| colour[3] == u8::MAX),
        }
    }

    #[inline]
    pub fn glows(&self) -> bool {
        self.glow > 0.0
    }
}

/// Clear liquids mirror the sky; thick ones only shine a little. Parts in 256.
fn shine(colour: Colour) -> u32 {
    30 + u32::from(255 - colour[3]).min(70) * 2
}

fn at_depth(colour @ [r, g, b, alpha]: Colour, depth: u8) -> Colour {
    // Squaring a colour deepens it and keeps its hue.
    let [r, g, b] = [r, g, b].map(|channel| (u32::from(channel).pow(2) / 340) as u8);
    let deep = [r, g, b, alpha.max(200)];
    match depth {
        0 => mix(colour, WHITE, shine(colour) * 5 / 4),
        1 => mix(colour, WHITE, shine(colour) / 3),
        _ => mix(colour, deep, 24 + 170 * u32::from(depth / DEPTH_BAND * DEPTH_BAND) / u32::from(DEEPEST)),
    }
}

#[derive(Default)]
pub(super) struct Looks {
    /// By a material's byte.
    looks: Vec<Look>,
    source: Option<Materials>,
    step: u32,
}

impl Looks {
    pub fn prepare(&mut self, materials: &Materials, step: u64) {
        self.step = step as u32;
        if !self.source.as_ref().is_some_and(|source| source.is_shared_with(materials)) {
            self.looks = (0..=u8::MAX).map(|byte| Look::new(materials.get(Material::from_byte(byte)))).collect();
            self.source = Some(materials.clone());
        }
    }

    #[inline]
    pub fn of(&self, material: Material) -> &Look {
        &self.looks[material.index()]
    }

    /// Whether the light catches this column of a surface. Glints are short dashes, and fewer of them reach a
    /// `depth` of 1, where they drift the other way.
    #[inline]
    pub fn glints(&self, x: i32, depth: u8) -> bool {
        let drift = self.step / GLINT_STEPS;
        match depth {
            0 => scramble((x as u32).wrapping_add(drift) / 5) & 1 == 0,
            _ => scramble((x as u32).wrapping_sub(drift) / 3) & 7 == 0,
        }
    }

    /// A shade near this one. It changes now and then, at another moment in each place.
    #[inline]
    pub fn flicker(&self, shade: u8, x: i32, y: i32) -> usize {
        let place = scramble((x as u32).wrapping_add((y as u32) << 15));
        let moment = self.step.wrapping_add(place) / FLICKER_STEPS;
        (u32::from(shade) + (scramble(place ^ moment) & 3)).saturating_sub(2).min(7) as usize
    }
}

#[inline]
pub(super) fn scramble(bits: u32) -> u32 {
    let bits = bits.wrapping_mul(0x9E37_79B1);
    (bits ^ bits >> 15).wrapping_mul(0x85EB_CA6B) >> 16
}
