//! `sandcastle run`, as a user calls it.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Command, Output, Stdio};

use image::AnimationDecoder;
use image::codecs::gif::GifDecoder;
use sandcastle_engine::Save;
use serde_json::Value;
use tempfile::TempDir;

const SCENE: &str = "version = 1\nsize = [6, 4]\n[[fill]]\nmaterial = 'gravel'\nrect = [2, 0, 1, 1]\n";

/// A folder that holds `SCENE` under a name with a space and an accent.
struct Folder(TempDir);

impl Folder {
    const SCENE_NAME: &str = "mon château.toml";

    fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        folder.write(Self::SCENE_NAME, SCENE);
        folder
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    fn command(&self, flags: &str) -> Command {
        self.command_for(Self::SCENE_NAME, flags)
    }

    fn command_for(&self, file: &str, flags: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_sandcastle"));
        command.args(["run", file]).args(flags.split_whitespace()).current_dir(&self.0);
        command
    }

    fn run(&self, flags: &str) -> Output {
        self.command(flags).output().unwrap()
    }

    #[cfg(unix)]
    fn run_in_shell(&self, limits: &str, arguments: &str) -> Output {
        let script = format!("{limits}; exec \"$0\" run {arguments}");
        Command::new("sh")
            .args(["-c", &script, env!("CARGO_BIN_EXE_sandcastle")])
            .current_dir(&self.0)
            .output()
            .unwrap()
    }
}

fn reports(output: &Output) -> Vec<Value> {
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    output.stdout.lines().map(|line| serde_json::from_str(&line.unwrap()).unwrap()).collect()
}

fn assert_refused(output: &Output, status: i32, words: &str) {
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(status) && message.contains(words) && output.stdout.is_empty(), "{message}");
}

#[test]
fn every_reports_the_start_and_the_end_and_no_line_twice() {
    let folder = Folder::new();
    for (steps, expected) in [(0, vec![0]), (8, vec![0, 4, 8]), (9, vec![0, 4, 8, 9])] {
        let lines = reports(&folder.run(&format!("--steps {steps} --json --every 4")));
        assert_eq!(lines.iter().map(|line| line["steps"].as_u64().unwrap()).collect::<Vec<_>>(), expected);
    }
}

#[test]
fn the_files_show_the_last_frame() {
    let folder = Folder::new();
    let output = folder.run("--steps 5 --cells cells.txt --out a.png --out a.GIF --out a.toml");
    assert!(String::from_utf8(output.stdout).unwrap().contains("gravel"));
    assert_eq!(folder.read("cells.txt"), b"......\n......\n......\n..g...\n");

    let png = image::load_from_memory(&folder.read("a.png")).unwrap().into_rgba8();
    assert_ne!(png[(2, 3)], png[(3, 3)]);
    let frames = GifDecoder::new(std::io::Cursor::new(folder.read("a.GIF"))).unwrap().into_frames();
    let frames = frames.collect_frames().unwrap();
    assert!(frames[0].buffer() != &png && frames.last().unwrap().buffer() == &png);

    folder.write(Folder::SCENE_NAME, folder.read("a.toml"));
    folder.run("--steps 0 --cells again.txt");
    assert_eq!(folder.read("again.txt"), folder.read("cells.txt"));
}

#[test]
fn a_save_goes_on_as_the_scene_would_and_keeps_the_games_part() {
    let folder = Folder::new();
    folder.write(Folder::SCENE_NAME, format!("{SCENE}[[action]]\nstep = 7\ndo = 'dig'\nrect = [0, 0, 6, 4]"));
    let straight = reports(&folder.run("--steps 9 --json"));
    folder.run("--steps 1 --out a.sand");
    let save = Save::from_bytes("a.sand", &folder.read("a.sand")).unwrap();
    folder.write("a.sand", Save { game: b"kings".to_vec(), ..save }.to_bytes().unwrap());
    reports(&folder.command_for("a.sand", "--steps 3 --json --out a.sand").output().unwrap());
    assert_eq!(Save::from_bytes("a.sand", &folder.read("a.sand")).unwrap().game, b"kings");

    folder.write("renamed.bak", folder.read("a.sand"));
    let resumed = reports(&folder.command_for("renamed.bak", "--steps 5 --json").output().unwrap());
    for key in ["steps", "hash", "ledger"] {
        assert_eq!(resumed[0][key], straight[0][key]);
    }
    for damaged in [&[], &folder.read("a.sand")[..50], SCENE.as_bytes()] {
        folder.write("bad.sand", damaged);
        assert_refused(&folder.command_for("bad.sand", "").output().unwrap(), 1, "bad.sand: it is");
    }
}

#[test]
fn assets_lie_over_the_built_in_materials() {
    let folder = Folder::new();
    folder.write("materials.toml", "[materials.gravel]\nsymbol = '%'");
    assert_eq!(reports(&folder.run("--json --assets ."))[0]["ledger"]["gravel"]["symbol"], "%");
    folder.write("materials.toml", "[materials.gravel]\ndensty = 2");
    assert_refused(&folder.run("--assets ."), 1, "materials.toml:2");
    assert_refused(&folder.run("--assets nowhere"), 1, "nowhere");
}

#[test]
fn no_output_replaces_an_input() {
    let folder = Folder::new();
    folder.run("--out art.png --out a.sand");
    folder.write("materials.toml", "version = 1");
    folder.write(Folder::SCENE_NAME, format!("{SCENE}[[fill]]\npicture = 'art.png'\nat = [0, 0]"));
    folder.write("map.txt", "o\n.");
    let files = || ["art.png", "a.sand", "materials.toml", "map.txt"].map(|name| folder.read(name));
    let before = files();
    let fall = Command::new(env!("CARGO_BIN_EXE_sandcastle"))
        .args(["fall", "map.txt", "--out", "./map.txt"])
        .current_dir(&folder.0)
        .output();
    let save = folder.command_for("a.sand", "--cells a.sand").output();
    for output in
        [folder.run("--out ./art.png"), folder.run("--assets . --out materials.toml"), fall.unwrap(), save.unwrap()]
    {
        assert_refused(&output, 1, "overwrite an input");
    }
    assert_eq!(files(), before);
}

#[cfg(unix)]
#[test]
fn standard_output_is_added_to_and_never_replaced() {
    let folder = Folder::new();
    for (redirect, start) in [(">>", "before\n..g"), (">", "..g")] {
        folder.write("log", "before\n");
        folder.run_in_shell("true", &format!("mon*.toml --steps 0 --cells /dev/stdout {redirect} log"));
        let log = String::from_utf8(folder.read("log")).unwrap();
        assert!(log.starts_with(start) && log.contains("gravel"), "{log}");
    }
}

#[test]
fn a_level_keeps_its_rules_through_a_save_and_an_export() {
    let folder = Folder::new();
    folder.write(Folder::SCENE_NAME, format!("{SCENE}[siege]\nhint = 'Aim low.'\nred.king = [1.5, 2]"));
    folder.run("--out a.sand --out a.toml");
    reports(&folder.command_for("a.sand", "--json --out b.toml").output().unwrap());
    for text in ["a.toml", "b.toml"].map(|name| String::from_utf8(folder.read(name)).unwrap()) {
        assert!(text.contains("Aim low.") && text.contains("king = [1.5, 2.0]"), "{text}");
    }
}

#[test]
fn a_likely_slip_is_a_warning_and_the_run_goes_on() {
    let folder = Folder::new();
    folder.write(Folder::SCENE_NAME, format!("{SCENE}[[body]]\nmaterial = 'wood'\nrect = [50, 0, 4, 4]"));
    let output = folder.run("--json --steps 1");
    assert_eq!(reports(&output).len(), 1);
    assert!(output.stderr.starts_with("warning: mon château.toml:8: rect: the body is outside".as_bytes()));
}

#[test]
fn a_skipped_action_is_told_of_once() {
    let folder = Folder::new();
    let scene = "version = 1\nsize = [2100, 2100]\nbody = [{ name = 'a', material = 'steel', rect = [0, 4, 4, 4] }]
        action = [{ step = 1, every = 1, do = 'attach', body = 'a', material = 'steel', rect = [0, 0, 2100, 2100] }]";
    folder.write(Folder::SCENE_NAME, scene);
    let said = String::from_utf8(folder.run("--steps 4").stderr).unwrap();
    assert!(said.starts_with("warning: an action of the scene was skipped: ") && said.lines().count() == 1, "{said}");
}

#[test]
fn a_wrong_command_line_exits_with_2() {
    let folder = Folder::new();
    for (flags, words) in [("--every 3", "--json"), ("--threads 0", "--threads"), ("--out a.bmp", ".png or .gif")] {
        assert_refused(&folder.run(flags), 2, words);
    }
}

#[test]
fn a_failure_exits_with_1_and_leaves_files_alone() {
    let folder = Folder::new();
    assert_refused(&folder.run("--steps 99999999999 --out nowhere/a.png"), 1, "a.png");
    assert_refused(&folder.command("--out").arg(Folder::SCENE_NAME).output().unwrap(), 1, "overwrite an input");
    folder.write("old.gif", "kept");
    folder.write(Folder::SCENE_NAME, SCENE.replace("gravel", "gravle"));
    assert_refused(&folder.run("--out old.gif"), 1, "mon château.toml:4: ");
    assert_eq!(folder.read("old.gif"), b"kept");
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 2);
}

/// A limit on file size stands in for a full disk: the write fails part of the way through.
#[cfg(unix)]
#[test]
fn a_write_that_fails_half_way_keeps_the_old_file() {
    let folder = Folder::new();
    folder.write("big.toml", SCENE.replace("6, 4", "600, 400"));
    folder.write("cells.txt", "kept");
    let output = folder.run_in_shell("trap '' XFSZ; ulimit -f 8", "big.toml --steps 0 --cells cells.txt");
    assert_refused(&output, 1, "cells.txt: cannot write");
    assert_eq!(folder.read("cells.txt"), b"kept");
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 3);
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let folder = Folder::new();
    let mut command = folder.command("--steps 99999999999 --json --every 1");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
fn an_interrupt_leaves_files_alone() {
    let folder = Folder::new();
    folder.write("old.gif", "kept");
    let mut command = folder.command("--steps 99999999999 --json --every 1 --out old.gif --out new.png");
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(folder.read("old.gif"), b"kept");
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 2);
}

#[cfg(target_os = "linux")]
#[test]
fn what_is_past_a_limit_is_refused_within_400_megabytes() {
    let (folder, body) = (Folder::new(), "[[body]]\nmaterial = 'wood'\nrect = [0, 0, 2000, 2000]\n");
    for text in [
        SCENE.replace("6, 4", "32768, 32768"),
        format!("{SCENE}{}", body.repeat(100)),
        format!("{SCENE}{body}repeat = [200, 200]"),
        format!("{SCENE}[[fill]]\nat = [0, 0]\npicture = '/dev/zero'"),
        format!("{SCENE}x = {}", "[".repeat(100_000)),
        format!("{SCENE}x = [{}]", "{},".repeat(2_000_000)),
    ] {
        folder.write("vast.toml", text);
        assert_refused(&folder.run_in_shell("ulimit -v 400000", "vast.toml"), 1, "vast.toml");
    }
    assert_refused(&folder.run_in_shell("ulimit -v 400000", "/dev/zero"), 1, "limit");
}

#[test]
fn two_outputs_never_share_a_file() {
    assert_refused(&Folder::new().run("--steps 1 --out same.toml --cells ./same.toml"), 1, "share");
}

#[test]
fn a_level_with_a_mistake_runs_but_is_not_copied_without_its_rules() {
    let folder = Folder::new();
    folder.write(Folder::SCENE_NAME, format!("{SCENE}[siege]\ntitle = 'Mine'\n[siege.blue]\nglod = 7\n"));
    assert!(folder.run("--steps 1 --out look.png").status.success());
    for copy in ["copy.toml", "copy.sand"] {
        assert_refused(&folder.run(&format!("--steps 1 --out {copy}")), 1, "glod");
    }
    folder.write(Folder::SCENE_NAME, format!("{SCENE}[siege]\nsky = 'nigth'\n"));
    assert!(String::from_utf8_lossy(&folder.run("--steps 1").stderr).contains("night"));
}
