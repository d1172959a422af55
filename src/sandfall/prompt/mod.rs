//! The effect in a window: type at the prompt, drop it, draw ledges, pause and step.

mod autosave;
mod keyboard;
mod terminal;
#[cfg(test)]
mod tests;

use std::fmt::Display;

use autosave::{Autosave, Reopened};
use keyboard::Typed;
use sandcastle_engine::{STEPS_PER_SECOND, Vec2};
use serde_json::{Value, json};
use terminal::Terminal;

use super::effect::{Fall, PixelMap};
use super::font::{Font, GLYPH};
use super::look::{self, BUTTON_HEIGHT, Buttons, Keycap};
use super::source::{Recipe, Source, thinned};
use super::stroke::{self, Cell};
use super::{HEIGHT, WIDTH, cpc, export};
use crate::recording::RecordingError;
use crate::shell::app::{Context, DroppedFile, Input, Key, Layout, Link, Occasion, Screen};
use crate::shell::ui::{Canvas, Rect};

/// Time to read a new screen before it falls by itself.
const READING_STEPS: u32 = 5 * STEPS_PER_SECOND;
const STATUS_HEIGHT: i32 = 12;
const BAR_HEIGHT: i32 = STATUS_HEIGHT + BUTTON_HEIGHT + 2;
/// The window waits while a GIF is made, so it records no more than this.
const MOST_GIF_FRAMES: u64 = 3000;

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
    Gif,
    Png,
    Disc,
    Snapshot,
    Swap,
    Stay,
    Discard,
}

/// A way to leave what is on the screen.
enum Exit {
    Home,
    OtherDraft,
    New,
    Open(Source, Recipe),
}

pub struct Prompt {
    terminal: Terminal,
    recipe: Recipe,
    is_running: bool,
    /// Steps until the screen falls by itself, unless the user does something first.
    countdown: Option<u32>,
    /// Pauses at this frame.
    last_frame: Option<u64>,
    is_erasing: bool,
    shows_keyboard: bool,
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
            last_frame,
            ..Self::on(Terminal::new(source.map, recipe.font.clone(), source.free_row), recipe, autosave)
        }
    }

    fn on(terminal: Terminal, recipe: Recipe, autosave: Autosave) -> Self {
        Self {
            terminal,
            recipe,
            is_running: false,
            countdown: Some(READING_STEPS),
            last_frame: None,
            is_erasing: false,
            shows_keyboard: false,
            shows_more: false,
            autosave,
            in_question: None,
            has_others: false,
            field: Rect::default(),
            buttons: Buttons::default(),
        }
    }

    pub fn open(link: &Link, cx: &mut Context) -> Self {
        let recipe = Recipe::default();
        let source = link.text.as_ref().map_or_else(|| recipe.boot_screen(), |text| recipe.text(text));
        source.warnings.iter().for_each(|warning| cx.toast(warning));
        // Whoever follows a link with words in it has come to see them fall.
        let countdown = Some(if link.text.is_some() { READING_STEPS / 3 } else { READING_STEPS });
        Self { countdown, ..Self::new(source, recipe, None) }.resumed(cx)
    }

    /// With the work that the user left on this screen. The boot screen gives way to their latest work of any kind,
    /// and a tab that is reloaded has its own back.
    pub fn resumed(self, cx: &mut Context) -> Self {
        let is_boot_screen = *self.terminal.start() == Recipe::default().boot_screen().map;
        let Some(reopened) = self.autosave.find(is_boot_screen, cx) else { return self };
        cx.toast("Your work is back. File, New clears it");
        Self::reopened(reopened)
    }

    fn reopened(Reopened { terminal, recipe, autosave }: Reopened) -> Self {
        Self { countdown: None, ..Self::on(terminal, recipe, autosave) }
    }

    fn choices(&self) -> Vec<(Keycap, Action)> {
        let plain = |label: &str, action| (Keycap::new(label), action);
        if self.in_question.is_some() {
            return vec![
                (Keycap::new("Keep").key(Key::Escape).lit(true), Action::Stay),
                (Keycap::new("Discard").key(Key::Delete), Action::Discard),
            ];
        }
        if self.shows_more {
            let files = [("GIF", Action::Gif), ("PNG", Action::Png), ("DSK", Action::Disc), ("SNA", Action::Snapshot)];
            let back = (Keycap::new("Back").key(Key::Escape), Action::More);
            let other = self.has_others.then_some(("Swap", Action::Swap));
            let others = [("New", Action::New), ("Open", Action::Open)].into_iter().chain(other).chain(files);
            return [back].into_iter().chain(others.map(|(label, action)| plain(label, action))).collect();
        }
        let can_drop = self.terminal.has_typed() || !self.is_running;
        vec![
            (Keycap::new("Exit").key(Key::Escape), Action::Leave),
            match can_drop {
                true => (Keycap::new("Drop").key(Key::Enter).lit(true), Action::Drop),
                false => (Keycap::new("Pause").key(Key::Enter), Action::Pause),
            },
            plain("Step", Action::Step),
            (Keycap::new("Again").key(Key::Home), Action::Rewind),
            (Keycap::new("Erase").key(Key::Delete).lit(self.is_erasing), Action::Eraser),
            (Keycap::new("Keys").lit(self.shows_keyboard), Action::Keyboard),
            plain("File", Action::More),
        ]
    }

    fn act(&mut self, action: Action, cx: &mut Context) {
        self.countdown = None;
        match action {
            Action::Stay => self.in_question = None,
            Action::Discard => {
                self.autosave.discard(cx);
                self.in_question.take().into_iter().for_each(|exit| self.go(exit, cx));
            }
            Action::Drop => {
                self.terminal.drop_typed();
                (self.is_running, self.shows_keyboard) = (true, false);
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
            Action::Eraser => self.is_erasing ^= true,
            Action::Keyboard => self.shows_keyboard ^= true,
            Action::More => {
                self.shows_more ^= true;
                self.has_others = self.autosave.has_others(cx);
            }
            Action::Leave => self.leave(Exit::Home, cx),
            Action::Swap => self.leave(Exit::OtherDraft, cx),
            Action::New => self.leave(Exit::New, cx),
            Action::Open => cx.pick_file(),
            Action::Gif => self.offer("sandfall.gif", self.gif(), cx),
            Action::Png => self.offer("sandfall.png", export::png_of(&self.picture()), cx),
            Action::Disc => self.offer("sand.dsk", cpc::disc(&self.thinned_for_cpc(cx)), cx),
            Action::Snapshot => self.offer("sand.sna", cpc::snapshot(&self.thinned_for_cpc(cx)), cx),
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
        if matches!(exit, Exit::New | Exit::Open(..)) {
            self.autosave.discard(cx);
        }
        match exit {
            Exit::Home => cx.go_home(),
            Exit::New => *self = Self { countdown: None, ..Self::new(self.recipe.text(""), self.recipe.clone(), None) },
            Exit::Open(source, recipe) => {
                source.warnings.iter().for_each(|warning| cx.toast(warning));
                *self = Self::new(source, recipe, None);
            }
            Exit::OtherDraft => {
                if let Some(other) = self.autosave.next_other(cx) {
                    *self = Self { shows_more: true, ..Self::reopened(other) };
                    self.has_others = self.autosave.has_others(cx);
                }
            }
        }
    }

    fn offer(&mut self, name: &str, bytes: Result<Vec<u8>, impl Display>, cx: &mut Context) {
        let bytes = bytes.map_err(|cause| cx.toast(format!("Cannot make {name}: {cause}")));
        if bytes.is_ok_and(|bytes| cx.offer_file(name, &bytes)) {
            self.autosave.note_saved();
        }
    }

    /// The screen, with the words that are yet to drop.
    fn picture(&self) -> Canvas {
        let mut picture = look::picture(&self.terminal.fall);
        self.terminal.typed_pixels().into_iter().for_each(|(x, y)| picture.pixel(x, y, look::YELLOW));
        picture
    }

    fn gif(&self) -> Result<Vec<u8>, RecordingError> {
        let start = self.terminal.next_start();
        let mut trial = Fall::scan(&start);
        while trial.frames() < MOST_GIF_FRAMES && trial.step() {}
        export::gif(&start, trial.frames(), |_| ())
    }

    /// A window has no flags, so it thins by itself, and says so.
    fn thinned_for_cpc(&self, cx: &mut Context) -> PixelMap {
        let start = self.terminal.next_start();
        let fits = start.width() <= WIDTH && start.height() <= HEIGHT;
        let one_in = if fits { cpc::thinning_needed(&start) } else { 1 };
        if one_in > 1 {
            cx.toast(format!("The CPC has room for {} grains, so 1 in {one_in} is kept.", cpc::MOST_GRAINS));
        }
        thinned(&start, one_in)
    }

    /// A picture, a text map, or a ROM for its font.
    fn read_file(&self, file: &DroppedFile) -> Result<Exit, String> {
        let mut recipe = self.recipe.clone();
        let source = if file.name.to_lowercase().ends_with(".rom") {
            recipe.font = Font::from_rom(&file.bytes).map_err(|cause| format!("{}: {cause}", file.name))?;
            recipe.boot_screen()
        } else {
            let fits = |source: &Source| source.map.width() <= WIDTH && source.map.height() <= HEIGHT;
            let fitted = || Recipe { fit: true, ..recipe.clone() }.file(&file.name, &file.bytes);
            recipe.file(&file.name, &file.bytes).ok().filter(fits).map_or_else(fitted, Ok)?
        };
        Ok(Exit::Open(source, recipe))
    }

    fn type_keys(&mut self, input: &Input, keyboard: Rect, cx: &mut Context) {
        let mut typed: Vec<Typed> = input.text.chars().filter(|_| !input.ctrl).map(Typed::Character).collect();
        typed.extend(input.repeated(Key::Backspace).then_some(Typed::Backspace));
        if self.shows_keyboard {
            typed.extend(keyboard::ask(keyboard, &mut self.buttons, input, cx));
        }
        for key in typed {
            self.note_edit();
            match key {
                Typed::Character(character) => self.terminal.type_character(character),
                Typed::Backspace => self.terminal.backspace(),
            }
        }
        self.recipe
            .warn_of_missing_glyphs(&input.text.replace(char::is_control, ""))
            .into_iter()
            .for_each(|w| cx.toast(w));
    }

    fn draw_ledges(&mut self, input: &Input) {
        let pointer = &input.pointer;
        let Some(press) = [pointer.left, pointer.right].into_iter().find(|press| press.down || press.released) else {
            return;
        };
        self.note_edit();
        let is_drawing = !self.is_erasing && press == pointer.left;
        let path = if press.pressed { &[pointer.position][..] } else { &pointer.path };
        let cells: Vec<Cell> = path.iter().map(|&point| self.cell_at(point)).collect();
        // The eraser is wider than the pen, because a ledge one pixel thick is hard to hit.
        let reach = if is_drawing { 0 } else { 3 * self.terminal.fall.width() / self.field.w };
        for (&from, &to) in cells.iter().zip(cells.iter().skip(1).chain(cells.last())) {
            for (x, y) in stroke::line(from, to) {
                let square = (-reach..=reach).flat_map(|dy| (-reach..=reach).map(move |dx| (x + dx, y + dy)));
                square.for_each(|cell| self.terminal.set_ledge(cell, is_drawing));
            }
        }
    }

    fn cell_at(&self, point: Vec2) -> Cell {
        let (fall, field) = (&self.terminal.fall, self.field);
        let x = (point.x - field.x as f32) * fall.width() as f32 / field.w as f32;
        Vec2::new(x, (point.y - field.y as f32) * fall.height() as f32 / field.h as f32).cell()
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
            match self.read_file(file) {
                Ok(exit) => self.leave(exit, cx),
                Err(problem) => cx.toast(problem),
            }
        }
        self.buttons.clear();
        let mut room = cx.bounds();
        let mut strip = cut_bar(&mut room);
        strip.cut_top(STATUS_HEIGHT - 2);
        let strip = strip.inset(2);
        let choices = self.choices();
        let pressed = self.buttons.row(strip, &choices, input, cx);
        if let Some(action) = pressed.or(input.repeated(Key::Right).then_some(Action::Step)) {
            self.act(action, cx);
        }
        self.field = fit(&self.terminal.fall, room);
        self.type_keys(input, room.cut_bottom(keyboard::height(cx.bounds())), cx);
        self.draw_ledges(input);
        self.advance();
    }

    fn draw(&mut self, canvas: &mut Canvas, cx: &Context) {
        let mut picture = self.picture();
        let is_cursor_lit = cx.steps() % u64::from(STEPS_PER_SECOND) < u64::from(STEPS_PER_SECOND / 2);
        if is_cursor_lit && (picture.width() >= WIDTH || self.terminal.has_typed()) {
            let (x, y) = self.terminal.cursor();
            picture.rect(Rect::new(x, y, GLYPH, GLYPH), look::YELLOW);
        }
        canvas.clear(look::BLACK);
        canvas.blit_fitted(&picture, self.field);

        let (moving, resting) = self.terminal.fall.moving_and_resting();
        let status = cut_bar(&mut canvas.bounds()).cut_top(STATUS_HEIGHT);
        let text = match (self.terminal.fall.frames() == 0, self.shows_more) {
            _ if self.in_question.is_some() => "Lose what you typed and drew?".to_owned(),
            (_, true) if self.has_others => "Swap shows other work that you left".to_owned(),
            (_, true) => "Start anew, open, or save the run".to_owned(),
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
        self.act(Action::Png, cx);
        !self.autosave.has_unsaved_work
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
fn cut_bar(canvas: &mut Rect) -> Rect {
    canvas.cut_bottom(BAR_HEIGHT - BUTTON_HEIGHT + canvas.button_height(BUTTON_HEIGHT))
}

/// In the middle of `room`: enlarged by a whole number, or shrunk if it must be.
fn fit(fall: &Fall, room: Rect) -> Rect {
    let scale = (room.w as f32 / fall.width() as f32).min(room.h as f32 / fall.height() as f32);
    let scaled = |side: i32| ((side as f32 * if scale < 1.0 { scale } else { scale.floor() }) as i32).max(1);
    room.centred(scaled(fall.width()), scaled(fall.height()))
}
