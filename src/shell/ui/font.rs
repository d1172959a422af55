//! The game's proportional font. `font.txt` has blocks of a row of characters over nine rows of their art.

use std::collections::BTreeMap;
use std::sync::LazyLock;

/// Seven rows down to the baseline, and two below it.
pub const HEIGHT: usize = 9;

#[derive(Clone, Copy, Default)]
pub struct Glyph {
    pub width: i32,
    /// Bit 0 is the leftmost pixel.
    pub rows: [u8; HEIGHT],
}

static GLYPHS: LazyLock<BTreeMap<char, Glyph>> = LazyLock::new(|| {
    let mut glyphs = BTreeMap::from([(' ', Glyph { width: 2, ..Glyph::default() })]);
    let lines: Vec<&str> = include_str!("font.txt").lines().collect();
    for block in lines.chunks(HEIGHT + 2) {
        let characters: Vec<char> = block[0].chars().filter(|&character| character != ' ').collect();
        for (y, line) in block[1..=HEIGHT].iter().enumerate() {
            for (&character, art) in characters.iter().zip(line.split(' ')) {
                let glyph = glyphs.entry(character).or_default();
                glyph.width = art.len() as i32;
                glyph.rows[y] = art.bytes().rev().fold(0, |bits, pixel| bits << 1 | u8::from(pixel == b'#'));
            }
        }
    }
    glyphs
});

/// A character that the font lacks is drawn as its nearest relative, or as a box.
pub fn glyph(character: char) -> Glyph {
    let plain = match character {
        'à'..='å' => 'a',
        'ç' => 'c',
        'è'..='ë' => 'e',
        'ì'..='ï' => 'i',
        'ñ' => 'n',
        'ò'..='ö' => 'o',
        'ù'..='ü' => 'u',
        '‘' | '’' => '\'',
        '“' | '”' => '"',
        '–' | '—' | '−' => '-',
        '\t' | '\u{a0}' => ' ',
        other => other,
    };
    *GLYPHS.get(&plain).unwrap_or_else(|| &GLYPHS[&char::REPLACEMENT_CHARACTER])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_printable_ascii_character_has_a_glyph_of_its_own() {
        let shapes: std::collections::BTreeSet<_> = (' '..='~').chain(['語']).map(|c| glyph(c).rows).collect();
        assert_eq!(shapes.len(), 96);
    }
}
