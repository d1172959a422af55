//! Which widget the pointer is on, and whether a press belongs to it, to the screen or to neither.

use sandcastle_engine::Vec2;

use super::Rect;
use super::item::Item;
use crate::shell::input::{Guard, Input, Press};

/// Steps for which the pointer rests on a button before its hint shows.
const HINT_DELAY: u32 = 20;

#[derive(Default)]
pub struct Pointing {
    pub hovered: Option<Rect>,
    hovered_steps: u32,
    pub held: Option<Rect>,
    /// For each button, whether its press began on the screen itself. If not, the screen is told nothing of it.
    is_on_screen: [bool; 3],
    /// The widget that the last click began on.
    clicked: Option<Rect>,
}

impl Pointing {
    /// Tells the guard if the second click of a double click would land on something other than the first did.
    pub fn watch(&self, items: &[Item], guard: &mut Guard) {
        if guard.last_click().is_some_and(|place| top(items, place).and_then(Item::widget) != self.clicked) {
            guard.note_change_under_clicks();
        }
    }

    /// Ends the presses that are under way, because what they began on has gone.
    pub fn let_go(&mut self, input: &mut Input) {
        let pointer = &input.pointer;
        let mut presses = [pointer.left, pointer.right, pointer.middle].into_iter().zip(self.is_on_screen);
        input.cancelled |= presses.any(|(press, is_seen)| is_seen && !press.pressed && (press.down || press.released));
        (self.held, self.is_on_screen) = (None, [false; 3]);
    }

    /// Leaves in `input` only the presses that belong to the screen.
    pub fn follow(&mut self, input: &mut Input, items: &[Item], is_refused: bool) {
        let pointer = &mut input.pointer;
        let top = top(items, pointer.position).filter(|_| pointer.is_inside || pointer.left.released);
        let hovered = top.and_then(Item::widget);
        // A drag that began elsewhere only passes over a button.
        let is_passing = pointer.left.down && self.held != hovered;
        let stays = hovered == self.hovered && !is_passing;
        (self.hovered, self.hovered_steps) = (hovered, if stays { self.hovered_steps.saturating_add(1) } else { 0 });
        pointer.over_ui = top.is_some();
        if pointer.left.pressed {
            (self.clicked, self.held) = (hovered, hovered.filter(|_| !is_refused));
        }
        let presses = [&mut pointer.left, &mut pointer.right, &mut pointer.middle];
        for (press, is_on_screen) in presses.into_iter().zip(&mut self.is_on_screen) {
            if press.pressed {
                *is_on_screen = top.is_none() && !is_refused;
            }
            if !*is_on_screen {
                *press = Press::default();
            }
        }
        pointer.tapped &= self.is_on_screen[0];
        input.retracted &= self.is_on_screen[0];
    }

    /// The button whose hint is due.
    pub fn rested_on(&self) -> Option<Rect> {
        self.hovered.filter(|_| self.hovered_steps >= HINT_DELAY)
    }
}

fn top(items: &[Item], point: Vec2) -> Option<&Item> {
    items.iter().rfind(|item| item.covers(point))
}
