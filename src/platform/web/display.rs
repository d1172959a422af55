//! The page as a window. `web/main.js` calls the functions that are exported here.

use std::cell::RefCell;
use std::sync::Arc;

use wasm_bindgen::prelude::*;
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::platform::web::{EventLoopExtWebSys, WindowAttributesExtWebSys};
use winit::window::{Window, WindowId};

use super::{page, speaker};
use crate::platform::event::{DroppedFile, Event, Key};
use crate::platform::file_rules::check_file_size;
use crate::platform::interface::{Application, Frame};
use crate::platform::session::{Session, Surface};

pub const CAN_QUIT: bool = false;

thread_local! {
    static SESSION: RefCell<Option<Session>> = const { RefCell::new(None) };
}

/// Does nothing until the game has started.
fn with_session<R>(action: impl FnOnce(&mut Session) -> R) -> Option<R> {
    SESSION.with(|session| session.try_borrow_mut().ok()?.as_mut().map(action))
}

/// Runs the game on the page's canvas, once this has returned.
pub fn play(mut app: impl Application + 'static) -> Result<(), JsError> {
    // A page may fill the screen only in answer to a click.
    *app.full_screen() = false;
    EventLoop::new()?.spawn_app(Handler(Some(Box::new(app))));
    Ok(())
}

#[wasm_bindgen]
pub fn status() -> Option<String> {
    with_session(|session| session.status())
}

/// Keeps the user's work, since the page may be about to go. Returns whether that would lose nothing.
#[wasm_bindgen]
pub fn suspend() -> bool {
    with_session(|session| session.app.suspend()) != Some(false)
}

/// Takes in a touch while the browser is still handling it. Returns whether the game then takes text.
#[wasm_bindgen(js_name = catchUp)]
pub fn catch_up() -> bool {
    let catch_up = |session: &mut Session| {
        session.app.catch_up();
        session.app.takes_text()
    };
    with_session(catch_up) == Some(true)
}

/// Presses Backspace `erased` times, and then types the text.
#[wasm_bindgen(js_name = typeText)]
pub fn type_text(erased: usize, text: String) {
    let backspaces = (0..erased).flat_map(|_| [Event::KeyDown(Key::Backspace), Event::KeyUp(Key::Backspace)]);
    let events = backspaces.chain((!text.is_empty()).then_some(Event::Text(text)));
    with_session(|session| events.for_each(|event| session.app.event(event)));
}

#[wasm_bindgen]
pub fn tell(message: String) {
    with_session(|session| session.app.tell(message));
}

#[wasm_bindgen(js_name = goTo)]
pub fn go_to(address: &str) {
    with_session(|session| session.app.go_to(address));
}

/// Says whether a file of this size is worth reading, and tells the user if it is not.
#[wasm_bindgen(js_name = acceptsFile)]
pub fn accepts_file(name: &str, size: f64) -> bool {
    check_file_size(size as u64).map_err(|problem| refuse_file(name, &problem)).is_ok()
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
struct Handler(Option<Box<dyn Application>>);

impl ApplicationHandler for Handler {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        let Some(app) = self.0.take() else { return };
        let window = match events.create_window(Window::default_attributes().with_canvas(Some(page::canvas()))) {
            Ok(window) => Arc::new(window),
            Err(error) => return page::show_failure(&error.to_string()),
        };
        window.request_redraw();
        SESSION.set(Some(Session::new(app, window.clone(), Box::new(PageSurface(window)))));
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
            page::follow_typing(session.app.takes_text());
            if has_stepped && let Err(problem) = session.draw() {
                page::show_failure(&problem);
                events.exit();
            }
        });
    }
}

/// Shows frames through `web/screen.js`. A GPU library would be most of the download, to draw one triangle.
struct PageSurface(Arc<Window>);

impl Surface for PageSurface {
    fn renderer(&self) -> &'static str {
        if page::uses_webgl() { "gpu" } else { "cpu" }
    }

    /// winit's is exact, except where a browser only pretends to be a phone and reports it without the scale factor.
    fn size(&self) -> [u32; 2] {
        let (canvas, reported, density) =
            (page::canvas(), <[u32; 2]>::from(self.0.inner_size()), self.0.scale_factor());
        let estimate = [canvas.client_width(), canvas.client_height()].map(|side| f64::from(side) * density);
        let is_close = (0..2).all(|axis| (estimate[axis] - f64::from(reported[axis])).abs() <= density + 1.0);
        if is_close { reported } else { estimate.map(|side| side.round() as u32) }
    }

    fn can_fill_screen(&self) -> bool {
        page::can_fill_screen()
    }

    fn fill_screen(&self, _: &Window, fills: bool) {
        page::fill_screen(fills);
    }

    fn fills_screen(&self, _: &Window) -> bool {
        page::fills_screen()
    }

    fn show(&mut self, Frame { rgba, viewport }: Frame) -> Result<(), Box<dyn std::error::Error>> {
        page::show(rgba, viewport.canvas[0], viewport.scale, &viewport.window)
            .map_err(|_| "the browser gives neither WebGL nor a 2D canvas".into())
    }
}
