//! Ledges, gestures, and what can be seen.

use serde_json::json;

use super::{contents, dark_picture, place, png, type_text, typed, visit};
use crate::sandfall::look;
use crate::shell::app::{App, Event, Key};
use crate::shell::input::rehearsal::{DESKTOPS, PHONES};
use crate::shell::storage::MemoryStore;

const BAR: u64 = 280 * 5;

#[test]
fn a_ledge_through_sand_is_whole_at_once_and_after_again_and_the_eraser_gives_the_sand_back() {
    for (frames, row) in [(0, 3), (12, 3), (12, 12), (60, 3), (60, 40)] {
        let mut app = visit(&MemoryStore::default(), Some("HELLO"));
        let start = png(&mut app);
        (0..frames).for_each(|_| app.tap(Key::Right));
        app.drag(place(&app, 120, row), place(&app, 199, row));
        assert_eq!(app.status()["fixed"], BAR + 80);
        app.click("Again");
        assert_eq!(app.status()["fixed"], BAR + 80);
        app.click("Erase");
        app.drag(place(&app, 120, row), place(&app, 199, row));
        app.click("Again");
        assert!(png(&mut app) == start);
    }
}

#[test]
fn a_pinch_leaves_the_fall_as_if_no_finger_had_landed_and_a_swipe_draws() {
    for (window, lag) in PHONES.into_iter().zip([0, 30, 12].into_iter().cycle()) {
        let [mut pinched, mut left_alone] = [(); 2].map(|()| visit(&MemoryStore::default(), Some("HELLO")));
        pinched.fill_window(window);
        pinched.tap(Key::Enter);
        pinched.pinch(place(&pinched, 165, 14), lag);
        pinched.tap(Key::Enter);
        (0..pinched.status()["frames"].as_u64().unwrap()).for_each(|_| left_alone.tap(Key::Right));
        assert_eq!(contents(&pinched), contents(&left_alone));
        assert!(png(&mut pinched) == png(&mut left_alone), "{window:?}");
        pinched.click_each(&["File", "New"]);
        pinched.swipe(&[place(&pinched, 20, 100), place(&pinched, 119, 100)]);
        assert_eq!(pinched.status()["fixed"], BAR + 100);
        pinched.click_each(&["File", "New", "Keep"]);
    }
}

#[test]
fn every_row_of_buttons_fits_and_a_double_click_presses_nothing_in_the_next() {
    let store = MemoryStore::default();
    let mut other = visit(&store.in_new_tab(), Some("other"));
    type_text(&mut other, "work");
    assert!(other.close());
    for (window, gap) in DESKTOPS.into_iter().chain(PHONES).zip([0, 9, 20].into_iter().cycle()) {
        let mut app = visit(&store.in_new_tab(), Some(""));
        app.fill_window(window);
        type_text(&mut app, "mine");
        let mut twice = |label: &str| {
            app.click_repeatedly(app.place_of(label), 2, gap, PHONES.contains(&window));
            app.settle();
            app.assert_targets_fit(window);
            json!([app.status()["screen"], app.status()["running"], app.cx.last_offered.len()])
        };
        for label in ["Drop", "File", "New", "Keep", "Back"] {
            assert_eq!(twice(label), json!(["fall", true, 0]), "{label} in {window:?}");
        }
        app.click_each(&["File", "New", "Discard"]);
    }
}

#[test]
fn a_tapped_key_does_not_answer_a_question_or_go_on_to_leave() {
    let keep_tapping = |app: &mut App, key| {
        for _ in 0..6 {
            [Event::KeyDown(key), Event::KeyUp(key)].into_iter().for_each(|event| app.event(event));
            app.run(10);
        }
    };
    let mut app = visit(&MemoryStore::default(), None);
    type_text(&mut app, "mine");
    app.drop_file("map.txt", b"o.o");
    keep_tapping(&mut app, Key::Delete);
    app.settle();
    keep_tapping(&mut app, Key::Escape);
    assert_eq!(typed(&app), "mine");
}

#[test]
fn a_dark_picture_gets_a_light_paper_and_sand_keeps_the_blue() {
    let mut app = visit(&MemoryStore::default(), None);
    assert_eq!(png(&mut app).get_pixel(0, 199).0, look::BLUE[..3]);
    app.drop_file("dark.png", &dark_picture());
    let picture = png(&mut app);
    assert_eq!([picture.get_pixel(0, 199).0, picture.get_pixel(160, 40).0], [&look::SKY[..3], &look::BLACK[..3]]);
}
