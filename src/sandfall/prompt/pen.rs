//! Drawing and erasing ledges with the pointer.

use sandcastle_engine::Vec2;

use super::terminal::Terminal;
use crate::sandfall::stroke::{self, Cell};
use crate::shell::app::Input;
use crate::shell::ui::Rect;

/// In pixels of the canvas. The eraser is wider than the pen, because a ledge one pixel thick is hard to hit.
const ERASER_REACH: i32 = 3;

#[derive(Default)]
pub struct Pen {
    pub is_erasing: bool,
    /// The screen before a finger's stroke, for as long as that may turn out to have begun a pinch.
    before: Option<Terminal>,
}

/// What the pen did to the screen in one step.
pub enum Trace {
    Nothing,
    /// It may yet be taken back.
    Tentative,
    Edit,
    TakenBack,
}

impl Pen {
    /// `field` is where the screen is on the canvas.
    pub fn update(&mut self, input: &Input, field: Rect, terminal: &mut Terminal) -> Trace {
        let pointer = &input.pointer;
        if let Some(before) = self.before.take_if(|_| input.retracted) {
            terminal.go_on_from(before);
            return Trace::TakenBack;
        }
        if pointer.left.pressed && pointer.is_touch {
            self.before = Some(terminal.clone());
        }
        let has_changed = self.draw(input, field, terminal);
        match self.before.take_if(|_| !pointer.left.down) {
            Some(before) if before.start() != terminal.start() => Trace::Edit,
            _ if self.before.is_some() => Trace::Tentative,
            _ if has_changed => Trace::Edit,
            _ => Trace::Nothing,
        }
    }

    /// Keeps what the stroke has drawn so far, before the screen changes by other means. Returns whether there was one.
    pub fn commit(&mut self) -> bool {
        self.before.take().is_some()
    }

    /// Returns whether any ledge changed.
    fn draw(&self, input: &Input, field: Rect, terminal: &mut Terminal) -> bool {
        let pointer = &input.pointer;
        let Some(press) = [pointer.left, pointer.right].into_iter().find(|press| press.down || press.released) else {
            return false;
        };
        let (width, height) = (terminal.fall.width(), terminal.fall.height());
        let cell_at = |point: &Vec2| {
            let x = (point.x - field.x as f32) * width as f32 / field.w as f32;
            Vec2::new(x, (point.y - field.y as f32) * height as f32 / field.h as f32).cell()
        };
        let path = if press.pressed { &[pointer.position][..] } else { &pointer.path };
        let cells: Vec<Cell> = path.iter().map(cell_at).collect();
        let is_drawing = !self.is_erasing && press == pointer.left;
        let reach = if is_drawing { 0 } else { ERASER_REACH * width / field.w };
        let mut has_changed = false;
        for (&from, &to) in cells.iter().zip(cells.iter().skip(1).chain(cells.last())) {
            for (x, y) in stroke::line(from, to) {
                let square = (-reach..=reach).flat_map(|dy| (-reach..=reach).map(move |dx| (x + dx, y + dy)));
                square.for_each(|cell| has_changed |= terminal.set_ledge(cell, is_drawing));
            }
        }
        has_changed
    }
}
