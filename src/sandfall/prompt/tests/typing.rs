//! Words, from any kind of keyboard.

use super::{place, png, type_text, typed, visit};
use crate::shell::app::{Event, Key};
use crate::shell::input::rehearsal::{DESKTOPS, PHONES};
use crate::shell::storage::MemoryStore;

#[test]
fn typed_words_stand_wrap_and_land_as_a_links_do() {
    for text in ["Hi", "the quick brown fox jumps over the laziest of all dogs", "one\ntwo three", &"x".repeat(45)] {
        let [mut linked, mut app] = [text, ""].map(|text| visit(&MemoryStore::default(), Some(text)));
        text.chars().for_each(|character| type_text(&mut app, &character.to_string()));
        assert!(png(&mut app) == png(&mut linked), "{text}");
    }
    let mut app = visit(&MemoryStore::default(), None);
    app.click_each(&["File", "New"]);
    type_text(&mut app, "Hi");
    app.tap(Key::Enter);
    app.run(300);
    assert_eq!(app.status()["resting"], crate::sandfall::font::Font::default().pixels("Hi").count());
}

#[test]
fn a_paste_comes_with_ctrl_held_and_keeps_its_lines_and_a_vast_one_is_cut_with_a_word() {
    let mut app = visit(&MemoryStore::default(), Some(""));
    app.event(Event::Modifiers { shift: false, ctrl: true });
    type_text(&mut app, "Crème\tà\r\nla\u{7} mode");
    assert_eq!(typed(&app), "Crème à\nla mode");
    for filler in ["word ", " ", "\n"] {
        let mut app = visit(&MemoryStore::default(), Some(""));
        type_text(&mut app, &filler.repeat(40_000));
        assert!(typed(&app).as_str().unwrap().len() <= 41 * 23);
        assert!(app.status()["app"]["toasts"].to_string().contains("no room"));
    }
}

#[test]
fn a_desktop_always_asks_for_text_and_a_finger_only_after_keys() {
    let mut app = visit(&MemoryStore::default(), None);
    app.fill_window(DESKTOPS[0]);
    assert!(app.cx.ui.takes_text());
    for window in [PHONES[1], PHONES[6], DESKTOPS[3]] {
        app.fill_window(window);
        app.swipe(&[place(&app, 50, 150)]);
        assert!(!app.cx.ui.takes_text());
        app.swipe(&[app.place_of("Keys")]);
        type_text(&mut app, "é");
        app.step();
        assert!(app.cx.ui.takes_text());
        app.swipe(&[app.place_of("Drop")]);
        assert!(!app.cx.ui.takes_text() && typed(&app) == "");
    }
}
