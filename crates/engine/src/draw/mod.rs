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

use std::cell::RefCell;

use self::bodies::Sprites;
pub use self::debug::DebugLayers;
use self::depths::Depths;
use self::frame::Frame;
use self::glow::Glow;
use self::look::Looks;
use crate::World;

/// The part of a world that a frame shows, at one pixel to a cell. It may reach outside the world.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct View {
    /// The world's column at the frame's left edge.
    pub x: i32,
    /// The world's row at the frame's top edge.
    pub y: i32,
    /// The frame's width in pixels.
    pub width: u32,
    /// The frame's height in pixels.
    pub height: u32,
}

impl View {
    /// All of a world.
    pub fn of(world: &World) -> Self {
        Self { x: 0, y: 0, width: world.settings().width, height: world.settings().height }
    }
}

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
        let Some(mut frame) = Frame::new(frame, view) else { return };
        SCRATCH.with_borrow_mut(|DrawScratch { looks, glow, sprites, depths }| {
            looks.prepare(self.materials(), self.steps());
            glow.reset(frame.bounds());
            joints::draw_lines(self, &mut frame);
            cells::draw_grid(self.grid(), looks, &mut frame, depths);
            currents::draw(self.grid(), &self.matter().liquids, looks, self.steps() as u32, &mut frame);
            sprites.draw(self, looks, &mut frame, glow);
            joints::draw_pins(self, &mut frame);
            gases::draw(self.grid(), looks, &mut frame);
            cells::draw_flying(self, looks, &mut frame);
            glow.gather(self.grid(), looks);
            glow.shine(&mut frame);
        });
    }
}

mod stress;
#[cfg(test)]
mod tests;
