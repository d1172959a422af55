//! The shade that a new cell takes from its place: 0 is a material's darkest colour and 7 its lightest.

use serde::{Deserialize, Serialize};

use crate::base::random::Random;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Pattern {
    Speckle,
    Mottle,
    Bricks,
    Blocks,
    Grain,
    Plates,
    Tiles,
    Straw,
    Streaks,
}

impl Pattern {
    pub fn shade(self, x: i32, y: i32) -> u8 {
        match self {
            Self::Speckle => noise(x, y, 8),
            Self::Mottle => mottle(x, y),
            Self::Bricks => masonry(x, y, 8, 4),
            Self::Blocks => masonry(x, y, 12, 6),
            Self::Grain => grain(x, y),
            Self::Plates => match (x & 15, y & 15) {
                (15, _) | (_, 15) => 0,
                (2 | 12, 2 | 12) => 7,
                (0, _) | (_, 0) => 6,
                _ => 3,
            },
            Self::Tiles => match ((x & 3) ^ (y.div_euclid(3) & 1) << 1, y.rem_euclid(3)) {
                (1.., 2) | (0, 0 | 1) => 0,
                (1, 0) => 7,
                _ => 4,
            },
            Self::Straw => noise(x, y.wrapping_add(noise(x, 0, 4).into()) >> 2, 8),
            Self::Streaks => match x.wrapping_add(y).rem_euclid(13) {
                0 | 1 | 4 => 7,
                _ => 3,
            },
        }
    }
}

fn noise(x: i32, y: i32, limit: u32) -> u8 {
    Random::at(0, 0, x, y).below(limit) as u8
}

/// A plain ground with pebbles, each lit from above and with a shadow below.
fn mottle(x: i32, y: i32) -> u8 {
    let course = y.div_euclid(5);
    let x = x.wrapping_add(noise(0, course, 7).into());
    let mut random = Random::at(1, 0, x.div_euclid(7), course);
    let (left, top, width) = (random.below(4) as i32, random.below(3) as i32, random.below(6) as i32 - 1);
    let inside = (left..left + width).contains(&x.rem_euclid(7));
    match y.rem_euclid(5) - top {
        0 if inside => 6 + random.below(2) as u8,
        1 if inside => random.below(2) as u8,
        _ => 2 + noise(x, y, 4),
    }
}

/// Courses in a running bond. Joints are shade 0, each stone has a tone of its own, and its top edge catches the light.
fn masonry(x: i32, y: i32, length: i32, height: i32) -> u8 {
    let course = y.div_euclid(height);
    let x = x.wrapping_add((course & 1) * length / 2);
    let (along, down) = (x.rem_euclid(length), y.rem_euclid(height));
    if along == length - 1 || down == height - 1 {
        0
    } else if down == 0 && along < length - 2 - i32::from(noise(x.div_euclid(length), !course, 6)) {
        7
    } else if noise(x, y, 24) == 0 {
        1
    } else {
        2 + noise(x.div_euclid(length), course, 5)
    }
}

/// Planks with long fibres.
fn grain(x: i32, y: i32) -> u8 {
    let plank = y.div_euclid(5);
    if y.rem_euclid(5) == 4 || x.wrapping_add(noise(0, plank, 29).into()).rem_euclid(29) == 0 {
        0
    } else {
        1 + noise(x.wrapping_add(noise(1, y, 7).into()).div_euclid(7), y, 7)
    }
}
