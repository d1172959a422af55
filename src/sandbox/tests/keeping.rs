//! No way of leaving loses the user's world.

use super::*;
use crate::platform::{Application, Store};
use crate::sandbox::Sandbox;
use crate::shell::app::Context;

const YARD: &[u8] = b"version = 1\nsize = [640, 360]\nfill = [{ material = 'water', rect = [0, 0, 9, 9] }]";

fn visit(store: &MemoryStore, scene: Option<&str>) -> App {
    App::visit(store, "sandbox", scene)
}

/// Draws a line of a material, and returns all the matter that there then is.
fn paint(app: &mut App, material: &str) -> Value {
    app.click(material);
    app.drag(SKY, SKY + Vec2::new(60.0, 0.0));
    assert!(app.status()["matter"][material.to_lowercase()].as_u64() > Some(0));
    matter(app)
}

fn matter(app: &App) -> Value {
    app.status()["matter"].take()
}

fn has_toast(app: &App, words: &str) -> bool {
    app.status()["app"]["toasts"].to_string().contains(words)
}

#[test]
fn a_closed_window_comes_back_paused_at_the_same_moment_and_goes_on_alike() {
    let store = MemoryStore::default();
    let mut app = visit(&store, Some("empty"));
    paint(&mut app, "Sand");
    app.run(40);
    assert!(app.close());
    for scene in [None, Some("empty")] {
        let mut back = visit(&store.in_new_tab(), scene);
        back.run(5);
        assert_eq!((&back.status()["hash"], &back.status()["unsaved"]), (&app.status()["hash"], &json!(true)));
    }
    let mut back = visit(&store.in_new_tab(), None);
    app.tap(Key::Char('.'));
    back.tap(Key::Char('.'));
    assert_eq!(back.status()["hash"], app.status()["hash"]);
    assert_eq!(visit(&store.in_new_tab(), Some("hills")).status()["scene"], "hills");
}

#[test]
fn a_killed_program_has_every_edit_but_those_of_its_last_second() {
    let store = MemoryStore::default();
    let mut app = visit(&store, Some("empty"));
    for material in ["Sand", "Oil"] {
        let painted = paint(&mut app, material);
        app.run(60);
        assert_eq!(matter(&visit(&store.in_new_tab(), None)), painted);
    }
    app.click_each(&["Undo", "Undo"]);
    app.run(60);
    assert_eq!(store.names().unwrap(), [""; 0]);
}

#[test]
fn a_hidden_tab_keeps_a_stroke_that_no_step_has_seen_yet() {
    let store = MemoryStore::default();
    let mut app = visit(&store, Some("empty"));
    [Event::FingerDown(1, SKY), Event::FingerMove(1, SKY * 1.5)].into_iter().for_each(|event| app.event(event));
    assert!(app.suspend());
    assert!(matter(&visit(&store, None))["sand"].as_u64() > Some(500));
}

#[test]
fn the_title_screen_needs_no_question_but_another_scene_does() {
    let store = MemoryStore::default();
    let mut app = visit(&store, Some("empty"));
    let painted = paint(&mut app, "Stone");
    app.click_each(&["Menu", "Title screen", "Sandbox"]);
    assert_eq!(matter(&app), painted);
    for (answer, scene, drafts) in [("Stay", "empty", 1), ("Discard", "hills", 0)] {
        app.click_each(&["Menu", "Gallery", "Hills", answer]);
        assert_eq!((&app.status()["scene"], store.names().unwrap().len()), (&json!(scene), drafts));
    }
}

#[test]
fn a_reloaded_tab_has_its_work_whatever_its_link_and_can_restart_a_file_that_is_gone() {
    let store = MemoryStore::default();
    let mut app = visit(&store, Some("hills"));
    app.drop_file("yard.toml", YARD);
    let (fresh, painted) = (matter(&app), paint(&mut app, "Stone"));
    app.suspend();
    let mut back = visit(&store, Some("hills"));
    assert_eq!((&back.status()["scene"], matter(&back)), (&json!("yard"), painted));
    back.tap(Key::Char('r'));
    assert_eq!(matter(&back), fresh);
}

#[test]
fn a_file_comes_back_with_the_work_on_it_unless_it_has_changed() {
    let store = MemoryStore::default();
    let open = |bytes: &[u8]| {
        let mut cx = Context::headless(Assets::builtin()).with_store(store.in_new_tab());
        let file = DroppedFile { name: "yard.toml".into(), bytes: bytes.into(), path: None };
        let sandbox = Sandbox::new(Source::file(&file, &cx.assets).unwrap(), &mut cx);
        App::new(cx, Box::new(sandbox))
    };
    let mut app = open(YARD);
    let (fresh, painted) = (matter(&app), paint(&mut app, "Stone"));
    app.close();
    assert_eq!((matter(&open(YARD)), matter(&open(&[b"seed = 5\n", YARD].concat()))), (painted, fresh));
}

#[test]
fn two_windows_that_go_on_from_one_draft_both_keep_their_worlds() {
    let store = MemoryStore::default();
    let mut first = visit(&store, Some("empty"));
    let stone = paint(&mut first, "Stone");
    first.suspend();
    let mut first = visit(&store, None);
    let mut second = visit(&store.in_new_tab(), None);
    second.tap(Key::Char('r'));
    let wood = paint(&mut second, "Wood");
    assert!(second.close() && first.close());
    assert_eq!(matter(&visit(&store, None)), stone);

    let mut later = visit(&store.in_new_tab(), None);
    let seen = [(); 3].map(|()| {
        later.click_each(&["Menu", "Gallery", "Yours: Empty"]);
        matter(&later)
    });
    assert!(seen.contains(&stone) && seen.contains(&wood) && seen[0] == seen[2]);
}

#[test]
fn work_behind_any_number_of_restarts_is_what_is_kept_and_what_the_question_saves() {
    let store = MemoryStore::default();
    let mut app = visit(&store, Some("empty"));
    let (fresh, painted) = (matter(&app), paint(&mut app, "Stone"));
    (0..60).for_each(|_| app.tap(Key::Char('r')));
    app.click_each(&["Menu", "Save"]);
    assert!(app.close());

    let mut back = visit(&store, None);
    assert_eq!(matter(&back), fresh);
    back.click("Undo");
    assert_eq!(matter(&back), painted);
    back.click_each(&["Redo", "Menu", "Gallery", "Hills", "Save"]);
    let save = back.cx.last_offered.clone();
    back.drop_file("empty.sand", &save);
    assert_eq!(matter(&back), painted);
}

#[test]
fn saves_and_exports_open_paused() {
    for command in ["Save", "Export scene"] {
        let mut app = play("hourglass");
        app.run(20);
        app.click_each(&["Menu", command]);
        let file = app.cx.last_offered.clone();
        app.drop_file("mine", &file);
        let opened = app.status();
        app.run(5);
        assert_eq!((&opened["scene"], &opened["hash"]), (&json!("mine"), &app.status()["hash"]));
    }
}

#[test]
fn with_full_storage_the_game_says_so_and_asks_before_leaving() {
    let store = MemoryStore::default();
    store.set_full(true);
    for (answer, has_quit) in [("Stay", false), ("Save", true), ("Discard", true)] {
        let mut app = visit(&store, Some("empty"));
        paint(&mut app, "Stone");
        app.run(30);
        assert!(has_toast(&app, "cannot be kept: the store is full") && !app.suspend());
        app.click_each(&["Menu", "Title screen", "Stay"]);
        assert!(!app.close());
        app.click(answer);
        assert_eq!((app.has_quit(), has_toast(&app, "Saved empty.sand")), (has_quit, answer == "Save"));
    }
    let mut app = visit(&store, Some("empty"));
    let painted = paint(&mut app, "Sand");
    app.run(30);
    store.set_full(false);
    assert!(app.close());
    assert_eq!(matter(&visit(&store, None)), painted);
}

#[test]
fn a_version_1_draft_still_opens() {
    let store = MemoryStore::default();
    store.write("sandbox-draft-1", include_bytes!("draft-v1.json")).unwrap();
    let mut app = visit(&store, None);
    assert_eq!((&app.status()["scene"], matter(&app)), (&json!("yard"), json!({"stone": 832, "water": 81})));
    app.tap(Key::Char('r'));
    assert_eq!(matter(&app), json!({"water": 81}));
}

#[test]
fn a_draft_whose_world_is_damaged_is_left_alone() {
    let store = MemoryStore::default();
    let damaged = include_str!("draft-v1.json").replace("U0FORFNBVkU", "AAAAAAAAAAA");
    store.write("sandbox-draft-1", damaged.as_bytes()).unwrap();
    let mut app = visit(&store, None);
    assert!(has_toast(&app, "left as it is"));
    app.drag(SKY, SKY);
    app.close();
    assert_eq!(store.read("sandbox-draft-1").unwrap().unwrap(), damaged.as_bytes());
}
