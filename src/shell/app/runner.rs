//! Turns events into steps and steps into pictures, with or without a window.

use sandcastle_engine::STEPS_PER_SECOND;
use serde_json::{Value, json};

use super::departure::{Answer, Departure};
use super::history::History;
use super::link::Link;
use super::screen::{Context, Occasion, Screen, Transition};
use super::settings::Settings;
use super::toasts;
use crate::platform::{Application, Event, Frame, Key, Viewport};
use crate::shell::input::{EventQueue, Input};
use crate::shell::ui::{self, Canvas, Rect};

/// A program that is killed outright loses no more than this.
const AUTOSAVE_STEPS: u32 = STEPS_PER_SECOND / 2;

pub struct App {
    pub cx: Context,
    pub(super) screen: Box<dyn Screen>,
    /// A screen is never drawn before an update at the canvas's size.
    is_updated: bool,
    transition: Option<Box<dyn Transition>>,
    events: EventQueue,
    /// Its size and density, if there is one.
    window: Option<([u32; 2], f32)>,
    viewport: Viewport,
    canvas: Canvas,
    stored_settings: Settings,
    history: History,
    /// Steps that `catch_up` has taken before their time.
    steps_ahead: u32,
    asking_about: Option<Departure>,
    has_quit: bool,
}

impl App {
    pub fn new(cx: Context, screen: Box<dyn Screen>) -> Self {
        let mut app = Self {
            stored_settings: cx.settings.clone(),
            viewport: Viewport::preferred(screen.layout()),
            cx,
            screen,
            is_updated: false,
            transition: None,
            events: EventQueue::default(),
            window: None,
            canvas: Canvas::new(1, 1),
            history: History::default(),
            steps_ahead: 0,
            asking_about: None,
            has_quit: false,
        };
        app.fit_canvas();
        app.update_address();
        app
    }

    pub fn event(&mut self, event: Event) {
        match event {
            Event::File(Err(problem)) => self.cx.toast(problem),
            Event::Text(text) if !self.cx.ui.is_editing() && Link::holds_creation(&text) => {
                match Link::from_address(&text) {
                    Ok(link) => self.set_out(Departure::Pasted(link)),
                    Err(problem) => self.cx.toast(problem),
                }
            }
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
        let (is_dragging, lost_focus) = (input.pointer.left.down, input.lost_focus);
        if let Some(answer) = self.update_screen(input) {
            self.obey(answer);
        }
        if lost_focus || self.cx.next_screen.is_some() {
            self.screen.autosave(Occasion::Leaving, &mut self.cx);
        } else if self.cx.steps.is_multiple_of(AUTOSAVE_STEPS.into()) {
            self.update_address();
            self.screen.autosave(Occasion::Routine, &mut self.cx);
        }
        self.transition.take_if(|transition| !transition.step());
        self.change_screen();
        self.consider_quitting();
        if self.cx.settings != self.stored_settings && !is_dragging {
            self.stored_settings = self.cx.settings.clone();
            self.cx.store(&self.stored_settings);
        }
        self.cx.storage.take_messages().into_iter().for_each(|message| self.cx.toasts.add(message));
        self.cx.assets.take_warnings().into_iter().for_each(|warning| self.cx.toasts.add(warning));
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

    /// The screen's status, with the app's own under `app`.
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
            "work_at_risk": self.cx.storage.has_work_at_risk(),
            "takes_text": self.takes_text(),
            "guarded": self.cx.ui.is_guarded(),
            "in_transition": self.transition.is_some(),
        });
        status
    }

    /// Returns the answer to the app's own question, in the step in which that is given.
    fn update_screen(&mut self, mut input: Input) -> Option<Answer> {
        let least_target = self.window.map_or(0, |(_, density)| ui::least_target(self.viewport, density));
        self.cx.ui.begin(&mut input, self.cx.bounds, least_target);
        let mut answer = None;
        if let Some(departure) = &self.asking_about {
            // The screen stands still, but must not miss a changed asset or be drawn at a new size unawares.
            if !self.is_updated || self.cx.assets.has_changes() {
                self.screen.update(&Input::default(), &mut self.cx);
            }
            answer = departure.ask(&*self.screen, &mut self.cx);
        } else {
            self.screen.update(&input, &mut self.cx);
        }
        if self.cx.ui.clicked() {
            self.cx.play("click");
        }
        self.is_updated = true;
        answer
    }

    fn draw_screen(&mut self) {
        self.screen.draw(&mut self.canvas, &self.cx);
        self.cx.ui.draw(&mut self.canvas);
        if self.asking_about.is_none() {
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
        self.transition = (self.cx.routes.transition)(&self.canvas);
        self.update_screen(Input::default());
        self.update_address();
    }

    fn update_address(&mut self) {
        // Until that is answered, the entry belongs to the screen that may come next.
        if !matches!(self.asking_about, Some(Departure::Address(_))) {
            self.history.follow(self.screen.link(), self.cx.address_bar.as_deref(), &mut self.cx.storage);
        }
    }

    /// For another screen.
    fn set_out(&mut self, departure: Departure) {
        match self.screen.question_before_leaving() {
            Some(_) => self.asking_about = Some(departure),
            None => self.depart(departure),
        }
    }

    fn obey(&mut self, answer: Answer) {
        match (self.asking_about.take(), answer) {
            (Some(departure), Answer::Go) => self.depart(departure),
            // Work from another screen may be at risk too, so this asks afresh.
            (_, Answer::SaveFirst) => self.cx.wants_to_quit = self.screen.save(&mut self.cx),
            _ => self.update_address(),
        }
    }

    fn depart(&mut self, departure: Departure) {
        self.asking_about = None;
        match departure {
            Departure::Quit => self.has_quit = true,
            Departure::Address(address) => {
                // The old screen's work is kept when its entry has already been left, so it must not mark the new one.
                let bookmarks = self.cx.storage.bookmarks();
                self.screen.autosave(Occasion::Leaving, &mut self.cx);
                self.cx.storage.move_to(bookmarks);
                self.history.arrive();
                self.cx.next_screen = self.cx.screen_at(&address).ok();
            }
            Departure::Pasted(link) => {
                self.keep_everything();
                self.cx.storage.move_to(Vec::new());
                self.cx.follow(&link);
            }
        }
        self.change_screen();
    }

    fn take_waiting_events(&mut self) {
        while !self.events.is_empty() && !self.has_quit {
            self.step();
        }
    }

    fn consider_quitting(&mut self) {
        if std::mem::take(&mut self.cx.wants_to_quit) {
            self.asking_about = (!self.keep_everything()).then_some(Departure::Quit);
            self.has_quit |= self.asking_about.is_none();
        }
    }

    /// Returns whether the program could end now and lose nothing.
    fn keep_everything(&mut self) -> bool {
        self.update_address();
        self.screen.autosave(Occasion::Leaving, &mut self.cx);
        !self.cx.storage.has_work_at_risk() && self.screen.question_before_leaving().is_none()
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

impl Application for App {
    fn event(&mut self, event: Event) {
        self.event(event);
    }

    fn resize(&mut self, width: u32, height: u32, density: f32) {
        self.resize(width, height, density);
    }

    fn step(&mut self) {
        match self.steps_ahead.checked_sub(1) {
            Some(fewer) => self.steps_ahead = fewer,
            None => self.step(),
        }
    }

    fn catch_up(&mut self) {
        let before = self.cx.steps;
        self.take_waiting_events();
        // What a button opens is first asked for in the step after.
        self.step();
        self.steps_ahead += (self.cx.steps - before) as u32;
    }

    fn takes_text(&self) -> bool {
        self.cx.ui.takes_text()
    }

    fn tell(&mut self, message: String) {
        self.cx.toast(message);
    }

    fn go_to(&mut self, address: &str) {
        self.history.lose_track();
        self.set_out(Departure::Address(address.to_owned()));
    }

    fn frame(&mut self) -> Frame<'_> {
        Frame { viewport: self.viewport, rgba: self.draw().bytes() }
    }

    fn full_screen(&mut self) -> &mut bool {
        &mut self.cx.settings.full_screen
    }

    fn ask_to_quit(&mut self) {
        self.cx.quit();
    }

    fn has_quit(&self) -> bool {
        self.has_quit
    }

    fn suspend(&mut self) -> bool {
        self.take_waiting_events();
        self.keep_everything()
    }

    fn status(&self) -> Value {
        self.status()
    }
}
