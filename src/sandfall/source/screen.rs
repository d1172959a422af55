//! A whole screen as a PNG, in which a grain is opaque, a ledge is half clear and an empty cell is clear.
//!
//! As a file it has a chunk of its own after the header, which tells it from a picture: its version, and the row
//! in which typing goes on.

use std::io::Cursor;

use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{ImageFormat, ImageReader, ImageResult, Limits, Rgba, RgbaImage};

use super::size::LONGEST_SIDE;
use crate::sandfall::SAND;
use crate::sandfall::effect::{Pixel, PixelMap};

const VERSION: u8 = 1;
const FIXED_ALPHA: u8 = 128;
/// By the case of its letters, a viewer passes it over and an editor drops it.
const CHUNK: &[u8; 4] = b"saND";
/// A PNG's signature and header.
const HEADER_BYTES: usize = 33;

pub fn write(map: &PixelMap, free_row: i32) -> ImageResult<Vec<u8>> {
    let content = [VERSION, free_row.clamp(0, u8::MAX.into()) as u8];
    let named = [&CHUNK[..], &content].concat();
    let chunk = [&(content.len() as u32).to_be_bytes()[..], &named, &crc32fast::hash(&named).to_be_bytes()].concat();
    let mut png = encode(map, CompressionType::Best)?;
    png.splice(HEADER_BYTES..HEADER_BYTES, chunk);
    Ok(png)
}

/// The screen and its free row. None for any other kind of file.
pub fn read(bytes: &[u8]) -> Option<Result<(PixelMap, i32), String>> {
    Some(match *bytes.get(HEADER_BYTES + size_of::<u32>()..)?.strip_prefix(CHUNK)? {
        [VERSION, free_row, ..] => {
            decode(bytes).map(|map| (map, free_row.into())).map_err(|error| format!("the screen is damaged: {error}"))
        }
        [newer, ..] if newer > VERSION => {
            Err(format!("the screen is of version {newer}, and this release reads up to {VERSION}"))
        }
        _ => Err("the screen is damaged".to_owned()),
    })
}

pub fn encode(map: &PixelMap, compression: CompressionType) -> ImageResult<Vec<u8>> {
    let with_alpha = |[red, green, blue]: [u8; 3], alpha| Rgba([red, green, blue, alpha]);
    let picture =
        RgbaImage::from_fn(map.width() as u32, map.height() as u32, |x, y| match map.get(x as i32, y as i32) {
            Pixel::Empty => Rgba([0; 4]),
            Pixel::Fixed => with_alpha(SAND, FIXED_ALPHA),
            Pixel::Grain(colour) => with_alpha(colour, u8::MAX),
        });
    let mut png = Vec::new();
    picture.write_with_encoder(PngEncoder::new_with_quality(&mut png, compression, FilterType::NoFilter))?;
    Ok(png)
}

pub fn decode(png: &[u8]) -> ImageResult<PixelMap> {
    let (mut reader, mut limits) = (ImageReader::with_format(Cursor::new(png), ImageFormat::Png), Limits::default());
    (limits.max_image_width, limits.max_image_height) = (Some(LONGEST_SIDE as u32), Some(LONGEST_SIDE as u32));
    reader.limits(limits);
    let picture = reader.decode()?.into_rgba8();
    let pixel = |x: i32, y: i32| match picture.get_pixel(x as u32, y as u32).0 {
        [.., 0] => Pixel::Empty,
        [.., FIXED_ALPHA] => Pixel::Fixed,
        [colour @ .., _] => Pixel::Grain(colour),
    };
    Ok(PixelMap::from_fn(picture.width() as i32, picture.height() as i32, pixel))
}
