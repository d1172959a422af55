//! The screens that the effect can start from: the boot screen, text, a text map, a picture or a shared screen.

mod picture;
pub mod screen;
mod size;
#[cfg(test)]
mod tests;
pub mod text_map;

use self::size::fitted;
use super::effect::{Pixel, PixelMap};
use super::font::{self, Font, GLYPH};
use super::{HEIGHT, SAND, WIDTH};

/// The rows of text that fit above the bar.
const TEXT_ROWS: usize = 23;

const BOOT_TEXT: &str = "
 Sandcastle 64K Sand Computer  (v1)

 Every pixel of this screen is a grain.
 After Sand Fall, an effect by bfxdev.

 GRAVITY 1.0

Ready";

/// How input becomes a screen.
#[derive(Clone)]
pub struct Recipe {
    pub font: Font,
    pub has_bar: bool,
    /// Scales a picture or a map to the CPC's screen.
    pub fit: bool,
}

impl Default for Recipe {
    fn default() -> Self {
        Self { font: Font::default(), has_bar: true, fit: false }
    }
}

pub struct Source {
    pub map: PixelMap,
    /// The first row of characters below any text.
    pub free_row: i32,
    pub warnings: Vec<String>,
}

impl Recipe {
    pub fn boot_screen(&self) -> Source {
        self.text(BOOT_TEXT)
    }

    pub fn text(&self, text: &str) -> Source {
        let mut lines = font::wrap(text, (WIDTH / GLYPH) as usize);
        let room = if self.has_bar { TEXT_ROWS } else { (HEIGHT / GLYPH) as usize };
        let mut warnings = Vec::new();
        if lines.len() > room {
            warnings.push(format!("the text has {} lines, and only the first {room} fit on the screen", lines.len()));
            lines.truncate(room);
        }
        warnings.extend(self.warn_of_missing_glyphs(&lines.concat()));
        let mut map = PixelMap::new(WIDTH, HEIGHT);
        let left = font::margin(&lines, WIDTH / GLYPH) * GLYPH;
        for (line, row) in lines.iter().zip(0..) {
            map.write(&self.font, line, left, row * GLYPH, Pixel::Grain(SAND));
        }
        if self.has_bar {
            add_bar(&mut map);
        }
        Source { map, free_row: lines.len() as i32, warnings }
    }

    pub fn warn_of_missing_glyphs(&self, text: &str) -> Option<String> {
        // With its number, because whatever shows the warning may lack the glyph too.
        let name = |&character: &char| format!("{character:?} (U+{:04X})", u32::from(character));
        let missing: Vec<String> = self.font.missing(text).iter().take(12).map(name).collect();
        (!missing.is_empty()).then(|| format!("the font has no glyph for {}; a box stands in", missing.join(", ")))
    }

    /// A shared screen, a picture or a text map, told apart by their content. `file` is the name that errors give.
    pub fn file(&self, file: &str, bytes: &[u8]) -> Result<Source, String> {
        let (shared, in_file) = (screen::read(bytes), |cause| format!("{file}: {cause}"));
        let is_picture = shared.is_none() && crate::picture::is_picture(file, bytes);
        let has_bar = is_picture && self.has_bar;
        // A fitted picture ends a little above the bar.
        let room = self.fit.then_some((WIDTH, if has_bar { TEXT_ROWS as i32 * GLYPH } else { HEIGHT }));
        let fit = |map: PixelMap| {
            room.map(|room| fitted((map.width(), map.height()), room, |x, y| map.get(x, y))).unwrap_or(map)
        };
        let (mut map, free_row) = match shared {
            Some(shared) => shared.map(|(map, free_row)| (fit(map), free_row)).map_err(in_file)?,
            None if is_picture => (picture::read(bytes, room).map_err(in_file)?, 0),
            None => (fit(text_map::read(file, bytes)?), 0),
        };
        if has_bar {
            add_bar(&mut map);
        }
        Ok(Source { map, free_row, warnings: Vec::new() })
    }
}

/// The bar is 280×5 at (20, 190) on the CPC's screen, and in proportion on any other.
fn add_bar(map: &mut PixelMap) {
    let (width, height) = (map.width(), map.height());
    map.fill_rect(width / 16, height * 19 / 20, width - width / 16 * 2, (height / 40).max(1), Pixel::Fixed);
}

/// Keeps the grains on an even lattice of one cell in `one_in`, so that shapes stay recognisable.
pub fn thinned(map: &PixelMap, one_in: u32) -> PixelMap {
    PixelMap::from_fn(map.width(), map.height(), |x, y| match map.get(x, y) {
        Pixel::Grain(_) if !(x as u32 + y as u32 * one_in.isqrt()).is_multiple_of(one_in) => Pixel::Empty,
        pixel => pixel,
    })
}
