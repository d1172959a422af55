//! Playing with fingers, on a phone's screen.

use sandcastle_engine::Vec2;
use serde_json::json;

use super::middle_of;
use crate::sandfall::puzzle::{Play, Puzzle};
use crate::shell::app::{App, Context, Event};
use crate::shell::assets::Assets;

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
