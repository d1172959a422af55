//! No way of leaving loses what was typed and drawn.

use sandcastle_engine::Vec2;
use serde_json::json;

use super::{contents, png, type_text, typed, visit};
use crate::platform::{Application, Store};
use crate::sandfall::font::Font;
use crate::shell::app::{App, Key};
use crate::shell::storage::MemoryStore;

/// Every character is a square.
fn rom() -> Vec<u8> {
    let mut rom = vec![0xFF; 0x4000];
    rom[0x3800] = 0;
    rom
}

#[test]
fn words_ledges_and_fallen_sand_are_back_after_a_closed_window_and_again_still_rewinds() {
    let store = MemoryStore::default();
    let mut app = visit(&store, Some("HELLO"));
    app.drag(Vec2::new(100.0, 60.0), Vec2::new(220.0, 60.0));
    let start = png(&mut app);
    app.tap(Key::Enter);
    app.run(300);
    type_text(&mut app, "more");
    let end = png(&mut app);
    assert!(start != end && app.close());
    for text in [None, Some("HELLO")] {
        assert!(png(&mut visit(&store.in_new_tab(), text)) == end);
    }
    assert_eq!(typed(&visit(&store.in_new_tab(), Some("OTHER"))), "");
    let mut back = visit(&store, None);
    (0..4).for_each(|_| back.tap(Key::Backspace));
    back.click("Again");
    assert!(png(&mut back) == start);
}

#[test]
fn a_killed_program_has_its_words_in_their_own_font() {
    let store = MemoryStore::default();
    let mut app = visit(&store, None);
    app.drop_file("cpc.rom", &rom());
    type_text(&mut app, "mine");
    app.run(30);
    let mut back = visit(&store.in_new_tab(), None);
    assert!(typed(&back) == "mine" && png(&mut back) == png(&mut app));
}

#[test]
fn exit_needs_no_question_but_whatever_clears_the_screen_does() {
    let ways: [fn(&mut App); 3] = [
        |app| app.click_each(&["File", "New"]),
        |app| app.drop_file("map.txt", b"o.o"),
        |app| app.drop_file("cpc.rom", &rom()),
    ];
    for clear in ways {
        for (answer, words) in [("Keep", "mine"), ("Discard", "")] {
            let store = MemoryStore::default();
            let mut app = visit(&store, None);
            type_text(&mut app, "mine");
            app.click("Exit");
            assert_eq!(app.status()["screen"], "title");
            let mut back = visit(&store, None);
            clear(&mut back);
            back.click(answer);
            assert!(back.close());
            assert_eq!([typed(&back), typed(&visit(&store, None))], [words; 2]);
        }
    }
}

#[test]
fn a_png_holds_the_words_that_have_not_dropped() {
    let mut app = visit(&MemoryStore::default(), Some(""));
    let blank = png(&mut app);
    type_text(&mut app, "mine");
    let added = png(&mut app).pixels().zip(blank.pixels()).filter(|(now, before)| now != before).count();
    assert_eq!(added, Font::default().pixels("mine").count());
}

#[test]
fn each_tab_keeps_its_own_words_and_swap_goes_round_them_all() {
    let store = MemoryStore::default();
    let tabs = ["a", "b", "c"].map(|words| (store.in_new_tab(), words));
    for (mut app, words) in tabs.each_ref().map(|(tab, words)| (visit(tab, None), words)) {
        type_text(&mut app, words);
        assert!(app.suspend());
    }
    assert!(tabs.iter().all(|(tab, words)| typed(&visit(tab, None)) == *words));
    let mut later = visit(&store.in_new_tab(), None);
    later.click("File");
    let mut seen = [(); 3].map(|()| {
        later.click("Swap");
        typed(&later).to_string()
    });
    seen.sort();
    assert_eq!(seen.concat(), r#""a""b""c""#);
}

#[test]
fn with_full_storage_exit_and_quitting_ask() {
    let store = MemoryStore::default();
    store.set_full(true);
    let mut app = visit(&store, None);
    type_text(&mut app, "mine");
    app.click_each(&["Exit", "Keep"]);
    assert!(!app.close());
    app.click("Save");
    assert!(app.has_quit() && image::load_from_memory(&app.cx.last_offered).is_ok());
}

#[test]
fn a_version_1_draft_still_opens() {
    let store = MemoryStore::default();
    store.write("fall-draft-1", include_bytes!("draft-v1.json")).unwrap();
    assert_eq!(contents(&visit(&store, None)), json!(["more", 1501, Font::default().pixels("HELLO").count()]));
}
