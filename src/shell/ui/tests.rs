//! Gestures on a screen that knows nothing of them, in windows of every shape.

use sandcastle_engine::Vec2;
use serde_json::{Value, json};

use super::{Button, Canvas, Rect};
use crate::shell::app::{App, Context, Event, Input, Key, MouseButton, Screen};
use crate::shell::assets::Assets;
use crate::shell::input::rehearsal::{DESKTOPS, PHONES, Window};

const ON_NOTHING: Vec2 = Vec2::new(300.0, 20.0);

/// Its Ask lies under its dialog's Yes, and its Next under the next screen's.
#[derive(Default, serde::Serialize)]
struct Probe {
    number: u32,
    is_asking: bool,
    /// The step in which it asks by itself.
    alarm: Option<u64>,
    yeses: u32,
    count: u32,
    held_steps: u32,
    level: f32,
    slides: u32,
    name: String,
    /// What has reached the screen itself.
    seen: Vec<&'static str>,
}

impl Screen for Probe {
    fn update(&mut self, input: &Input, cx: &mut Context) {
        let (pointer, high) = (&input.pointer, cx.ui.target_height(20));
        let sights = [
            (pointer.left.pressed, "press"),
            (pointer.left.released && !pointer.tapped, "drag"),
            (pointer.tapped, "tap"),
            (input.cancelled && !input.retracted, "stop"),
            (input.retracted, "retract"),
            (input.pressed(Key::Space) && !self.is_asking, "space"),
        ];
        self.seen.extend(sights.into_iter().filter_map(|(is_seen, sight)| is_seen.then_some(sight)));
        let (places, middle) = (Rect::new(0, 0, 120, 0).grid(4, 60, high, 0), cx.bounds().centred(40, high));
        self.count += u32::from(cx.ui.button(places[0], "More"));
        self.held_steps += u32::from(cx.ui.hold(Button::new(places[1], "Drive")));
        if cx.ui.press(Button::new(places[2], "Next").key(Key::Char('n'))) {
            cx.go(Self { number: self.number + 1, ..Self::default() });
        }
        self.slides += u32::from(cx.ui.slider(Rect::new(130, 0, 120, high), "Level", &mut self.level));
        cx.ui.text_field(Rect::new(0, 2 * high, 120, high), "Name", &mut self.name, 6);
        self.is_asking |= cx.ui.button(middle, "Ask") || self.alarm == Some(cx.steps());
        if self.is_asking {
            cx.ui.dialog("Sure?", 200, 90);
            self.is_asking = !cx.ui.button(middle, "Yes");
            self.yeses += u32::from(!self.is_asking);
        }
    }

    fn draw(&mut self, _: &mut Canvas, _: &Context) {}

    fn status(&self) -> Value {
        json!(self)
    }
}

fn start(probe: Probe, window: Window) -> App {
    let mut app = App::new(Context::headless(Assets::builtin()), Box::new(probe));
    app.fill_window(window);
    app
}

fn probe() -> App {
    start(Probe::default(), (640, 360, 0.5))
}

fn told(app: &App, keys: &[&str]) -> Value {
    let status = app.status();
    keys.iter().map(|&key| status[key].clone()).collect()
}

/// With no wait for the guard.
fn strike(app: &mut App, key: Key, gap: u32) {
    [Event::KeyDown(key), Event::KeyUp(key)].into_iter().for_each(|event| app.event(event));
    app.run(gap);
}

#[test]
fn a_run_of_clicks_presses_nothing_that_its_first_brought_but_counts_on_a_button_that_stays() {
    for window in DESKTOPS.into_iter().chain(PHONES) {
        for (count, gap, by_finger) in [(2, 0, false), (2, 9, true), (2, 25, false), (5, 12, true)] {
            let mut app = start(Probe::default(), window);
            app.assert_targets_fit(window);
            for label in ["Next", "More", "Ask"] {
                app.click_repeatedly(app.place_of(label), count, gap, by_finger);
            }
            assert_eq!(told(&app, &["number", "count", "is_asking", "yeses"]), json!([1, count, true, 0]));
            app.click_repeatedly(app.place_of("Yes"), count, gap, by_finger);
            assert_eq!(told(&app, &["is_asking", "yeses", "seen"]), json!([false, 1, []]));
        }
    }
}

#[test]
fn a_key_that_is_tapped_as_a_screen_or_a_dialog_changes_waits_for_a_pause() {
    for gap in [1, 6, 15, 28] {
        let mut app = probe();
        (0..8).for_each(|_| strike(&mut app, Key::Char('n'), gap));
        assert_eq!(app.status()["number"], 1);
        app.tap(Key::Char('n'));
        assert_eq!(app.status()["number"], 2);

        for alarm in 0..40 {
            let mut app = start(Probe { alarm: Some(alarm + 2), ..Probe::default() }, DESKTOPS[0]);
            app.run(12);
            (0..100 / gap).for_each(|_| strike(&mut app, Key::Enter, gap));
            assert_eq!(told(&app, &["is_asking", "yeses"]), json!([true, 0]), "gap {gap}, alarm {alarm}");
        }
    }
}

#[test]
fn a_dialog_that_comes_in_mid_drag_stops_the_drag_and_takes_nothing_of_it() {
    let mut app = start(Probe { alarm: Some(9), ..Probe::default() }, DESKTOPS[0]);
    [Event::Move(ON_NOTHING * 2.0), Event::Button(MouseButton::Left, true)].into_iter().for_each(|e| app.event(e));
    app.run(60);
    app.event(Event::Move(app.place_of("Yes") * 2.0));
    app.event(Event::Button(MouseButton::Left, false));
    app.step();
    assert_eq!(told(&app, &["seen", "yeses"]), json!([["press", "stop"], 0]));
}

#[test]
fn a_finger_taps_drags_or_begins_a_pinch() {
    for window in PHONES {
        let mut app = start(Probe::default(), window);
        app.swipe(&[ON_NOTHING, ON_NOTHING + Vec2::new(3.0, 3.0)]);
        app.swipe(&[ON_NOTHING, ON_NOTHING + Vec2::new(0.0, 30.0), ON_NOTHING]);
        [0, 30, 45, 90].into_iter().for_each(|lag| app.pinch(ON_NOTHING, lag));
        let ends = ["tap", "drag", "retract", "retract", "retract", "stop"];
        assert_eq!(app.status()["seen"], json!(ends.map(|end| ["press", end]).concat()));
        ["More", "Level", "Ask"].into_iter().for_each(|label| app.pinch(app.place_of(label), 30));
        assert_eq!(told(&app, &["count", "level", "is_asking"]), json!([0, 0.0, false]));
    }
}

#[test]
fn a_finger_changes_a_slider_once_as_it_lifts_and_a_pinch_never_does() {
    for window in PHONES {
        let mut app = start(Probe::default(), window);
        let middle = app.place_of("Level");
        [0, 30, 90].into_iter().for_each(|lag| app.pinch(middle + Vec2::new(40.0, 0.0), lag));
        assert_eq!(told(&app, &["level", "slides"]), json!([0.0, 0]));
        app.swipe(&[0.0, 30.0, 45.0, 90.0].map(|right| middle + Vec2::new(right, 0.0)));
        assert_eq!(told(&app, &["level", "slides"]), json!([1.0, 1]));
    }
}

#[test]
fn a_held_button_works_until_the_finger_lifts_even_if_it_slips_off() {
    let mut app = probe();
    app.swipe(&[app.place_of("Drive"), app.place_of("Drive"), ON_NOTHING]);
    app.run(5);
    assert_eq!(told(&app, &["held_steps", "seen"]), json!([3, []]));
}

#[test]
fn a_field_has_the_keyboard_to_itself_until_enter() {
    let mut app = probe();
    app.click("Name");
    assert!(app.cx.ui.takes_text());
    app.event(Event::Text("né\tkp and more".to_owned()));
    [Key::Char('n'), Key::Space, Key::Backspace, Key::Left].into_iter().for_each(|key| app.tap(key));
    app.event(Event::Text("e".to_owned()));
    [Key::Home, Key::Delete, Key::Enter].into_iter().for_each(|key| app.tap(key));
    assert_eq!(told(&app, &["name", "number", "seen"]), json!(["é kep", 0, []]));
    assert!(!app.cx.ui.takes_text());
}

#[test]
fn a_second_click_or_ctrl_a_selects_a_fields_text_for_the_next_key() {
    let select_by_key = |app: &mut App| {
        app.event(Event::Modifiers { shift: false, ctrl: true });
        app.tap(Key::Char('a'));
        app.event(Event::Modifiers { shift: false, ctrl: false });
    };
    let ways: [fn(&mut App); 2] = [|app| app.click("Name"), select_by_key];
    let cases = [(None, "x"), (Some(Key::Backspace), "x"), (Some(Key::Left), "xold"), (Some(Key::Right), "oldx")];
    for (select, (key, expected)) in ways.into_iter().flat_map(|way| cases.map(|case| (way, case))) {
        let mut app = start(Probe { name: "old".to_owned(), ..Probe::default() }, DESKTOPS[0]);
        app.click("Name");
        select(&mut app);
        key.into_iter().for_each(|key| app.tap(key));
        app.event(Event::Text("x".to_owned()));
        app.run(2);
        assert_eq!(app.status()["name"], expected, "after {key:?}");
    }
}
