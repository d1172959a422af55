//! No way of leaving loses the player's marks or stars.

use serde_json::{Value, json};

use super::middle_of;
use crate::platform::{Application, Store};
use crate::shell::app::App;
use crate::shell::storage::MemoryStore;

fn visit(store: &MemoryStore, level: &str) -> App {
    App::visit(store, "puzzle", Some(level))
}

fn mark(app: &mut App, x: u8, y: u8) {
    app.drag(middle_of(app, x, y), middle_of(app, x, y));
}

fn marks(app: &App) -> Value {
    app.status()["marks"].take()
}

#[test]
fn marks_are_back_after_a_kill_and_stay_cleared_once_they_are() {
    let store = MemoryStore::default();
    let mut app = visit(&store, "1");
    mark(&mut app, 5, 5);
    app.run(30);
    let mut back = visit(&store.in_new_tab(), "1");
    assert_eq!((marks(&back), marks(&visit(&store, "2"))), (json!([[5, 5]]), json!([])));
    back.click_each(&["Clear", "Menu", "1"]);
    assert_eq!(marks(&back), json!([]));
}

#[test]
fn two_tabs_on_one_level_each_keep_their_marks_and_undo_reaches_both() {
    let store = MemoryStore::default();
    let tabs = [(); 3].map(|()| store.in_new_tab());
    let [mut first, mut second, mut idle] = tabs.each_ref().map(|tab| visit(tab, "1"));
    mark(&mut first, 5, 5);
    mark(&mut second, 7, 7);
    assert!(first.close() && second.close());
    idle.click("Menu");
    assert_eq!([0, 1].map(|tab| marks(&visit(&tabs[tab], "1"))), [json!([[5, 5]]), json!([[7, 7]])]);
    let mut back = visit(&tabs[0], "1");
    back.click("Undo");
    assert_eq!(marks(&back), json!([[7, 7]]));
}

#[test]
fn marks_on_a_players_own_level_are_back_when_it_is_opened_again() {
    let store = MemoryStore::default();
    let mut app = visit(&store, "2");
    let file = app.cx.assets.bytes("puzzles/01.toml").unwrap();
    app.drop_file("mine.toml", &file);
    mark(&mut app, 5, 5);
    app.drop_file("mine.toml", &file);
    assert_eq!((marks(&app), marks(&visit(&store, "1"))), (json!([[5, 5]]), json!([])));
}

#[test]
fn with_full_storage_marks_last_while_the_game_does_and_quitting_asks() {
    let store = MemoryStore::default();
    store.set_full(true);
    let mut app = visit(&store, "1");
    mark(&mut app, 5, 5);
    app.click("Menu");
    assert!(!app.close());
    app.click_each(&["Stay", "1"]);
    assert_eq!((marks(&app), app.has_quit()), (json!([[5, 5]]), false));
    store.set_full(false);
    assert!(app.close());
    assert_eq!(marks(&visit(&store, "1")), json!([[5, 5]]));
}

#[test]
fn the_first_releases_marks_and_a_version_1_draft_still_open() {
    let store = MemoryStore::default();
    store.write("puzzles", include_bytes!("marks-v1.json")).unwrap();
    assert_eq!(marks(&visit(&store, "1")), json!([[5, 5], [6, 6]]));
    store.write("puzzle-draft-1", include_bytes!("draft-v1.json")).unwrap();
    let mut app = visit(&store, "1");
    assert_eq!(marks(&app), json!([[14, 4], [15, 5]]));
    app.click("Menu");
    assert_eq!(app.status()["stars"], 2);
}

#[test]
fn a_level_with_a_stray_byte_in_its_name_opens_with_a_warning() {
    let mut app = visit(&MemoryStore::default(), "2");
    let mut file = app.cx.assets.bytes("puzzles/01.toml").unwrap().to_vec();
    let name = file.windows(10).position(|bytes| bytes == b"First ramp").unwrap();
    file[name] = 0xE9;
    app.drop_file("mine.toml", &file);
    let status = app.status();
    let toast = status["app"]["toasts"][0].as_str().unwrap();
    assert!(
        status["name"] == "\u{FFFD}irst ramp" && toast.starts_with("mine.toml:") && toast.contains("UTF-8"),
        "{status}"
    );
}

#[test]
fn undo_takes_a_resumed_solution_back_mark_by_mark_from_the_newest() {
    let store = MemoryStore::default();
    let mut app = visit(&store, "1");
    [(9, 9), (3, 3), (6, 6)].into_iter().for_each(|(x, y)| mark(&mut app, x, y));
    assert!(app.close());
    let mut back = visit(&store, "1");
    let left = ["Undo", "Undo", "Undo", "Redo"].map(|label| {
        back.click(label);
        marks(&back)
    });
    assert_eq!(json!(left), json!([[[3, 3], [9, 9]], [[9, 9]], [], [[9, 9]]]));
}
