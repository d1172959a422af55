//! A screen that one can type on, draw on and drop, with no thought of how it is shown.

use crate::sandfall::SAND;
use crate::sandfall::effect::{Fall, Pixel, PixelMap};
use crate::sandfall::font::{Font, GLYPH};
use crate::sandfall::stroke::Cell;

/// The rows at the bottom that are left to the bar and its heap.
const KEPT_ROWS: i32 = 2;

pub struct Terminal {
    /// The screen at the last drop, with the ledges drawn since. Files and replays start from it.
    start: PixelMap,
    pub fall: Fall,
    font: Font,
    /// What has been typed since the last drop. It is no part of the effect until the next.
    typed: Vec<char>,
    /// The row of characters in which that begins.
    row: i32,
}

impl Terminal {
    pub fn new(map: PixelMap, font: Font, row: i32) -> Self {
        let mut terminal = Self { fall: Fall::scan(&map), start: map, font, typed: Vec::new(), row };
        terminal.row = row.rem_euclid(terminal.rows());
        terminal
    }

    /// With a screen that has fallen some way from `start`, and text that is yet to drop.
    pub fn resumed(start: PixelMap, screen: &PixelMap, typed: &str, font: Font, row: i32) -> Self {
        let mut terminal = Self { fall: Fall::scan(screen), ..Self::new(start, font, row) };
        typed.chars().for_each(|character| terminal.type_character(character));
        terminal
    }

    pub fn start(&self) -> &PixelMap {
        &self.start
    }

    pub fn typed(&self) -> String {
        self.typed.iter().collect()
    }

    pub fn row(&self) -> i32 {
        self.row
    }

    fn columns(&self) -> i32 {
        (self.start.width() / GLYPH).max(1)
    }

    fn rows(&self) -> i32 {
        (self.start.height() / GLYPH - KEPT_ROWS).max(1)
    }

    /// The top left pixel of the nth typed character. Past the last row, text goes on in the first.
    fn place(&self, nth: usize) -> Cell {
        (nth as i32 % self.columns() * GLYPH, (self.row + nth as i32 / self.columns()) % self.rows() * GLYPH)
    }

    pub fn cursor(&self) -> Cell {
        self.place(self.typed.len())
    }

    pub fn has_typed(&self) -> bool {
        !self.typed.is_empty()
    }

    pub fn type_character(&mut self, character: char) {
        if !character.is_control() && (self.typed.len() as i32) < self.columns() * self.rows() {
            self.typed.push(character);
        }
    }

    pub fn backspace(&mut self) {
        self.typed.pop();
    }

    pub fn typed_pixels(&self) -> Vec<Cell> {
        let mut pixels = Vec::new();
        for (nth, character) in self.typed.iter().enumerate() {
            let (left, top) = self.place(nth);
            pixels.extend(self.font.pixels(&character.to_string()).map(|(x, y)| (left + x, top + y)));
        }
        pixels
    }

    /// Scans the screen afresh, with the typed text in it.
    pub fn drop_typed(&mut self) {
        if self.has_typed() {
            self.start = self.next_start();
            self.row = (self.place(self.typed.len() - 1).1 / GLYPH + 1) % self.rows();
            self.typed.clear();
            self.rewind();
        }
    }

    /// What a file made now would start from: the last drop, or the next if there is text to drop.
    pub fn next_start(&self) -> PixelMap {
        let mut map = if self.has_typed() { self.fall.to_map() } else { self.start.clone() };
        for (x, y) in self.typed_pixels() {
            if map.get(x, y) == Pixel::Empty {
                map.set(x, y, Pixel::Grain(SAND));
            }
        }
        map
    }

    pub fn rewind(&mut self) {
        self.fall = Fall::scan(&self.start);
    }

    /// Draws or erases a ledge. Grains are left alone.
    pub fn set_ledge(&mut self, (x, y): Cell, is_drawn: bool) {
        self.fall.set_fixed(x, y, is_drawn);
        if !matches!(self.start.get(x, y), Pixel::Grain(_)) {
            self.start.set(x, y, if is_drawn { Pixel::Fixed } else { Pixel::Empty });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn typed_text_waits_for_the_drop_and_lands_on_a_drawn_ledge() {
        let mut terminal = Terminal::new(PixelMap::new(64, 64), Font::default(), 1);
        " Hi?".chars().for_each(|character| terminal.type_character(character));
        terminal.backspace();
        (0..64).for_each(|x| terminal.set_ledge((x, 40), true));
        assert_eq!((terminal.fall.grains().count(), terminal.cursor()), (0, (24, 8)));
        terminal.drop_typed();
        terminal.fall.run(500);
        assert_eq!(terminal.fall.grains().count(), Font::default().pixels("Hi").count());
        assert!(terminal.fall.grains().all(|grain| (30..40).contains(&grain.y)));
        assert_eq!(terminal.cursor(), (0, 16));
    }
}
