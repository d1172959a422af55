//! The Sand Fall prompt and its puzzles.

use std::time::Duration;

use serde_json::{Value, json};

use crate::Game;

fn numbers<const N: usize>(value: &Value) -> [i32; N] {
    std::array::from_fn(|index| value[index].as_i64().unwrap() as i32)
}

/// The middle of a puzzle's cell.
fn cell(game: &Game, x: i32, y: i32) -> (i32, i32) {
    let status = game.status();
    let ([left, top], side) = (numbers(&status["corner"]), status["cell"].as_i64().unwrap() as i32);
    (left + x * side + side / 2, top + y * side + side / 2)
}

fn run(game: &Game) -> bool {
    game.click("Run");
    game.wait_for("the verdict", |status| status["won"].is_boolean())["won"] == true
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn puzzles_are_solved_by_mouse_and_by_keys_and_their_stars_are_kept() {
    let game = Game::start(&["puzzle"]);
    game.click("1");
    game.click("Fast");
    assert!(!run(&game));
    game.drag(cell(&game, 14, 4), cell(&game, 17, 7));
    assert!(run(&game));
    game.screenshot("puzzle-won");
    game.click("Menu");
    game.wait_for("three stars", |status| status["stars"] == 3);

    game.click("4");
    game.wait_for("the level", |status| status["level"] == 4);
    let (x, y) = cell(&game, 18, 3);
    game.move_to(x, y);
    ["space", "ctrl+z", "Right", "Down", "space", "f"].into_iter().for_each(|key| game.key(key));
    assert_eq!(game.status()["marks"], json!([[19, 4]]));
    game.click("Menu");
    game.click("4");
    game.wait_for("the marks to be kept", |status| status["marks"] == json!([[19, 4]]));
    assert!(run(&game));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn typed_text_drops_on_a_drawn_ledge_and_is_saved_as_a_disc() {
    let game = Game::start(&["fall", "--text", "", "--no-bar"]);
    game.type_text("Hi");
    let [left, top] = numbers(&game.status()["field"]);
    game.drag((left + 130, top + 30), (left + 190, top + 30));
    game.click("Step");
    let first = game.wait_for("one frame", |status| status["frames"] == 1);
    let grains = first["moving"].as_u64().unwrap() + first["resting"].as_u64().unwrap();
    assert!(grains > 20 && first["fixed"] == 61 && first["running"] == false, "{first}");
    game.key("Return");
    game.wait_for("all to rest", |status| status["moving"] == 0 && status["resting"] == grains);
    game.screenshot("fall");
    game.click("File");
    game.click("DSK");
    assert_eq!(game.folder().join("sand.dsk").metadata().unwrap().len(), 194_816);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_double_click_on_new_does_not_answer_its_question() {
    let game = Game::start(&["fall", "--text", ""]);
    game.type_text("mine");
    for (width, height) in [(1280, 720), (390, 700)] {
        game.resize(width, height);
        ["File", "New"].into_iter().for_each(|label| game.double_click(label, Duration::from_millis(120)));
        ["Keep", "Back"].into_iter().for_each(|label| game.click(label));
        assert_eq!(game.status()["typed"], "mine");
        assert_eq!(game.folder().read_dir().unwrap().count(), 0);
    }
}
