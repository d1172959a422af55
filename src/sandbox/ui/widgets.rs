//! What the tray and the dialogs share.

use crate::shell::app::Key;
use crate::shell::ui::{Button, Rect, Text, Ui, palette};

/// What a dialog adds to the height of its inside.
pub const HEIGHT_OF_TITLE_AND_RIM: i32 = 52;

/// Buttons to turn the page, if there are several, and one to go back. Returns whether that was pressed.
pub fn footer(area: Rect, page: &mut usize, pages: usize, ui: &mut Ui) -> bool {
    let places = area.grid(3, 76, area.h, 6);
    if pages > 1 {
        *page -= usize::from(ui.press(Button::new(places[0], "← Previous").key(Key::PageUp).enabled(*page > 0)));
        *page += usize::from(ui.press(Button::new(places[2], "Next →").key(Key::PageDown).enabled(*page + 1 < pages)));
    }
    *page = (*page).min(pages.saturating_sub(1));
    ui.press(Button::new(places[1], "Back").key(Key::Escape))
}

/// Cut to fit on one line of this many pixels.
pub fn shortened(text: &str, width: i32) -> String {
    let fits = |text: &String| Text::new(palette::WHITE).measure(text).0 <= width;
    let cuts = text
        .char_indices()
        .take(200)
        .collect::<Vec<_>>()
        .into_iter()
        .rev()
        .map(|(end, _)| format!("{}…", &text[..end]));
    std::iter::once(text.to_owned()).chain(cuts).find(fits).unwrap_or_default()
}
