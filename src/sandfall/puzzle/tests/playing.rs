//! The buttons, the stars and Share, in windows of every shape.

use serde_json::json;

use super::{FIXTURE, middle_of};
use crate::shell::app::{App, Event, Key, Link};
use crate::shell::input::rehearsal::{DESKTOPS, PHONES};
use crate::shell::storage::MemoryStore;

fn draw_first_ramp(app: &mut App, length: u8) {
    app.drag(middle_of(app, 14, 4), middle_of(app, 13 + length, 3 + length));
}

fn wait_for_verdict(app: &mut App) {
    while app.status()["won"].is_null() {
        app.run(10);
    }
}

/// Those in the top right corner.
fn lit_stars(app: &mut App) -> usize {
    let canvas = app.draw();
    let is_lit = |x: i32| canvas.get(x, 4) == crate::sandfall::look::YELLOW;
    (canvas.width() - 30..canvas.width()).filter(|&x| is_lit(x) && !is_lit(x - 1)).count()
}

#[test]
fn only_stars_that_a_win_has_earned_are_lit() {
    let store = MemoryStore::default();
    let mut app = App::visit(&store, "puzzle", Some("1"));
    draw_first_ramp(&mut app, 6);
    assert_eq!(lit_stars(&mut app), 0);
    app.click_each(&["Fast", "Run"]);
    wait_for_verdict(&mut app);
    app.click_each(&["Retry", "Clear"]);
    assert_eq!([lit_stars(&mut app), lit_stars(&mut App::visit(&store, "puzzle", Some("1")))], [2, 2]);
}

#[test]
fn every_button_fits_and_a_double_click_presses_nothing_that_comes_under_it() {
    let narrow = [(640, 400, 0.5), (1024, 768, 1.0), (568, 320, 0.5)];
    for (window, gap) in DESKTOPS.into_iter().chain(PHONES).chain(narrow).zip([0, 9, 20].into_iter().cycle()) {
        let mut app = App::visit(&MemoryStore::default(), "puzzle", None);
        app.fill_window(window);
        let twice = |app: &mut App, label: &str| {
            app.assert_targets_fit(window);
            app.click_repeatedly(app.place_of(label), 2, gap, PHONES.contains(&window));
        };
        twice(&mut app, "1");
        assert_eq!((&app.status()["level"], &app.status()["marks"]), (&json!(1), &json!([])), "{window:?}");
        draw_first_ramp(&mut app, 4);
        app.step();
        twice(&mut app, "Run");
        app.tap(Key::Char('f'));
        app.run(60);
        assert_eq!(app.status()["won"], true, "{window:?}");
        twice(&mut app, "Next");
        assert_eq!((&app.status()["level"], &app.status()["frames"]), (&json!(2), &json!(0)), "{window:?}");
        twice(&mut app, "Menu");
        assert_eq!((&app.status()["screen"], &app.status()["stars"]), (&json!("puzzles"), &json!(3)), "{window:?}");
    }
}

#[test]
fn enter_that_is_tapped_as_a_level_is_won_does_not_skip_the_verdict() {
    let mut app = App::visit(&MemoryStore::default(), "puzzle", Some("1"));
    draw_first_ramp(&mut app, 4);
    app.click_each(&["Fast", "Run"]);
    while app.status()["won"].is_null() {
        app.step();
    }
    for _ in 0..8 {
        [Event::KeyDown(Key::Enter), Event::KeyUp(Key::Enter)].into_iter().for_each(|event| app.event(event));
        app.run(12);
    }
    assert_eq!((&app.status()["level"], &app.status()["won"]), (&json!(1), &json!(true)));
}

#[test]
fn share_gives_the_whole_level_and_none_of_the_marks() {
    let mut app = App::visit(&MemoryStore::default(), "puzzle", Some("1"));
    draw_first_ramp(&mut app, 4);
    app.click("Share");
    assert_eq!(app.cx.last_offered, app.cx.assets.bytes("puzzles/01.toml").unwrap());
    app.cx.settings.site = "https://example.org/".to_owned();
    app.drop_file("/home/me/mine.toml", FIXTURE.as_bytes());
    app.click("Share");
    let link = Link::from_address(&app.cx.last_copied).unwrap();
    assert_eq!(link, Link::holding("puzzle", "mine.toml", FIXTURE.as_bytes()));
    assert_eq!(App::following(&MemoryStore::default(), &link).status()["name"], "Every key");
}
