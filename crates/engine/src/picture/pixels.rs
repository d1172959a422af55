//! A picture, and a picture in its place.

use std::sync::Arc;

use crate::base::area::Area;
use crate::base::cell::{Colour, NO_COLOUR};
use crate::base::error::Error;
use crate::base::math::Rect;

/// Pixels with less alpha than this are empty.
pub(crate) const OPAQUE_ALPHA: u8 = 128;
/// For one map or picture: 4,096 × 4,096.
pub(super) const MAX_PIXELS: u64 = 1 << 24;
/// Far outside any world, and far from overflowing a cell's coordinates.
const MAX_OFFSET: i32 = 1 << 28;

/// Pixels in RGBA, to [`paint`](crate::World::paint) terrain or a [`Body`](crate::Body::from_picture) with. A pixel
/// with an alpha below 128 is empty, and any other counts as opaque. A clone is cheap.
#[derive(Clone, PartialEq, Eq)]
pub struct Picture {
    width: u32,
    height: u32,
    rgba: Arc<Vec<u8>>,
}

pub(crate) fn check_size(width: u64, height: u64) -> Result<u64, String> {
    match width * height {
        pixels if pixels.max(width).max(height) <= MAX_PIXELS => Ok(pixels),
        _ => Err(format!("{width} by {height} pixels is more than the limit of {MAX_PIXELS} pixels")),
    }
}

impl Picture {
    /// Takes four bytes for each pixel, row by row. It may have 2²⁴ pixels.
    pub fn new(width: u32, height: u32, rgba: Vec<u8>) -> Result<Self, Error> {
        let pixels = check_size(width.into(), height.into());
        let bytes = 4 * pixels.map_err(|cause| Error::invalid("picture", format!("of {cause}")))?;
        if rgba.len() as u64 != bytes {
            let problem = format!("of {width}×{height} pixels needs {bytes} bytes of RGBA, not {}", rgba.len());
            return Err(Error::invalid("picture", problem));
        }
        Ok(Self { width, height, rgba: Arc::new(rgba) })
    }

    /// `colour` is asked for each of these cells, which must not be more than a picture may have.
    pub(crate) fn of(cells: Rect, mut colour: impl FnMut(i32, i32) -> Colour) -> Self {
        let colours: Vec<Colour> = cells.cells().map(|(x, y)| colour(x, y)).collect();
        Self { width: cells.width() as u32, height: cells.height() as u32, rgba: Arc::new(colours.into_flattened()) }
    }

    /// In pixels.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// In pixels.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// Red, green, blue and alpha, row by row.
    pub fn rgba(&self) -> &[u8] {
        &self.rgba
    }

    /// Its opaque pixels, with its top left corner at this cell.
    pub fn area(&self, x: i32, y: i32) -> Area {
        let is_opaque = self.colours().iter().map(|&[.., alpha]| alpha >= OPAQUE_ALPHA);
        Area::mask(x, y, self.width.max(1) as usize, is_opaque.collect())
    }

    pub(crate) fn colours(&self) -> &[Colour] {
        self.rgba.as_chunks().0
    }
}

impl std::fmt::Debug for Picture {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "Picture({}×{})", self.width, self.height)
    }
}

/// A picture whose top left corner lies on a cell.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Art {
    pub at: [i32; 2],
    pub picture: Picture,
}

impl Art {
    pub fn bounds(&self) -> Rect {
        let [x, y] = self.at.map(|part| part.clamp(-MAX_OFFSET, MAX_OFFSET));
        Rect::new(x, y, self.picture.width as i32, self.picture.height as i32)
    }

    /// The own colour that it gives a cell.
    #[inline]
    pub fn get(&self, x: i32, y: i32) -> Colour {
        let bounds = self.bounds();
        if !bounds.contains(x, y) {
            return NO_COLOUR;
        }
        match self.picture.colours()[((y - bounds.top) * bounds.width() + x - bounds.left) as usize] {
            [r, g, b, alpha] if alpha >= OPAQUE_ALPHA => [r, g, b, u8::MAX],
            _ => NO_COLOUR,
        }
    }

    /// Its opaque pixels among these cells.
    pub fn pixels_in(&self, cells: Rect) -> impl Iterator<Item = (i32, i32, Colour)> {
        let pixels = self.bounds().intersection(cells).cells().map(|(x, y)| (x, y, self.get(x, y)));
        pixels.filter(|&(.., colour)| colour != NO_COLOUR)
    }
}
