//! Shows the canvas in a window: through the GPU if there is one, and otherwise by the CPU. Both give the same pixels.

use std::error::Error;
use std::sync::Arc;

use winit::window::Window;

use super::cpu::Cpu;
use super::gpu::Gpu;
use crate::platform::interface::Frame;
use crate::platform::session::Surface;

pub struct Renderer {
    window: Arc<Window>,
    gpu: Option<Gpu>,
    /// Made once there is no GPU, because a window can have only one surface at a time.
    cpu: Option<Cpu>,
}

impl Renderer {
    pub fn new(window: Arc<Window>) -> Self {
        Self { gpu: pollster::block_on(Gpu::new(window.clone())).ok(), cpu: None, window }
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

    /// If the GPU fails, the CPU takes over for good.
    fn show(&mut self, frame: Frame) -> Result<(), Box<dyn Error>> {
        self.gpu.take_if(|gpu| gpu.show(frame).is_err());
        if self.gpu.is_some() {
            return Ok(());
        }
        let cpu = self.cpu.take().map_or_else(|| Cpu::new(self.window.clone()), Ok)?;
        self.cpu.insert(cpu).show(frame)
    }
}
