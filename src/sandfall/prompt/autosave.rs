//! The prompt's screen as a draft, so that it is back on the next visit.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Cursor;

use image::{ImageFormat, ImageReader, ImageResult, Limits, Rgba, RgbaImage};
use serde::{Deserialize, Serialize};

use super::terminal::Terminal;
use crate::sandfall::effect::{Pixel, PixelMap};
use crate::sandfall::font::Font;
use crate::sandfall::source::{LONGEST_SIDE, Recipe};
use crate::shell::storage::{Bytes, Work};

/// In a stored screen a grain is opaque, and an empty cell is clear.
const FIXED_ALPHA: u8 = 128;

#[derive(Serialize, Deserialize)]
pub struct KeptPrompt {
    /// The `fingerprint` of the screen that it began as.
    pub origin: u64,
    /// PNGs of the screen at the last drop, and now.
    start: Bytes,
    screen: Bytes,
    typed: String,
    row: i32,
    /// From the user's ROM.
    glyphs: Option<Bytes>,
    has_bar: bool,
    pub is_saved: bool,
}

impl Work for KeptPrompt {
    const KIND: &str = "fall";
    const VERSION: u32 = 1;

    fn is_precious(&self) -> bool {
        !self.is_saved
    }
}

impl KeptPrompt {
    pub fn pack(terminal: &Terminal, recipe: &Recipe, origin: u64, is_saved: bool) -> ImageResult<Self> {
        Ok(Self {
            origin,
            start: encode(terminal.start())?,
            screen: encode(&terminal.fall.to_map())?,
            typed: terminal.typed(),
            row: terminal.row(),
            glyphs: recipe.font.glyphs().map(|glyphs| Bytes(glyphs.to_vec())),
            has_bar: recipe.has_bar,
            is_saved,
        })
    }

    pub fn unpack(&self) -> ImageResult<(Terminal, Recipe)> {
        let font = self.glyphs.as_ref().map(|Bytes(glyphs)| Font::from_glyphs(glyphs)).unwrap_or_default();
        let terminal =
            Terminal::resumed(decode(&self.start)?, &decode(&self.screen)?, &self.typed, font.clone(), self.row);
        Ok((terminal, Recipe { font, has_bar: self.has_bar, ..Recipe::default() }))
    }
}

/// Should another build give other numbers, its drafts are still found, though not by their link or file.
pub fn fingerprint(map: &PixelMap) -> u64 {
    let mut hasher = DefaultHasher::new();
    map.hash(&mut hasher);
    hasher.finish()
}

fn encode(map: &PixelMap) -> ImageResult<Bytes> {
    let picture =
        RgbaImage::from_fn(map.width() as u32, map.height() as u32, |x, y| match map.get(x as i32, y as i32) {
            Pixel::Empty => Rgba([0; 4]),
            Pixel::Fixed => Rgba([0, 0, 0, FIXED_ALPHA]),
            Pixel::Grain([red, green, blue]) => Rgba([red, green, blue, u8::MAX]),
        });
    let mut png = Cursor::new(Vec::new());
    picture.write_to(&mut png, ImageFormat::Png)?;
    Ok(Bytes(png.into_inner()))
}

fn decode(Bytes(png): &Bytes) -> ImageResult<PixelMap> {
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
