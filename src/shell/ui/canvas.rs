//! An RGBA picture to draw in. Everything clips to it and blends by its colour's opacity.

use sandcastle_engine::Vec2;

use super::{Colour, Rect, palette};

#[derive(Clone, PartialEq)]
pub struct Canvas {
    width: i32,
    height: i32,
    pixels: Vec<Colour>,
}

impl Canvas {
    /// A black canvas.
    pub fn new(width: i32, height: i32) -> Self {
        let (width, height) = (width.max(1), height.max(1));
        Self { width, height, pixels: vec![palette::BLACK; width as usize * height as usize] }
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

    pub fn bytes(&self) -> &[u8] {
        self.pixels.as_flattened()
    }

    pub fn bytes_mut(&mut self) -> &mut [u8] {
        self.pixels.as_flattened_mut()
    }

    pub fn clear(&mut self, colour: Colour) {
        self.pixels.fill(colour);
    }

    /// Clear outside the canvas.
    pub fn get(&self, x: i32, y: i32) -> Colour {
        self.index(x, y).map_or(palette::CLEAR, |index| self.pixels[index])
    }

    pub fn pixel(&mut self, x: i32, y: i32, colour: Colour) {
        if let Some(index) = self.index(x, y) {
            blend(&mut self.pixels[index], colour);
        }
    }

    pub fn rect(&mut self, rect: Rect, colour: Colour) {
        let rect = rect.within(self.bounds());
        if rect.w == 0 || colour[3] == 0 {
            return;
        }
        for y in rect.y..rect.bottom() {
            let row = &mut self.pixels[(y * self.width + rect.x) as usize..][..rect.w as usize];
            if colour[3] == u8::MAX {
                row.fill(colour);
            } else {
                row.iter_mut().for_each(|pixel| blend(pixel, colour));
            }
        }
    }

    /// The rectangle's outermost pixels.
    pub fn frame(&mut self, mut rect: Rect, colour: Colour) {
        self.rect(rect.cut_top(rect.h.min(1)), colour);
        self.rect(rect.cut_bottom(rect.h.min(1)), colour);
        self.rect(rect.cut_left(rect.w.min(1)), colour);
        self.rect(rect.cut_right(rect.w.min(1)), colour);
    }

    pub fn line(&mut self, from: Vec2, to: Vec2, colour: Colour) {
        let [(x0, y0), (x1, y1)] = [from.cell(), to.cell()].map(|(x, y)| (f64::from(x), f64::from(y)));
        // Walks the longer axis, and only the part of it that is on the canvas.
        let is_steep = (y1 - y0).abs() > (x1 - x0).abs();
        let (a0, a1, b0, b1, side) =
            if is_steep { (y0, y1, x0, x1, self.height) } else { (x0, x1, y0, y1, self.width) };
        let slope = if a0 == a1 { 0.0 } else { (b1 - b0) / (a1 - a0) };
        for a in (a0.min(a1) as i32).max(0)..=(a0.max(a1) as i32).min(side) {
            let b = (b0 + (f64::from(a) - a0) * slope + 0.5).floor() as i32;
            let (x, y) = if is_steep { (b, a) } else { (a, b) };
            self.pixel(x, y, colour);
        }
    }

    /// The pixels whose centres are within `radius`.
    pub fn disc(&mut self, centre: Vec2, radius: f32, colour: Colour) {
        for y in self.rows_near(centre, radius) {
            self.rect(disc_row(centre, radius, y), colour);
        }
    }

    /// The rim of a disc, one pixel thick.
    pub fn ring(&mut self, centre: Vec2, radius: f32, colour: Colour) {
        for y in self.rows_near(centre, radius) {
            let (mut outer, inner) = (disc_row(centre, radius, y), disc_row(centre, radius - 1.0, y));
            if inner.w > 0 {
                self.rect(outer.cut_left(inner.x - outer.x), colour);
                outer.cut_left(inner.w);
            }
            self.rect(outer, colour);
        }
    }

    pub fn blit(&mut self, source: &Self, x: i32, y: i32, scale: i32) {
        self.blit_fitted(source, Rect::new(x, y, source.width * scale, source.height * scale));
    }

    /// Each pixel is the mean of a square of `factor` pixels a side, so that thin things stay in sight.
    pub fn shrunk(&self, factor: i32) -> Self {
        let mut small = Self::new(self.width() / factor, self.height() / factor);
        let (width, small_width, factor) = (self.width() as usize, small.width() as usize, factor as usize);
        let bands = self.bytes().as_chunks::<4>().0.chunks_exact(width * factor);
        for (band, row) in bands.zip(small.bytes_mut().as_chunks_mut::<4>().0.chunks_exact_mut(small_width)) {
            let mut sums = vec![[0_u32; 4]; small_width];
            for line in band.chunks_exact(width) {
                for (sum, square) in sums.iter_mut().zip(line.chunks_exact(factor)) {
                    square.iter().for_each(|pixel: &Colour| (0..4).for_each(|i| sum[i] += u32::from(pixel[i])));
                }
            }
            let area = (factor * factor) as u32;
            row.iter_mut().zip(sums).for_each(|(pixel, sum)| *pixel = sum.map(|part| (part / area) as u8));
        }
        small
    }

    /// Stretches `source` over `target`, with no blur.
    pub fn blit_fitted(&mut self, source: &Self, target: Rect) {
        let seen = target.within(self.bounds());
        if seen.w == 0 {
            return;
        }
        let nearest = |offset: i32, of: i32, side: i32| (i64::from(offset) * i64::from(side) / i64::from(of)) as usize;
        let columns: Vec<usize> =
            (seen.x..seen.right()).map(|x| nearest(x - target.x, target.w, source.width)).collect();
        for y in seen.y..seen.bottom() {
            let from = &source.pixels[nearest(y - target.y, target.h, source.height) * source.width as usize..];
            let to = &mut self.pixels[(y * self.width + seen.x) as usize..];
            to.iter_mut().zip(&columns).for_each(|(pixel, &column)| blend(pixel, from[column]));
        }
    }

    fn rows_near(&self, centre: Vec2, radius: f32) -> std::ops::RangeInclusive<i32> {
        ((centre.y - radius) as i32).max(0)..=((centre.y + radius) as i32).min(self.height)
    }

    fn index(&self, x: i32, y: i32) -> Option<usize> {
        (x >= 0 && x < self.width && y >= 0 && y < self.height).then(|| (y * self.width + x) as usize)
    }
}

fn disc_row(centre: Vec2, radius: f32, y: i32) -> Rect {
    let rise = y as f32 + 0.5 - centre.y;
    if rise.abs() > radius {
        return Rect::default();
    }
    let half = (radius * radius - rise * rise).sqrt();
    let (left, right) = ((centre.x - half - 0.5).ceil(), (centre.x + half + 0.5).floor());
    Rect::new(left as i32, y, (right - left) as i32, 1)
}

#[inline]
fn blend(under: &mut Colour, over: Colour) {
    let alpha = u32::from(over[3]);
    if alpha == 255 {
        *under = over;
        return;
    }
    let part = |under: u8, over: u8| ((u32::from(under) * (255 - alpha) + u32::from(over) * alpha + 127) / 255) as u8;
    *under = [part(under[0], over[0]), part(under[1], over[1]), part(under[2], over[2]), part(under[3], u8::MAX)];
}

#[cfg(test)]
impl Canvas {
    /// Rows of palette letters, with `.` for black.
    pub fn to_art(&self) -> Vec<String> {
        let letter = |pixel: &Colour| palette::LETTERS.iter().find(|(_, c)| c == pixel).map_or('?', |&(l, _)| l);
        self.pixels
            .chunks(self.width as usize)
            .map(|row| row.iter().map(letter).collect::<String>().replace('K', "."))
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::palette::{RED, WHITE};
    use super::*;

    #[test]
    fn shapes_far_outside_are_clipped() {
        let mut canvas = Canvas::new(3, 3);
        canvas.line(Vec2::new(-1e9, 1.0), Vec2::new(1e9, 1.0), WHITE);
        canvas.rect(Rect::new(2, 2, i32::MAX, i32::MAX), RED);
        canvas.rect(Rect::new(90, 2, 5, 5), RED);
        canvas.disc(Vec2::new(-500.0, 1.0), 20.0, RED);
        assert_eq!(canvas.to_art(), ["...", "www", "..R"]);
    }

    #[test]
    fn a_ring_is_the_rim_of_its_disc() {
        let mut canvas = Canvas::new(5, 5);
        canvas.disc(Vec2::new(2.5, 2.5), 2.5, RED);
        canvas.ring(Vec2::new(2.5, 2.5), 2.5, WHITE);
        assert_eq!(canvas.to_art(), [".www.", "wRRRw", "wRRRw", "wRRRw", ".www."]);
    }

    #[test]
    fn a_faded_frame_blends_each_pixel_once() {
        let mut canvas = Canvas::new(3, 1);
        canvas.frame(canvas.bounds(), palette::fade(WHITE, 0.5));
        assert_eq!(canvas.bytes(), [128, 128, 128, 255].repeat(3));
    }
}
