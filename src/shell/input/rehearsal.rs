//! Gestures for any test to perform through the real queue of events. Places are on the canvas.

use sandcastle_engine::Vec2;

use crate::shell::app::{App, Event, MouseButton};

/// A window's width, height and scale factor.
pub type Window = (u32, u32, f32);

pub const DESKTOPS: [Window; 4] = [(1280, 720, 1.0), (1366, 650, 1.0), (1920, 1080, 1.25), (2560, 1440, 2.0)];
/// Upright and on their sides, some with a browser's bars taken off.
pub const PHONES: [Window; 9] = [
    (390, 844, 1.0),
    (1170, 2532, 3.0),
    (750, 1106, 2.0),
    (1081, 2202, 2.625),
    (720, 1280, 2.0),
    (844, 390, 1.0),
    (2532, 1020, 3.0),
    (1334, 750, 2.0),
    (2202, 945, 2.625),
];

impl App {
    pub fn fill_window(&mut self, (width, height, density): Window) {
        self.resize(width, height, density);
        self.step();
    }

    /// Waits, as a person would, until a new screen or dialog takes presses.
    pub fn settle(&mut self) {
        while self.cx.ui.is_guarded() {
            self.step();
        }
    }

    /// The middle of the widget with this label.
    pub fn place_of(&self, label: &str) -> Vec2 {
        let found = self.cx.ui.controls().find(|&(_, known)| known == label);
        let (x, y) = found.unwrap_or_else(|| panic!("no widget \"{label}\" in {}", self.status())).0.centre();
        Vec2::new(x as f32, y as f32)
    }

    /// `count` clicks or taps in one place, with `gap` steps after each.
    pub fn click_repeatedly(&mut self, place: Vec2, count: u32, gap: u32, by_finger: bool) {
        self.settle();
        let at = self.in_window(place);
        for _ in 0..count {
            let [down, up] = [true, false].map(|is_down| Event::Button(MouseButton::Left, is_down));
            match by_finger {
                true => self.rehearse([Event::FingerDown(1, at), Event::FingerUp(1)]),
                false => self.rehearse([Event::Move(at), down, up]),
            }
            self.run(gap);
        }
    }

    /// One finger through these places. With one place it is a tap.
    pub fn swipe(&mut self, path: &[Vec2]) {
        self.settle();
        self.rehearse([Event::FingerDown(1, self.in_window(path[0]))]);
        path[1..].iter().for_each(|&place| self.rehearse([Event::FingerMove(1, self.in_window(place))]));
        self.rehearse([Event::FingerUp(1)]);
    }

    /// A finger lands at `first` and wanders for `lag` steps before another lands. They spread to twice their gap.
    pub fn pinch(&mut self, first: Vec2, lag: u32) {
        self.settle();
        let (wander, gap) = (Vec2::new(-0.5, 0.3), Vec2::new(40.0, 0.0));
        let [first, wander, gap] = [first, wander, gap].map(|place| self.in_window(place));
        self.rehearse([Event::FingerDown(1, first)]);
        self.rehearse((1..=lag).map(|step| Event::FingerMove(1, first + wander * step as f32)));
        let first = first + wander * lag as f32;
        self.rehearse([Event::FingerDown(2, first + gap)]);
        self.rehearse([1.5, 2.0].map(|spread| Event::FingerMove(2, first + gap * spread)));
        self.rehearse([Event::FingerUp(2), Event::FingerMove(1, first - gap), Event::FingerUp(1)]);
    }

    /// Every widget that can be worked is on the canvas, clear of the others, and on a phone 40 CSS pixels high.
    #[track_caller]
    pub fn assert_targets_fit(&self, window: Window) {
        let css_pixels = self.viewport().scale as f32 / window.2;
        let least = if PHONES.contains(&window) { 39.99 } else { 0.0 };
        let controls: Vec<_> = self.cx.ui.controls().collect();
        for (index, &(rect, label)) in controls.iter().enumerate() {
            let what = format!("\"{label}\" at {rect:?} on {} in {window:?}", self.status()["screen"]);
            assert!(rect.h as f32 * css_pixels >= least, "{what} is too low for a finger");
            assert!(rect.within(self.cx.bounds()) == rect, "{what} leaves the canvas");
            let covered = controls[..index].iter().find(|(other, _)| other.within(rect).w * other.within(rect).h > 0);
            assert!(covered.is_none(), "{what} covers {covered:?}");
        }
    }

    fn in_window(&self, place: Vec2) -> Vec2 {
        place * self.viewport().scale as f32
    }

    fn rehearse(&mut self, events: impl IntoIterator<Item = Event>) {
        for event in events {
            self.event(event);
            self.step();
        }
    }
}
