//! Typing on other keyboards, and the clipboard as another program sees it.

use std::fs::{self, File};
use std::process::Stdio;

use crate::Game;
use crate::desktop::Desktop;
use crate::process::{Process, eventually, output_of};

/// X's codes for the keys that an American keyboard labels so.
const E: &str = "26";
const V: &str = "55";
const Z: &str = "52";
const TWO: &str = "11";
const LEFT_BRACKET: &str = "34";

const EMPTY_PROMPT: [&str; 3] = ["fall", "--text", ""];

/// Another program, which offers this text for as long as it lives.
fn copy(desktop: &Desktop, text: &str) -> Process {
    let file = desktop.folder().join("copied.txt");
    fs::write(&file, text).unwrap();
    let (program, flags) = match desktop.is_wayland() {
        true => ("wl-copy", &["--foreground", "--type", "text/plain"][..]),
        false => ("xclip", &["-quiet", "-selection", "clipboard"][..]),
    };
    let mut command = desktop.command(program);
    let owner = Process::start(command.args(flags).stdin(File::open(file).unwrap()).stderr(Stdio::null()));
    assert!(eventually(|| clipboard(desktop) == text), "{program} did not copy");
    owner
}

fn clipboard(desktop: &Desktop) -> String {
    let (program, flags) = match desktop.is_wayland() {
        true => ("wl-paste", &["--no-newline"][..]),
        false => ("xclip", &["-out", "-selection", "clipboard"][..]),
    };
    String::from_utf8(desktop.command(program).args(flags).output().unwrap().stdout).unwrap()
}

fn start_with_keyboard(layout: &str, arguments: &[&str]) -> Game {
    let desktop = Desktop::x11();
    // xdotool's keyboard takes a layout only once it has been used.
    desktop.xdotool(&["key", "shift"]);
    output_of(desktop.command("setxkbmap").arg(layout));
    Game::start_on(desktop, arguments, &[])
}

fn wait_for_typed(game: &Game, text: &str) {
    game.wait_for(text, |status| status["typed"] == text);
}

#[test]
#[ignore = "needs Xvfb, xdotool and setxkbmap"]
fn a_french_keyboard_types_with_its_dead_keys() {
    let game = start_with_keyboard("fr", &EMPTY_PROMPT);
    [TWO, LEFT_BRACKET, E, &format!("shift+{LEFT_BRACKET}"), E, Z].into_iter().for_each(|key| game.key(key));
    wait_for_typed(&game, "éêëw");
}

#[test]
#[ignore = "needs Xvfb, xdotool, setxkbmap and xclip"]
fn a_russian_keyboard_pastes_with_the_key_in_the_place_of_v() {
    let game = start_with_keyboard("ru", &EMPTY_PROMPT);
    let _owner = copy(&game.desktop, "Crème");
    game.key(&format!("ctrl+{V}"));
    wait_for_typed(&game, "Crème");
}

#[test]
#[ignore = "needs Xvfb, xdotool, xclip, Weston and wl-clipboard"]
fn a_pasted_site_makes_share_copy_a_link_on_x11_and_wayland() {
    const SITE: &str = "https://example.org/sand/";
    for desktop in [Desktop::x11, Desktop::wayland] {
        let game = Game::start_on(desktop(), &[], &[]);
        let _owner = copy(&game.desktop, SITE);
        ["Settings", "Site"].into_iter().for_each(|label| game.click(label));
        game.key("ctrl+v");
        game.wait_for("the pasted site", |status| status["app"]["settings"]["site"] == SITE);
        ["Done", "Sand Fall", "File", "Share"].into_iter().for_each(|label| game.click(label));
        game.wait_for("the link", |_| clipboard(&game.desktop).starts_with(&format!("{SITE}#")));
    }
}
