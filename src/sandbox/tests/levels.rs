//! Making a level, trying it and sharing it.

use super::hand::Hand;
use super::*;
use crate::siege::kit::{Level, LevelRules, Shot, Side};

/// Places the pieces on the floor of the scene `empty`, with blue on the side that `blue_way` points to.
fn set_out(hand: &mut Hand, blue_way: f32) {
    hand.press(&["Pause", "Pieces"]);
    for (side, piece, x) in
        [("Blue", "King", 150.0), ("Blue", "Catapult", 100.0), ("Red", "King", -150.0), ("Red", "Guard", -120.0)]
    {
        hand.press(&[side, piece]);
        hand.stroke(&[Vec2::new(480.0 + blue_way * x, 690.0)]);
    }
}

fn write(hand: &mut Hand, field: &str, text: &str) {
    hand.press(&[field]);
    (0..10).for_each(|_| hand.app.tap(Key::Backspace));
    send(&mut hand.app, [Event::Text(text.to_owned())]);
    hand.app.tap(Key::Enter);
}

/// Drags as the battle's guide shows, until the verdict offers this button.
fn win(hand: &mut Hand, button: &str) {
    for _ in 0..300 {
        hand.app.settle();
        let status = hand.app.status();
        if status["won"] == true && hand.app.cx.ui.controls().any(|(_, label)| label == button) {
            return;
        }
        let drag = serde_json::from_value::<[[f32; 2]; 2]>(status["suggested_drag"].clone());
        if let (Ok(drag), true) = (drag, status["ready"] == true && status["over"] == false) {
            hand.trace(&drag.map(Vec2::from), 1);
        }
        hand.app.run(15);
    }
    panic!("it was not won: {}", hand.app.status());
}

#[test]
fn a_level_is_made_tried_and_shared_and_the_editor_is_then_as_it_was() {
    for (window, blue_way) in [(DESKTOPS[0], -1.0), (DESKTOPS[1], 1.0), (PHONES[1], 1.0), (PHONES[6], -1.0)] {
        let mut hand = Hand::on("empty", window);
        hand.press(&["Pieces", "Play level"]);
        assert!(hand.toasts().contains("needs one blue king"));
        set_out(&mut hand, blue_way);
        hand.press(&["Level…"]);
        write(&mut hand, "Title", "The \"Keep\" <b>");
        write(&mut hand, "Hint", "Lob it.");
        hand.press(&["★★★ -", "★★ +", "Time -", "Sky +", "Blue has", "Stone -", "Bomb +", "Sapper recruits", "Back"]);
        hand.press(&["Banner"]);
        hand.stroke(&[Vec2::new(480.0, 690.0)]);
        hand.press(&["Undo", "Zoom in"]);

        let editor = |hand: &Hand| {
            let mut status = hand.app.status();
            status["app"].take();
            (status, hand.workspace().bench.model().to_save().unwrap())
        };
        let before = editor(&hand);
        assert_eq!((&before.0["undos"], &before.0["redos"]), (&json!(5), &json!(1)));
        hand.press(&["Play level"]);
        assert_eq!(hand.app.status()["title"], "The \"Keep\" <b>");
        win(&mut hand, "Editor");
        hand.press(&["Editor"]);
        assert!(editor(&hand) == before, "{} from {}", hand.app.status(), before.0);

        hand.press(&["Menu", "Share", "Level"]);
        assert!(hand.app.cx.last_copied.len() < 1000, "{}", hand.app.cx.last_copied);
        let link = hand.shared_link();
        let level = Level::parse("link", &link.file.as_ref().unwrap().bytes, &Assets::builtin()).unwrap();
        let blue = &level.sides[Side::Blue.index()];
        assert_eq!((level.hint.as_str(), level.stars, level.time_limit), ("Lob it.", [3, 10], 240 * 60));
        assert_eq!((blue.shots.len(), blue.stock.of(Shot::Stone), blue.stock.of(Shot::Bomb)), (0, 20, 4));
        assert_eq!((blue.recruits.len(), level.sky.as_str()), (1, "desert"));
        assert_eq!(level.pieces.figures.iter().filter(|figure| figure.orders.is_guard).count(), 1);

        hand.app = App::following(&MemoryStore::default(), &link);
        hand.app.fill_window(window);
        win(&mut hand, "Play again");
    }
}

#[test]
fn a_level_whose_title_is_rubbed_out_takes_the_name_of_its_scene() {
    let mut hand = Hand::on("empty", DESKTOPS[0]);
    set_out(&mut hand, -1.0);
    hand.press(&["Level…"]);
    write(&mut hand, "Title", " ");
    hand.press(&["Play level"]);
    assert_eq!((&hand.app.status()["screen"], &hand.app.status()["title"]), (&json!("siege"), &json!("Empty")));
}

#[test]
fn a_link_opens_beside_the_users_draft_and_has_a_draft_of_its_own() {
    let mut friend = Hand::on("hills", DESKTOPS[0]);
    friend.press(&["Menu", "Share"]);
    let (link, store) = (friend.shared_link(), MemoryStore::default());
    let mut hand = Hand::following(&Link::to_level("sandbox", "empty"), &store, DESKTOPS[0]);
    hand.stroke(&[Vec2::new(480.0, 600.0)]);
    let own = hand.app.status()["matter"].take();
    hand.app.cx.follow(&link);
    hand.app.run(2);
    assert_eq!(hand.app.status()["scene"], "hills");
    hand.trace(&[SKY], 0);
    hand.app.settle();
    hand.trace(&[SKY], 0);
    let added_to = hand.app.status()["matter"].take();
    hand.press(&["Menu", "Gallery", "Yours: Empty"]);
    assert_eq!(hand.app.status()["matter"], own);
    assert!(added_to["sand"].as_u64() > Some(0) && hand.app.close());
    assert_eq!(App::following(&store.in_new_tab(), &link).status()["matter"], added_to);
}

#[test]
fn a_level_made_from_any_scene_of_the_gallery_starts_with_every_shot_and_soldier() {
    let (assets, generous) = (Assets::builtin(), LevelRules::generous());
    let supplies = |rules: &LevelRules| {
        [&rules.blue, &rules.red].map(|side| (Shot::ALL.map(|shot| side.stock.of(shot)), side.recruits.clone()))
    };
    let config = Config::load(&assets);
    for name in config.scenes.keys().chain(&config.first_in_gallery).chain([&config.opening]) {
        let rules = Source::example(name, &assets).unwrap().start.rules;
        assert_eq!(supplies(rules.as_ref().unwrap_or(&generous)), supplies(&generous), "{name}");
    }
}
