//! The picture that is painted over the cave's solids: cobbles that darken away from the air, moss, and strata.

use bevy::prelude::*;
use sandcastle_bevy::prelude::*;

use super::noise::{dither, smooth, white};

/// Six tones of rock from dark to light, and then three of what grows on it.
type Palette = [u32; 9];

const MOSSY: Palette = [0x12101f, 0x1b1a2e, 0x282a42, 0x3a4058, 0x535f72, 0x7b8a94, 0x2f6b45, 0x55a544, 0xa5dc5c];
const WET: Palette = [0x0d1120, 0x131d33, 0x1b2d4a, 0x264465, 0x366482, 0x5890a5, 0x1c6a70, 0x2fa89a, 0x8ae8c4];
const SCORCHED: Palette = [0x170e19, 0x251420, 0x3a1e2b, 0x562c35, 0x7c4340, 0xa9684f, 0x6b3a35, 0xa65c3e, 0xe09a5c];
const VIOLET: Palette = [0x130e22, 0x1e1536, 0x2d1f4f, 0x432e6d, 0x61458f, 0x8a69b5, 0x7a3a8c, 0xbb58ad, 0xf5a3d7];
/// Each from its column on.
const ZONES: [(i32, Palette); 6] =
    [(0, MOSSY), (1200, WET), (2150, SCORCHED), (2640, VIOLET), (3040, SCORCHED), (3810, VIOLET)];
const CLAY: [u32; 6] = [0x4d2b2b, 0x6b3a30, 0x8a4f36, 0xa96840, 0xc78650, 0xe3ac6e];
const PUMICE: [u32; 6] = [0x3d3844, 0x595260, 0x79707a, 0x9a9096, 0xbdb2b0, 0xe0d6cb];
/// Cells after which the cobbles repeat.
const REPEAT: i32 = 512;
/// Cells from the air at which rock is at its darkest.
const DARK_DEPTH: u8 = 56;

pub fn paint(world: &engine::World) -> Result<Picture> {
    let (width, height) = (world.settings().width as i32, world.settings().height as i32);
    let (basalt, clay, pumice) = (world.material("basalt")?, world.material("clay")?, world.material("pumice")?);
    let cells: Vec<engine::Material> = world.read_cells(engine::View::of(world)).map(|pixel| pixel.material).collect();
    let depths =
        depths(cells.iter().map(|&cell| if cell == basalt { DARK_DEPTH } else { 0 }).collect(), width as usize);
    let cobbles: Vec<f32> = (0..REPEAT * REPEAT).map(|at| cobble(at % REPEAT, at / REPEAT)).collect();
    let is_open = |x: i32, y: i32| y >= 0 && cells[(y * width + x) as usize].kind() != engine::Kind::Solid;
    let mut rgba = vec![0; cells.len() * 4];
    for (at, pixel) in rgba.as_chunks_mut::<4>().0.iter_mut().enumerate() {
        let (x, y) = (at as i32 % width, at as i32 / width);
        let relief = cobbles[(y % REPEAT * REPEAT + x % REPEAT) as usize];
        let colour = if cells[at] == basalt {
            let border = x + ((relief + dither(x, y)) * 40.0) as i32;
            let palette = &ZONES[ZONES.partition_point(|zone| zone.0 <= border).max(1) - 1].1;
            let moss = if depths[at] < 8 { 3 + (2.5 * smooth(x, 0, 4) + white(x, 0)) as i32 } else { 0 };
            let light = (1.0 - f32::from(depths[at]) / f32::from(DARK_DEPTH)).powi(2);
            match (1..=moss).find(|up| is_open(x, y - up)) {
                Some(1) => palette[8],
                Some(up) => palette[if up == moss { 6 } else { 7 }],
                None if depths[at] == 1 && is_open(x, (y + 1).min(height - 1)) => palette[1],
                None => palette[(relief * (1.7 + 4.2 * light) + 0.3 * dither(x, y)).min(5.0) as usize],
            }
        } else if cells[at] == clay || cells[at] == pumice {
            let stratum = white(0, (y + (4.0 * smooth(x, y, 32)) as i32) / 4);
            let pit = if white(x / 2, y / 2) > 0.94 { -1.2 } else { 0.0 };
            let tone =
                if is_open(x, y - 1) { 5.0 } else { 1.3 + 2.2 * stratum + 0.8 * relief + pit + 0.5 * dither(x, y) };
            (if cells[at] == clay { CLAY } else { PUMICE })[if is_open(x, y + 1) { 0 } else { tone as usize }]
        } else {
            continue;
        };
        *pixel = (colour << 8 | 255).to_be_bytes();
    }
    Ok(Picture::new(width as u32, height as u32, rgba)?)
}

/// Lowers each cell to its distance from a cell of 0.
fn depths(mut depths: Vec<u8>, width: usize) -> Vec<u8> {
    for _ in 0..2 {
        for at in width..depths.len() {
            depths[at] = depths[at].min(depths[at - 1] + 1).min(depths[at - width] + 1);
        }
        depths.reverse();
    }
    depths
}

/// From 0 in the crack between two stones to 1 on a stone's upper left.
fn cobble(x: i32, y: i32) -> f32 {
    const STONE: IVec2 = ivec2(32, 16);
    let (mut nearest, mut second, mut face) = (f32::MAX, f32::MAX, 0.0);
    for stone in (0..9).map(|next| ivec2(x, y) / STONE + ivec2(next % 3 - 1, next / 3 - 1)) {
        let seed = stone.rem_euclid(REPEAT / STONE);
        let middle = stone.as_vec2() + vec2(white(seed.x, seed.y), white(seed.y + 99, seed.x));
        let offset = (ivec2(x, y).as_vec2() / STONE.as_vec2() - middle) * vec2(1.3, 1.0);
        second = second.min(nearest.max(offset.length()));
        if offset.length() < nearest {
            nearest = offset.length();
            face = 0.5 + 0.22 * white(seed.x + 7, seed.y) - 0.4 * offset.y - 0.12 * offset.x;
        }
    }
    if second - nearest < 0.08 { 0.12 } else { (face + 0.07 * smooth(x, y, 4)).clamp(0.2, 1.0) }
}
