//! A screen that one can type on, draw on and drop, with no thought of how it is shown.

use std::collections::BTreeMap;

use crate::sandfall::effect::{Fall, Pixel, PixelMap, Rgb};
use crate::sandfall::font::{self, Font, GLYPH};
use crate::sandfall::stroke::Cell;
use crate::sandfall::{SAND, look};
use crate::shell::ui::{Canvas, Colour};

/// The rows at the bottom that are left to the bar and its heap.
const KEPT_ROWS: i32 = 2;

#[derive(Clone)]
pub struct Terminal {
    /// The screen at the last drop, with the ledges drawn since. Files and replays start from it.
    start: PixelMap,
    /// The grains of `start` that ledges have been drawn over, which the eraser gives back.
    covered: BTreeMap<Cell, Rgb>,
    pub fall: Fall,
    paper: Colour,
    font: Font,
    /// What has been typed since the last drop. It is no part of the effect until the next.
    typed: String,
    /// The row of characters in which that begins.
    row: i32,
}

impl Terminal {
    pub fn new(map: PixelMap, font: Font, row: i32) -> Self {
        let (fall, paper) = (Fall::scan(&map), look::paper(&map));
        let mut terminal = Self { start: map, covered: BTreeMap::new(), fall, paper, font, typed: String::new(), row };
        terminal.row = row.rem_euclid(terminal.rows());
        terminal
    }

    /// With a screen that has fallen some way from `start`, and text that is yet to drop.
    pub fn resumed(start: PixelMap, screen: &PixelMap, typed: &str, font: Font, row: i32) -> Self {
        let mut terminal = Self { fall: Fall::scan(screen), ..Self::new(start, font, row) };
        terminal.typed = typed.chars().take(terminal.most_characters()).collect();
        terminal
    }

    pub fn start(&self) -> &PixelMap {
        &self.start
    }

    pub fn typed(&self) -> &str {
        &self.typed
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

    /// Each row may end in a space or a line break, which takes no cell.
    fn most_characters(&self) -> usize {
        ((self.columns() + 1) * self.rows()) as usize
    }

    fn lines(&self) -> Vec<String> {
        font::wrap(&self.typed, self.columns() as usize)
    }

    /// The top of the nth typed line. Past the last row, text goes on in the first.
    fn top(&self, nth: usize) -> i32 {
        (self.row + nth as i32) % self.rows() * GLYPH
    }

    pub fn cursor(&self) -> Cell {
        let lines = self.lines();
        let margin = font::margin(&lines, self.columns());
        let end = lines.last().filter(|_| !self.typed.ends_with('\n')).map(|line| margin + line.chars().count() as i32);
        match end.filter(|&end| end < self.columns()) {
            Some(end) => (end * GLYPH, self.top(lines.len() - 1)),
            None => (margin * GLYPH, self.top(lines.len())),
        }
    }

    pub fn has_typed(&self) -> bool {
        !self.typed.is_empty()
    }

    /// Returns whether there was room for all of it.
    pub fn type_text(&mut self, text: &str) -> bool {
        for character in text.chars() {
            self.typed.push(character);
            if self.lines().len() > self.rows() as usize {
                self.typed.pop();
                return false;
            }
        }
        true
    }

    pub fn backspace(&mut self) {
        self.typed.pop();
    }

    pub fn typed_pixels(&self) -> Vec<Cell> {
        let (lines, mut pixels) = (self.lines(), Vec::new());
        let left = font::margin(&lines, self.columns()) * GLYPH;
        for (nth, line) in lines.iter().enumerate() {
            pixels.extend(self.font.pixels(line).map(|(x, y)| (left + x, self.top(nth) + y)));
        }
        pixels
    }

    /// The screen, with the words that are yet to drop.
    pub fn picture(&self) -> Canvas {
        let mut picture = look::picture(&self.fall, self.paper);
        self.typed_pixels().into_iter().for_each(|(x, y)| picture.pixel(x, y, look::YELLOW));
        picture
    }

    /// Scans the screen afresh, with the typed text in it.
    pub fn drop_typed(&mut self) {
        if self.has_typed() {
            (self.start, self.row) = (self.next_start(), self.next_row());
            self.typed.clear();
            self.covered.clear();
            self.rewind();
        }
    }

    /// The row in which typing goes on after the next drop.
    pub fn next_row(&self) -> i32 {
        self.top(self.lines().len()) / GLYPH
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

    /// Becomes what `earlier` would have fallen to by now.
    pub fn go_on_from(&mut self, mut earlier: Self) {
        earlier.fall.run(self.fall.frames().saturating_sub(earlier.fall.frames()));
        *self = earlier;
    }

    /// Draws or erases a ledge, and returns whether that changed anything. A ledge covers grains, as the bar does, so
    /// it has no holes either now or after a rewind.
    pub fn set_ledge(&mut self, (x, y): Cell, is_drawn: bool) -> bool {
        let before = self.start.get(x, y);
        if is_drawn {
            if let Pixel::Grain(colour) = before {
                self.covered.insert((x, y), colour);
            }
            self.start.set(x, y, Pixel::Fixed);
            self.fall.remove_grain(x, y);
        } else if before == Pixel::Fixed {
            self.start.set(x, y, self.covered.remove(&(x, y)).map_or(Pixel::Empty, Pixel::Grain));
        }
        self.fall.set_fixed(x, y, is_drawn);
        self.start.get(x, y) != before
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn typed_text_waits_for_the_drop_and_lands_on_a_drawn_ledge() {
        let mut terminal = Terminal::new(PixelMap::new(64, 64), Font::default(), 1);
        terminal.type_text("Hi?");
        terminal.backspace();
        (0..64).for_each(|x| _ = terminal.set_ledge((x, 40), true));
        assert_eq!((terminal.fall.grains().count(), terminal.cursor()), (0, (40, 8)));
        terminal.drop_typed();
        terminal.fall.run(500);
        assert_eq!(terminal.fall.grains().count(), Font::default().pixels("Hi").count());
        assert!(terminal.fall.grains().all(|grain| (30..40).contains(&grain.y)));
        assert_eq!(terminal.cursor(), (32, 16));
    }
}
