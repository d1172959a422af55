//! A body's pixels.

use crate::base::cell::{Cell, Colour, NO_COLOUR};
use crate::base::math::Rect;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Bitmap {
    width: i32,
    height: i32,
    cells: Vec<Cell>,
    pixels: u32,
    /// Each cell's own. Empty until one is painted.
    colours: Vec<Colour>,
}

impl Bitmap {
    pub fn new(width: i32, height: i32) -> Self {
        Self { width, height, cells: vec![Cell::AIR; (width * height) as usize], pixels: 0, colours: Vec::new() }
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
        if let Some(colour) = self.colours.get_mut(place).filter(|_| old.material != cell.material) {
            *colour = NO_COLOUR;
        }
        self.pixels = self.pixels + u32::from(is_pixel(cell)) - u32::from(is_pixel(old));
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
        let is_full = self.pixels as usize == self.cells.len();
        self.pixels > 0 && (is_full || self.islands(|_, _| 0).len() == 1)
    }

    /// The groups of pixels that join side by side, largest first. A crack runs between pixels whose `region` differs.
    pub fn islands(&self, region: impl Fn(i32, i32) -> u8) -> Vec<Vec<(i32, i32)>> {
        let mut is_left: Vec<bool> = self.cells.iter().map(|&cell| is_pixel(cell)).collect();
        let mut take = |x: i32, y: i32| std::mem::take(&mut is_left[(y * self.width + x) as usize]);
        let mut islands = Vec::new();
        for (x, y) in self.bounds().cells() {
            if !take(x, y) {
                continue;
            }
            let (mut island, mut done, own_region) = (vec![(x, y)], 0, region(x, y));
            while let Some(&(x, y)) = island.get(done) {
                done += 1;
                for (x, y) in crate::base::math::SIDES.map(|(dx, dy)| (x + dx, y + dy)) {
                    if self.is_set(x, y) && region(x, y) == own_region && take(x, y) {
                        island.push((x, y));
                    }
                }
            }
            islands.push(island);
        }
        islands.sort_by_key(|island| std::cmp::Reverse(island.len()));
        islands
    }
}

#[inline]
fn is_pixel(cell: Cell) -> bool {
    cell.material != Cell::AIR.material
}
