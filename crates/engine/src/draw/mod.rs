//! A world into an RGBA frame. Drawing reads the world and changes nothing, so it has no part in the hash.

mod bodies;
mod cells;
mod colour;
mod currents;
mod debug;
mod depths;
mod frame;
mod gases;
mod glow;
mod joints;
mod look;
mod own_renderer;
mod view;

use std::cell::RefCell;

use self::bodies::Sprites;
pub use self::debug::DebugLayers;
use self::depths::Depths;
use self::frame::Frame;
use self::glow::Glow;
use self::look::Looks;
pub use self::own_renderer::Pixel;
pub use self::view::{DrawLayers, View};
use crate::{BodyRef, Picture, World};

/// What is kept from frame to frame, so that drawing does not allocate. None of it shows in the next picture.
#[derive(Default)]
struct DrawScratch {
    looks: Looks,
    glow: Glow,
    sprites: Sprites,
    depths: Depths,
}

thread_local! {
    static SCRATCH: RefCell<DrawScratch> = RefCell::default();
}

impl World {
    /// Draws matter and joints over what the frame holds: air leaves it as it is, and liquids and gases tint it.
    /// Draw a sky first.
    ///
    /// The frame is RGBA, row by row. If it is shorter than the view, the rows that fit are drawn.
    ///
    /// ```
    /// use sandcastle_engine::{Area, View, World};
    ///
    /// let mut world = World::new(64, 36)?;
    /// world.fill(Area::rect(0, 30, 64, 6), world.material("stone")?)?;
    /// let sky = [203, 219, 252, 255];
    /// let mut frame = sky.repeat(64 * 36);
    /// world.draw(&mut frame, View::of(&world));
    /// assert!(frame.starts_with(&sky) && !frame.ends_with(&sky));
    /// # Ok::<(), sandcastle_engine::Error>(())
    /// ```
    pub fn draw(&self, frame: &mut [u8], view: View) {
        self.draw_layers(frame, view, DrawLayers::ALL);
    }

    /// Draws only some layers, so that a game can put its own sprites between them, or keep each in a texture. Over a
    /// frame of zeros, the result has premultiplied alpha.
    pub fn draw_layers(&self, frame: &mut [u8], view: View, layers: DrawLayers) {
        let Some(mut frame) = Frame::new(frame, view) else { return };
        SCRATCH.with_borrow_mut(|DrawScratch { looks, glow, sprites, depths }| {
            looks.prepare(self.materials(), self.steps());
            glow.reset(frame.bounds());
            if layers.joints {
                joints::draw_lines(self, &mut frame);
            }
            cells::draw_grid(self.grid(), layers, looks, &mut frame, depths);
            if layers.liquids {
                currents::draw(self.grid(), &self.matter().liquids, looks, self.steps() as u32, &mut frame);
            }
            if layers.bodies || layers.glow {
                sprites.draw(self, layers.bodies, looks, &mut frame, glow);
            }
            if layers.joints {
                joints::draw_pins(self, &mut frame);
            }
            if layers.gases {
                gases::draw(self.grid(), looks, &mut frame);
            }
            if layers.grains {
                cells::draw_flying(self, looks, &mut frame);
            }
            if layers.glow {
                glow.gather(self.grid(), looks);
                glow.shine(&mut frame);
            }
        });
    }
}

impl BodyRef<'_> {
    /// The body unturned, as [`World::draw`] shows it. Put its [`origin`](Self::origin) at the body's position, and
    /// turn it about that.
    pub fn bitmap(&self) -> Picture {
        SCRATCH.with_borrow_mut(|DrawScratch { looks, .. }| {
            looks.prepare(self.world.materials(), 0);
            bodies::upright(&self.matter.shape.bitmap, looks)
        })
    }
}

mod stress;
#[cfg(test)]
mod tests;
