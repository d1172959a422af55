//! Measuring, wrapping and drawing text.

use super::{Canvas, Colour, Rect, font};

/// How a piece of text looks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Text {
    colour: Colour,
    scale: i32,
    outline: Option<Colour>,
    shadow: Option<Colour>,
    /// How many halves of a line's width lie left of its anchor.
    halves_left: i32,
    wrap: i32,
}

impl Text {
    /// Pixels from one line to the next, at scale 1.
    pub const LINE: i32 = 10;

    pub const fn new(colour: Colour) -> Self {
        Self { colour, scale: 1, outline: None, shadow: None, halves_left: 0, wrap: i32::MAX }
    }

    pub const fn scale(self, scale: i32) -> Self {
        Self { scale, ..self }
    }

    pub const fn outline(self, colour: Colour) -> Self {
        Self { outline: Some(colour), ..self }
    }

    pub const fn shadow(self, colour: Colour) -> Self {
        Self { shadow: Some(colour), ..self }
    }

    pub const fn centred(self) -> Self {
        Self { halves_left: 1, ..self }
    }

    pub const fn right(self) -> Self {
        Self { halves_left: 2, ..self }
    }

    /// Breaks lines between words, or inside one that is too long, to stay within `width` pixels.
    pub const fn wrap(self, width: i32) -> Self {
        Self { wrap: width, ..self }
    }

    /// Width and height.
    pub fn measure(self, text: &str) -> (i32, i32) {
        let lines = self.lines(text);
        let width = lines.iter().map(|line| self.width(line)).max().unwrap_or(0);
        (width, (lines.len() as i32 * Self::LINE - 1) * self.scale)
    }

    fn width(self, line: &str) -> i32 {
        (line.chars().map(|character| self.advance(character)).sum::<i32>() - self.scale).max(0)
    }

    fn advance(self, character: char) -> i32 {
        (font::glyph(character).width + 1) * self.scale
    }

    fn lines(self, text: &str) -> Vec<&str> {
        let mut lines = Vec::new();
        for mut rest in text.split('\n') {
            while let Some(end) = self.line_break(rest) {
                lines.push(rest[..end].trim_end());
                rest = rest[end..].trim_start();
            }
            lines.push(rest);
        }
        lines
    }

    /// Where a line that does not fit should end.
    fn line_break(self, line: &str) -> Option<usize> {
        let (mut width, mut last_space) = (-self.scale, None);
        for (index, character) in line.char_indices() {
            width += self.advance(character);
            if character == ' ' {
                last_space = Some(index);
            } else if width > self.wrap && index > 0 {
                return last_space.or(Some(index));
            }
        }
        None
    }
}

impl Canvas {
    /// Draws text with its top at `y`, and returns what it covers.
    pub fn text(&mut self, text: &str, x: i32, y: i32, style: Text) -> Rect {
        let rim = if style.outline.is_some() { (style.scale + 1) / 2 } else { 0 };
        for (row, line) in style.lines(text).into_iter().enumerate() {
            let (x, y) = (x - style.width(line) * style.halves_left / 2, y + row as i32 * Text::LINE * style.scale);
            if let Some(shadow) = style.shadow {
                self.glyphs(line, x, y + style.scale, style, rim, shadow);
            }
            if let Some(outline) = style.outline {
                self.glyphs(line, x, y, style, rim, outline);
            }
            self.glyphs(line, x, y, style, 0, style.colour);
        }
        let (width, height) = style.measure(text);
        Rect::new(x - width * style.halves_left / 2, y, width, height)
    }

    /// One line in one colour, with each of its pixels grown by `rim`.
    fn glyphs(&mut self, line: &str, mut x: i32, y: i32, Text { scale, .. }: Text, rim: i32, colour: Colour) {
        for glyph in line.chars().map(font::glyph) {
            for (row, bits) in (0..).zip(glyph.rows) {
                for column in (0..glyph.width).filter(|column| bits >> column & 1 == 1) {
                    self.rect(Rect::new(x + column * scale, y + row * scale, scale, scale).inset(-rim), colour);
                }
            }
            x += (glyph.width + 1) * scale;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::shell::ui::palette::WHITE;

    #[test]
    fn text_wraps_between_words_and_inside_long_ones() {
        let style = Text::new(WHITE).wrap(24);
        assert_eq!(style.lines("an ox bobbed\n\non"), ["an ox", "bobbe", "d", "", "on"]);
        assert_eq!(style.wrap(0).lines("ab"), ["a", "b"]);
    }

    #[test]
    fn centred_text_is_drawn_where_it_says() {
        let mut canvas = Canvas::new(7, 2);
        assert_eq!(canvas.text("T", 3, 0, Text::new(WHITE).centred()), Rect::new(1, 0, 5, 9));
        assert_eq!(canvas.to_art(), [".wwwww.", "...w..."]);
    }
}
