//! Solid shapes: a bitmap's islands, outline, convex pieces and mass.

mod bitmap;
mod circle;
mod hull;
mod outline;
mod sampler;
#[cfg(test)]
mod tests;
mod tracer;

pub(crate) use bitmap::Bitmap;
pub(crate) use circle::Circle;
pub(crate) use hull::Hull;
pub(crate) use tracer::{Corner, Tracer, trace};

use crate::base::cell::Cell;
use crate::base::math::{Pose, Rect, Vec2};

/// One island of pixels, and how its mass is spread.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Shape {
    pub bitmap: Bitmap,
    /// The centre of mass, from the bitmap's top left corner.
    pub centre: Vec2,
    pub mass: f32,
    /// About the centre of mass.
    pub inertia: f32,
}

impl Shape {
    /// The bitmap must have a pixel.
    pub fn new(bitmap: Bitmap, density: impl Fn(Cell) -> f32) -> Self {
        let (mut mass, mut moment_x, mut moment_y, mut inertia) = (0.0, 0.0, 0.0, 0.0);
        for (x, y, cell) in bitmap.pixels() {
            let (weight, x, y) = (f64::from(density(cell)), f64::from(x) + 0.5, f64::from(y) + 0.5);
            mass += weight;
            moment_x += weight * x;
            moment_y += weight * y;
            // A unit square has an inertia of a sixth about its own centre.
            inertia += weight * (x * x + y * y + 1.0 / 6.0);
        }
        let (x, y) = (moment_x / mass, moment_y / mass);
        let inertia = inertia - mass * (x * x + y * y);
        Self { bitmap, centre: Vec2::new(x as f32, y as f32), mass: mass as f32, inertia: inertia as f32 }
    }

    pub fn hull(&self) -> Hull {
        Hull::new(self.bitmap.width(), self.bitmap.height(), |x, y| self.bitmap.is_set(x, y), self.centre)
    }

    /// The place in the bitmap that lies under a point of the world.
    #[inline]
    pub fn pixel_under(&self, pose: Pose, point: Vec2) -> (i32, i32) {
        (pose.to_local(point) + self.centre).cell()
    }

    /// Where the middle of a pixel is in the world.
    #[inline]
    pub fn place_of(&self, pose: Pose, x: i32, y: i32) -> Vec2 {
        pose.to_world(Vec2::centre_of(x, y) - self.centre)
    }

    pub fn sampler(&self, pose: Pose) -> sampler::Sampler<'_> {
        sampler::Sampler::new(&self.bitmap, self.centre, pose, self.bounds(pose).left)
    }

    /// The world's cells that the bitmap can touch.
    pub fn bounds(&self, pose: Pose) -> Rect {
        bounds_after(self.bitmap.bounds(), |corner| pose.to_world(corner - self.centre))
    }

    /// The places in the bitmap, or beside it, that can lie under these cells of the world.
    pub fn places_under(&self, pose: Pose, cells: Rect) -> Rect {
        bounds_after(cells, |corner| pose.to_local(corner) + self.centre)
    }

    /// No pixel is farther than this from the centre of mass.
    pub fn reach(&self) -> f32 {
        let (width, height) = (self.bitmap.width() as f32, self.bitmap.height() as f32);
        Vec2::new(self.centre.x.max(width - self.centre.x), self.centre.y.max(height - self.centre.y)).length()
    }
}

fn bounds_after(rect: Rect, transform: impl Fn(Vec2) -> Vec2) -> Rect {
    let corners = [(rect.left, rect.top), (rect.right, rect.top), (rect.left, rect.bottom), (rect.right, rect.bottom)];
    corners.iter().fold(Rect::EMPTY, |bounds, &(x, y)| {
        let corner = transform(Vec2::new(x as f32, y as f32));
        bounds.union(Rect::covering(corner, corner))
    })
}
