//! The sandbox, with real input and real files.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::Game;

const YARD: &str = "version = 1\nsize = [640, 320]\nfill = [{ material = 'bedrock', rect = [0, 310, 640, 10] }]\n";

/// As an editor does: to another name, and then by renaming.
fn save(path: &Path, text: &str) {
    fs::write(path.with_extension("new"), text).unwrap();
    fs::rename(path.with_extension("new"), path).unwrap();
}

fn stone(status: &Value) -> u64 {
    status["matter"]["stone"].as_u64().unwrap_or(0)
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn it_paints_undoes_saves_and_follows_an_edited_asset() {
    let assets = tempfile::tempdir().unwrap();
    let (scene, materials) = (assets.path().join("yard.toml"), assets.path().join("materials.toml"));
    save(&scene, YARD);
    let game = Game::start(&["sandbox", scene.to_str().unwrap(), "--assets", assets.path().to_str().unwrap()]);
    game.click("Play");

    game.click("Stone");
    game.drag((100, 200), (500, 200));
    let one_line = stone(&game.wait_for("a line", |status| stone(status) >= 400 * 12 && status["in_gesture"] == false));
    game.drag((100, 120), (500, 120));
    game.wait_for("a second line", |status| stone(status) == 2 * one_line);
    game.key("ctrl+z");
    game.wait_for("the undo", |status| stone(status) == one_line && status["unsaved"] == true);

    game.key("space");
    game.key("ctrl+s");
    let saved = game.wait_for("the save", |status| status["unsaved"] == false && status["paused"] == true);
    let mut run = std::process::Command::new(env!("CARGO_BIN_EXE_sandcastle"));
    let report = run.arg("run").arg(game.folder().join("yard.sand")).args(["--steps", "0", "--json"]).output().unwrap();
    assert_eq!(serde_json::from_slice::<Value>(&report.stdout).unwrap()["hash"], saved["hash"]);

    let is_magenta = || game.screenshot("sandbox-edited").get_pixel(600, 400).0 == [255, 0, 255];
    assert!(!is_magenta());
    save(&materials, "[materials.stone]\ncolours = ['#ff00ff']\n");
    game.wait_for("the new colour", |_| is_magenta());
    save(&materials, "[materials.stone]\ncolours = 7\n");
    game.wait_for("the mistake's line", |status| status["app"]["problems"].to_string().contains("materials.toml:2"));
    assert!(is_magenta());

    save(&scene, &format!("{YARD}body = [{{ material = 'wood', rect = [300, 100, 20, 20] }}]\n"));
    game.wait_for("the scene's new body", |status| status["bodies"] == 1 && stone(status) == 0);
    game.click("Undo");
    game.wait_for("the work from before the reload", |status| stone(status) == one_line);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn it_throws_a_stone_at_the_castle_and_asks_before_leaving() {
    let game = Game::start(&["sandbox"]);
    let whole = game.status()["matter"]["stone"].clone();
    game.drag((160, 180), (60, 190));
    game.wait_for("broken stone", |status| status["matter"]["stone"] != whole);
    game.key("F3");
    game.wait_for("the phases' times", |status| status["inspector"]["phases"].as_u64() > Some(0));
    game.screenshot("sandbox-inspector");
    game.key("p");
    game.wait_for("the screenshot", |_| image::open(game.folder().join("castle_on_the_hill.png")).is_ok());
    ["Menu", "Gallery", "Hourglass", "Discard"].into_iter().for_each(|label| game.click(label));
    game.wait_for("the other scene", |status| status["scene"] == json!("hourglass"));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn two_windows_that_are_killed_both_have_their_worlds_back() {
    let data = tempfile::tempdir().unwrap();
    let start = |arguments: &[&str]| Game::start_with(arguments, &[("SANDCASTLE_DATA", data.path().to_str().unwrap())]);
    let windows = [start(&["sandbox", "empty"]), start(&["sandbox", "empty"])];
    // A line of anything else would fall and chip, so its count would depend on the moment.
    let bedrock = |status: &Value| status["matter"]["bedrock"].as_u64().unwrap_or(0);
    let mut lines = Vec::new();
    for (game, end) in windows.into_iter().zip([300, 500]) {
        game.click("Bedrock");
        game.drag((100, 200), (end, 200));
        game.wait_steps(60);
        lines.push(bedrock(&game.status()));
    }
    let game = start(&["sandbox"]);
    assert!(lines[0] < lines[1] && bedrock(&game.status()) == lines[1], "{lines:?}, {}", game.status());
    game.screenshot("sandbox-back");
    ["Menu", "Gallery"].into_iter().for_each(|label| game.click(label));
    game.wait_steps(30);
    game.screenshot("sandbox-drafts");
    game.click("Yours: Empty");
    game.wait_for("the first window's world", |status| bedrock(status) == lines[0]);
}

/// Where a place in the world is on the canvas, at a zoom of 1.
fn on_canvas(status: &Value, [x, y]: [f64; 2]) -> (i32, i32) {
    let origin = |axis: usize| status["origin"][axis].as_f64().unwrap();
    ((x - origin(0)) as i32, (y - origin(1)) as i32)
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_cart_is_built_and_driven_and_a_level_is_made_and_won() {
    let game = Game::start(&["sandbox", "empty"]);
    let at = |x: f64, y: f64| on_canvas(&game.status(), [x, y]);
    let click_each = |labels: &[&str]| labels.iter().for_each(|label| game.click(label));
    let click_at = |(x, y): (i32, i32)| game.click_at(x, y);
    click_each(&["Pause", "Shape", "Box"]);
    game.drag(at(440.0, 680.0), at(520.0, 696.0));
    game.click("Ball");
    [452.0, 508.0].into_iter().for_each(|x| game.drag(at(x, 696.0), at(x + 12.0, 696.0)));
    click_each(&["Joint", "Motor"]);
    [452.0, 508.0].into_iter().for_each(|x| click_at(at(x, 696.0)));
    game.screenshot("sandbox-cart");
    game.act(&["keydown", "Left"]);
    game.wait_for("the cart to drive", |status| status["motors"][1]["at"][0].as_f64().is_some_and(|x| x < 440.0));
    game.act(&["keyup", "Left"]);

    click_each(&["Pause", "Pieces"]);
    for (side, piece, x) in [("Blue", "King", 640.0), ("Blue", "Catapult", 590.0), ("Red", "King", 220.0)] {
        click_each(&[side, piece]);
        click_at(at(x, 690.0));
    }
    click_each(&["Level…", "Hint"]);
    game.type_text("Over the cart");
    game.screenshot("sandbox-level");
    let before = game.status();
    game.click("Play level");
    loop {
        let status = game.wait_for("a shot to take", |status| status["ready"] == true || status["over"] == true);
        if status["over"] == true {
            break assert_eq!(status["won"], true);
        }
        let [from, to] = serde_json::from_value(status["suggested_drag"].clone()).unwrap();
        game.drag(from, to);
    }
    game.click("Editor");
    let after = game.wait_for("the editor", |status| status["screen"] == "sandbox");
    assert!(["hash", "origin", "tool", "undos"].iter().all(|key| before[key] == after[key]), "{before}\n{after}");
}
