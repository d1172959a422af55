//! Ways for any test to play with no window, and tests of the frame and its widgets.

use sandcastle_engine::Vec2;

use super::*;
use crate::shell::assets::Assets;

impl App {
    pub fn run(&mut self, steps: u32) {
        (0..steps).for_each(|_| self.step());
    }

    pub fn tap(&mut self, key: Key) {
        self.perform([Event::KeyDown(key), Event::KeyUp(key)]);
    }

    /// From and to places on the canvas.
    pub fn drag(&mut self, from: Vec2, to: Vec2) {
        let [from, to] = [from, to].map(|point| Event::Move(point * self.viewport.scale as f32));
        let [down, up] = [true, false].map(|is_down| Event::Button(MouseButton::Left, is_down));
        self.perform([from, down, to, up]);
    }

    pub fn click(&mut self, label: &str) {
        self.step();
        let found = self.cx.ui.controls().find(|&(_, known)| known == label);
        let (x, y) = found.unwrap_or_else(|| panic!("no widget \"{label}\" in {}", self.status())).0.centre();
        let centre = Vec2::new(x as f32, y as f32);
        self.drag(centre, centre);
    }

    fn perform(&mut self, events: impl IntoIterator<Item = Event>) {
        for event in events {
            self.event(event);
            self.step();
        }
    }
}

#[derive(Default)]
struct Probe {
    in_settings: bool,
    shots: u32,
}

impl Screen for Probe {
    fn update(&mut self, input: &Input, cx: &mut Context) {
        self.shots += u32::from(input.pointer.left.released);
        self.in_settings |= cx.ui.button(Rect::new(0, 0, 60, 20), "Settings");
        if self.in_settings {
            self.in_settings = !cx.settings_dialog();
        }
    }

    fn draw(&mut self, _: &mut Canvas, _: &Context) {}

    fn has_unsaved_work(&self) -> bool {
        self.shots > 0
    }

    fn status(&self) -> Value {
        json!({"in_settings": self.in_settings, "shots": self.shots})
    }
}

fn probe() -> App {
    let mut app = App::new(Context::headless(Assets::builtin()), Box::new(Probe::default()));
    app.step();
    app
}

const ON_BUTTON: Vec2 = Vec2::new(5.0, 5.0);
const ON_NOTHING: Vec2 = Vec2::new(5.0, 300.0);

#[test]
fn a_press_belongs_to_whatever_it_began_on() {
    let mut app = probe();
    app.drag(ON_BUTTON, ON_NOTHING);
    assert_eq!(app.status()["shots"], 0);
    app.drag(ON_NOTHING, ON_BUTTON);
    assert_eq!(app.screen.status(), json!({"in_settings": false, "shots": 1}));
}

#[test]
fn a_dialog_keeps_presses_from_what_is_behind_it() {
    let mut app = probe();
    app.click("Settings");
    app.drag(ON_NOTHING, ON_NOTHING);
    app.click("Volume");
    app.click("Done");
    assert_eq!(app.screen.status(), json!({"in_settings": false, "shots": 0}));
    assert!(app.cx.load::<Settings>().volume < 0.5);
}

#[test]
fn the_keyboard_alone_works_every_kind_of_widget() {
    let mut app = probe();
    for key in [Key::Tab, Key::Enter, Key::Left, Key::Left, Key::Down, Key::Down, Key::Space, Key::Escape] {
        app.tap(key);
    }
    let kept: Settings = app.cx.load();
    assert!((kept.volume - 0.5).abs() < 1e-6 && !kept.shake && !kept.full_screen, "{kept:?}");
    assert_eq!(app.status()["in_settings"], false);
}

#[test]
fn a_finger_presses_a_button() {
    let mut app = probe();
    app.perform([Event::FingerDown(3, ON_BUTTON), Event::FingerUp(3)]);
    assert_eq!(app.screen.status(), json!({"in_settings": true, "shots": 0}));
}

#[test]
fn quitting_with_unsaved_work_asks_first_and_stays_if_it_cannot_be_saved() {
    let mut app = probe();
    app.drag(ON_NOTHING, ON_NOTHING);
    for (answer, has_quit) in [("Stay", false), ("Save", false), ("Discard", true)] {
        app.cx.quit();
        app.step();
        app.click(answer);
        assert_eq!(app.has_quit(), has_quit);
    }
}

#[test]
fn a_window_may_shrink_to_nothing_and_come_back() {
    let mut app = probe();
    app.click("Settings");
    for (window, canvas) in [([1280, 720], 640), ([0, 0], 640), ([1, 1], 320), ([1280, 720], 640)] {
        app.resize(window[0], window[1], 1.0);
        app.step();
        assert_eq!(app.draw().width(), canvas);
    }
}
