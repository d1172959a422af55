//! The window on a desktop, and its loop of events.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use winit::application::ApplicationHandler;
use winit::dpi::{LogicalSize, PhysicalSize};
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::{Window, WindowId};

use super::files::read_file;
use super::renderer::Renderer;
use crate::platform::event::{DroppedFile, Event};
use crate::platform::interface::Application;
use crate::platform::session::Session;

pub const CAN_QUIT: bool = true;

/// What came of the file dialog, from its thread.
static PICKED: Mutex<Option<Event>> = Mutex::new(None);
/// A dialog that could not open looks like one that was cancelled, but nobody cancels this soon.
const QUICKEST_CANCEL: Duration = Duration::from_millis(400);

/// A connection to the desktop. A program can make only one.
pub struct Display(EventLoop<()>);

impl Display {
    /// The error says why there is none.
    pub fn connect() -> Result<Self, String> {
        #[cfg(target_os = "linux")]
        check_linux_desktop()?;
        // winit's own message is mostly a place in its source.
        EventLoop::new().map(Self).map_err(|error| error.to_string().rsplit(": ").next().unwrap_or_default().to_owned())
    }

    /// Runs the game in a window until that closes.
    pub fn play(self, app: impl Application + 'static) -> Result<(), String> {
        let status_file = std::env::var_os("SANDCASTLE_STATUS").map(PathBuf::from);
        let mut handler = Handler { waiting: Some(Box::new(app)), session: None, status_file, outcome: Ok(()) };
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

/// winit panics if it cannot load a keyboard library, so look first.
#[cfg(target_os = "linux")]
fn check_linux_desktop() -> Result<(), String> {
    let is_set = |name: &str| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let is_wayland = is_set("WAYLAND_DISPLAY") || is_set("WAYLAND_SOCKET");
    if !is_wayland && !is_set("DISPLAY") {
        Err("neither DISPLAY nor WAYLAND_DISPLAY is set".to_owned())
    } else if xkbcommon_dl::xkbcommon_option().is_none() {
        Err("the library libxkbcommon is not installed".to_owned())
    } else if !is_wayland && xkbcommon_dl::x11::xkbcommon_x11_option().is_none() {
        Err("the library libxkbcommon-x11 is not installed".to_owned())
    } else {
        Ok(())
    }
}

pub fn pick_file() {
    // macOS wants the dialog made on the main thread; waiting for it there would stop the game.
    let choice = rfd::AsyncFileDialog::new().set_title("Open in Sandcastle").pick_file();
    let asked = Instant::now();
    std::thread::spawn(move || {
        let event = match pollster::block_on(choice) {
            Some(file) => dropped(file.path().to_owned()),
            None if asked.elapsed() >= QUICKEST_CANCEL => return,
            None => Event::File(Err("This desktop has no file dialog. Drop the file on the window.".to_owned())),
        };
        if let Ok(mut picked) = PICKED.lock() {
            *picked = Some(event);
        }
    });
}

fn dropped(path: PathBuf) -> Event {
    let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    Event::File(read_file(&path).map(|bytes| DroppedFile { name, bytes, path: Some(path) }))
}

struct Handler {
    /// The game, until there is a window for it.
    waiting: Option<Box<dyn Application>>,
    session: Option<Session>,
    /// Where a test wants the game's status written after each frame.
    status_file: Option<PathBuf>,
    outcome: Result<(), String>,
}

impl ApplicationHandler for Handler {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        let Some(app) = self.waiting.take() else { return };
        match open_window(events) {
            Ok(window) => {
                let window = Arc::new(window);
                self.session = Some(Session::new(app, window.clone(), Box::new(Renderer::new(window))));
            }
            Err(error) => self.outcome = Err(format!("cannot open a window: {error}")),
        }
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(session) = &mut self.session else { return };
        match event {
            WindowEvent::DroppedFile(path) => session.app.event(dropped(path)),
            WindowEvent::RedrawRequested => {
                self.outcome = session.draw().and_then(|()| write_status(self.status_file.as_deref(), session));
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
        if let Some(event) = PICKED.lock().ok().and_then(|mut picked| picked.take()) {
            session.app.event(event);
        }
        let (has_stepped, wait) = session.tick();
        if has_stepped {
            session.window.request_redraw();
        }
        events.set_control_flow(ControlFlow::wait_duration(wait));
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
