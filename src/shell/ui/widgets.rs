//! Widgets that a screen asks for afresh in every step. A widget is known by its rectangle.
//!
//! What is under the pointer and where the focus may go are judged from the last step's widgets,
//! so that a later widget can cover an earlier one.

use std::rc::Rc;

use sandcastle_engine::Vec2;

use super::look::{self, Touch};
use super::{Button, Canvas, Colour, Rect, Sprite, Stance, Text, palette};
use crate::platform::Key;
use crate::shell::input::{Input, Press};

/// How far an arrow key moves a slider.
const SLIDER_NOTCH: f32 = 0.1;
/// Steps for which the pointer rests on a button before its hint shows.
const HINT_DELAY: u32 = 20;

enum Item {
    Button(Button, Touch),
    Toggle(Rect, String, bool, Touch),
    Slider(Rect, String, f32, Touch),
    Panel(Rect),
    Block(Rect),
    Fill(Rect, Colour),
    Label(String, i32, i32, Text),
    Sprite(Rc<Sprite>, i32, i32, Stance),
    Modal,
}

impl Item {
    /// The place and label of something that can be worked.
    fn control(&self) -> Option<(Rect, &str)> {
        match self {
            Self::Button(button, _) => button.enabled.then_some((button.rect, &button.label)),
            Self::Toggle(rect, label, ..) | Self::Slider(rect, label, ..) => Some((*rect, label)),
            _ => None,
        }
    }

    fn covers(&self, point: Vec2) -> bool {
        match self {
            Self::Button(Button { rect, .. }, _) | Self::Toggle(rect, ..) | Self::Slider(rect, ..) => {
                rect.contains(point)
            }
            Self::Panel(rect) | Self::Block(rect) => rect.contains(point),
            Self::Modal => true,
            Self::Fill(..) | Self::Label(..) | Self::Sprite(..) => false,
        }
    }
}

#[derive(Default)]
pub struct Ui {
    bounds: Rect,
    items: Vec<Item>,
    input: Input,
    /// How many calls of `modal` are still to come in this step, going by the last. Widgets before them are dead.
    modals_ahead: usize,
    is_menu: bool,
    hovered: Option<Rect>,
    hovered_steps: u32,
    held: Option<Rect>,
    /// Whether each button's press began on a widget, and is therefore kept from the screen.
    captured: [bool; 3],
    focused: Option<Rect>,
    /// The focus shows from the first use of the keyboard until the next click.
    shows_focus: bool,
    is_focus_pressed: bool,
    clicked: bool,
}

impl Ui {
    pub fn button(&mut self, rect: Rect, label: &str) -> bool {
        self.press(Button::new(rect, label))
    }

    pub fn press(&mut self, button: Button) -> bool {
        let touch = if button.enabled { self.touch(button.rect) } else { Touch::default() };
        let by_key = !self.input.ctrl && button.key.is_some_and(|key| self.input.pressed(key));
        let is_pressed = button.enabled && self.activate(button.rect, by_key);
        self.items.push(Item::Button(button, touch));
        is_pressed
    }

    /// Returns whether the value changed.
    pub fn toggle(&mut self, rect: Rect, label: &str, value: &mut bool) -> bool {
        let is_pressed = self.activate(rect, false);
        *value ^= is_pressed;
        self.items.push(Item::Toggle(rect, label.to_owned(), *value, self.touch(rect)));
        is_pressed
    }

    /// For a value from 0 to 1. Returns whether it changed.
    pub fn slider(&mut self, rect: Rect, label: &str, value: &mut f32) -> bool {
        let (before, touch) = (*value, self.touch(rect));
        if self.is_live() && self.held == Some(rect) {
            let track = look::slider_track(rect, label);
            *value = (self.input.pointer.position.x - track.x as f32) / track.w as f32;
        } else if touch.focused {
            let notches = i8::from(self.input.repeated(Key::Right)) - i8::from(self.input.repeated(Key::Left));
            *value += f32::from(notches) * SLIDER_NOTCH;
        }
        *value = value.clamp(0.0, 1.0);
        self.items.push(Item::Slider(rect, label.to_owned(), *value, touch));
        *value != before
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

    /// Lets the arrows move the focus and Space press it. Tab and Enter always do.
    pub fn menu(&mut self) {
        self.is_menu = true;
    }

    /// Dims and deadens everything before it.
    pub fn modal(&mut self) {
        if self.modals_ahead == 0 {
            // The key that opens a dialog must not also answer it.
            self.input = Input::default();
            (self.focused, self.is_focus_pressed) = (None, false);
        }
        self.modals_ahead = self.modals_ahead.saturating_sub(1);
        self.items.push(Item::Modal);
        self.menu();
    }

    /// A modal panel with a title. Returns its inside, which is narrower than `w` if the canvas is.
    pub fn dialog(&mut self, title: &str, w: i32, h: i32) -> Rect {
        self.modal();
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
        let row = self.bounds.button_height(22);
        let mut inside = self.dialog("", 270, style.measure(text).1 + 12 + row);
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
        Touch {
            hovered: is(self.hovered),
            held: is(self.held) && is(self.hovered),
            focused: is(self.focused) && self.shows_focus,
        }
    }

    fn activate(&mut self, rect: Rect, by_key: bool) -> bool {
        let by_pointer = self.input.pointer.left.released && self.touch(rect).held;
        let by_focus = self.is_focus_pressed && self.focused == Some(rect);
        let is_activated = self.is_live() && (by_key || by_pointer || by_focus);
        self.clicked |= is_activated;
        is_activated
    }

    /// Starts a step, and takes out of `input` what is meant for the widgets.
    pub fn begin(&mut self, input: &mut Input, bounds: Rect) {
        if !self.input.pointer.left.down {
            self.held = None;
        }
        self.input = input.clone();
        self.bounds = bounds;
        self.clicked = false;
        self.follow_pointer(input);
        self.follow_keys(input);
        self.modals_ahead = self.items.drain(..).filter(|item| matches!(item, Item::Modal)).count();
        self.is_menu = false;
    }

    fn follow_pointer(&mut self, input: &mut Input) {
        let pointer = &mut input.pointer;
        let is_present = pointer.is_inside || pointer.left.released;
        let top = self.items.iter().rfind(|item| is_present && item.covers(pointer.position));
        let hovered = top.and_then(|item| match item {
            Item::Button(button, _) => Some(button.rect),
            other => other.control().map(|(rect, _)| rect),
        });
        // A drag that began elsewhere only passes over a button.
        let is_passing = pointer.left.down && self.held != hovered;
        self.hovered_steps =
            if hovered == self.hovered && !is_passing { self.hovered_steps.saturating_add(1) } else { 0 };
        self.hovered = hovered;
        pointer.over_ui = top.is_some();
        if pointer.left.pressed {
            (self.held, self.shows_focus) = (hovered, false);
        }
        for (press, captured) in
            [&mut pointer.left, &mut pointer.right, &mut pointer.middle].into_iter().zip(&mut self.captured)
        {
            if press.pressed {
                *captured = top.is_some();
            }
            if *captured {
                *press = Press::default();
            }
        }
    }

    fn follow_keys(&mut self, input: &mut Input) {
        let controls: Vec<Rect> = self.controls().map(|(rect, _)| rect).collect();
        let mut index = controls.iter().position(|&rect| Some(rect) == self.focused);
        if !self.is_menu && (!self.shows_focus || input.pressed(Key::Escape)) {
            index = None;
        } else if index.is_none() && self.is_menu && !controls.is_empty() {
            let primary =
                self.live_items().iter().find(|item| matches!(item, Item::Button(b, _) if b.primary && b.enabled));
            let primary = primary.and_then(Item::control).map(|(rect, _)| rect);
            index = controls.iter().position(|&rect| Some(rect) == primary).or(Some(0));
        }
        if input.repeated(Key::Tab) && !controls.is_empty() {
            let turn = if input.shift { controls.len() - 1 } else { 1 };
            index = Some(index.map_or(0, |index| (index + turn) % controls.len()));
            self.shows_focus = true;
        }
        self.focused = index.map(|index| controls[index]);
        self.is_focus_pressed = false;
        let Some(focused) = self.focused else { return };

        let on_slider = self.live_items().iter().any(|item| matches!(item, Item::Slider(rect, ..) if *rect == focused));
        for (key, dx, dy) in [(Key::Left, -1, 0), (Key::Right, 1, 0), (Key::Up, 0, -1), (Key::Down, 0, 1)] {
            if self.is_menu && input.repeated(key) {
                self.shows_focus = true;
                if !(on_slider && dy == 0) {
                    self.focused = neighbour(focused, &controls, dx, dy).or(self.focused);
                }
            }
        }
        if input.pressed(Key::Enter) || (self.is_menu && input.pressed(Key::Space)) {
            self.is_focus_pressed = true;
            input.forget_key();
            self.input.forget_key();
        }
    }

    fn live_items(&self) -> &[Item] {
        &self.items[self.items.iter().rposition(|item| matches!(item, Item::Modal)).unwrap_or(0)..]
    }

    /// The places and labels of the widgets that can be worked now.
    pub fn controls(&self) -> impl Iterator<Item = (Rect, &str)> {
        self.live_items().iter().filter_map(Item::control)
    }

    /// Where the keyboard's focus is, once the keyboard has been used.
    pub fn shown_focus(&self) -> Option<Rect> {
        self.focused.filter(|_| self.shows_focus)
    }

    /// Whether a button or a toggle was worked in this step.
    pub fn clicked(&self) -> bool {
        self.clicked
    }

    /// Forgets the widgets, for a new screen. A press that is under way never reaches it.
    pub fn reset(&mut self) {
        *self = Self { captured: [true; 3], shows_focus: self.shows_focus, ..Self::default() };
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let mut hint = None;
        for item in &self.items {
            match item {
                Item::Button(button, touch) => {
                    canvas.button(button, *touch);
                    let is_rested_on = self.hovered == Some(button.rect) && self.hovered_steps >= HINT_DELAY;
                    let text = button.hint.as_ref().or(button.icon_only.then_some(&button.label));
                    hint = text.filter(|_| is_rested_on || touch.focused).map(|text| (text, button.rect)).or(hint);
                }
                Item::Toggle(rect, label, is_on, touch) => canvas.toggle(*rect, label, *is_on, *touch),
                Item::Slider(rect, label, value, touch) => canvas.slider(*rect, label, *value, *touch),
                Item::Panel(rect) => canvas.panel(*rect),
                Item::Block(_) => {}
                Item::Fill(rect, colour) => canvas.rect(*rect, *colour),
                Item::Label(text, x, y, style) => _ = canvas.text(text, *x, *y, *style),
                Item::Sprite(sprite, x, y, stance) => canvas.sprite(sprite, *x, *y, *stance),
                Item::Modal => {
                    canvas.rect(canvas.bounds(), palette::fade(palette::INK, 0.55));
                    hint = None;
                }
            }
        }
        if let Some((text, rect)) = hint {
            let below = rect.bottom() + 4 + Canvas::note_height(text, canvas.width());
            canvas.note(
                text,
                rect.centre().0,
                if rect.y < canvas.height() / 2 { below } else { rect.y - 4 },
                palette::NAVY,
            );
        }
    }
}

/// The nearest control in a direction. Going sideways counts for more than going far.
fn neighbour(from: Rect, controls: &[Rect], dx: i32, dy: i32) -> Option<Rect> {
    let cost = |to: Rect| {
        let (x, y) = (to.centre().0 - from.centre().0, to.centre().1 - from.centre().1);
        let gap_x = (to.x - from.right()).max(from.x - to.right());
        let gap_y = (to.y - from.bottom()).max(from.y - to.bottom());
        let (gap_ahead, gap_aside) = if dx == 0 { (gap_y, gap_x) } else { (gap_x, gap_y) };
        (x * dx + y * dy > 0 && gap_ahead >= 0)
            .then_some(4 * gap_ahead + 12 * gap_aside.max(0) + (x * dy + y * dx).abs() / 4)
    };
    controls.iter().filter_map(|&to| Some((cost(to)?, to))).min_by_key(|&(cost, _)| cost).map(|(_, to)| to)
}
