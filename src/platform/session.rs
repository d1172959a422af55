//! A game in a window: events go in, the clock steps it, and its canvas comes out.

use std::sync::Arc;
use std::time::Duration;

use web_time::Instant;
use winit::event::WindowEvent;
use winit::window::{Fullscreen, Window};

use super::clock::Clock;
use super::interface::{Application, Frame};
use super::translate::Translator;

/// How a platform shows frames in a window.
pub trait Surface {
    /// `gpu` or `cpu`.
    fn renderer(&self) -> &'static str;

    /// In the window's pixels.
    fn size(&self) -> [u32; 2];

    fn can_fill_screen(&self) -> bool;

    fn fill_screen(&self, window: &Window, fills: bool) {
        window.set_fullscreen(fills.then_some(Fullscreen::Borderless(None)));
    }

    fn fills_screen(&self, window: &Window) -> bool {
        window.fullscreen().is_some()
    }

    fn show(&mut self, frame: Frame) -> Result<(), Box<dyn std::error::Error>>;
}

pub struct Session {
    pub app: Box<dyn Application>,
    pub window: Arc<Window>,
    surface: Box<dyn Surface>,
    translator: Translator,
    clock: Clock,
    last_tick: Instant,
    /// What was last asked of the window, and what it last was.
    full_screen: [bool; 2],
}

impl Session {
    pub fn new(app: Box<dyn Application>, window: Arc<Window>, surface: Box<dyn Surface>) -> Self {
        let (translator, clock, full_screen) = Default::default();
        let mut session = Self { app, window, surface, translator, clock, last_tick: Instant::now(), full_screen };
        session.follow_size();
        session
    }

    pub fn handle(&mut self, event: WindowEvent) {
        if event == WindowEvent::CloseRequested {
            self.app.ask_to_quit();
        }
        for event in self.translator.translate(event, self.window.scale_factor() as f32) {
            self.app.event(event);
        }
    }

    /// Whether this is the user asking for the clipboard's text.
    pub fn is_paste(&self, event: &WindowEvent) -> bool {
        self.translator.is_paste(event)
    }

    /// Takes the steps that are due. Returns whether there were any, and the time until the next.
    pub fn tick(&mut self) -> (bool, Duration) {
        let now = Instant::now();
        let steps = self.clock.advance(now - std::mem::replace(&mut self.last_tick, now));
        for _ in 0..steps {
            self.app.step();
        }
        self.follow_full_screen();
        (steps > 0, self.clock.until_next_step().saturating_sub(now.elapsed()))
    }

    pub fn draw(&mut self) -> Result<(), String> {
        if !self.follow_size() {
            return Ok(());
        }
        let frame = self.app.frame();
        self.surface.show(frame).map_err(|error| format!("cannot draw in the window: {error}"))
    }

    /// One line of JSON, for tests.
    pub fn status(&self) -> String {
        let mut status = self.app.status();
        status["app"]["renderer"] = self.surface.renderer().into();
        status.to_string()
    }

    /// Returns whether the window has any area.
    fn follow_size(&mut self) -> bool {
        let [width, height] = self.surface.size();
        self.app.resize(width, height, self.window.scale_factor() as f32);
        width > 0 && height > 0
    }

    /// The setting leads, unless the user has just changed the window by the system's own means.
    fn follow_full_screen(&mut self) {
        let [asked, was] = self.full_screen;
        let (wanted, is) = (self.app.full_screen(), self.surface.fills_screen(&self.window));
        *wanted &= self.surface.can_fill_screen();
        if *wanted != asked {
            self.surface.fill_screen(&self.window, *wanted);
        } else if is != was {
            *wanted = is;
        }
        self.full_screen = [*wanted, is];
    }
}
