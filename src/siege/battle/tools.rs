//! The buttons at the top left.

use super::layout::GAP;
use super::menu::{Choice, Leaving, Overlay};
use crate::shell::app::{Context, Key};
use crate::shell::ui::{Button, Rect};

/// `hint` says whether the hint is up, if the level has one.
pub fn offer(mut rect: Rect, is_fast: &mut bool, hint: Option<bool>, cx: &mut Context) -> Option<Choice> {
    let mut press = |label: &str, icon: &str, (key, key_name): (Key, &str), is_on: bool| {
        let button = Button::new(rect, label).icon(cx.assets.sprite(icon)).icon_only();
        rect = rect.moved(rect.w + GAP, 0);
        cx.ui.press(button.key(key).hint(&format!("{label} ({key_name})")).selected(is_on))
    };
    let pause = press("Pause", "ui/pause", (Key::Escape, "Esc"), false).then_some(Choice::Show(Overlay::Pause));
    *is_fast ^= press("Fast-forward", "ui/fast", (Key::Char('f'), "F"), *is_fast);
    let restart = press("Restart", "ui/restart", (Key::Char('r'), "R"), false);
    let hint = hint.is_some_and(|is_up| press("Hint", "siege_icons/hint", (Key::Char('h'), "H"), is_up));
    pause.or(restart.then_some(Choice::Leave(Leaving::Restart))).or(hint.then_some(Choice::Hint))
}
