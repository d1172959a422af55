//! Ways for any test to play with no window, and tests of the frame and its widgets.

use sandcastle_engine::Vec2;
use serde_json::{Value, json};

use super::*;
use crate::platform::{Application, Store};
use crate::routes::ROUTES;
use crate::shell::assets::Assets;
use crate::shell::storage::MemoryStore;
use crate::shell::ui::{Canvas, Rect};

impl App {
    /// The game as a new window or tab would start it, on a store that others may share.
    pub fn visit(store: &MemoryStore, mode: &str, level: Option<&str>) -> Self {
        Self::following(store, &Link { mode: mode.to_owned(), level: level.map(str::to_owned), ..Link::default() })
    }

    pub fn following(store: &MemoryStore, link: &Link) -> Self {
        let mut cx = Context::headless(Assets::builtin()).with_routes(ROUTES).with_store(store.clone());
        let screen = (ROUTES.open)(link, &mut cx).unwrap();
        let mut app = Self::new(cx, screen);
        app.step();
        app
    }

    /// Closes the window, and returns whether that needed no question.
    pub fn close(&mut self) -> bool {
        self.ask_to_quit();
        self.step();
        self.has_quit()
    }

    pub fn drop_file(&mut self, name: &str, bytes: &[u8]) {
        self.perform([Event::File(Ok(DroppedFile { name: name.to_owned(), bytes: bytes.to_vec(), path: None }))]);
    }

    pub fn click_each(&mut self, labels: &[&str]) {
        labels.iter().for_each(|label| self.click(label));
    }

    pub fn run(&mut self, steps: u32) {
        (0..steps).for_each(|_| self.step());
    }

    pub fn tap(&mut self, key: Key) {
        self.settle();
        self.perform([Event::KeyDown(key), Event::KeyUp(key)]);
    }

    /// From and to places on the canvas.
    pub fn drag(&mut self, from: Vec2, to: Vec2) {
        self.settle();
        let [from, to] = [from, to].map(|point| Event::Move(point * self.viewport().scale as f32));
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
    for key in [Key::Tab, Key::Enter, Key::Left, Key::Left, Key::Down, Key::Down, Key::Enter, Key::Escape] {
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
fn a_window_may_shrink_to_nothing_and_come_back() {
    let mut app = probe();
    app.click("Settings");
    for (window, canvas) in [([1280, 720], 640), ([0, 0], 640), ([1, 1], 320), ([1280, 720], 640)] {
        app.resize(window[0], window[1], 1.0);
        app.step();
        assert_eq!(app.draw().width(), canvas);
    }
}

#[test]
fn released_settings_open_and_two_windows_keep_each_others_changes() {
    let store = MemoryStore::default();
    let fixture = r#"{"version": 1, "data": {"volume": 0.25, "full_screen": true, "shake": false}}"#;
    store.write("settings", fixture.as_bytes()).unwrap();
    let [mut first, mut second] = [(); 2].map(|()| App::visit(&store, "puzzle", None));
    assert_eq!(first.cx.settings, Settings { volume: 0.25, full_screen: true, shake: false, site: String::new() });
    (first.cx.settings.volume, second.cx.settings.shake) = (0.5, true);
    first.step();
    second.step();
    assert_eq!(first.cx.load::<Settings>(), Settings { volume: 0.5, full_screen: true, ..Settings::default() });
}
