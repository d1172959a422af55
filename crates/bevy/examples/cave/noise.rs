//! Noise for shapes and textures.

use bevy::prelude::*;

/// From 0 to 1, the same for the same cell.
pub fn white(x: i32, y: i32) -> f32 {
    let mixed = (x as u32).wrapping_mul(0x9e37_79b1) ^ (y as u32).wrapping_mul(0x85eb_ca6b);
    let mixed = (mixed ^ mixed >> 15).wrapping_mul(0x2c1b_3c6d);
    ((mixed ^ mixed >> 13).wrapping_mul(0x297a_2d39) >> 8) as f32 / (1 << 24) as f32
}

/// From -1 to 1, with bumps `size` cells apart. It repeats after 512 cells, if `size` divides that.
pub fn smooth(x: i32, y: i32, size: i32) -> f32 {
    let corner = |across: i32, down: i32| white((x / size + across) % (512 / size), (y / size + down) % (512 / size));
    let [across, down] = [x, y].map(|at| ease((at % size) as f32 / size as f32));
    2.0 * corner(0, 0).lerp(corner(1, 0), across).lerp(corner(0, 1).lerp(corner(1, 1), across), down) - 1.0
}

pub fn ease(share: f32) -> f32 {
    share * share * (3.0 - 2.0 * share)
}

/// An ordered dither, from 0 to 1.
pub fn dither(x: i32, y: i32) -> f32 {
    let level = |x: i32, y: i32| [0.0, 2.0, 3.0, 1.0][(y & 1) as usize * 2 + (x & 1) as usize];
    (4.0 * level(x, y) + level(x >> 1, y >> 1) + 0.5) / 16.0
}
