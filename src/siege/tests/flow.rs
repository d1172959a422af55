use std::fs;

use serde_json::json;

use super::*;
use crate::shell::app::DroppedFile;
use crate::siege::rules::{self, CAMPAIGN_LEVELS};
use crate::siege::{Progress, Spectator};

#[test]
fn a_new_player_goes_from_the_title_to_a_win_that_the_map_remembers() {
    let mut player = Player::at_title();
    player.key(Key::Enter);
    assert_eq!(player.get("level"), 1);
    while player.get("over") == false {
        player.shoot();
        player.wait_for("the shot to land", |player| player.get("ready") == true || player.get("over") == true);
    }
    let stars = player.get("stars");
    assert_eq!(player.get("won"), true);
    player.click("Look");
    assert!(player.widget("Map").is_none());
    player.click("Result");
    player.click("Map");
    assert_eq!(player.get("stars")[0], stars);
    assert!(player.widget("3").is_some() && player.widget("4").is_none());
    player.click("Hard");
    player.click("2");
    assert_eq!(player.get("level"), 2);
    assert_eq!(player.0.cx.load::<Progress>().difficulty, rules::Difficulty::Hard);
}

#[test]
fn friends_take_turns_at_one_screen() {
    let mut player = Player::at_title();
    player.click("Skirmish");
    player.click("Take turns with a friend");
    for side in ["blue", "red", "blue"] {
        player.wait_for(side, |player| player.get("side") == side && player.get("ready") == true);
        player.key(Key::Space);
    }
    assert_eq!(player.get("shots"), 2);
}

#[test]
fn a_warning_about_a_level_is_a_toast() {
    let origin =
        Origin::Upload { name: "a.toml".into(), bytes: FIELD.replace("title =", "sky = 'nigth'\ntitle =").into() };
    let player = Player::in_battle(origin, Setup::default(), Assets::builtin());
    assert!(player.0.status().to_string().contains("there is no sky"), "{}", player.0.status());
}

#[test]
fn a_duel_is_not_thrown_away_unasked() {
    let mut player = Player::at_title();
    player.click("Skirmish");
    player.click("Take turns with a friend");
    player.until("ready");
    player.key(Key::Space);
    let is_under_way = |player: &Player| player.get("shots") == 1 && player.get("side") == "blue";
    [Key::Char('r'), Key::Char('r'), Key::Escape, Key::Escape].into_iter().for_each(|key| player.key(key));
    player.click("Title");
    player.click("Play on");
    assert!(is_under_way(&player));
    player.click("Restart");
    player.click("Give up");
    assert!(!is_under_way(&player) && player.get("paused") == false);
}

#[test]
fn a_dropped_level_is_played_and_a_bad_one_is_explained() {
    let mut player = Player::at_title();
    let drop = |text: &str| [Event::File(Ok(DroppedFile { name: "mine.toml".into(), bytes: text.into(), path: None }))];
    player.send(drop("version = 1\nsize = oops"));
    assert!(player.get("app")["toasts"][0].as_str().unwrap().starts_with("mine.toml:2"));
    player.send(drop(FIELD));
    assert_eq!(player.get("title"), "Field");
}

#[test]
fn a_saved_level_applies_within_a_second_and_a_bad_save_keeps_the_old_one() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.toml");
    fs::write(&path, FIELD).unwrap();
    let mut player = Player::in_battle(Origin::File(path.clone()), Setup::default(), Assets::builtin());
    for (title, shown, problems) in
        [("\"Meadow\"", "Meadow", 0), ("", "Meadow", 1), ("\"Far meadow\"", "Far meadow", 0)]
    {
        fs::write(&path, FIELD.replace("\"Field\"", title)).unwrap();
        player.wait(60);
        assert_eq!((player.get("title"), player.0.cx.assets.problems().len()), (json!(shown), problems));
    }
}

#[test]
fn every_screen_fits_every_shape_of_window() {
    for (width, height) in [(320, 200), (390, 844), (844, 390), (640, 360)] {
        let mut player = Player::at_title();
        let mut progress = Progress::default();
        (1..CAMPAIGN_LEVELS).for_each(|number| progress.record(number, 2));
        player.0.cx.store(&progress);
        player.0.cx.go_home();
        player.0.resize(width, height, 1.0);
        player.wait(2);
        for label in ["Skirmish", "Back", "Campaign", "12", "Pause", "Settings", "Done", "Map", "Title"] {
            player.click(label);
            let canvas = player.0.draw().bounds();
            let controls: Vec<_> = player.0.cx.ui.controls().collect();
            for (index, &(rect, name)) in controls.iter().enumerate() {
                assert_eq!(rect.within(canvas), rect, "{name} at {width}×{height}");
                let covered =
                    controls[..index].iter().find(|(other, _)| other.within(rect).w * other.within(rect).h > 0);
                assert_eq!(covered, None, "{name} at {width}×{height}");
            }
        }
        assert_eq!(player.0.cx.assets.problems(), [""; 0]);
    }
}

#[test]
fn a_recording_shows_the_whole_field_and_its_battle() {
    let assets = Assets::builtin();
    let level = Origin::Show.read(&assets).unwrap();
    let setup = Setup { players: [rules::Player::Bot; 2], ..Setup::default() };
    let mut spectator =
        Spectator::new(&assets, &level, rules::Battle::new(&level, setup, rules::Tuning::load(&assets)));
    let start = spectator.picture_at(0).clone();
    assert_eq!((start.width(), start.height()), (640, 360));
    assert!(*spectator.picture_at(240) != start);
    assert_eq!(assets.problems(), [""; 0]);
}

#[test]
fn a_trial_returns_to_the_screen_that_it_came_from() {
    let mut player = Player::at_title().waiting(30);
    let cx = &mut player.0.cx;
    let source = Source::open(Origin::Upload { name: "a.toml".into(), bytes: FIELD.into() }, &cx.assets).unwrap();
    let trial = BattleScreen::trial(source, crate::siege::map::MapScreen::new(cx), cx);
    cx.go(trial);
    player.click("Pause");
    player.click("Editor");
    assert_eq!(player.get("screen"), "map");
}
