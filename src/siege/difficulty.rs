//! The ways in which the enemy's skill is chosen.

use super::progress::{Mode, Progress};
use super::rules::Difficulty;
use crate::shell::app::{Context, Key};
use crate::shell::ui::palette::{SILVER, WHITE};
use crate::shell::ui::{Button, Rect, Text};

const LABELS: [&str; 3] = ["Easy", "Normal", "Hard"];
const PROMISES: [&str; 3] = [
    "The enemy is slow, and often misses. You have time to think.",
    "The enemy finds the range, then goes for your king.",
    "The enemy is quick, and seldom misses. Have a plan.",
];

/// A row of buttons. A choice is kept at once.
pub fn offer_row(progress: &mut Progress, mode: Mode, mut row: Rect, cx: &mut Context) {
    let width = (row.w + 2) / 3;
    for ((difficulty, label), promise) in Difficulty::ALL.into_iter().zip(LABELS).zip(PROMISES) {
        let button = Button::new(Rect { w: width - 2, ..row.cut_left(width) }, label).hint(promise);
        if cx.ui.press(button.selected(difficulty == progress.difficulty(mode))) {
            progress.choose(mode, difficulty, cx);
        }
    }
}

/// A dialog for a new player. Call it in every step until it gives an answer, which is `None` for Back.
pub fn ask(likeliest: Difficulty, cx: &mut Context) -> Option<Option<Difficulty>> {
    let row = cx.ui.target_height(26);
    let (mut inside, mut answer) = (cx.ui.dialog("Choose your enemy", 270, 4 * row + 16), None);
    for ((difficulty, label), promise) in Difficulty::ALL.into_iter().zip(LABELS).zip(PROMISES) {
        let mut line = inside.cut_top(row + 4).cut_top(row);
        let button = Button::new(line.cut_left(72), label);
        if cx.ui.press(if difficulty == likeliest { button.primary() } else { button }) {
            answer = Some(Some(difficulty));
        }
        let style = Text::new(WHITE).wrap(line.w - 10);
        cx.ui.label(promise, line.x + 10, line.centred(0, style.measure(promise).1).y, style);
    }
    let mut line = inside.cut_bottom(row);
    let goes_back = cx.ui.press(Button::new(line.cut_left(72), "Back").key(Key::Escape));
    cx.ui.label("You can change it on the map.", line.x + 10, line.centre().1 - 4, Text::new(SILVER));
    answer.or(goes_back.then_some(None))
}
