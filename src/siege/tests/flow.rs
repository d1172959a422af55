use std::fs;

use serde_json::json;

use super::*;
use crate::shell::app::DroppedFile;
use crate::shell::ui::{Canvas, Rect};
use crate::siege::Spectator;
use crate::siege::rules::CAMPAIGN_LEVELS;

#[test]
fn a_new_player_goes_from_the_title_to_a_win_that_the_map_remembers() {
    let mut player = Player::at_title();
    player.key(Key::Enter);
    player.click("Easy");
    assert_eq!((player.get("level"), player.get("difficulty")), (json!(1), json!("easy")));
    player.until("ready");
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
    assert_eq!(player.get("difficulty"), "hard");
}

#[test]
fn each_mode_keeps_its_own_difficulty() {
    let mut player = Player::with_stars_up_to(1);
    for (clicks, difficulty) in [
        (&["Skirmish", "Hard", "Against the bot"][..], "hard"),
        (&["Pause", "Title", "Campaign", "1"], "normal"),
        (&["Pause", "Map", "Easy", "1"], "easy"),
        (&["Pause", "Map", "Title", "Skirmish", "Against the bot"], "hard"),
    ] {
        clicks.iter().for_each(|label| player.click(label));
        assert_eq!(player.get("difficulty"), difficulty, "{clicks:?}");
    }
}

#[test]
fn one_who_had_won_the_first_twelve_finds_the_thirteenth_open() {
    let mut player = Player::with_stars_up_to(12);
    player.click("Campaign");
    assert_eq!((player.get("stars")[11].clone(), player.get("stars")[12].clone()), (json!(2), json!(0)));
    assert!(player.widget("14").is_some() && player.widget("15").is_none());
    player.key(Key::Enter);
    assert_eq!(player.get("level"), 13);
}

#[test]
fn no_button_hides_a_castle_on_the_map() {
    let mut player = Player::with_stars_up_to(CAMPAIGN_LEVELS);
    player.click("Campaign");
    let mut widgets = Canvas::new(640, 360);
    player.0.cx.ui.draw(&mut widgets);
    for number in 1..=CAMPAIGN_LEVELS {
        let (x, y) = player.widget(&number.to_string()).unwrap().cell();
        assert_eq!(widgets.get(x, y), Canvas::new(1, 1).get(0, 0), "{number}");
    }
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
fn a_reload_or_a_closed_window_asks_only_during_a_duel() {
    use crate::platform::Application;

    let [mut alone, mut friends] = [Setup::default(), DUEL].map(|setup| Player::in_level(&field_for_two(), setup));
    assert!(friends.0.suspend());
    alone.shoot();
    friends.shoot();
    assert!(alone.0.suspend() && alone.0.close());
    assert!(!friends.0.suspend() && !friends.0.close());
    friends.click("Stay");
    assert!(!friends.0.close());
    friends.click("Quit");
    assert!(friends.0.has_quit());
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
    let (mut newcomer, mut veteran) = (Player::at_title(), Player::with_stars_up_to(CAMPAIGN_LEVELS));
    let all_orders = "recruits = ['spearman', 'sapper'], stock = { bomb = 1, fire = 1, water = 1, sand = 1 }";
    let mut general = Player::in_level(&field_with(all_orders).replace("title =", "hint = 'No.'\ntitle ="), DUEL);
    let mut loser = Player::in_level(&field_with("shots = [], stock = { stone = 1 }"), Setup::default());
    loser.shoot();
    loser.wait_for("the verdict", |player| player.widget("Look").is_some());
    for window in DESKTOPS.into_iter().chain(PHONES).chain([(320, 200, 1.0)]) {
        for (player, labels) in [
            (&mut newcomer, &["Skirmish", "Back", "Campaign", "Back", "Settings", "Done"][..]),
            (&mut veteran, &["Campaign", "Title"]),
            (&mut general, &["Pause", "Resume"]),
            (&mut loser, &["Look", "Result"]),
        ] {
            player.0.fill_window(window);
            for label in labels {
                player.click(label);
                player.0.assert_targets_fit(window);
            }
            player.0.draw();
            assert_eq!(player.0.cx.assets.problems(), [""; 0]);
        }
    }
}

#[test]
fn a_recording_shows_the_whole_field_and_its_battle() {
    let assets = Assets::builtin();
    let level = Origin::Show.read(&assets).unwrap();
    let setup = Setup { players: [rules::Player::Bot; 2], ..Setup::default() };
    let battle = rules::Battle::new(&level, setup, rules::Tuning::load(&assets));
    let spectator = |view| Spectator::new(&assets, &level, battle.clone(), view);
    let (mut whole, mut part) = (spectator(None).unwrap(), spectator(Some(Rect::new(301, 200, 239, 160))).unwrap());
    let start = whole.picture_at(0).clone();
    assert_eq!((start.width(), start.height()), (640, 360));
    let (whole, part) = (whole.picture_at(240), part.picture_at(240));
    assert!(*whole != start);
    assert!((0..239).all(|x| part.get(x, 150) == whole.get(301 + x, 350)));
    assert!(spectator(Some(Rect::new(1, 0, 640, 360))).is_err_and(|problem| problem.contains("640×360")));
    assert_eq!(assets.problems(), [""; 0]);
}

#[test]
fn the_readme_s_battle_brings_its_keep_down() {
    let assets = Assets::builtin();
    let level = rules::Level::parse_alone("battle.toml", include_bytes!("../../../docs/battle.toml"), &assets).unwrap();
    let setup = Setup { players: [rules::Player::Tactics, rules::Player::Bot], ..Setup::default() };
    let mut battle = rules::Battle::new(&level, setup, rules::Tuning::load(&assets));
    let height = |battle: &rules::Battle| battle.pieces().king(rules::Side::Red).map(|king| king.position.y);
    let fallen = height(&battle).unwrap() + 30.0;
    while height(&battle).is_some_and(|y| y < fallen) {
        assert!(battle.steps() < 900);
        battle.step();
    }
    assert!(battle.steps() > 150, "it fell before the bomb");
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
