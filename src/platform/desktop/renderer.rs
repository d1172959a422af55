//! Shows the canvas in a window: through the GPU if there is one, and otherwise by the CPU. Both give the same pixels.

use std::error::Error;
use std::sync::Arc;

use winit::window::Window;

use super::cpu::Cpu;
use super::gpu::Gpu;
use crate::shell::app::Viewport;
use crate::shell::ui::Canvas;

pub type Outcome<T = ()> = Result<T, Box<dyn Error>>;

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

    pub fn name(&self) -> &'static str {
        if self.gpu.is_some() { "gpu" } else { "cpu" }
    }

    /// If the GPU fails, the CPU takes over for good.
    pub fn show(&mut self, canvas: &Canvas, viewport: Viewport) -> Outcome {
        self.gpu.take_if(|gpu| gpu.show(canvas, viewport).is_err());
        if self.gpu.is_some() {
            return Ok(());
        }
        let cpu = self.cpu.take().map_or_else(|| Cpu::new(self.window.clone()), Ok)?;
        self.cpu.insert(cpu).show(canvas, viewport)
    }
}
