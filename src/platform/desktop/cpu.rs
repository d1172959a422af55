//! Shows the canvas where there is no GPU.

use std::error::Error;
use std::num::NonZeroU32;
use std::sync::Arc;

use winit::window::Window;

use crate::platform::interface::Frame;

pub struct Cpu(softbuffer::Surface<Arc<Window>, Arc<Window>>);

impl Cpu {
    pub fn new(window: Arc<Window>) -> Result<Self, Box<dyn Error>> {
        Ok(Self(softbuffer::Surface::new(&softbuffer::Context::new(window.clone())?, window)?))
    }

    pub fn show(&mut self, frame: Frame) -> Result<(), Box<dyn Error>> {
        let [Some(width), Some(height)] = frame.viewport.window.map(NonZeroU32::new) else { return Ok(()) };
        self.0.resize(width, height)?;
        let window = self.0.window().clone();
        let mut buffer = self.0.buffer_mut()?;
        enlarge(frame, &mut buffer);
        window.pre_present_notify();
        Ok(buffer.present()?)
    }
}

/// Fills a window's worth of `0x00RRGGBB` pixels.
fn enlarge(Frame { rgba, viewport }: Frame, window: &mut [u32]) {
    let (width, scale) = (viewport.window[0] as usize, viewport.scale as usize);
    let rows = rgba.as_chunks::<4>().0.chunks(viewport.canvas[0] as usize);
    for (band, row) in window.chunks_mut(width * scale).zip(rows) {
        let (first, copies) = band.split_at_mut(width);
        for (run, &pixel) in first.chunks_mut(scale).zip(row) {
            run.fill(u32::from_be_bytes(pixel) >> 8);
        }
        copies.chunks_mut(width).for_each(|copy| copy.copy_from_slice(first));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::platform::Viewport;

    #[test]
    fn the_last_column_and_row_are_cut_short_and_nothing_blends() {
        let rgba = &[1, 2, 3, 4].map(|blue| [0, 0, blue, 255]).concat();
        let mut window = [0; 9];
        enlarge(Frame { rgba, viewport: Viewport { window: [3, 3], canvas: [2, 2], scale: 2 } }, &mut window);
        assert_eq!(window, [1, 1, 2, 1, 1, 2, 3, 3, 4]);
    }
}
