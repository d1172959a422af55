//! Widgets that a screen asks for afresh in every step. A widget is known by its rectangle.
//!
//! What is under the pointer and where the focus may go are judged from the last step's widgets,
//! so that a later widget can cover an earlier one.

use std::rc::Rc;

use super::field::{Editing, Field};
use super::focus::Focus;
use super::item::{self, Item};
use super::look::{self, Touch};
use super::pointing::Pointing;
use super::{Button, Canvas, Colour, Rect, Sprite, Stance, Text, palette};
use crate::platform::Key;
use crate::shell::input::{Guard, Input};

/// How far an arrow key moves a slider.
const SLIDER_NOTCH: f32 = 0.1;

#[derive(Default)]
pub struct Ui {
    bounds: Rect,
    least_target: i32,
    items: Vec<Item>,
    input: Input,
    /// How many calls of `modal` are still to come in this step, going by the last. Widgets before them are dead.
    modals_ahead: usize,
    /// The names of the dialogs and pages in this step, and in the last if there was one.
    pages: Vec<String>,
    last_pages: Option<Vec<String>>,
    has_begun: bool,
    is_menu: bool,
    guard: Guard,
    pointing: Pointing,
    focus: Focus,
    editing: Option<Editing>,
    wants_text: bool,
    clicked: bool,
}

impl Ui {
    pub fn button(&mut self, rect: Rect, label: &str) -> bool {
        self.press(Button::new(rect, label))
    }

    pub fn press(&mut self, button: Button) -> bool {
        let touch = if button.enabled { self.touch(button.rect) } else { Touch::default() };
        let by_key =
            !self.input.ctrl && self.editing.is_none() && button.key.is_some_and(|key| self.input.pressed(key));
        let is_pressed = button.enabled && self.activate(button.rect, by_key);
        self.items.push(Item::Button(button, touch));
        is_pressed
    }

    /// A button that works for as long as it, or its key, is held. Returns whether it is.
    pub fn hold(&mut self, button: Button) -> bool {
        let by_key = self.editing.is_none() && button.key.is_some_and(|key| self.input.held(key));
        let by_pointer = self.input.pointer.left.down && self.pointing.held == Some(button.rect);
        let is_held = button.enabled && self.is_live() && (by_key || by_pointer);
        let touch = Touch { held: is_held, ..self.touch(button.rect) };
        self.items.push(Item::Button(button, touch));
        is_held
    }

    /// Returns whether the value changed.
    pub fn toggle(&mut self, rect: Rect, label: &str, value: &mut bool) -> bool {
        let is_pressed = self.activate(rect, false);
        *value ^= is_pressed;
        self.items.push(Item::Toggle(rect, label.to_owned(), *value, self.touch(rect)));
        is_pressed
    }

    /// For a value from 0 to 1. Returns whether it changed. A finger may be starting a pinch, so it moves only the knob
    /// until it lifts.
    pub fn slider(&mut self, rect: Rect, label: &str, value: &mut f32) -> bool {
        let (before, touch, mut knob) = (*value, self.touch(rect), None);
        if self.is_live() && self.pointing.held == Some(rect) {
            let (track, pointer) = (look::slider_track(rect, label), &self.input.pointer);
            let slid_to = ((pointer.position.x - track.x as f32) / track.w as f32).clamp(0.0, 1.0);
            knob = pointer.left.down.then_some(slid_to);
            if !pointer.is_touch || pointer.left.released {
                *value = slid_to;
            }
        } else if touch.focused {
            let notches = i8::from(self.input.repeated(Key::Right)) - i8::from(self.input.repeated(Key::Left));
            *value += f32::from(notches) * SLIDER_NOTCH;
        }
        *value = value.clamp(0.0, 1.0);
        self.items.push(Item::Slider(rect, label.to_owned(), knob.unwrap_or(*value), touch));
        *value != before
    }

    /// One line of text beside its label, which no other widget may share. Returns whether the text changed.
    pub fn text_field(&mut self, rect: Rect, label: &str, text: &mut String, most_characters: usize) -> bool {
        if self.activate(rect, false) {
            // A second click selects the text, and a third lets go of it.
            let is_selected = self.editing.as_ref().is_some_and(|last| last.label == label && !last.is_selected);
            self.editing = Some(Editing { label: label.to_owned(), caret: text.chars().count(), is_selected });
        }
        let (mut caret, mut is_selected, mut has_changed) = (None, false, false);
        if let Some(editing) = self.editing.as_mut().filter(|editing| editing.label == label) {
            has_changed = editing.apply(&self.input, text, most_characters);
            (caret, is_selected) = (Some(editing.caret), editing.is_selected);
        }
        let field = Field { rect, label: label.to_owned(), text: text.clone(), caret, is_selected };
        self.items.push(Item::Field(field, self.touch(rect)));
        has_changed
    }

    /// The screen reads `Input::text` in this step, so a phone should show its keyboard.
    pub fn ask_for_text(&mut self) {
        self.wants_text = true;
    }

    /// Whether a field or the screen is waiting for typed text.
    pub fn takes_text(&self) -> bool {
        self.wants_text || self.editing.is_some()
    }

    /// Whether a field has the keyboard.
    pub fn is_editing(&self) -> bool {
        self.editing.is_some()
    }

    /// The rest of a double click must not press this button again: it now does something else, or once is enough.
    pub fn end_clicks(&mut self) {
        self.guard.note_change_under_clicks();
    }

    /// How high to make a widget: `usual`, or more if a finger on this window needs it.
    pub fn target_height(&self, usual: i32) -> i32 {
        usual.max(self.least_target)
    }

    /// Whether the window has the size or the shape of a phone's.
    pub fn is_phone(&self) -> bool {
        self.least_target > 0
    }

    pub fn panel(&mut self, rect: Rect) {
        self.items.push(Item::Panel(rect));
    }

    /// Keeps presses in `rect` from the screen, and draws nothing.
    pub fn block(&mut self, rect: Rect) {
        self.items.push(Item::Block(rect));
    }

    pub fn fill(&mut self, rect: Rect, colour: Colour) {
        self.items.push(Item::Fill(rect, colour));
    }

    pub fn label(&mut self, text: &str, x: i32, y: i32, style: Text) {
        self.items.push(Item::Label(text.to_owned(), x, y, style));
    }

    pub fn sprite(&mut self, sprite: Rc<Sprite>, x: i32, y: i32, stance: Stance) {
        self.items.push(Item::Sprite(sprite, x, y, stance));
    }

    /// Lets the arrows move the focus, as Tab always does.
    pub fn menu(&mut self) {
        self.is_menu = true;
    }

    /// Names the widgets that follow, on a screen that swaps them for others. A new name counts as a new screen.
    pub fn page(&mut self, name: &str) {
        let is_new = |last: &Vec<String>| last.get(self.pages.len()).is_none_or(|last| last != name);
        if self.last_pages.as_ref().is_some_and(is_new) {
            // The key that opens a dialog must not also answer it.
            self.input = Input::default();
            (self.focus.on, self.focus.is_pressed, self.editing) = (None, false, None);
        }
        self.pages.push(name.to_owned());
    }

    /// Dims and deadens everything before it.
    pub fn modal(&mut self) {
        self.page("");
        self.wants_text = false;
        self.modals_ahead = self.modals_ahead.saturating_sub(1);
        self.items.push(Item::Modal);
        self.menu();
    }

    /// A modal panel with a title. Returns its inside, which is narrower than `w` if the canvas is.
    pub fn dialog(&mut self, title: &str, w: i32, h: i32) -> Rect {
        self.modal();
        self.page(title);
        let w = w.min(self.bounds.w - 28);
        let style = Text::new(palette::YELLOW).scale(2).shadow(palette::INK).centred().wrap(w);
        let title_h = if title.is_empty() { 0 } else { style.measure(title).1 + 6 };
        let mut inside = self.bounds.centred(w, h + title_h);
        self.panel(inside.inset(-12));
        self.label(title, inside.centre().0, inside.cut_top(title_h).y, style);
        inside
    }

    /// Call it in every step until it gives the index of an answer. Escape gives the last.
    pub fn question(&mut self, text: &str, answers: &[&str]) -> Option<usize> {
        let style = Text::new(palette::WHITE).shadow(palette::INK).centred().wrap(270);
        let row = self.target_height(22);
        let mut inside = self.dialog("", 270, style.measure(text).1 + 12 + row);
        self.page(text);
        self.label(text, inside.centre().0, inside.y, style);
        let width = (inside.w / answers.len().max(1) as i32 - 6).min(110);
        let mut chosen = None;
        for (index, rect) in inside.cut_bottom(row).grid(answers.len(), width, row, 6).into_iter().enumerate() {
            let button = Button::new(rect, answers[index]);
            if self.press(if index + 1 == answers.len() { button.key(Key::Escape) } else { button }) {
                chosen = Some(index);
            }
        }
        chosen
    }

    fn is_live(&self) -> bool {
        self.modals_ahead == 0
    }

    fn touch(&self, rect: Rect) -> Touch {
        let is = |widget: Option<Rect>| self.is_live() && widget == Some(rect);
        let hovered = is(self.pointing.hovered);
        Touch { hovered, held: hovered && is(self.pointing.held), focused: is(self.shown_focus()) }
    }

    fn activate(&mut self, rect: Rect, by_key: bool) -> bool {
        let by_pointer = self.input.pointer.left.released && self.touch(rect).held;
        let by_focus = self.focus.is_pressed && self.focus.on == Some(rect);
        let is_activated = self.is_live() && (by_key || by_pointer || by_focus);
        self.clicked |= is_activated;
        is_activated
    }

    /// Starts a step, and takes out of `input` what is meant for the widgets or for a screen that has gone.
    pub fn begin(&mut self, input: &mut Input, bounds: Rect, least_target: i32) {
        (self.bounds, self.least_target) = (bounds, least_target);
        if !self.input.pointer.left.down {
            self.pointing.held = None;
        }
        self.notice_changes(input);
        let is_press_refused = self.guard.check(input);
        self.input = input.clone();
        self.focus.is_shown &= !input.pointer.left.pressed;
        self.pointing.follow(input, &self.items, is_press_refused);
        self.follow_editing(input);
        self.focus.follow(input, item::live(&self.items), self.is_menu);
        if self.focus.is_pressed {
            self.input.forget_key();
        }
        self.modals_ahead = self.items.drain(..).filter(|item| matches!(item, Item::Modal)).count();
        (self.is_menu, self.wants_text, self.clicked) = (false, false, false);
    }

    fn notice_changes(&mut self, input: &mut Input) {
        let pages = std::mem::take(&mut self.pages);
        if self.last_pages.as_ref().is_some_and(|last| *last != pages) {
            self.guard.note_change();
            self.pointing.let_go(input);
        }
        // A screen's first step has no last one, and its first pages replace nothing.
        self.last_pages = std::mem::replace(&mut self.has_begun, true).then_some(pages);
        self.pointing.watch(&self.items, &mut self.guard);
    }

    /// The field that is being edited has every key but Tab. Enter, Escape, Tab or a press elsewhere ends that.
    fn follow_editing(&mut self, input: &mut Input) {
        let Some(editing) = &self.editing else { return };
        let place = self.controls().find(|&(_, label)| label == editing.label).map(|(rect, _)| rect);
        let is_left = self.input.pointer.left.pressed && self.pointing.held != place;
        self.focus.on = place;
        if place.is_none() || is_left || input.pressed(Key::Tab) {
            self.editing = None;
            return;
        }
        if input.pressed(Key::Enter) || input.pressed(Key::Escape) {
            self.editing = None;
            self.input.forget_key();
        }
        input.forget_keyboard();
    }

    /// The places and labels of the widgets that can be worked now.
    pub fn controls(&self) -> impl Iterator<Item = (Rect, &str)> {
        item::live(&self.items).iter().filter_map(Item::control)
    }

    /// Where the keyboard's focus is, once the keyboard has been used.
    pub fn shown_focus(&self) -> Option<Rect> {
        self.focus.on.filter(|_| self.focus.is_shown)
    }

    /// Whether a button or a toggle was worked in this step.
    pub fn clicked(&self) -> bool {
        self.clicked
    }

    /// Whether a press might be taken for a leftover from the last screen or dialog. Tests wait until it is not.
    pub fn is_guarded(&self) -> bool {
        self.guard.is_up() || self.clicked || self.last_pages.as_ref().is_some_and(|last| *last != self.pages)
    }

    /// Forgets the widgets, for a new screen. A press that is under way, or that repeats the last, never reaches it.
    pub fn reset(&mut self) {
        let focus = Focus { is_shown: self.focus.is_shown, ..Focus::default() };
        let guard = std::mem::take(&mut self.guard);
        *self = Self { focus, guard, least_target: self.least_target, ..Self::default() };
        self.guard.note_change();
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        item::draw(&self.items, self.pointing.rested_on(), canvas);
    }
}
