//! Pictures as grains.

use super::size::{LONGEST_SIDE, fitted};
use crate::sandfall::effect::{Pixel, PixelMap};

/// Everything but the background becomes grains. With `room`, the picture is scaled to it.
pub fn read(bytes: &[u8], room: Option<(i32, i32)>) -> Result<PixelMap, String> {
    let picture = crate::picture::read(bytes, |width, height| {
        if room.is_some() || width.max(height) <= LONGEST_SIDE as u32 {
            return Ok(());
        }
        Err(format!(
            "the picture is {width}×{height}, and the limit is {LONGEST_SIDE} a side; --fit scales it to 320×200"
        ))
    })?;
    let pixel = |x: i32, y: i32| match picture.get_pixel(x as u32, y as u32).0 {
        [.., 0] => Pixel::Empty,
        [colour @ .., _] => Pixel::Grain(colour),
    };
    let size = (picture.width() as i32, picture.height() as i32);
    let map = room.map_or_else(|| PixelMap::from_fn(size.0, size.1, pixel), |room| fitted(size, room, pixel));
    match map.count_grains() {
        0 => Err("the picture is empty once it is scaled, so nothing could fall".to_owned()),
        _ => Ok(map),
    }
}
