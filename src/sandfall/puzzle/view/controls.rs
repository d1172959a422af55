//! The buttons under a level, and their keys.

use crate::sandfall::look::{BUTTON_HEIGHT, Buttons, Keycap};
use crate::sandfall::puzzle::sketch::Sketch;
use crate::shell::app::{Context, Input, Key};
use crate::shell::ui::Rect;

/// The narrowest canvas that has room for all of the labels in one row.
const ONE_ROW_WIDTH: i32 = 376;
/// Of each of two rows, on a canvas that is low as well as narrow.
const LOW_BUTTON_HEIGHT: i32 = 14;
const GAP: i32 = 2;

#[derive(Clone, Copy)]
pub enum Action {
    Leave,
    Share,
    Undo,
    Redo,
    Clear,
    Hint,
    Step,
    Fast,
    Run,
    Retry,
    Next,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Phase {
    Drawing,
    /// Running, or lost.
    UnderWay,
    Won,
}

/// What the buttons show.
pub struct Controls<'a> {
    pub phase: Phase,
    pub sketch: &'a Sketch,
    pub is_fast: bool,
}

impl Controls<'_> {
    /// `strip` is as high as `height` says.
    pub fn ask(&self, strip: Rect, buttons: &mut Buttons, input: &Input, cx: &mut Context) -> Option<Action> {
        cx.ui.page(if self.phase == Phase::Won { "won" } else { "playing" });
        let (choices, (rows, height)) = (self.choices(), rows(cx));
        let (mut strip, mut pressed) = (strip.inset(GAP), None);
        for row in choices.chunks(choices.len().div_ceil(rows as usize)) {
            pressed = buttons.row(strip.cut_top(height), row, input, cx).or(pressed);
            strip.cut_top(GAP);
        }
        if matches!(pressed, Some(Action::Run | Action::Retry | Action::Share)) {
            cx.ui.end_clicks();
        }
        pressed.or_else(|| shortcut(input))
    }

    fn choices(&self) -> Vec<(Keycap, Action)> {
        let keyed = |label: &str, key: char| Keycap::new(label).key(Key::Char(key));
        let main = |label: &str| Keycap::new(label).key(Key::Enter).lit(true).with_room_for("Retry");
        let mut choices =
            vec![(Keycap::new("Menu").key(Key::Escape), Action::Leave), (Keycap::new("Share"), Action::Share)];
        let hint = (keyed("Hint", 'h'), Action::Hint);
        if self.phase == Phase::Won {
            choices.extend([hint, (keyed("Retry", 'r'), Action::Retry), (main("Next"), Action::Next)]);
            return choices;
        }
        choices.extend([
            (keyed("Undo", 'z').enabled(self.sketch.can_undo()), Action::Undo),
            (keyed("Redo", 'y').enabled(self.sketch.can_redo()), Action::Redo),
            (keyed("Clear", 'c').enabled(!self.sketch.marks().is_empty()), Action::Clear),
            hint,
            (Keycap::new("Step"), Action::Step),
            (keyed("Fast", 'f').lit(self.is_fast), Action::Fast),
            if self.phase == Phase::UnderWay { (main("Retry"), Action::Retry) } else { (main("Run"), Action::Run) },
        ]);
        choices
    }
}

pub fn height(cx: &Context) -> i32 {
    let (rows, height) = rows(cx);
    rows * (height + GAP) + GAP
}

/// How many rows of buttons there are, and how high each is.
fn rows(cx: &Context) -> (i32, i32) {
    match cx.bounds() {
        Rect { w, h, .. } if w >= ONE_ROW_WIDTH.max(h) => (1, cx.ui.target_height(BUTTON_HEIGHT)),
        _ => (2, cx.ui.target_height(LOW_BUTTON_HEIGHT)),
    }
}

/// The keys that no button answers to.
fn shortcut(input: &Input) -> Option<Action> {
    let is_struck = |key: char| input.repeated(Key::Char(key));
    let keys = [
        (is_struck('y') || (is_struck('z') && input.ctrl && input.shift), Action::Redo),
        (is_struck('z') && input.ctrl, Action::Undo),
        (is_struck('s'), Action::Step),
        (is_struck('r'), Action::Retry),
    ];
    keys.into_iter().find_map(|(is_struck, action)| is_struck.then_some(action))
}
