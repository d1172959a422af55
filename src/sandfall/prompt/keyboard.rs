//! Keys on the screen, for those who have only a finger.

use crate::sandfall::look::{BLACK, Buttons, Keycap};
use crate::shell::app::{Context, Input};
use crate::shell::ui::Rect;

const ROWS: [&str; 4] = ["1234567890", "QWERTYUIOP", "ASDFGHJKL!", "ZXCVBNM.?"];
const ROW_HEIGHT: i32 = 22;

#[derive(Clone, Copy)]
pub enum Typed {
    Character(char),
    Backspace,
}

pub fn height(canvas: Rect) -> i32 {
    ROWS.len() as i32 * canvas.button_height(ROW_HEIGHT)
}

pub fn ask(mut area: Rect, buttons: &mut Buttons, input: &Input, cx: &mut Context) -> Option<Typed> {
    cx.ui.block(area);
    cx.ui.fill(area, BLACK);
    let row_height = area.h / ROWS.len() as i32;
    let mut typed = None;
    for row in ROWS {
        let mut keys: Vec<_> = row.chars().map(|key| (Keycap::new(&key.to_string()), Typed::Character(key))).collect();
        if row == ROWS[3] {
            keys.extend([(Keycap::new("SPC"), Typed::Character(' ')), (Keycap::new("DEL"), Typed::Backspace)]);
        }
        typed = buttons.row(area.cut_top(row_height).inset(1), &keys, input, cx).or(typed);
    }
    typed
}
