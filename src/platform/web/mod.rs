//! A browser. `web/main.js` calls the functions that are exported here.

mod files;
mod page;
mod speaker;

use std::cell::RefCell;
use std::sync::Arc;

pub use files::{Shelf, checkout, offer_file, read_file};
pub(super) use page::can_fill_screen;
pub use page::pick_file;
pub use speaker::Speaker;
use wasm_bindgen::prelude::*;
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::platform::web::{EventLoopExtWebSys, WindowAttributesExtWebSys};
use winit::window::{Window, WindowId};

use super::window::Session;
use crate::shell::app::{App, Context, DroppedFile, Event, Link, Viewport};
use crate::shell::assets::Assets;
use crate::shell::ui::Canvas;
use crate::{report, routes};

pub const CAN_QUIT: bool = false;

thread_local! {
    static SESSION: RefCell<Option<Session>> = const { RefCell::new(None) };
}

/// Does nothing until the game has started.
fn with_session<R>(action: impl FnOnce(&mut Session) -> R) -> Option<R> {
    SESSION.with(|session| session.try_borrow_mut().ok()?.as_mut().map(action))
}

/// Starts the game where a link says, or at the title if the link is wrong.
#[wasm_bindgen]
pub fn start(mode: String, level: Option<String>, text: Option<String>) -> Result<(), JsError> {
    std::panic::set_hook(Box::new(|panic| page::show_failure(&panic.to_string())));
    let mut cx = Context::live(Assets::builtin());
    // A page may fill the screen only in answer to a click.
    cx.settings.full_screen = false;
    let screen = routes::open(&Link { mode, level, text }, &mut cx).unwrap_or_else(|problem| {
        cx.toast(problem);
        routes::home(&mut cx)
    });
    EventLoop::new()?.spawn_app(Handler(Some(App::new(cx, screen))));
    Ok(())
}

/// Steps a scene, and gives the report that `sandcastle run --json` would.
#[wasm_bindgen]
pub fn run(scene: &str, steps: u32) -> Result<String, JsError> {
    Ok(report::run_text(scene, steps.into(), &Assets::builtin().materials())?)
}

#[wasm_bindgen]
pub fn status() -> Option<String> {
    with_session(|session| session.status())
}

#[wasm_bindgen(js_name = hasUnsavedWork)]
pub fn has_unsaved_work() -> bool {
    with_session(|session| session.app.has_unsaved_work()) == Some(true)
}

/// Says whether a file of this size is worth reading, and tells the user if it is not.
#[wasm_bindgen(js_name = acceptsFile)]
pub fn accepts_file(name: &str, size: f64) -> bool {
    super::check_file_size(size as u64).map_err(|problem| refuse_file(name, &problem)).is_ok()
}

#[wasm_bindgen(js_name = refuseFile)]
pub fn refuse_file(name: &str, problem: &str) {
    with_session(|session| session.app.event(Event::File(Err(format!("{name}: {problem}")))));
}

#[wasm_bindgen(js_name = openFile)]
pub fn open_file(name: String, bytes: Vec<u8>) {
    with_session(|session| session.app.event(Event::File(Ok(DroppedFile { name, bytes, path: None }))));
}

/// Holds the game until there is a window for it.
struct Handler(Option<App>);

impl ApplicationHandler for Handler {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        let Some(app) = self.0.take() else { return };
        let window = match events.create_window(Window::default_attributes().with_canvas(Some(page::canvas()))) {
            Ok(window) => Arc::new(window),
            Err(error) => return page::show_failure(&error.to_string()),
        };
        window.request_redraw();
        SESSION.set(Some(Session::new(app, window, Renderer)));
    }

    /// Steps with the browser's frames, so that a hidden tab stands still.
    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        with_session(|session| {
            if event != WindowEvent::RedrawRequested {
                return session.handle(event);
            }
            session.window.request_redraw();
            let (has_stepped, _) = session.tick();
            speaker::feed();
            if has_stepped && let Err(problem) = session.draw() {
                page::show_failure(&problem);
                events.exit();
            }
        });
    }
}

/// winit's size is exact, except where a browser only pretends to be a phone and reports it without the scale factor.
pub(super) fn size_of_window(window: &Window) -> [u32; 2] {
    let (canvas, reported) = (page::canvas(), <[u32; 2]>::from(window.inner_size()));
    let estimate = [canvas.client_width(), canvas.client_height()].map(|side| f64::from(side) * window.scale_factor());
    let is_close = (0..2).all(|axis| (estimate[axis] - f64::from(reported[axis])).abs() <= window.scale_factor() + 1.0);
    if is_close { reported } else { estimate.map(|side| side.round() as u32) }
}

/// Shows the canvas through `web/screen.js`. A GPU library would be most of the download, to draw one triangle.
pub(super) struct Renderer;

impl Renderer {
    pub fn name(&self) -> &'static str {
        if page::uses_webgl() { "gpu" } else { "cpu" }
    }

    pub fn show(&mut self, canvas: &Canvas, viewport: Viewport) -> Result<(), &'static str> {
        page::show(canvas.bytes(), viewport.canvas[0], viewport.scale, &viewport.window)
            .map_err(|_| "the browser gives neither WebGL nor a 2D canvas")
    }
}
