//! A still screen: what the effect starts from.

pub type Rgb = [u8; 3];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Pixel {
    Empty,
    Fixed,
    Grain(Rgb),
}

/// Everything outside it is empty, and cannot be set.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PixelMap {
    width: i32,
    height: i32,
    pixels: Vec<Pixel>,
}

impl PixelMap {
    pub fn new(width: i32, height: i32) -> Self {
        Self::from_fn(width, height, |_, _| Pixel::Empty)
    }

    pub fn from_fn(width: i32, height: i32, mut pixel: impl FnMut(i32, i32) -> Pixel) -> Self {
        let pixels = (0..width * height).map(|at| pixel(at % width, at / width)).collect();
        Self { width, height, pixels }
    }

    pub fn width(&self) -> i32 {
        self.width
    }

    pub fn height(&self) -> i32 {
        self.height
    }

    pub fn get(&self, x: i32, y: i32) -> Pixel {
        self.index(x, y).map_or(Pixel::Empty, |at| self.pixels[at])
    }

    pub fn set(&mut self, x: i32, y: i32, pixel: Pixel) {
        if let Some(at) = self.index(x, y) {
            self.pixels[at] = pixel;
        }
    }

    pub fn fill_rect(&mut self, left: i32, top: i32, width: i32, height: i32, pixel: Pixel) {
        for y in top..top + height {
            (left..left + width).for_each(|x| self.set(x, y, pixel));
        }
    }

    pub fn count_grains(&self) -> usize {
        self.pixels.iter().filter(|pixel| matches!(pixel, Pixel::Grain(_))).count()
    }

    fn index(&self, x: i32, y: i32) -> Option<usize> {
        ((0..self.width).contains(&x) && (0..self.height).contains(&y)).then(|| (y * self.width + x) as usize)
    }
}
