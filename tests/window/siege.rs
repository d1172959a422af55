//! The siege, played with a real mouse.

use std::time::Duration;

use serde_json::Value;

use crate::Game;

/// Waits until the catapult is loaded and in view. Gives the drag that the bot would make, or `None` at the end.
fn next_drag(game: &Game) -> Option<[(i32, i32); 2]> {
    let can_fire = |status: &Value| status["ready"] == true && status["suggested_drag"].is_array();
    let status = game.wait_for("a loaded catapult", |status| can_fire(status) || status["over"] == true);
    (status["over"] == false).then(|| serde_json::from_value(status["suggested_drag"].clone()).unwrap())
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_mouse_goes_from_the_title_to_a_won_first_level() {
    let game = Game::start(&[]);
    game.wait_for("a battle behind the title", |status| status["battle_steps"].as_u64() > Some(30));
    game.screenshot("siege-title");
    game.click("Campaign");
    game.wait_for("the choice of an enemy", |status| has_widget(status, "Normal"));
    game.screenshot("siege-difficulty");
    game.click("Normal");
    game.wait_for("the first level", |status| status["level"] == 1 && status["app"]["in_transition"] == false);
    game.screenshot("siege-lesson");
    while let Some([from, to]) = next_drag(&game) {
        game.drag(from, to);
    }
    let status = game.wait_for("the verdict", |status| has_widget(status, "Next"));
    assert_eq!(status["won"], true);
    game.screenshot("siege-victory");
    game.click("Map");
    game.wait_for("the stars on the map", |map| map["screen"] == "map" && map["stars"][0] == status["stars"]);
    game.screenshot("siege-map");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn losing_focus_fires_nothing_and_letting_go_outside_fires_once() {
    let game = Game::start(&["siege", "1"]);
    let [from, to] = next_drag(&game).unwrap();
    let take_aim = |to: (i32, i32)| {
        game.move_to(from.0, from.1);
        game.mouse_down(1);
        game.move_to(to.0, to.1);
        game.wait_for("the aim", |status| status["aiming"] == true);
    };
    take_aim(to);
    game.screenshot("siege-aim");
    // X's window 0 is none at all.
    game.act(&["windowfocus", "0"]);
    game.wait_for("the aim to be cancelled", |status| status["aiming"] == false);
    game.mouse_up(1);
    assert_eq!(game.status()["shots"], 0);

    game.on_window("windowfocus", &["--sync"], &[]);
    take_aim((from.0 - 5, 400));
    game.mouse_up(1);
    game.wait_for("the shot", |status| status["shots"] == 1);
    next_drag(&game);
    assert_eq!(game.status()["shots"], 1);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_double_click_opens_the_skirmish_s_dialog_and_a_drag_in_the_sky_pans() {
    let game = Game::start(&[]);
    for (width, height) in [(640, 360), (390, 700), (844, 390)] {
        game.resize(width, height);
        // The buttons move in the step after.
        game.wait_steps(6);
        game.double_click("Skirmish", Duration::from_millis(120));
        let status = game.status();
        assert!(status["screen"] == "title" && has_widget(&status, "Against the bot"), "{status}");
        game.click("Back");
    }
    game.click("Skirmish");
    game.click("Take turns with a friend");
    let home = game.wait_for("a loaded catapult", |status| status["ready"] == true)["camera"][0].as_i64();
    game.drag((600, 130), (540, 170));
    let status = game.status();
    assert!(status["shots"] == 0 && status["side"] == "blue" && status["camera"][0].as_i64() > home, "{status}");
}

fn has_widget(status: &Value, label: &str) -> bool {
    status["app"]["widgets"].as_array().is_some_and(|widgets| widgets.iter().any(|widget| widget["label"] == label))
}
