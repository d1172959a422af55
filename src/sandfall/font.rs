//! Text in cells of 8×8 pixels.

use std::collections::BTreeSet;

use font8x8::{BASIC_FONTS, BLOCK_FONTS, BOX_FONTS, GREEK_FONTS, HIRAGANA_FONTS, LATIN_FONTS, UnicodeFonts};

use super::effect::{Pixel, PixelMap};

pub const GLYPH: i32 = 8;

/// Rows from the top, with the leftmost pixel in bit 0.
type Glyph = [u8; 8];

const BOX: Glyph = [0x7F, 0x41, 0x41, 0x41, 0x41, 0x41, 0x7F, 0x00];
const ROM_SIZES: [usize; 2] = [0x4000, 0x8000];
const ROM_GLYPHS_AT: usize = 0x3800;
/// What stands before every file on a CPC's disc.
pub const AMSDOS_HEADER_BYTES: usize = 128;

#[derive(Clone, Default)]
pub struct Font {
    /// The CPC's 256 glyphs, if the user has given a ROM.
    rom: Option<Vec<Glyph>>,
}

impl Font {
    pub fn from_rom(bytes: &[u8]) -> Result<Self, String> {
        // A ROM that was copied from a CPC's disc still has its header.
        let bytes = match ROM_SIZES.contains(&bytes.len().wrapping_sub(AMSDOS_HEADER_BYTES)) {
            true => &bytes[AMSDOS_HEADER_BYTES..],
            false => bytes,
        };
        if !ROM_SIZES.contains(&bytes.len()) {
            return Err(format!("a CPC's ROM has 16384 or 32768 bytes, and this file has {}", bytes.len()));
        }
        let rows = bytes[ROM_GLYPHS_AT..ROM_SIZES[0]].as_chunks().0;
        let glyphs: Vec<Glyph> = rows.iter().map(|glyph: &Glyph| glyph.map(u8::reverse_bits)).collect();
        if glyphs.iter().all(|glyph| *glyph == glyphs[0]) {
            return Err(format!("there is no font at offset {ROM_GLYPHS_AT:#06X}; give the CPC's lower (OS) ROM"));
        }
        Ok(Self { rom: Some(glyphs) })
    }

    /// The ROM's glyphs, end to end, for `from_glyphs`.
    pub fn glyphs(&self) -> Option<&[u8]> {
        self.rom.as_ref().map(|glyphs| glyphs.as_flattened())
    }

    pub fn from_glyphs(bytes: &[u8]) -> Self {
        Self { rom: (bytes.len() == ROM_SIZES[0] - ROM_GLYPHS_AT).then(|| bytes.as_chunks().0.to_vec()) }
    }

    fn glyph(&self, character: char) -> Option<Glyph> {
        let character = match character {
            '‘' | '’' => '\'',
            '“' | '”' => '"',
            '–' | '—' | '−' => '-',
            control if control.is_control() => return None,
            other => other,
        };
        let code = match character {
            '£' => Some(0xA3),
            '©' => Some(0xA4),
            other => other.is_ascii().then_some(other as usize),
        };
        if let Some((glyphs, code)) = self.rom.as_ref().zip(code) {
            return Some(glyphs[code]);
        }
        let sets: [&dyn UnicodeFonts; 6] =
            [&BASIC_FONTS, &LATIN_FONTS, &GREEK_FONTS, &BOX_FONTS, &BLOCK_FONTS, &HIRAGANA_FONTS];
        sets.iter().find_map(|set| set.get(character))
    }

    /// The characters that would show as a box.
    pub fn missing(&self, text: &str) -> BTreeSet<char> {
        text.chars().filter(|&character| !character.is_whitespace() && self.glyph(character).is_none()).collect()
    }

    /// The pixels of one line, from its top left corner.
    pub fn pixels(&self, line: &str) -> impl Iterator<Item = (i32, i32)> {
        line.chars().zip(0..).flat_map(|(character, column)| {
            let rows = self.glyph(character).unwrap_or(BOX);
            let square = (0..GLYPH).flat_map(|y| (0..GLYPH).map(move |x| (x, y)));
            square.filter(move |&(x, y)| (rows[y as usize] >> x) & 1 == 1).map(move |(x, y)| (column * GLYPH + x, y))
        })
    }
}

impl PixelMap {
    pub fn write(&mut self, font: &Font, line: &str, left: i32, top: i32, pixel: Pixel) {
        font.pixels(line).for_each(|(x, y)| self.set(left + x, top + y, pixel));
    }
}

/// Breaks text into lines at its own line ends and between words, and inside a word only if it is longer than a line.
pub fn wrap(text: &str, columns: usize) -> Vec<String> {
    let columns = columns.max(1);
    let mut lines = Vec::new();
    for paragraph in text.lines() {
        let characters: Vec<char> = paragraph.chars().map(|c| if c.is_whitespace() { ' ' } else { c }).collect();
        let mut rest = &characters[..];
        while rest.len() > columns {
            let space = rest[..=columns].iter().rposition(|&character| character == ' ');
            lines.push(rest[..space.unwrap_or(columns)].iter().collect());
            rest = &rest[space.map_or(columns, |space| space + 1)..];
        }
        lines.push(rest.iter().collect());
    }
    lines
}

/// The columns to the left of lines that stand in the middle as a block, so that a short text lands on the bar.
pub fn margin(lines: &[String], columns: i32) -> i32 {
    (columns - lines.iter().map(|line| line.chars().count() as i32).max().unwrap_or(0)) / 2
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_wraps_between_words_and_inside_long_ones() {
        assert_eq!(wrap("one two three\r\n\nabcdefghij", 7), ["one two", "three", "", "abcdefg", "hij"]);
    }

    #[test]
    fn a_character_with_no_glyph_is_a_box() {
        let font = Font::default();
        assert_eq!(font.missing("é語 ’\n"), BTreeSet::from(['語']));
        assert_eq!(font.pixels("語").count(), 24);
    }

    #[test]
    fn a_rom_of_either_size_gives_its_glyphs_with_bit_7_on_the_left() {
        for size in ROM_SIZES {
            let mut rom = vec![0; size];
            rom[ROM_GLYPHS_AT + 8 * usize::from(b'A') + 2] = 0x80;
            assert_eq!(Font::from_rom(&rom).unwrap().pixels(" A").collect::<Vec<_>>(), [(8, 2)]);
        }
        assert!(Font::from_rom(&[1; 100]).is_err_and(|problem| problem.contains("100")));
        assert!(Font::from_rom(&[0; 0x4000]).is_err_and(|problem| problem.contains("no font")));
    }
}
