//! Shows the canvas through the GPU.
//!
//! The `pixels` crate does much the same, but it retries for ever when a window is resized during a frame,
//! and it centres the canvas between black bars.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use wgpu::CurrentSurfaceTexture as Acquired;
use wgpu::TextureFormat::{Bgra8Unorm, Rgba8Unorm};
use winit::window::Window;

use crate::platform::interface::Frame;
use crate::platform::viewport::Viewport;

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

pub struct Gpu {
    window: Arc<Window>,
    surface: wgpu::Surface<'static>,
    configuration: wgpu::SurfaceConfiguration,
    device: wgpu::Device,
    queue: wgpu::Queue,
    pipeline: wgpu::RenderPipeline,
    /// None when the surface must be set up again.
    fitted: Option<Fitted>,
    alarm: Alarm,
    has_drawn: bool,
}

/// What depends on the window's size.
struct Fitted {
    viewport: Viewport,
    texture: wgpu::Texture,
    binding: wgpu::BindGroup,
}

/// wgpu tells of faults only through callbacks, and panics where there is none.
#[derive(Clone, Default)]
struct Alarm(Arc<AtomicBool>);

impl Alarm {
    fn on(device: &wgpu::Device) -> Self {
        let alarm = Self::default();
        let (error, loss) = (alarm.clone(), alarm.clone());
        device.on_uncaptured_error(Arc::new(move |_| error.0.store(true, Ordering::Relaxed)));
        device.set_device_lost_callback(move |_, _| loss.0.store(true, Ordering::Relaxed));
        alarm
    }

    fn check(&self) -> Outcome {
        if self.0.load(Ordering::Relaxed) { Err("the GPU has failed".into()) } else { Ok(()) }
    }
}

impl Gpu {
    pub async fn new(window: Arc<Window>, present_mode: wgpu::PresentMode) -> Outcome<Self> {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
            backends: wgpu::Backends::from_env().unwrap_or(wgpu::Backends::PRIMARY),
            flags: wgpu::InstanceFlags::empty(),
            ..wgpu::InstanceDescriptor::new_without_display_handle()
        });
        let surface = instance.create_surface(window.clone())?;
        let wanted = wgpu::RequestAdapterOptions { compatible_surface: Some(&surface), ..Default::default() };
        let adapter = instance.request_adapter(&wanted).await?;
        let limits = wgpu::DeviceDescriptor { required_limits: adapter.limits(), ..Default::default() };
        let (device, queue) = adapter.request_device(&limits).await?;
        let alarm = Alarm::on(&device);

        // A format without a gamma curve passes the canvas's bytes through unchanged.
        let format =
            surface.get_capabilities(&adapter).formats.into_iter().find(|f| [Bgra8Unorm, Rgba8Unorm].contains(f));
        let configuration = wgpu::SurfaceConfiguration {
            format: format.ok_or("the GPU has no 8-bit format")?,
            present_mode,
            ..surface.get_default_config(&adapter, 1, 1).ok_or("the GPU cannot draw in this window")?
        };
        let pipeline = scaling_pipeline(&device, configuration.format);
        Ok(Self { window, surface, configuration, device, queue, pipeline, fitted: None, alarm, has_drawn: false })
    }

    pub fn has_drawn(&self) -> bool {
        self.has_drawn
    }

    pub fn show(&mut self, Frame { rgba, viewport }: Frame) -> Outcome {
        let fitted = self.fitted.take().filter(|fitted| fitted.viewport == viewport);
        let fitted = fitted.map_or_else(|| self.resize(viewport), Ok)?;
        let (frame, still_fits) = match self.surface.get_current_texture() {
            Acquired::Success(frame) => (Some(frame), true),
            Acquired::Suboptimal(frame) => (Some(frame), false),
            Acquired::Occluded | Acquired::Timeout => (None, true),
            Acquired::Outdated => (None, false),
            Acquired::Lost | Acquired::Validation => return Err("the GPU has lost the window".into()),
        };
        if let Some(frame) = frame {
            self.draw(rgba, &fitted, frame);
            self.alarm.check()?;
            self.has_drawn = true;
        }
        self.fitted = still_fits.then_some(fitted);
        Ok(())
    }

    fn resize(&mut self, viewport: Viewport) -> Outcome<Fitted> {
        if viewport.window.iter().any(|&side| side > self.device.limits().max_texture_dimension_2d) {
            return Err("the window is too large for the GPU".into());
        }
        [self.configuration.width, self.configuration.height] = viewport.window;
        self.surface.configure(&self.device, &self.configuration);
        // Asking a surface for a frame panics if it has never been configured with success.
        self.alarm.check()?;
        let texture = self.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width: viewport.canvas[0], height: viewport.canvas[1], depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: Rgba8Unorm,
            usage: wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST,
            view_formats: &[],
        });
        let view = texture.create_view(&Default::default());
        let binding = self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &self.pipeline.get_bind_group_layout(0),
            entries: &[wgpu::BindGroupEntry { binding: 0, resource: wgpu::BindingResource::TextureView(&view) }],
        });
        Ok(Fitted { viewport, texture, binding })
    }

    fn draw(&self, rgba: &[u8], Fitted { viewport, texture, binding }: &Fitted, frame: wgpu::SurfaceTexture) {
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * texture.width()), ..Default::default() };
        self.queue.write_texture(texture.as_image_copy(), rgba, layout, texture.size());

        let view = &frame.texture.create_view(&Default::default());
        let target =
            wgpu::RenderPassColorAttachment { view, resolve_target: None, ops: Default::default(), depth_slice: None };
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(target)],
            ..Default::default()
        });
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, binding, &[]);
        pass.draw(3 * viewport.scale..3 * viewport.scale + 3, 0..1);
        drop(pass);
        self.queue.submit([encoder.finish()]);
        // Only now: on Wayland this holds back every redraw until a frame has been shown.
        self.window.pre_present_notify();
        let target = frame.texture.clone();
        frame.present();
        // A lost device keeps the frame that it failed to show, and its surface then panics when dropped (wgpu 9277).
        target.destroy();
    }
}

fn scaling_pipeline(device: &wgpu::Device, format: wgpu::TextureFormat) -> wgpu::RenderPipeline {
    let module = &device.create_shader_module(wgpu::include_wgsl!("scale.wgsl"));
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: None,
        vertex: wgpu::VertexState { module, entry_point: None, compilation_options: Default::default(), buffers: &[] },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            targets: &[Some(format.into())],
        }),
        primitive: Default::default(),
        depth_stencil: None,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    })
}
