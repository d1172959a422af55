//! The frame round every screen: it turns events into steps and steps into pictures, with or without a window.

mod context;
mod events;
mod input;
mod screen;
mod settings;
mod storage;
#[cfg(test)]
mod tests;
mod toasts;
mod viewport;

pub use context::Context;
pub use events::{Event, MouseButton};
pub use input::{DroppedFile, Input, Key, Pointer, Press};
pub use screen::{Layout, Link, Screen, Transition};
use serde_json::{Value, json};
pub use settings::Settings;
pub use storage::Stored;
pub use viewport::Viewport;

use crate::routes;
use crate::shell::ui::{Canvas, Rect};

pub struct App {
    pub cx: Context,
    screen: Box<dyn Screen>,
    /// A screen is never drawn before an update at the canvas's size.
    is_updated: bool,
    transition: Option<Box<dyn Transition>>,
    events: events::Events,
    /// Its size and density, if there is one.
    window: Option<([u32; 2], f32)>,
    viewport: Viewport,
    canvas: Canvas,
    stored_settings: Settings,
    is_asking_to_quit: bool,
    has_quit: bool,
}

impl App {
    pub fn new(cx: Context, screen: Box<dyn Screen>) -> Self {
        let mut app = Self {
            stored_settings: cx.settings,
            viewport: Viewport::preferred(screen.layout()),
            cx,
            screen,
            is_updated: false,
            transition: None,
            events: events::Events::default(),
            window: None,
            canvas: Canvas::new(1, 1),
            is_asking_to_quit: false,
            has_quit: false,
        };
        app.fit_canvas();
        app
    }

    pub fn event(&mut self, event: Event) {
        match event {
            Event::File(Err(problem)) => self.cx.toast(problem),
            event => self.events.push(event),
        }
    }

    /// A window with no area, as when it is minimised, leaves the canvas as it was.
    pub fn resize(&mut self, width: u32, height: u32, density: f32) {
        if width > 0 && height > 0 {
            self.window = Some(([width, height], density));
            self.fit_canvas();
        }
    }

    /// Advances the game by one sixtieth of a second.
    pub fn step(&mut self) {
        self.cx.assets.refresh();
        self.fit_canvas();
        let input = self.events.next_input(self.viewport);
        self.cx.settings.full_screen ^= input.pressed(Key::F(11));
        let is_dragging = input.pointer.left.down;
        self.update_screen(input);
        self.transition.take_if(|transition| !transition.step());
        self.change_screen();
        self.consider_quitting();
        if self.cx.settings != self.stored_settings && !is_dragging {
            self.stored_settings = self.cx.settings;
            self.cx.store(&self.stored_settings);
        }
        self.cx.storage.messages.drain(..).for_each(|message| self.cx.toasts.add(message));
        self.cx.toasts.step();
        self.cx.steps += 1;
    }

    pub fn draw(&mut self) -> &Canvas {
        if !self.is_updated {
            self.update_screen(Input::default());
        }
        self.draw_screen();
        if let Some(transition) = &self.transition {
            transition.draw(&mut self.canvas);
        }
        self.cx.toasts.draw(&mut self.canvas);
        toasts::draw_problems(&mut self.canvas, &self.cx.assets.problems());
        &self.canvas
    }

    pub fn viewport(&self) -> Viewport {
        self.viewport
    }

    pub fn has_quit(&self) -> bool {
        self.has_quit
    }

    pub fn has_unsaved_work(&self) -> bool {
        self.screen.has_unsaved_work()
    }

    /// The screen's status, with the frame's own under `app`.
    pub fn status(&self) -> Value {
        let widget = |(rect, label): (Rect, &str)| json!({"label": label, "at": rect.centre()});
        let mut status = self.screen.status();
        status["app"] = json!({
            "steps": self.cx.steps,
            "window": self.viewport.window,
            "canvas": self.viewport.canvas,
            "scale": self.viewport.scale,
            "pointer": self.events.position(self.viewport).cell(),
            "widgets": self.cx.ui.controls().map(widget).collect::<Vec<_>>(),
            "toasts": self.cx.toasts.messages().collect::<Vec<_>>(),
            "problems": self.cx.assets.problems(),
            "settings": self.cx.settings,
            "in_transition": self.transition.is_some(),
        });
        status
    }

    fn update_screen(&mut self, mut input: Input) {
        self.cx.ui.begin(&mut input, self.cx.bounds);
        if self.is_asking_to_quit {
            // The screen stands still, but must not miss a changed asset or be drawn at a new size unawares.
            if !self.is_updated || self.cx.assets.has_changes() {
                self.screen.update(&Input::default(), &mut self.cx);
            }
            let answer = self.cx.ui.question("Save your work before you quit?", &["Save", "Discard", "Stay"]);
            self.is_asking_to_quit = answer.is_none();
            self.has_quit = answer == Some(1) || (answer == Some(0) && self.screen.save(&mut self.cx));
        } else {
            self.screen.update(&input, &mut self.cx);
        }
        if self.cx.ui.clicked() {
            self.cx.play("click");
        }
        self.is_updated = true;
    }

    fn draw_screen(&mut self) {
        self.screen.draw(&mut self.canvas, &self.cx);
        self.cx.ui.draw(&mut self.canvas);
        if !self.is_asking_to_quit {
            self.screen.draw_over(&mut self.canvas, &self.cx);
        }
    }

    fn change_screen(&mut self) {
        let Some(next) = self.cx.next_screen.take() else { return };
        self.draw_screen();
        let old = self.canvas.clone();
        self.screen = next;
        self.cx.ui.reset();
        self.fit_canvas();
        self.canvas.blit_fitted(&old, self.cx.bounds);
        self.transition = routes::transition(&self.canvas);
        self.update_screen(Input::default());
    }

    fn consider_quitting(&mut self) {
        if std::mem::take(&mut self.cx.wants_to_quit) {
            self.is_asking_to_quit = self.has_unsaved_work();
            self.has_quit |= !self.is_asking_to_quit;
        }
    }

    fn fit_canvas(&mut self) {
        let layout = self.screen.layout();
        self.viewport =
            self.window.map_or(Viewport::preferred(layout), |(size, density)| Viewport::new(size, density, layout));
        let [width, height] = self.viewport.canvas.map(|side| side as i32);
        self.cx.bounds = Rect::new(0, 0, width, height);
        if self.canvas.bounds() != self.cx.bounds {
            (self.canvas, self.transition, self.is_updated) = (Canvas::new(width, height), None, false);
        }
    }
}
