//! Shows the canvas in a window: through the GPU if there is one, and otherwise by the CPU. Both give the same pixels.

use std::error::Error;
use std::sync::Arc;
use std::time::{Duration, Instant};

use winit::window::Window;

use super::cpu::Cpu;
use super::gpu::Gpu;
use crate::platform::interface::Frame;
use crate::platform::session::Surface;

/// After this long, a GPU's failure has nothing to do with its last one.
const TIME_TO_FORGIVE: Duration = Duration::from_secs(60);

pub struct Renderer {
    window: Arc<Window>,
    present_mode: wgpu::PresentMode,
    /// A window can have only one surface at a time, so there is never both this and `cpu`.
    gpu: Option<Gpu>,
    cpu: Option<Cpu>,
    /// None until a GPU has drawn. One that never did is not worth another try.
    retries: Option<Retries>,
}

impl Renderer {
    pub fn new(window: Arc<Window>, is_wayland: bool) -> Self {
        // On Wayland winit paces the frames, and a wait for vsync would last as long as the window is hidden.
        let present_mode = if is_wayland { wgpu::PresentMode::Mailbox } else { wgpu::PresentMode::AutoVsync };
        let mut renderer = Self { window, present_mode, gpu: None, cpu: None, retries: None };
        renderer.start_gpu();
        renderer
    }

    fn start_gpu(&mut self) {
        self.cpu = None;
        self.gpu = pollster::block_on(Gpu::new(self.window.clone(), self.present_mode)).ok();
    }

    /// Returns whether there is still a GPU.
    fn show_by_gpu(&mut self, frame: Frame) -> bool {
        self.gpu.take_if(|gpu| gpu.show(frame).is_err());
        if self.gpu.as_ref().is_some_and(Gpu::has_drawn) {
            self.retries.get_or_insert_default();
        }
        self.gpu.is_some()
    }
}

impl Surface for Renderer {
    fn renderer(&self) -> &'static str {
        if self.gpu.is_some() { "gpu" } else { "cpu" }
    }

    fn size(&self) -> [u32; 2] {
        self.window.inner_size().into()
    }

    fn can_fill_screen(&self) -> bool {
        true
    }

    /// A GPU that has drawn gets new tries, because Windows may show nothing else in a window that it has drawn in.
    fn show(&mut self, frame: Frame) -> Result<(), Box<dyn Error>> {
        if self.show_by_gpu(frame) {
            return Ok(());
        }
        if self.retries.as_mut().is_some_and(|retries| retries.take_one(Instant::now())) {
            self.start_gpu();
            if self.show_by_gpu(frame) {
                return Ok(());
            }
        }
        let cpu = self.cpu.take().map_or_else(|| Cpu::new(self.window.clone()), Ok)?;
        self.cpu.insert(cpu).show(frame)
    }
}

/// When to try a failed GPU again: at once, then after a second, and ever more seldom, since each try stalls the game.
#[derive(Default)]
struct Retries {
    /// The last try's time, and the rest that follows it.
    last: Option<(Instant, Duration)>,
}

impl Retries {
    fn take_one(&mut self, now: Instant) -> bool {
        let rest = match self.last {
            Some((at, rest)) if now < at + rest => return false,
            Some((at, rest)) if now < at + rest + TIME_TO_FORGIVE => rest * 2,
            _ => Duration::from_secs(1),
        };
        self.last = Some((now, rest));
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failing_gpu_is_tried_at_once_then_ever_more_seldom_and_afresh_after_it_has_lasted() {
        let (start, mut retries) = (Instant::now(), Retries::default());
        let failures = (0..20).chain(500..503);
        let tries: Vec<u64> = failures.filter(|&at| retries.take_one(start + Duration::from_secs(at))).collect();
        assert_eq!(tries, [0, 1, 3, 7, 15, 500, 501]);
    }
}
