//! What holds for the window whatever it shows.

use std::fs;
use std::process::Command;
use std::time::{Duration, Instant};

use serde_json::json;

use crate::Game;
use crate::game::NO_GPU;

/// Once through a Vulkan driver and once without.
fn with_each_renderer(environment: &[(&str, &str)], test: impl Fn(&Game, &str)) {
    for (renderer, drivers) in [("gpu", ""), ("cpu", NO_GPU.1)] {
        let game = Game::start_with(&[], &[environment, &[(NO_GPU.0, drivers)]].concat());
        test(&game, renderer);
        assert_eq!(game.status()["app"]["renderer"], renderer);
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn the_game_goes_on_through_being_hidden_and_resized() {
    with_each_renderer(&[], |game, renderer| {
        game.on_window("windowunmap", &["--sync"], &[]);
        game.on_window("windowmap", &["--sync"], &[]);
        game.resize(1, 1);
        // As when a corner is dragged: each size arrives while the last is still being drawn.
        for width in (300..900).step_by(7) {
            game.on_window("windowsize", &[], &[&width.to_string(), "400"]);
        }
        game.resize(390, 844);
        game.screenshot(&format!("upright-{renderer}"));
        game.resize(1280, 720);
        let picture = game.screenshot(&format!("home-{renderer}"));
        assert!(picture.pixels().any(|pixel| pixel != picture.get_pixel(0, 0)));
    });
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn at_any_scale_factor_corners_are_hit_and_nothing_blends() {
    for factor in ["1", "1.25", "1.5", "2"] {
        with_each_renderer(&[("WINIT_X11_SCALE_FACTOR", factor)], |game, renderer| {
            game.resize(1283, 727);
            for (window, canvas) in
                [([1282, 0], [641, 0]), ([0, 726], [0, 363]), ([1282, 726], [641, 363]), ([0, 0], [0, 0])]
            {
                game.move_in_window(window[0], window[1]);
                game.wait_for("the corner", |status| status["app"]["pointer"] == json!(canvas));
            }
            // A frame that arrives while the screen is being copied tears the copy, so allow several tries.
            let is_crisp = (0..5).any(|_| {
                let picture = game.screenshot(&format!("odd-size-{renderer}"));
                picture.enumerate_pixels().all(|(x, y, pixel)| pixel == picture.get_pixel(x & !1, y & !1))
            });
            assert!(is_crisp, "at {factor} on the {renderer}");
        });
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_wayland_display_that_does_not_answer_gives_way_to_x11() {
    let folder = tempfile::tempdir().unwrap();
    let (gone, dead) = (folder.path().join("gone"), folder.path().join("dead"));
    fs::write(&dead, "").unwrap();
    for stale in [gone, dead] {
        let game = Game::start_with(&["puzzle"], &[("WAYLAND_DISPLAY", stale.to_str().unwrap())]);
        game.click("1");
        game.wait_for("the puzzle", |status| status["level"] == 1);
    }
}

/// Only the upper bound is asked for, which a busy machine cannot break.
#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_game_is_never_faster_than_the_clock_and_lets_a_stall_go() {
    const STALL: Duration = Duration::from_secs(2);
    let game = Game::start(&[]);
    let start = Instant::now();
    game.wait_steps(11);
    let before = game.steps();
    game.stall(STALL);
    game.wait_steps(60);
    let steps = (game.steps() - before) as f64;
    let due = 60.0 * (start.elapsed() - STALL).as_secs_f64();
    assert!(steps <= due + 11.0, "{steps} steps where {due} were due");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_folder_of_assets_is_followed_through_a_mistake_and_its_repair() {
    let folder = tempfile::tempdir().unwrap();
    let mut write_assets = Command::new(env!("CARGO_BIN_EXE_sandcastle"));
    assert!(write_assets.arg("assets").arg(folder.path()).output().unwrap().status.success());
    let game = Game::start(&["--assets", folder.path().to_str().unwrap()]);
    assert_eq!(game.status()["app"]["problems"], json!([]));

    let save = |text: &str| {
        fs::write(folder.path().join(".draft"), text).unwrap();
        fs::rename(folder.path().join(".draft"), folder.path().join("materials.toml")).unwrap();
    };
    save("version = 1\n[sand");
    game.wait_for("the mistake", |status| status["app"]["problems"].to_string().contains("materials.toml:2: "));
    game.screenshot("bad-asset");
    save("version = 1\n");
    game.wait_for("the repair", |status| status["app"]["problems"] == json!([]));
}
