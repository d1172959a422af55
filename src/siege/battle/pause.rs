//! The dialog of a paused battle.

use super::layout::GAP;
use super::menu::{Choice, Leaving, Overlay};
use crate::shell::app::{Context, Key};
use crate::shell::ui::palette::{SILVER, WHITE};
use crate::shell::ui::{Button, Text};
use crate::siege::source::Source;

const LINE_HEIGHT: i32 = 15;
const CONTROLS: [(&str, &str); 7] = [
    ("Aim", "drag the ring, or arrows"),
    ("Fire", "let go, or Space"),
    ("Shots, soldiers", "1 to 5, Z and X"),
    ("Look around", "drag, A and D, E"),
    ("Look closer", "C"),
    ("Hint, fast, restart", "H, F, R"),
    ("Debug layers", "F3"),
];
const TOUCH_CONTROLS: [(&str, &str); 5] = [
    ("Aim", "drag back from the ring"),
    ("Fire", "let go"),
    ("Call it off", "a second finger"),
    ("Look around", "drag elsewhere"),
    ("Look closer", "pinch"),
];

/// `exit` names the screen that leaving leads to.
pub fn offer(source: &Source, exit: &str, is_touch: bool, cx: &mut Context) -> Option<Choice> {
    let mut choices = vec![
        ("Resume", Some(Key::Escape), Choice::Show(Overlay::None)),
        ("Restart", Some(Key::Char('r')), Choice::Leave(Leaving::Restart)),
        ("Settings", None, Choice::Show(Overlay::Settings)),
    ];
    choices.extend(source.is_shareable().then_some(("Share", None, Choice::Share)));
    choices.push((exit, None, Choice::Leave(Leaving::Exit)));

    let row = cx.ui.target_height(24);
    let mut inside = cx.ui.dialog("Paused", 270, choices.len() as i32 * (row + GAP));
    let (mut buttons, mut chosen) = (inside.cut_left(84), None);
    for (index, (label, key, choice)) in choices.into_iter().enumerate() {
        let button = Button::new(buttons.cut_top(row + GAP).cut_top(row), label);
        let button = if index == 0 { button.primary() } else { button };
        if cx.ui.press(key.into_iter().fold(button, Button::key)) {
            chosen = Some(choice);
        }
    }
    inside.cut_left(12);
    for (action, how) in if is_touch { &TOUCH_CONTROLS[..] } else { &CONTROLS } {
        let y = inside.cut_top(LINE_HEIGHT).y + 3;
        cx.ui.label(action, inside.x, y, Text::new(SILVER));
        cx.ui.label(how, inside.right(), y, Text::new(WHITE).right());
    }
    chosen
}
