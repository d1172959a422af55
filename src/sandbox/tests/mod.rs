//! The screen, played with no window.

mod gestures;
mod hand;
mod keeping;
mod levels;
mod machines;

use std::fs;

use sandcastle_engine::Vec2;
use serde_json::{Value, json};

use super::Source;
use super::config::Config;
use crate::shell::app::{App, DroppedFile, Event, Key, Link, MouseButton};
use crate::shell::assets::Assets;
use crate::shell::input::rehearsal::{DESKTOPS, PHONES, Window};
use crate::shell::storage::MemoryStore;
use crate::siege::kit::{Tuning, chance};

fn play(scene: &str) -> App {
    App::visit(&MemoryStore::default(), "sandbox", Some(scene))
}

fn on_a_phone(scene: &str) -> App {
    let mut app = play(scene);
    app.resize(390, 844, 1.0);
    app.step();
    app
}

fn send(app: &mut App, events: impl IntoIterator<Item = Event>) {
    for event in events {
        app.event(event);
        app.step();
    }
}

const SKY: Vec2 = Vec2::new(200.0, 100.0);

#[test]
fn the_opening_castle_stands_until_it_is_touched() {
    let assets = Assets::builtin();
    let mut model = Source::example(&Config::load(&assets).opening, &assets).unwrap().start;
    let places: Vec<_> = model.world.bodies().filter(|b| b.name().is_none()).map(|b| (b.id(), b.position())).collect();
    (0..300).for_each(|_| model.step(&Tuning::load(&assets), |_| {}));
    for (id, place) in places {
        let block = model.world.body(id).unwrap();
        assert!((block.position() - place).length() < 3.0 && block.is_asleep(), "{block:?} from {place:?}");
    }
}

#[test]
fn the_settings_name_only_scenes_and_materials_that_exist() {
    let (assets, materials) = (Assets::builtin(), sandcastle_engine::Materials::builtin());
    let config = Config::load(&assets);
    for name in config.scenes.keys().chain(&config.first_in_gallery) {
        Source::example(name, &assets).unwrap();
    }
    for name in config.paints.iter().chain(&config.shots).chain(&config.solids) {
        materials.find(name).unwrap();
    }
}

#[test]
fn a_fast_swipe_on_a_phone_paints_a_line_with_no_gaps() {
    let mut app = on_a_phone("empty");
    app.click("Stone");
    for event in [
        Event::FingerDown(1, Vec2::new(20.0, 300.0)),
        Event::FingerMove(1, Vec2::new(370.0, 300.0)),
        Event::FingerUp(1),
    ] {
        app.event(event);
    }
    app.run(3);
    assert!(app.status()["matter"]["stone"].as_u64().unwrap() >= 350 * 12);
}

#[test]
fn losing_the_focus_stops_the_brush_and_cancels_a_throw() {
    let mut app = play("empty");
    for (tool, edits) in [('4', 0), ('1', 1)] {
        app.tap(Key::Char(tool));
        send(&mut app, [Event::Move(SKY), Event::Button(MouseButton::Left, true), Event::LostFocus]);
        let matter = app.status()["matter"].clone();
        send(&mut app, [Event::Move(SKY * 2.0), Event::Button(MouseButton::Left, false)]);
        assert_eq!((&app.status()["matter"], &app.status()["undos"]), (&matter, &json!(edits)));
    }
}

#[test]
fn time_can_be_stopped_stepped_and_slowed() {
    let mut app = play("empty");
    let mut steps_after = |key: Key| {
        let before = app.status()["steps"].as_u64().unwrap();
        app.tap(key);
        app.run(18);
        app.status()["steps"].as_u64().unwrap() - before
    };
    assert_eq!([Key::Space, Key::Char('.'), Key::Space, Key::Char('s')].map(&mut steps_after), [0, 1, 20, 4]);
}

#[test]
fn a_dropped_scene_opens_and_follows_its_file_but_for_mistakes() {
    let folder = tempfile::tempdir().unwrap();
    let (mut app, path) = (play("empty"), folder.path().join("mine.toml"));
    let scene = |width: &str| format!("version = 1\nsize = [{width}, 50]\n");
    app.drop_file("wrong.toml", b"version = 1\nsize = 3");
    assert!(app.status()["app"]["toasts"][0].as_str().unwrap().starts_with("wrong.toml:2:"));
    let file = DroppedFile { name: "mine.toml".into(), bytes: scene("80").into(), path: Some(path.clone()) };
    send(&mut app, [Event::File(Ok(file))]);
    for (width, expected, problems) in [("100", 100.0, 0), ("'wide'", 100.0, 1), ("1200", 1200.0, 0)] {
        fs::write(&path, scene(width)).unwrap();
        app.run(60);
        assert_eq!(app.status()["size"][0], expected);
        assert_eq!(
            app.cx.assets.problems().iter().filter(|problem| problem.contains("mine.toml:2:")).count(),
            problems
        );
    }
}

#[test]
fn an_exported_level_can_be_played_at_once() {
    let mut app = play("empty");
    app.drop_file("toll.toml", &Assets::builtin().bytes("levels/01.toml").unwrap());
    ["Menu", "Export siege level", "Play"].into_iter().for_each(|label| app.click(label));
    assert_eq!((&app.status()["screen"], &app.status()["title"]), (&json!("siege"), &json!("The Toll House")));
}

#[test]
fn one_key_takes_a_screenshot_and_one_a_gif() {
    let mut app = play("empty");
    [Key::Char('p'), Key::Char('g'), Key::Char('g')].into_iter().for_each(|key| app.tap(key));
    assert_eq!(app.status()["app"]["toasts"], json!(["Saved empty.gif", "Saved empty.png"]));
}

#[test]
fn random_presses_and_keys_lose_no_pixel() {
    const KEYS: &str = "12345678123456781 .s[]+-ir";
    let mut app = play("drawing_holes");
    for turn in 0..400 {
        let roll = |salt: u32, count: usize| (chance(turn, salt) * count as f32) as usize;
        // A little beyond the canvas, and below the top bar, whose menu leads away.
        let point = |salt: u32| Vec2::new(roll(salt, 700) as f32 - 30.0, 30.0 + roll(salt + 1, 350) as f32);
        match (roll(0, 8), KEYS.as_bytes()[roll(1, KEYS.len())]) {
            (0, _) => app.tap(Key::Escape),
            (1 | 2, b' ') => app.tap(Key::Space),
            (1 | 2, key) => app.tap(Key::Char(key.into())),
            _ => app.drag(point(2), point(2) + (point(4) - point(2)) * (roll(6, 3) as f32 / 2.0)),
        }
        if app.cx.ui.controls().any(|(_, label)| label == "Back") {
            app.click("Back");
        }
    }
    app.draw();
    assert!(app.status()["undos"].as_u64() >= Some(20), "{}", app.status());
    assert_eq!(app.status()["astray"], 0);
}
