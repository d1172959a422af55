//! How large a screen may be, and how a larger one is made to fit.

use crate::sandfall::effect::{Pixel, PixelMap};
use crate::sandfall::{HEIGHT, WIDTH};

/// A screen of solid grains of this size takes over a minute to wear away.
pub const LONGEST_SIDE: i32 = 2048;

/// The CPC's screen, with something of this size scaled to fill `room` at its top, and centred there.
pub fn fitted((width, height): (i32, i32), room: (i32, i32), pixel: impl Fn(i32, i32) -> Pixel) -> PixelMap {
    let (new_width, new_height) = match width * room.1 > height * room.0 {
        true => (room.0, (height * room.0 / width).max(1)),
        false => ((width * room.1 / height).max(1), room.1),
    };
    let (left, top) = ((room.0 - new_width) / 2, (room.1 - new_height) / 2);
    let nearest =
        |offset: i32, new: i32, old: i32| (0..new).contains(&offset).then(|| (2 * offset + 1) * old / new / 2);
    PixelMap::from_fn(WIDTH, HEIGHT, |x, y| {
        let source = nearest(x - left, new_width, width).zip(nearest(y - top, new_height, height));
        source.map_or(Pixel::Empty, |(x, y)| pixel(x, y))
    })
}
