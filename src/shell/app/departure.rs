//! The ways out of a screen that are not the screen's own, and what is asked before one of them loses something.

use super::link::Link;
use super::screen::{Context, Screen};

pub enum Departure {
    Quit,
    /// The browser has gone there already, as by its Back button.
    Address(String),
    Pasted(Link),
}

#[derive(Clone, Copy)]
pub enum Answer {
    Go,
    SaveFirst,
    Stay,
}

impl Departure {
    /// Call it in every step until it is answered.
    pub fn ask(&self, screen: &dyn Screen, cx: &mut Context) -> Option<Answer> {
        const STAY: (&str, Answer) = ("Stay", Answer::Stay);
        const QUIT: &[(&str, Answer)] = &[("Quit", Answer::Go), STAY];
        let (question, answers) = match screen.question_before_leaving() {
            Some(question) if !matches!(self, Self::Quit) => (question, &[("Leave", Answer::Go), STAY][..]),
            Some(question) if !cx.storage.has_work_at_risk() => (question, QUIT),
            _ if screen.has_unsaved_work() => (
                "Your work cannot be kept. Save it to a file?",
                &[("Save", Answer::SaveFirst), ("Discard", Answer::Go), STAY][..],
            ),
            _ => ("Your progress cannot be kept. Quit anyway?", QUIT),
        };
        let labels: Vec<&str> = answers.iter().map(|&(label, _)| label).collect();
        cx.ui.question(question, &labels).map(|chosen| answers[chosen].1)
    }
}
