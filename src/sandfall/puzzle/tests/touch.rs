//! Playing with fingers, on a phone's screen.

use sandcastle_engine::Vec2;
use serde_json::json;

use super::middle_of;
use crate::sandfall::puzzle::{Play, Puzzle};
use crate::shell::app::{App, Context, Event, MouseButton};
use crate::shell::assets::Assets;
use crate::shell::input::rehearsal::{DESKTOPS, PHONES};

fn phone() -> App {
    let assets = Assets::builtin();
    let play = Play::new(Puzzle::numbered(1, &assets).unwrap());
    let mut app = App::new(Context::headless(assets), Box::new(play));
    app.resize(390, 844, 1.0);
    app.step();
    app
}

fn send(app: &mut App, event: Event, steps: u32) {
    app.event(event);
    (0..steps).for_each(|_| app.step());
}

#[test]
fn a_swipe_draws_a_line_but_a_finger_that_rests_first_aims_one_dot() {
    for (rest, marks) in [(1, json!([[5, 5], [6, 6], [7, 7]])), (40, json!([[7, 7]]))] {
        let mut app = phone();
        let (from, to) = (middle_of(&app, 5, 5), middle_of(&app, 7, 7));
        send(&mut app, Event::FingerDown(1, from), rest);
        send(&mut app, Event::FingerMove(1, to), 1);
        send(&mut app, Event::FingerUp(1), 1);
        assert_eq!(app.status()["marks"], marks);
    }
}

#[test]
fn a_pinch_zooms_and_draws_nothing_and_a_tap_then_hits_its_cell() {
    let mut app = phone();
    let (side, middle, apart) = (app.status()["cell"].as_i64().unwrap(), middle_of(&app, 19, 8), Vec2::new(20.0, 0.0));
    send(&mut app, Event::FingerDown(1, middle - apart), 1);
    send(&mut app, Event::FingerDown(2, middle + apart), 1);
    send(&mut app, Event::FingerMove(2, middle + apart * 3.0), 1);
    [1, 2].into_iter().for_each(|finger| send(&mut app, Event::FingerUp(finger), 1));
    assert_eq!((&app.status()["cell"], &app.status()["marks"]), (&json!(2 * side), &json!([])));
    let place = middle_of(&app, 20, 9);
    send(&mut app, Event::FingerDown(1, place), 1);
    send(&mut app, Event::FingerUp(1), 1);
    assert_eq!(app.status()["marks"], json!([[20, 9]]));
}

#[test]
fn a_pinch_however_slow_rewinds_nothing_and_keeps_redo() {
    for (window, lag) in PHONES.into_iter().zip([0, 30, 90, 30].into_iter().cycle()) {
        let mut app = phone();
        app.fill_window(window);
        app.swipe(&[middle_of(&app, 14, 4), middle_of(&app, 17, 7)]);
        app.swipe(&[middle_of(&app, 30, 5)]);
        ["Undo", "Step", "Step"].into_iter().for_each(|label| app.swipe(&[app.place_of(label)]));
        let before = app.status();
        app.pinch(middle_of(&app, 20, 5), lag);
        let after = app.status();
        assert_eq!((&after["marks"], &after["frames"]), (&before["marks"], &json!(2)), "{window:?}");
        assert!(after["cell"].as_i64() > before["cell"].as_i64());
        app.swipe(&[app.place_of("Redo")]);
        assert_eq!(app.status()["marks"][4], json!([30, 5]));
    }
}

#[test]
fn two_fingers_or_the_middle_button_pan_and_draw_nothing() {
    for window in DESKTOPS.into_iter().chain(PHONES) {
        let mut app = phone();
        app.fill_window(window);
        let scale = app.viewport().scale as f32;
        let (from, by) = (middle_of(&app, 19, 8) * scale, Vec2::new(12.0 * scale, 0.0));
        let [down, up] = [true, false].map(|is_down| Event::Button(MouseButton::Middle, is_down));
        let pan = match PHONES.contains(&window) {
            true => vec![
                Event::FingerDown(1, from),
                Event::FingerDown(2, from + by * 4.0),
                Event::FingerMove(1, from + by),
                Event::FingerMove(2, from + by * 5.0),
                Event::FingerUp(1),
                Event::FingerUp(2),
            ],
            false => vec![down, Event::Move(from + by), up],
        };
        app.event(Event::Move(from));
        send(&mut app, Event::Wheel(Vec2::new(0.0, 9.0)), 1);
        let left = app.status()["corner"][0].as_i64().unwrap();
        // As a window reports them, with both fingers moving in one step.
        for event in pan {
            let steps = u32::from(!matches!(event, Event::FingerMove(1, _)));
            send(&mut app, event, steps);
        }
        assert_eq!((&app.status()["corner"][0], &app.status()["marks"]), (&json!(left + 12), &json!([])), "{window:?}");
    }
}
