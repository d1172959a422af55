//! A user's PNG, GIF or JPEG picture, without its background.

use std::io::Cursor;
use std::path::Path;

use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, RgbaImage};

type Rgb = [u8; 3];

/// The most pixels that are decoded in order to be scaled down: a phone's photograph, and 256 MB.
const MOST_PIXELS: u64 = 64_000_000;
const LONGEST_SIDE: u32 = 65_535;
/// A pixel with less alpha is transparent.
const OPAQUE: u8 = 128;
/// How far JPEG's ringing takes a plain background from its colour, in each channel.
const JPEG_NOISE: u8 = 40;
/// Enough pixels to tell a large picture's commonest colour.
const SAMPLES: usize = 1 << 20;

/// By its first bytes, or else by its name, so that a damaged picture is not taken for text.
pub fn is_picture(file: &str, bytes: &[u8]) -> bool {
    image::guess_format(bytes).is_ok() || ImageFormat::from_path(Path::new(file)).is_ok()
}

/// A picture whose background is wholly transparent, and whose other pixels are opaque. The background is what was
/// transparent, or else the commonest colour. `check_size` may refuse a width and height before anything is decoded.
pub fn read(bytes: &[u8], check_size: impl FnOnce(u32, u32) -> Result<(), String>) -> Result<RgbaImage, String> {
    let (mut picture, format) = decode(bytes, check_size)?;
    let background = picture.pixels().all(|pixel| pixel[3] >= OPAQUE).then(|| commonest_colour(&picture));
    let noise = if format == ImageFormat::Jpeg { JPEG_NOISE } else { 0 };
    for pixel in picture.pixels_mut() {
        let is_near = |other: Rgb| pixel.0.iter().zip(other).all(|(a, b)| a.abs_diff(b) <= noise);
        pixel[3] = if pixel[3] < OPAQUE || background.is_some_and(is_near) { 0 } else { u8::MAX };
    }
    if picture.pixels().all(|pixel| pixel[3] == 0) {
        return Err("the picture is empty: all of it is background, so nothing could fall".to_owned());
    }
    Ok(picture)
}

fn decode(
    bytes: &[u8],
    check_size: impl FnOnce(u32, u32) -> Result<(), String>,
) -> Result<(RgbaImage, ImageFormat), String> {
    let format = match image::guess_format(bytes) {
        Ok(format @ (ImageFormat::Png | ImageFormat::Gif | ImageFormat::Jpeg)) => format,
        _ if bytes.is_empty() => return Err("the file is empty".to_owned()),
        _ => return Err("it is not a PNG, GIF or JPEG picture".to_owned()),
    };
    if sandcastle_engine::is_truncated_jpeg(bytes) {
        return Err("the picture is damaged: it ends too early".to_owned());
    }
    let damaged = |error: ImageError| match error {
        ImageError::Limits(_) => format!("the picture is too large: the limit is {MOST_PIXELS} pixels"),
        other => format!("the picture is damaged: {other}"),
    };
    let mut decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder().map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    check_limits(width, height).and_then(|()| check_size(width, height))?;
    let orientation = decoder.orientation().map_err(damaged)?;
    let mut picture = DynamicImage::from_decoder(decoder).map_err(damaged)?;
    picture.apply_orientation(orientation);
    Ok((picture.into_rgba8(), format))
}

fn check_limits(width: u32, height: u32) -> Result<(), String> {
    let size = format!("the picture is {width}×{height}");
    if width == 0 || height == 0 {
        Err(format!("{size}, so it is empty"))
    } else if u64::from(width) * u64::from(height) > MOST_PIXELS || width.max(height) > LONGEST_SIDE {
        Err(format!("{size}, and the limit is {MOST_PIXELS} pixels, or {LONGEST_SIDE} a side"))
    } else {
        Ok(())
    }
}

/// Of several that are as common, the top left pixel's wins if it is one of them.
fn commonest_colour(picture: &RgbaImage) -> Rgb {
    let pixels = picture.as_raw().as_chunks::<4>().0;
    // An odd stride does not keep to a few columns of the usual widths.
    let samples = pixels.iter().step_by((pixels.len() / SAMPLES) | 1);
    let mut colours: Vec<Rgb> = samples.map(|&[colour @ .., _]| colour).collect();
    let corner = colours[0];
    colours.sort_unstable();
    colours.chunk_by(|a, b| a == b).max_by_key(|run| (run.len(), run[0] == corner)).map_or(corner, |run| run[0])
}
