//! The window on a desktop, and its loop of events.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use winit::application::ApplicationHandler;
use winit::dpi::{LogicalSize, PhysicalSize};
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::raw_window_handle::{HasDisplayHandle, RawDisplayHandle};
use winit::window::{Window, WindowId};

use super::renderer::Renderer;
use super::{clipboard, file_dialog};
use crate::platform::event::Event;
use crate::platform::interface::Application;
use crate::platform::session::Session;

pub const CAN_QUIT: bool = true;

/// On Wayland, winit sends no redraw until the last frame has been shown. If that frame was lost on its way, none ever
/// comes, so one is drawn unasked after this long.
const LONGEST_WAIT_FOR_REDRAW: Duration = Duration::from_secs(1);

/// A connection to the desktop. A program can make only one.
pub struct Display(EventLoop<()>);

impl Display {
    /// The error says why there is none.
    pub fn connect() -> Result<Self, String> {
        let builder = &mut EventLoop::builder();
        #[cfg(target_os = "linux")]
        super::linux::choose_desktop(builder)?;
        // winit's own message is mostly a place in its source.
        builder.build().map(Self).map_err(|error| error.to_string().rsplit(": ").next().unwrap_or_default().to_owned())
    }

    /// Runs the game in a window until that closes.
    pub fn play(self, app: impl Application + 'static) -> Result<(), String> {
        let status_file = std::env::var_os("SANDCASTLE_STATUS").map(PathBuf::from);
        let mut handler = Handler {
            waiting: Some(Box::new(app)),
            session: None,
            last_drawn: Instant::now(),
            is_typing: false,
            status_file,
            outcome: Ok(()),
        };
        self.0.run_app(&mut handler).map_err(|error| format!("the window failed: {error}"))?;
        handler.outcome
    }
}

pub fn play(app: impl Application + 'static) -> Result<(), String> {
    Display::connect()
        .map_err(|cause| {
            format!("there is no display to open a window on ({cause}); see --help for ways to run without one")
        })?
        .play(app)
}

struct Handler {
    /// The game, until there is a window for it.
    waiting: Option<Box<dyn Application>>,
    session: Option<Session>,
    last_drawn: Instant,
    /// Whether an input method may take the keys. It must not while they are shortcuts.
    is_typing: bool,
    /// Where a test wants the game's status written after each frame.
    status_file: Option<PathBuf>,
    outcome: Result<(), String>,
}

impl Handler {
    fn draw(&mut self) {
        let Some(session) = &mut self.session else { return };
        self.outcome = session.draw().and_then(|()| write_status(self.status_file.as_deref(), session));
        self.last_drawn = Instant::now();
    }
}

impl ApplicationHandler for Handler {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        let Some(app) = self.waiting.take() else { return };
        let is_wayland = events.display_handle().is_ok_and(|it| matches!(it.as_raw(), RawDisplayHandle::Wayland(_)));
        // winit reports no dropped files on Wayland.
        file_dialog::set_takes_drops(!is_wayland);
        clipboard::connect(events);
        match open_window(events) {
            Ok(window) => {
                let window = Arc::new(window);
                let renderer = Renderer::new(window.clone(), is_wayland);
                self.session = Some(Session::new(app, window, Box::new(renderer)));
            }
            Err(error) => self.outcome = Err(format!("cannot open a window: {error}")),
        }
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(session) = &mut self.session else { return };
        match event {
            WindowEvent::DroppedFile(path) => session.app.event(file_dialog::opened(path)),
            WindowEvent::RedrawRequested => self.draw(),
            event if session.is_paste(&event) => {
                session.app.event(clipboard::paste().map_or_else(|problem| Event::File(Err(problem)), Event::Text));
            }
            event => session.handle(event),
        }
    }

    /// Steps by the clock and not by frames, so that the game goes on while its window is hidden.
    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        let Some(session) = self.session.as_mut().filter(|session| self.outcome.is_ok() && !session.app.has_quit())
        else {
            return events.exit();
        };
        if let Some(event) = file_dialog::take_picked() {
            session.app.event(event);
        }
        let (has_stepped, wait) = session.tick();
        if has_stepped {
            session.window.request_redraw();
        }
        if self.is_typing != session.app.takes_text() {
            self.is_typing = !self.is_typing;
            session.window.set_ime_allowed(self.is_typing);
        }
        events.set_control_flow(ControlFlow::wait_duration(wait));
        if self.last_drawn.elapsed() > LONGEST_WAIT_FOR_REDRAW {
            self.draw();
        }
    }

    /// Cmd+Q on macOS comes straight here, with no request to close the window.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        // A surface must not outlive the connection to the desktop.
        if let Some(mut session) = self.session.take() {
            session.app.suspend();
        }
    }
}

fn write_status(file: Option<&Path>, session: &Session) -> Result<(), String> {
    let Some(file) = file else { return Ok(()) };
    let draft = file.with_extension("draft");
    let written = std::fs::write(&draft, session.status()).and_then(|()| std::fs::rename(&draft, file));
    written.map_err(|error| format!("{}: {error}", file.display()))
}

fn open_window(events: &ActiveEventLoop) -> Result<Window, winit::error::OsError> {
    let attributes = Window::default_attributes().with_title("Sandcastle");
    let attributes = match events.primary_monitor() {
        Some(monitor) => {
            // Twice the canvas at the desktop's own scale, or as many times as the monitor has room for.
            let room = (monitor.size().width / 640).min(monitor.size().height / 360);
            let scale = ((2.0 * monitor.scale_factor()) as u32).min(room).max(1);
            attributes.with_inner_size(PhysicalSize::new(640 * scale, 360 * scale))
        }
        None => attributes.with_inner_size(LogicalSize::new(1280, 720)),
    };
    events.create_window(attributes)
}
