//! Draws a level: its ground, the player's marks, the grains, and the labels of spouts and cups.

use std::collections::BTreeMap;

use super::camera::Camera;
use crate::sandfall::effect::Rgb;
use crate::sandfall::look::{self, LINE, opaque};
use crate::sandfall::puzzle::level::{Cup, Dye, Level, Tile};
use crate::sandfall::puzzle::sketch::Marks;
use crate::sandfall::puzzle::trial::{Shortfall, Tally, Trial};
use crate::sandfall::stroke::Cell;
use crate::shell::ui::{Canvas, Colour, Rect, palette};

/// A smaller cell has no room for a pattern.
const PATTERNED_SIDE: i32 = 4;

/// Where grains have passed, and in which colour.
pub type Trails = BTreeMap<Cell, Rgb>;

pub struct Board<'a> {
    pub level: &'a Level,
    pub camera: &'a Camera,
    pub marks: &'a Marks,
    pub trial: &'a Trial,
    pub trails: &'a Trails,
    /// The cells of the solution that a hint gives away.
    pub ghosts: &'a [Cell],
    pub cursor: Option<Cell>,
}

impl Board<'_> {
    pub fn draw(&self, canvas: &mut Canvas) {
        for (cell, tile) in self.level.tiles() {
            self.draw_tile(canvas, cell, tile);
        }
        for (&cell, &colour) in self.trails {
            let dot = (self.camera.side() / 4).max(1);
            canvas.rect(self.camera.rect(cell).centred(dot, dot), palette::fade(opaque(colour), 0.6));
        }
        for (number, (cup, tally)) in self.level.cups.iter().zip(self.trial.tallies()).enumerate() {
            self.draw_cup_label(canvas, number, cup, tally);
        }
        for &cell in self.marks.iter().filter(|&&cell| self.level.tile(cell) == Some(Tile::Air)) {
            draw_block(canvas, self.camera.rect(cell), look::WHITE, look::GREY);
        }
        for grain in self.trial.fall().grains() {
            draw_grain(canvas, self.camera.rect((grain.x, grain.y)), grain.colour);
        }
        self.draw_spouts(canvas);
        self.ghosts.iter().for_each(|&cell| canvas.frame(self.camera.rect(cell).inset(-1), look::GREEN));
        self.cursor.into_iter().for_each(|cell| self.draw_cursor(canvas, cell));
    }

    fn draw_tile(&self, canvas: &mut Canvas, cell: Cell, tile: Tile) {
        let rect = self.camera.rect(cell);
        let paper = match tile {
            Tile::Dark => palette::mix(look::BLUE, look::BLACK, 0.7),
            Tile::Cup(number) => self.level.cups[number]
                .colour
                .map_or(look::BLACK, |dye| palette::mix(look::BLACK, opaque(dye.rgb()), 0.25)),
            _ => look::BLUE,
        };
        // The light stripes are the even columns, in which a peg sends sand right.
        canvas.rect(rect, if cell.0 % 2 == 0 { palette::mix(paper, look::SKY, 0.24) } else { paper });
        match (tile, self.marks.contains(&cell)) {
            (Tile::Wall, _) => draw_block(canvas, rect, look::PASTEL_BLUE, look::BRIGHT_BLUE),
            (Tile::Chalk, false) => draw_block(canvas, rect, look::PINK, look::MAGENTA),
            (Tile::Chalk, true) => canvas.frame(rect, look::MAGENTA),
            _ => {}
        }
    }

    /// A spout is a cap over its cell, under the counts of what it has left.
    fn draw_spouts(&self, canvas: &mut Canvas) {
        for (spout, &(cell, poured)) in self.level.spouts.iter().zip(self.trial.spouts()) {
            let rect = self.camera.rect(cell);
            let counts: Vec<(String, Dye)> = spout.left_after(poured).map(|(n, dye)| (format!("{n} "), dye)).collect();
            let colour = counts.first().map_or(look::GREY, |(_, dye)| opaque(dye.rgb()));
            canvas.rect(Rect::new(rect.x - 2, rect.y - 2, rect.w + 4, 2), colour);
            for x in [rect.x - 1, rect.right()] {
                canvas.rect(Rect::new(x, rect.y, 1, rect.h * 2 / 3), colour);
            }
            let width: i32 = counts.iter().map(|(text, _)| look::text_width(text)).sum();
            let mut left = rect.centred(width - look::text_width(" "), 0).x;
            for (text, dye) in counts {
                look::write(canvas, &text, left, rect.y - LINE - 1, opaque(dye.rgb()));
                left += look::text_width(&text);
            }
        }
    }

    /// On the floor of a cup that stands on the ground, and beside one in the air, where it hides less.
    fn draw_cup_label(&self, canvas: &mut Canvas, number: usize, cup: &Cup, tally: Tally) {
        let cells = || self.level.cells_of(Tile::Cup(number)).map(|cell| self.camera.rect(cell));
        let (Some(left), Some(last)) = (cells().map(|rect| rect.x).min(), cells().last()) else { return };
        let text = format!("{}/{}{}", tally.wanted, if cup.exact { "exactly " } else { "" }, cup.grains);
        let (paper, pen) = match tally.shortfall(cup) {
            None => (look::WHITE, look::BLUE),
            Some(Shortfall::TooFew(_)) => (look::BLACK, cup.colour.map_or(look::WHITE, |dye| opaque(dye.rgb()))),
            Some(_) => (look::MAGENTA, look::WHITE),
        };
        let width = look::text_width(&text) + 2;
        let plate = match last.bottom() + last.h < self.camera.level_rect().bottom() {
            true => Rect::new(last.right() + 4 * last.w, last.bottom() - LINE, width, LINE),
            false => Rect::new((left + last.right() - width) / 2, last.bottom() + 1, width, LINE),
        };
        canvas.rect(plate, paper);
        look::write(canvas, &text, plate.x + 1, plate.y + 1, pen);
    }

    /// Its guides reach the level's edges, so that they show from under a finger. They are lines, because a tint would
    /// hide whether the column is light or dark.
    fn draw_cursor(&self, canvas: &mut Canvas, cell: Cell) {
        if self.level.tile(cell).is_some() {
            let (rect, level, guide) =
                (self.camera.rect(cell), self.camera.level_rect(), palette::fade(look::WHITE, 0.22));
            let (x, y) = rect.centre();
            canvas.rect(Rect::new(x, level.y, 1, level.h), guide);
            canvas.rect(Rect::new(level.x, y, level.w, 1), guide);
            canvas.frame(rect.inset(-1), look::ORANGE);
        }
    }
}

fn draw_block(canvas: &mut Canvas, rect: Rect, face: Colour, edge: Colour) {
    let rim = i32::from(rect.w >= PATTERNED_SIDE);
    canvas.rect(rect, edge);
    canvas.rect(Rect { w: rect.w - rim, h: rect.h - rim, ..rect }, face);
}

/// Colours also differ by a pattern, for those who cannot tell them apart.
fn draw_grain(canvas: &mut Canvas, rect: Rect, colour: Rgb) {
    let shade = palette::mix(opaque(colour), look::BLACK, 0.5);
    draw_block(canvas, rect, opaque(colour), shade);
    let (face, thick) = (Rect { w: rect.w - 1, h: rect.h - 1, ..rect }, 2 - (rect.w - 1) % 2);
    match Dye::ALL.into_iter().find(|dye| dye.rgb() == colour).filter(|_| rect.w >= PATTERNED_SIDE) {
        Some(Dye::Red) => canvas.rect(face.centred(thick, thick), shade),
        Some(Dye::Green) => canvas.rect(face.centred(face.w - 2, 1), shade),
        Some(Dye::Cyan) => canvas.rect(Rect { w: thick, h: thick, ..face.inset(1) }, look::WHITE),
        _ => {}
    }
}
