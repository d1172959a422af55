//! Solid shapes: a bitmap's islands, outline, convex pieces and mass.

mod bitmap;
mod circle;
mod hull;
mod mask;
mod outline;
mod sampler;
mod tally;
#[cfg(test)]
mod tests;
mod tracer;

pub(crate) use bitmap::Bitmap;
pub(crate) use circle::Circle;
pub(crate) use hull::Hull;
pub(crate) use mask::Mask;
pub(crate) use tracer::{Corner, Tracer, trace};

use crate::Material;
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
    pub fn new(bitmap: Bitmap, density: impl Fn(Material) -> f32) -> Self {
        let (mut mass, mut moment_x, mut moment_y, mut inertia) = (0.0, 0.0, 0.0, 0.0);
        for moments in bitmap.materials() {
            let [pixels, x, y, squares] = [moments.pixels, moments.x, moments.y, moments.squares].map(|sum| sum as f64);
            let weight = f64::from(density(moments.material));
            mass += weight * pixels;
            // A pixel's middle is half a pixel on, and a unit square has an inertia of a sixth about that.
            moment_x += weight * (x + pixels / 2.0);
            moment_y += weight * (y + pixels / 2.0);
            inertia += weight * (squares + x + y + pixels * (1.0 / 2.0 + 1.0 / 6.0));
        }
        let (x, y) = (moment_x / mass, moment_y / mass);
        let inertia = inertia - mass * (x * x + y * y);
        Self { bitmap, centre: Vec2::new(x as f32, y as f32), mass: mass as f32, inertia: inertia as f32 }
    }

    pub fn hull(&self) -> Hull {
        Hull::new(self.bitmap.mask(), self.centre)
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
        sampler::Sampler::new(&self.bitmap, self.centre, pose, pose.position.cell())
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
    let corner = |x: i32, y: i32| transform(Vec2::new(x as f32, y as f32));
    let (a, b) = (corner(rect.left, rect.top), corner(rect.right, rect.top));
    let (c, d) = (corner(rect.left, rect.bottom), corner(rect.right, rect.bottom));
    let least = Vec2::new(a.x.min(b.x).min(c.x.min(d.x)), a.y.min(b.y).min(c.y.min(d.y)));
    Rect::covering(least, Vec2::new(a.x.max(b.x).max(c.x.max(d.x)), a.y.max(b.y).max(c.y.max(d.y))))
}
