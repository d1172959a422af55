//! The halo around fire, embers and lava: light summed in coarse blocks, blurred, and laid over the frame.

use super::colour::{Colour, lighten};
use super::frame::Frame;
use super::look::{Look, Looks};
use crate::base::math::Rect;
use crate::grid::Grid;

/// Pixels on a side. Blocks are aligned to the world, so that a halo does not shimmer as the view pans.
const BLOCK: i32 = 8;
/// How far light spreads, so how far outside the view a source still shows.
const REACH: i32 = 2 * BLOCK;
/// The light, in fully glowing pixels a block, that gives half of the strongest tint.
const HALF_LIGHT: f32 = 10.0;
/// Parts in 256.
const STRONGEST_TINT: f32 = 96.0;
/// The tint comes in steps of this many parts in 256, as a pixel artist would band it.
const TINT_STEP: u32 = 8;

/// Red, green and blue, each times the amount of light, and then that amount.
type Light = [f32; 4];

#[derive(Default)]
pub(super) struct Glow {
    /// In blocks.
    area: Rect,
    /// Empty until something glows.
    blocks: Vec<Light>,
    /// The blocks as they were before a blur.
    sharp: Vec<Light>,
    /// The blocks that hold a source.
    lit: Rect,
}

impl Glow {
    pub fn reset(&mut self, view: Rect) {
        let Rect { left, top, right, bottom } = view.grown(REACH);
        let [left, top, right, bottom] =
            [left, top, right + BLOCK - 1, bottom + BLOCK - 1].map(|n| n.div_euclid(BLOCK));
        (self.area, self.lit) = (Rect { left, top, right, bottom }, Rect::EMPTY);
        self.blocks.clear();
    }

    /// Adds the light of some pixels at a place in the view or near it.
    #[inline]
    pub fn add(&mut self, x: i32, y: i32, look: &Look, pixels: u8) {
        if self.blocks.is_empty() {
            self.blocks.resize(self.area.width() as usize * self.area.height() as usize, [0.0; 4]);
        }
        let (x, y) = (x.div_euclid(BLOCK), y.div_euclid(BLOCK));
        self.lit = self.lit.union(Rect::new(x, y, 1, 1));
        let (at, amount) = (self.index(x, y), look.glow * f32::from(pixels));
        let [r, g, b, _] = look.light.map(f32::from);
        self.blocks[at] = sum(self.blocks[at], [r, g, b, 1.0], amount);
    }

    /// Adds the grid's light, from one cell in four.
    pub fn gather(&mut self, grid: &Grid, looks: &Looks) {
        let Rect { left, top, right, bottom } = self.area;
        let cells = Rect { left: left * BLOCK, top: top * BLOCK, right: right * BLOCK, bottom: bottom * BLOCK };
        let cells = cells.intersection(grid.bounds());
        if cells.is_empty() {
            return;
        }
        for y in cells.rows().step_by(2) {
            let row = &grid.row(y)[cells.left as usize..cells.right as usize];
            super::cells::for_each_run(row, |material, run| {
                let look = looks.of(material);
                if look.glows() {
                    for x in (run.start.next_multiple_of(2)..run.end).step_by(2) {
                        self.add(cells.left + x as i32, y, look, 4);
                    }
                }
            });
        }
    }

    pub fn shine(&mut self, frame: &mut Frame<'_>) {
        if self.lit.is_empty() {
            return;
        }
        let reached = self.lit.grown(REACH / BLOCK).intersection(self.area);
        self.blur(reached, (1, 0));
        self.blur(reached, (0, 1));
        // Each tile lies between the centres of four blocks.
        for (x, y) in (Rect { right: reached.right - 1, bottom: reached.bottom - 1, ..reached }).cells() {
            let corners = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(dx, dy)| self.blocks[self.index(x + dx, y + dy)]);
            if corners.iter().any(|light| tint(light[3]) >= TINT_STEP as f32) {
                shine_on(Rect::new(x * BLOCK + BLOCK / 2, y * BLOCK + BLOCK / 2, BLOCK, BLOCK), corners, frame);
            }
        }
    }

    fn blur(&mut self, blocks: Rect, (dx, dy): (i32, i32)) {
        self.sharp.clone_from(&self.blocks);
        for (x, y) in blocks.cells() {
            let at = self.index(x, y);
            self.blocks[at] = sum([0.0; 4], self.sharp[at], 0.5);
            for (x, y) in [(x - dx, y - dy), (x + dx, y + dy)] {
                if blocks.contains(x, y) {
                    self.blocks[at] = sum(self.blocks[at], self.sharp[self.index(x, y)], 0.25);
                }
            }
        }
    }

    #[inline]
    fn index(&self, x: i32, y: i32) -> usize {
        (y - self.area.top) as usize * self.area.width() as usize + (x - self.area.left) as usize
    }
}

#[inline]
fn sum(total: Light, light: Light, weight: f32) -> Light {
    std::array::from_fn(|i| total[i] + light[i] * weight)
}

fn tint(amount: f32) -> f32 {
    STRONGEST_TINT * amount / (amount + HALF_LIGHT)
}

/// `corners` are the lights at the tile's top left, top right, bottom left and bottom right.
fn shine_on(tile: Rect, corners: [Light; 4], frame: &mut Frame<'_>) {
    let visible = tile.intersection(frame.bounds());
    if visible.is_empty() {
        return;
    }
    let [r, g, b, amount] = corners.into_iter().fold([0.0; 4], |total, light| sum(total, light, 1.0));
    let colour: Colour = [r / amount, g / amount, b / amount, 255.0].map(|channel| (channel + 0.5) as u8);
    let [top_left, top_right, bottom_left, bottom_right] = corners.map(|light| tint(light[3]) as i32);
    let between = |from: i32, to: i32, at: i32| from * BLOCK + (to - from) * at;
    for y in visible.rows() {
        let (left, right) =
            (between(top_left, bottom_left, y - tile.top), between(top_right, bottom_right, y - tile.top));
        for (x, pixel) in (visible.left - tile.left..).zip(frame.span(y, visible.columns())) {
            let weight = between(left, right, x) as u32 / (BLOCK * BLOCK) as u32;
            *pixel = lighten(*pixel, colour, weight / TINT_STEP * TINT_STEP);
        }
    }
}
