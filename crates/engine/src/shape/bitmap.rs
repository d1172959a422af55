//! A body's pixels.

use super::mask::{Mask, Run, bounds_of};
use super::tally::{Moments, Tally};
use crate::base::cell::{Cell, Colour, NO_COLOUR};
use crate::base::math::Rect;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Bitmap {
    width: i32,
    height: i32,
    cells: Vec<Cell>,
    /// These follow from the cells, and are kept up with them so that a cut need not look at the rest.
    pixels: u32,
    mask: Mask,
    tally: Tally,
    /// Each cell's own. Empty until one is painted.
    colours: Vec<Colour>,
}

impl Bitmap {
    pub fn new(width: i32, height: i32) -> Self {
        let cells = vec![Cell::AIR; (width * height) as usize];
        Self { width, height, cells, mask: Mask::new(width, height), ..Self::default() }
    }

    /// The smallest bitmap that holds these pixels, and where its top left corner lies among them.
    pub fn around(pixels: &[(i32, i32)], painted: impl Fn(i32, i32) -> (Cell, Colour)) -> (Self, (i32, i32)) {
        let bounds = pixels.iter().fold(Rect::EMPTY, |bounds, &(x, y)| bounds.union(Rect::new(x, y, 1, 1)));
        let mut bitmap = Self::new(bounds.width(), bounds.height());
        for &(x, y) in pixels {
            bitmap.set_painted(x - bounds.left, y - bounds.top, painted(x, y));
        }
        (bitmap, (bounds.left, bounds.top))
    }

    /// The smallest bitmap that holds these of its pixels, and where its top left corner lies in this one.
    pub fn part(&self, runs: &[Run]) -> (Self, (i32, i32)) {
        let bounds = bounds_of(runs);
        let mut part = Self::new(bounds.width(), bounds.height());
        part.colours.resize(if self.colours.is_empty() { 0 } else { part.cells.len() }, NO_COLOUR);
        for Run { y, columns } in runs {
            let (mut x, row) = (columns.start - bounds.left, y - bounds.top);
            let [from, to] = [y * self.width + columns.start, row * part.width + x]
                .map(|start| start as usize..start as usize + columns.len());
            part.cells[to.clone()].copy_from_slice(&self.cells[from.clone()]);
            if !self.colours.is_empty() {
                part.colours[to].copy_from_slice(&self.colours[from.clone()]);
            }
            part.pixels += columns.len() as u32;
            part.mask.flip_run(row, x..x + columns.len() as i32);
            for alike in self.cells[from].chunk_by(|a, b| a.material == b.material) {
                part.tally.count(1, alike[0].material, row, x..x + alike.len() as i32);
                x += alike.len() as i32;
            }
        }
        (part, (bounds.left, bounds.top))
    }

    /// `part` for the first of all its islands. Chips off a large one cost only what they are, unless its bounds shrink.
    pub fn into_first_part(mut self, islands: &[Vec<Run>]) -> (Self, (i32, i32)) {
        if bounds_of(&islands[0]) != self.bounds() {
            return self.part(&islands[0]);
        }
        for Run { y, columns } in islands[1..].iter().flatten() {
            columns.clone().for_each(|x| self.set(x, *y, Cell::AIR));
        }
        (self, (0, 0))
    }

    #[inline]
    pub fn mask(&self) -> &Mask {
        &self.mask
    }

    /// Each material that it has.
    pub fn materials(&self) -> &[Moments] {
        &self.tally.0
    }

    pub fn width(&self) -> i32 {
        self.width
    }

    pub fn height(&self) -> i32 {
        self.height
    }

    pub fn bounds(&self) -> Rect {
        Rect::new(0, 0, self.width, self.height)
    }

    /// How many cells are not air.
    pub fn pixel_count(&self) -> u32 {
        self.pixels
    }

    /// Air outside the bitmap.
    #[inline]
    pub fn get(&self, x: i32, y: i32) -> Cell {
        let is_inside = (x as u32) < self.width as u32 && (y as u32) < self.height as u32;
        if is_inside { self.cells[(y * self.width + x) as usize] } else { Cell::AIR }
    }

    #[inline]
    pub fn is_set(&self, x: i32, y: i32) -> bool {
        is_pixel(self.get(x, y))
    }

    /// A pixel keeps its own colour until its material changes.
    #[inline]
    pub fn set(&mut self, x: i32, y: i32, cell: Cell) {
        let place = (y * self.width + x) as usize;
        let old = std::mem::replace(&mut self.cells[place], cell);
        if old.material == cell.material {
            return;
        }
        if let Some(colour) = self.colours.get_mut(place) {
            *colour = NO_COLOUR;
        }
        self.tally.count(-1, old.material, y, x..x + 1);
        self.tally.count(1, cell.material, y, x..x + 1);
        if is_pixel(cell) != is_pixel(old) {
            self.mask.flip_run(y, x..x + 1);
            self.pixels = self.pixels + u32::from(is_pixel(cell)) - u32::from(is_pixel(old));
        }
    }

    #[inline]
    pub fn colour(&self, x: i32, y: i32) -> Colour {
        if !self.colours.is_empty() && self.is_set(x, y) {
            self.colours[(y * self.width + x) as usize]
        } else {
            NO_COLOUR
        }
    }

    /// A cell and its own colour.
    #[inline]
    pub fn painted(&self, x: i32, y: i32) -> (Cell, Colour) {
        (self.get(x, y), self.colour(x, y))
    }

    #[inline]
    pub fn set_painted(&mut self, x: i32, y: i32, (cell, colour): (Cell, Colour)) {
        self.set(x, y, cell);
        if colour != NO_COLOUR && is_pixel(cell) {
            self.colours.resize(self.cells.len(), NO_COLOUR);
            self.colours[(y * self.width + x) as usize] = colour;
        }
    }

    pub fn has_colours(&self) -> bool {
        self.colours.iter().any(|&colour| colour != NO_COLOUR)
    }

    /// Every cell, air too, row by row.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// Every cell that is not air, row by row.
    pub fn pixels(&self) -> impl Iterator<Item = (i32, i32, Cell)> {
        self.bounds().cells().zip(&self.cells).filter(|&(_, &cell)| is_pixel(cell)).map(|((x, y), &cell)| (x, y, cell))
    }

    pub fn is_one_island(&self) -> bool {
        self.mask.islands(None).len() == 1
    }
}

#[inline]
fn is_pixel(cell: Cell) -> bool {
    cell.material != Cell::AIR.material
}
