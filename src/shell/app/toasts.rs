//! Messages that show for a few seconds.

use crate::shell::ui::{Canvas, palette};

const MOST_AT_ONCE: usize = 3;
/// A longer message is cut, so that it cannot cover the screen.
const MOST_CHARACTERS: usize = 400;
/// Leaves the row of buttons along the bottom of most screens in sight.
const BOTTOM_MARGIN: i32 = 58;

/// Each with the steps that it has left.
#[derive(Default)]
pub struct Toasts(Vec<(String, usize)>);

impl Toasts {
    pub fn add(&mut self, message: String) {
        let message = shortened(&message);
        self.0.retain(|(other, _)| *other != message);
        let reading_steps = 120 + 3 * message.len();
        self.0.insert(0, (message, reading_steps));
        self.0.truncate(MOST_AT_ONCE);
    }

    pub fn step(&mut self) {
        self.0.retain_mut(|(_, steps_left)| {
            *steps_left -= 1;
            *steps_left > 0
        });
    }

    pub fn messages(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(message, _)| message.as_str())
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let mut bottom = canvas.height() - BOTTOM_MARGIN;
        for message in self.messages() {
            bottom = canvas.note(message, canvas.width() / 2, bottom, palette::NAVY) - 4;
        }
    }
}

/// Draws what is wrong with files, which stays until they are mended.
pub fn draw_problems(canvas: &mut Canvas, problems: &[String]) {
    let mut bottom = 30;
    for problem in problems.iter().take(MOST_AT_ONCE).map(|problem| shortened(problem)) {
        bottom += Canvas::note_height(&problem, canvas.width()) + 4;
        canvas.note(&problem, canvas.width() / 2, bottom, palette::RED);
    }
}

fn shortened(message: &str) -> String {
    match message.char_indices().nth(MOST_CHARACTERS) {
        Some((end, _)) => format!("{}…", &message[..end]),
        None => message.to_owned(),
    }
}
