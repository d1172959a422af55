//! The Sand Fall rule, after bfxdev's effect (github.com/bfxdev/sandfall).
//!
//! A screen is scanned once into a list of grains, and each frame visits that list in order. The result depends on
//! that order, so this has nothing in common with the engine's grid. It needs only `std`: the benchmark includes it.

mod pixel_map;

pub use pixel_map::{Pixel, PixelMap, Rgb};

// The bits of a cell. An empty one has none.
const SET: u8 = 1;
const GRAIN: u8 = 2;
const MOVED: u8 = 4;
/// The border round the screen, which counts as empty.
const OUTSIDE: u8 = 8;

/// Where a grain is once it has left, until the end of that frame: a corner of the border.
const GONE: u32 = 0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grain {
    pub x: i32,
    pub y: i32,
    pub colour: Rgb,
    pub has_moved: bool,
}

/// The rule: the cell that the grain in this one goes to, if it moves.
#[inline]
fn destination(cells: &[u8], at: usize, stride: usize) -> Option<usize> {
    let is_set = |cell: usize| cells[cell] & SET != 0;
    let below = at + stride;
    if !is_set(below) {
        return (!is_set(at - stride)).then_some(below);
    }
    // The border shifts every column by one, so an even column has odd indices.
    let is_even_column = at % 2 == 1;
    match (is_set(at - 1) | is_set(below - 1), is_set(at + 1) | is_set(below + 1)) {
        (true, true) => None,
        (true, false) => Some(below + 1),
        (false, true) => Some(below - 1),
        (false, false) => Some(if is_even_column { below + 1 } else { below - 1 }),
    }
}

/// A running effect.
#[derive(Clone)]
pub struct Fall {
    width: i32,
    height: i32,
    /// Even, so that a cell's index tells whether its column is.
    stride: usize,
    cells: Vec<u8>,
    /// Each grain's cell, in the order of the list.
    places: Vec<u32>,
    colours: Vec<Rgb>,
    frames: u64,
    gone: usize,
}

impl Fall {
    /// Lists the grains bottom row first, and left to right.
    pub fn scan(map: &PixelMap) -> Self {
        let (width, height) = (map.width(), map.height());
        let stride = (width as usize + 2).next_multiple_of(2);
        let cells = vec![OUTSIDE; stride * (height as usize + 2)];
        let mut fall = Self { width, height, stride, cells, places: vec![], colours: vec![], frames: 0, gone: 0 };
        for y in (0..height).rev() {
            for x in 0..width {
                let (at, pixel) = (fall.index(x, y), map.get(x, y));
                fall.cells[at] = if pixel == Pixel::Fixed { SET } else { 0 };
                if let Pixel::Grain(colour) = pixel {
                    fall.add_grain(x, y, colour);
                }
            }
        }
        fall
    }

    /// Runs one frame, and returns whether any grain moved.
    pub fn step(&mut self) -> bool {
        let (cells, stride) = (&mut self.cells[..], self.stride);
        let (mut has_moved, mut has_left) = (false, false);
        for place in &mut self.places {
            let at = *place as usize;
            let Some(to) = destination(cells, at, stride) else {
                cells[at] = SET | GRAIN;
                continue;
            };
            (cells[at], has_moved) = (0, true);
            if cells[to] == OUTSIDE {
                (*place, has_left) = (GONE, true);
            } else {
                (*place, cells[to]) = (to as u32, SET | GRAIN | MOVED);
            }
        }
        if has_left {
            self.forget_the_gone();
        }
        self.frames += 1;
        has_moved
    }

    fn forget_the_gone(&mut self) {
        let mut places = self.places.iter();
        self.colours.retain(|_| places.next() != Some(&GONE));
        self.gone += self.places.len() - self.colours.len();
        self.places.retain(|&place| place != GONE);
    }

    /// Runs many frames, which cost nothing once all is still.
    pub fn run(&mut self, frames: u64) {
        let end = self.frames.saturating_add(frames);
        while self.frames < end && self.step() {}
        self.frames = end;
    }

    /// Puts a grain at the end of the list, if its cell is on the screen and empty. Returns whether it was.
    pub fn add_grain(&mut self, x: i32, y: i32, colour: Rgb) -> bool {
        let Some(at) = self.cell_holding(x, y, 0) else { return false };
        self.cells[at] = SET | GRAIN;
        self.places.push(at as u32);
        self.colours.push(colour);
        true
    }

    /// Empties a cell that holds a grain. The others keep their order.
    pub fn remove_grain(&mut self, x: i32, y: i32) {
        let cell = [SET | GRAIN, SET | GRAIN | MOVED].into_iter().find_map(|grain| self.cell_holding(x, y, grain));
        if let Some(nth) = cell.and_then(|at| self.places.iter().position(|&place| place as usize == at)) {
            self.cells[self.places.remove(nth) as usize] = 0;
            self.colours.remove(nth);
        }
    }

    /// Fixes an empty cell, or empties a fixed one. A grain is left alone.
    pub fn set_fixed(&mut self, x: i32, y: i32, is_fixed: bool) {
        let (old, new) = if is_fixed { (0, SET) } else { (SET, 0) };
        if let Some(at) = self.cell_holding(x, y, old) {
            self.cells[at] = new;
        }
    }

    pub fn is_free(&self, x: i32, y: i32) -> bool {
        self.cell_holding(x, y, 0).is_some()
    }

    fn cell_holding(&self, x: i32, y: i32, content: u8) -> Option<usize> {
        let is_inside = (0..self.width).contains(&x) && (0..self.height).contains(&y);
        is_inside.then(|| self.index(x, y)).filter(|&at| self.cells[at] == content)
    }

    fn index(&self, x: i32, y: i32) -> usize {
        (y as usize + 1) * self.stride + x as usize + 1
    }

    fn column_and_row(&self, at: usize) -> (i32, i32) {
        ((at % self.stride) as i32 - 1, (at / self.stride) as i32 - 1)
    }

    /// Those still on the screen, in the order of the list.
    pub fn grains(&self) -> impl Iterator<Item = Grain> {
        self.places.iter().zip(&self.colours).map(|(&at, &colour)| {
            let (x, y) = self.column_and_row(at as usize);
            Grain { x, y, colour, has_moved: self.cells[at as usize] & MOVED != 0 }
        })
    }

    pub fn fixed_cells(&self) -> impl Iterator<Item = (i32, i32)> {
        self.cells.iter().enumerate().filter(|&(_, &cell)| cell == SET).map(|(at, _)| self.column_and_row(at))
    }

    /// The screen as it is now.
    pub fn to_map(&self) -> PixelMap {
        let mut map = PixelMap::new(self.width, self.height);
        self.fixed_cells().for_each(|(x, y)| map.set(x, y, Pixel::Fixed));
        self.grains().for_each(|grain| map.set(grain.x, grain.y, Pixel::Grain(grain.colour)));
        map
    }

    pub fn width(&self) -> i32 {
        self.width
    }

    pub fn height(&self) -> i32 {
        self.height
    }

    pub fn frames(&self) -> u64 {
        self.frames
    }

    /// How many of the grains on the screen moved in the last frame, and how many did not.
    pub fn moving_and_resting(&self) -> (usize, usize) {
        let moving = self.places.iter().filter(|&&at| self.cells[at as usize] & MOVED != 0).count();
        (moving, self.places.len() - moving)
    }

    /// How many grains have left the screen.
    pub fn gone(&self) -> usize {
        self.gone
    }
}
