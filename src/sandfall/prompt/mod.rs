//! The effect in a window: type at the prompt, drop it, draw ledges, pause and step.

mod autosave;
mod files;
mod keyboard;
mod pen;
mod terminal;
#[cfg(test)]
mod tests;

use autosave::{Autosave, Reopened};
use files::{Format, Opening};
use keyboard::Keyboard;
use pen::{Pen, Trace};
use sandcastle_engine::STEPS_PER_SECOND;
use serde_json::{Value, json};
use terminal::Terminal;

use super::effect::Fall;
use super::font::GLYPH;
use super::look::{self, BUTTON_HEIGHT, Buttons, Keycap};
use super::source::{Recipe, Source};
use super::{HEIGHT, WIDTH};
use crate::shell::app::{Context, Input, Key, Layout, Link, Occasion, Screen};
use crate::shell::ui::{Canvas, Rect};

/// Time to read a new screen before it falls by itself.
const READING_STEPS: u32 = 5 * STEPS_PER_SECOND;
const STATUS_HEIGHT: i32 = 12;
const BAR_HEIGHT: i32 = STATUS_HEIGHT + BUTTON_HEIGHT + 2;

#[derive(Clone, Copy)]
enum Action {
    Drop,
    Pause,
    Step,
    Rewind,
    Eraser,
    Keyboard,
    More,
    Leave,
    Open,
    New,
    Share,
    Offer(Format),
    Swap,
    Stay,
    Discard,
}

/// A way to leave what is on the screen.
enum Exit {
    Home,
    OtherDraft,
    New,
    Open(Box<Opening>),
}

pub struct Prompt {
    terminal: Terminal,
    recipe: Recipe,
    /// Where this screen began.
    link: Link,
    is_running: bool,
    /// Steps until the screen falls by itself, unless the user does something first.
    countdown: Option<u32>,
    /// Pauses at this frame.
    last_frame: Option<u64>,
    pen: Pen,
    keyboard: Keyboard,
    shows_more: bool,
    autosave: Autosave,
    /// A way out that would lose work, and waits for an answer.
    in_question: Option<Exit>,
    /// Whether there are drafts besides this one.
    has_others: bool,
    /// Where the effect's screen is on the canvas.
    field: Rect,
    buttons: Buttons,
}

impl Prompt {
    pub fn new(source: Source, recipe: Recipe, last_frame: Option<u64>) -> Self {
        let autosave = Autosave::new(&source.map);
        Self {
            terminal: Terminal::new(source.map, recipe.font.clone(), source.free_row),
            recipe,
            link: Link::to("fall"),
            is_running: false,
            countdown: Some(READING_STEPS),
            last_frame,
            pen: Pen::default(),
            keyboard: Keyboard::default(),
            shows_more: false,
            autosave,
            in_question: None,
            has_others: false,
            field: Rect::default(),
            buttons: Buttons::default(),
        }
    }

    pub fn open(link: &Link, cx: &mut Context) -> Result<Self, String> {
        // Whoever follows a link with something in it has come to see that fall.
        let wait = if link.text.is_some() || link.file.is_some() { READING_STEPS / 3 } else { READING_STEPS };
        Ok(Self { countdown: Some(wait), ..Self::starting(Opening::of_link(link)?, cx) }.resumed(cx))
    }

    fn starting(Opening { source, recipe, link }: Opening, cx: &mut Context) -> Self {
        source.warnings.iter().for_each(|warning| cx.toast(warning));
        Self { link, ..Self::new(source, recipe, None) }
    }

    /// With the work that the user left on this screen. The boot screen gives way to their latest work of any kind,
    /// and a tab that is reloaded has its own back.
    pub fn resumed(mut self, cx: &mut Context) -> Self {
        let is_boot_screen = *self.terminal.start() == Recipe::default().boot_screen().map;
        if let Some(reopened) = self.autosave.find(is_boot_screen, cx) {
            cx.toast("Your work is back. File, New clears it");
            self.take_up(reopened);
        }
        self
    }

    fn take_up(&mut self, Reopened { terminal, recipe, autosave }: Reopened) {
        (self.terminal, self.recipe, self.autosave) = (terminal, recipe, autosave);
        (self.is_running, self.countdown, self.last_frame) = (false, None, None);
    }

    /// The name of the row of buttons, and the buttons.
    fn choices(&self, cx: &Context) -> (&'static str, Vec<(Keycap, Action)>) {
        let plain = |label: &str, action| (Keycap::new(label), action);
        if self.in_question.is_some() {
            let keep = (Keycap::new("Keep").key(Key::Escape).lit(true), Action::Stay);
            return ("question", vec![keep, (Keycap::new("Discard").key(Key::Delete), Action::Discard)]);
        }
        if self.shows_more {
            let formats =
                [("GIF", Format::Gif), ("PNG", Format::Png), ("DSK", Format::Disc), ("SNA", Format::Snapshot)];
            let mut choices = vec![(Keycap::new("Back").key(Key::Escape), Action::More)];
            choices.extend([plain("New", Action::New), plain("Open", Action::Open)]);
            choices.extend(self.has_others.then(|| plain("Swap", Action::Swap)));
            choices.push(plain("Share", Action::Share));
            choices.extend(formats.map(|(label, format)| plain(label, Action::Offer(format))));
            return ("file", choices);
        }
        let can_drop = self.terminal.has_typed() || !self.is_running;
        let keys = Keycap::new("Keys").lit(self.keyboard.is_raised).enabled(self.keyboard.can_be_raised(&cx.ui));
        let choices = vec![
            (Keycap::new("Exit").key(Key::Escape), Action::Leave),
            match can_drop {
                true => (Keycap::new("Drop").key(Key::Enter).lit(true), Action::Drop),
                false => (Keycap::new("Pause").key(Key::Enter), Action::Pause),
            },
            plain("Step", Action::Step),
            (Keycap::new("Again").key(Key::Home), Action::Rewind),
            (Keycap::new("Erase").key(Key::Delete).lit(self.pen.is_erasing), Action::Eraser),
            (keys, Action::Keyboard),
            plain("File", Action::More),
        ];
        ("main", choices)
    }

    fn act(&mut self, action: Action, cx: &mut Context) {
        self.countdown = None;
        if self.pen.commit() {
            self.note_edit();
        }
        match action {
            Action::Stay => self.in_question = None,
            Action::Discard => {
                self.autosave.discard(cx);
                self.in_question.take().into_iter().for_each(|exit| self.go(exit, cx));
            }
            Action::Drop => {
                self.terminal.drop_typed();
                (self.is_running, self.keyboard.is_raised) = (true, false);
                cx.play("pour");
            }
            Action::Pause => self.is_running = false,
            Action::Step => {
                self.terminal.drop_typed();
                self.terminal.fall.step();
                self.is_running = false;
            }
            Action::Rewind => {
                self.terminal.rewind();
                self.is_running = false;
            }
            Action::Eraser => self.pen.is_erasing ^= true,
            Action::Keyboard => self.keyboard.is_raised ^= true,
            Action::More => {
                (self.shows_more, self.keyboard.is_raised) = (!self.shows_more, false);
                self.has_others = self.autosave.has_others(cx);
            }
            Action::Leave => self.leave(Exit::Home, cx),
            Action::Swap => self.leave(Exit::OtherDraft, cx),
            Action::New => self.leave(Exit::New, cx),
            Action::Open => cx.pick_file(),
            Action::Share => files::share(&self.terminal, cx),
            Action::Offer(format) => {
                if files::offer(format, &self.terminal, cx) {
                    self.autosave.note_saved();
                }
            }
        }
        if matches!(action, Action::Drop | Action::Pause | Action::Share | Action::Offer(_)) {
            cx.ui.end_clicks();
        }
        if matches!(action, Action::Drop | Action::Step | Action::Rewind) {
            self.autosave.note_change();
        }
    }

    fn note_edit(&mut self) {
        self.countdown = None;
        self.autosave.note_edit();
    }

    /// Asks first, if work would be lost.
    fn leave(&mut self, exit: Exit, cx: &mut Context) {
        self.autosave(Occasion::Leaving, cx);
        let stays_kept = self.autosave.draft.is_written() && matches!(exit, Exit::Home | Exit::OtherDraft);
        if self.autosave.has_unsaved_work && !stays_kept { self.in_question = Some(exit) } else { self.go(exit, cx) }
    }

    fn go(&mut self, exit: Exit, cx: &mut Context) {
        match exit {
            Exit::Home => cx.go_home(),
            Exit::New => {
                self.start_over(Opening::of_text("", self.recipe.clone()), cx);
                self.countdown = None;
            }
            Exit::Open(opening) => self.start_over(*opening, cx),
            Exit::OtherDraft => {
                self.autosave.next_other(cx).into_iter().for_each(|other| self.take_up(other));
                self.has_others = self.autosave.has_others(cx);
            }
        }
    }

    fn start_over(&mut self, opening: Opening, cx: &mut Context) {
        self.autosave.discard(cx);
        *self = Self { keyboard: self.keyboard, ..Self::starting(opening, cx) };
    }

    fn type_keys(&mut self, input: &Input, cx: &mut Context) {
        self.keyboard.ask(&mut cx.ui);
        let is_erasing = input.repeated(Key::Backspace);
        if input.text.is_empty() && !is_erasing {
            return;
        }
        self.note_edit();
        self.pen.commit();
        if !self.terminal.type_text(&input.text) {
            cx.toast("The screen has no room for more words. Drop these first");
        }
        if is_erasing {
            self.terminal.backspace();
        }
        let typed = input.text.replace(char::is_control, "");
        self.recipe.warn_of_missing_glyphs(&typed).into_iter().for_each(|warning| cx.toast(warning));
    }

    fn draw_ledges(&mut self, input: &Input) {
        match self.pen.update(input, self.field, &mut self.terminal) {
            Trace::Nothing => {}
            // The screen does not begin to fall under the finger.
            Trace::Tentative => self.countdown = self.countdown.map(|steps| steps + 1),
            Trace::Edit => self.note_edit(),
            Trace::TakenBack => self.autosave.note_change(),
        }
    }

    fn advance(&mut self) {
        self.countdown = self.countdown.map(|steps| steps - 1);
        self.is_running |= self.countdown.take_if(|steps| *steps == 0).is_some();
        let fall = &mut self.terminal.fall;
        self.is_running &= self.last_frame.take_if(|last| *last <= fall.frames()).is_none();
        if self.is_running {
            fall.step();
        }
    }
}

impl Screen for Prompt {
    fn update(&mut self, input: &Input, cx: &mut Context) {
        for file in &input.files {
            match Opening::of_file(file, self.recipe.clone()) {
                Ok(opening) => self.leave(Exit::Open(Box::new(opening)), cx),
                Err(problem) => cx.toast(problem),
            }
        }
        self.keyboard.follow(input);
        self.buttons.clear();
        let mut room = cx.bounds();
        let mut strip = cut_bar(&mut room, cx);
        strip.cut_top(STATUS_HEIGHT - 2);
        let strip = strip.inset(2);
        let (page, choices) = self.choices(cx);
        cx.ui.page(page);
        let pressed = self.buttons.row(strip, &choices, input, cx);
        if let Some(action) = pressed.or(input.repeated(Key::Right).then_some(Action::Step)) {
            self.act(action, cx);
        }
        self.field = fit(&self.terminal.fall, room);
        if self.in_question.is_none() {
            self.type_keys(input, cx);
            self.draw_ledges(input);
        }
        self.advance();
    }

    fn draw(&mut self, canvas: &mut Canvas, cx: &Context) {
        let mut picture = self.terminal.picture();
        let is_cursor_lit = cx.steps() % u64::from(STEPS_PER_SECOND) < u64::from(STEPS_PER_SECOND / 2);
        if is_cursor_lit && (picture.width() >= WIDTH || self.terminal.has_typed()) {
            let (x, y) = self.terminal.cursor();
            picture.rect(Rect::new(x, y, GLYPH, GLYPH), look::YELLOW);
        }
        canvas.clear(look::BLACK);
        canvas.blit_fitted(&picture, self.field);

        let (moving, resting) = self.terminal.fall.moving_and_resting();
        let status = cut_bar(&mut canvas.bounds(), cx).cut_top(STATUS_HEIGHT);
        let text = match (self.terminal.fall.frames() == 0, self.shows_more) {
            _ if self.in_question.is_some() => "Lose what you typed and drew?".to_owned(),
            (_, true) if self.has_others => "Swap shows other work that you left".to_owned(),
            (_, true) => "Start anew, open, share or save".to_owned(),
            (true, _) => format!("{} grains. Type, draw, or Drop", resting + self.terminal.typed_pixels().len()),
            _ if moving == 0 && self.is_running => format!("{resting} at rest. Type, or draw ledges"),
            _ => format!("{moving:>5} move {resting:>5} rest {:>5} gone", self.terminal.fall.gone()),
        };
        look::write_in(canvas, &text, status, look::CYAN);
    }

    fn draw_over(&mut self, canvas: &mut Canvas, _: &Context) {
        self.buttons.draw(canvas);
    }

    fn autosave(&mut self, occasion: Occasion, cx: &mut Context) {
        self.autosave.run(occasion, &self.terminal, &self.recipe, cx);
    }

    fn has_unsaved_work(&self) -> bool {
        self.autosave.has_unsaved_work
    }

    fn save(&mut self, cx: &mut Context) -> bool {
        self.act(Action::Offer(Format::Png), cx);
        !self.autosave.has_unsaved_work
    }

    fn link(&self) -> Option<Link> {
        Some(self.link.clone())
    }

    fn layout(&self) -> Layout {
        let fall = &self.terminal.fall;
        Layout::Fit(fall.width() as u32, (fall.height().max(HEIGHT) + BAR_HEIGHT) as u32)
    }

    fn status(&self) -> Value {
        let ((moving, resting), fall, field) =
            (self.terminal.fall.moving_and_resting(), &self.terminal.fall, self.field);
        json!({
            "screen": "fall", "running": self.is_running, "frames": fall.frames(), "moving": moving, "resting": resting,
            "typed": self.terminal.typed(), "fixed": fall.fixed_cells().count(), "field": [field.x, field.y, field.w, field.h],
        })
    }
}

/// Takes the status line and the buttons from the bottom of the canvas.
fn cut_bar(canvas: &mut Rect, cx: &Context) -> Rect {
    canvas.cut_bottom(BAR_HEIGHT - BUTTON_HEIGHT + cx.ui.target_height(BUTTON_HEIGHT))
}

/// In the middle of `room`: enlarged by a whole number, or shrunk if it must be.
fn fit(fall: &Fall, room: Rect) -> Rect {
    let scale = (room.w as f32 / fall.width() as f32).min(room.h as f32 / fall.height() as f32);
    let scaled = |side: i32| ((side as f32 * if scale < 1.0 { scale } else { scale.floor() }) as i32).max(1);
    room.centred(scaled(fall.width()), scaled(fall.height()))
}
