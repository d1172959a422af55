//! A screen as a link, or as the file that stands in for one.

use super::{contents, dark_picture, place, png, type_text, visit};
use crate::sandfall::font::Font;
use crate::sandfall::source::Recipe;
use crate::shell::app::{App, Link};
use crate::shell::storage::MemoryStore;

const FIXTURE: &[u8] = include_bytes!("screen-v1.png");

#[test]
fn a_link_and_its_file_hold_the_colours_the_ledges_and_the_words() {
    let mut app = visit(&MemoryStore::default(), None);
    app.drop_file("dark.png", &dark_picture());
    app.drag(place(&app, 100, 90), place(&app, 200, 120));
    type_text(&mut app, "<b>é");
    app.click_each(&["File", "Share"]);
    let mut from_file = visit(&MemoryStore::default(), None);
    from_file.drop_file("renamed.txt", &app.cx.last_offered);
    app.cx.settings.site = "https://example.org/".to_owned();
    app.click_each(&["Share", "Back"]);
    assert!(app.cx.last_copied.len() < 2000, "{}", app.cx.last_copied.len());
    let mut linked = App::following(&MemoryStore::default(), &Link::from_address(&app.cx.last_copied).unwrap());
    assert_eq!([&linked.status()["fixed"], &from_file.status()["fixed"]], [&app.status()["fixed"]; 2]);
    let pictures = [&mut app, &mut linked, &mut from_file].map(|app| {
        app.click("Step");
        type_text(app, "more");
        png(app)
    });
    assert!(pictures[0] == pictures[1] && pictures[0] == pictures[2]);
}

#[test]
fn a_version_1_screen_still_opens_and_a_cut_or_newer_one_is_refused() {
    let app = App::following(&MemoryStore::default(), &Link::holding("fall", "screen.png", FIXTURE));
    assert_eq!(contents(&app), serde_json::json!(["", 1461, Font::default().pixels("Hi").count()]));
    let refusal = |bytes: &[u8]| Recipe::default().file("s.png", bytes).err().unwrap();
    (0..FIXTURE.len() - 30).step_by(7).for_each(|end| assert!(refusal(&FIXTURE[..end]).starts_with("s.png")));
    let mut newer = FIXTURE.to_vec();
    newer[41] = 2;
    assert!(refusal(&newer).contains("version 2"));
}
