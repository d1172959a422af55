//! `sandcastle link`, and the commands that take what it prints.

use std::fs;
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

const SITE: &str = "https://example.org/game/";
const SCENE: &str = "version = 1\nsize = [60, 40]\nfill = [{ material = 'sand', disc = [30, 10, 8] }]\n";
const LEVEL: &str = include_str!("../src/siege/rules/tests/level-v1.toml");
const PUZZLE: &str = include_str!("../assets/puzzles/04.toml");

struct Folder(TempDir);

impl Folder {
    fn holding(files: &[(&str, &str)]) -> Self {
        let folder = Self(TempDir::new().unwrap());
        for (name, text) in files {
            let path = folder.0.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).and_then(|()| fs::write(path, text)).unwrap();
        }
        folder
    }

    fn add_picture(&self, name: &str, picture: image::RgbImage) {
        picture.save(self.0.path().join(name)).unwrap();
    }

    fn call(&self, arguments: &[&str]) -> Output {
        let mut command = Command::new(env!("CARGO_BIN_EXE_sandcastle"));
        command.args(arguments).current_dir(&self.0).env("SANDCASTLE_DATA", self.0.path().join("data"));
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").output().unwrap()
    }

    fn printed(&self, arguments: &[&str]) -> String {
        let output = self.call(arguments);
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap().trim().to_owned()
    }

    fn link(&self, file: &str, mode: &str) -> String {
        let link = self.printed(&["link", file, "--site", SITE]);
        assert!(link.starts_with(&format!("{SITE}#sand1.{mode}.")), "{link}");
        link
    }

    fn report(&self, arguments: &[&str]) -> Value {
        serde_json::from_str(&self.printed(&[arguments, &["--json"]].concat())).unwrap()
    }

    fn hash(&self, scene: &str) -> Value {
        self.report(&["run", scene, "--steps", "30"])["hash"].take()
    }

    fn assert_refuses(&self, arguments: &[&str], status: i32, words: &str) {
        let output = self.call(arguments);
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(status) && message.contains(words) && message.len() < 400, "{message}");
    }
}

fn speckles(side: u32) -> image::RgbImage {
    let mut state = 1_u32;
    image::RgbImage::from_fn(side, side, |_, _| {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        let [red, green, blue, _] = state.to_be_bytes();
        image::Rgb([red, green, blue])
    })
}

#[test]
fn each_kind_of_file_gives_the_same_result_as_its_link() {
    let files = [("a/é b.toml", SCENE), ("level.toml", LEVEL), ("puzzle.toml", PUZZLE), ("map.txt", "oo.\n...\n.#.")];
    let folder = Folder::holding(&files);
    folder.printed(&["run", "a/é b.toml", "--steps", "9", "--out", "save.sand"]);
    for file in ["a/é b.toml", "save.sand"] {
        assert_eq!(folder.hash(&folder.link(file, "sandbox")), folder.hash(file));
    }
    let [linked, level] = [&folder.link("level.toml", "siege"), "level.toml"].map(|it| folder.report(&["siege", it]));
    assert_eq!([&linked["hash"], &linked["level"]], [&level["hash"], &level["level"]]);
    let puzzle = folder.link("puzzle.toml", "puzzle");
    assert_eq!(folder.report(&["puzzle", &puzzle]), folder.report(&["puzzle", "puzzle.toml"]));
    folder.add_picture("logo.png", speckles(16));
    for file in ["map.txt", "logo.png"] {
        let fall = |input: &str| {
            folder.printed(&["fall", input, "--frames", "3", "--out", "out.png"]);
            fs::read(folder.0.path().join("out.png")).unwrap()
        };
        assert_eq!(fall(&folder.link(file, "fall")), fall(file));
    }
}

#[test]
fn a_scene_brings_its_pictures_and_materials() {
    let pictured = format!("{SCENE}body = [{{ picture = 'art.png', at = [2, 2] }}]");
    let heavy = "version = 1\n[materials.sand]\ndensity = 9.0";
    let files = [("pictured.toml", &pictured[..]), ("plain.toml", SCENE), ("mine/materials.toml", heavy)];
    let (folder, elsewhere) = (Folder::holding(&files), Folder::holding(&[]));
    folder.add_picture("art.png", speckles(8));
    assert_eq!(elsewhere.hash(&folder.link("pictured.toml", "sandbox")), folder.hash("pictured.toml"));
    let link = folder.printed(&["link", "plain.toml", "--site", SITE, "--assets", "mine"]);
    assert_eq!(
        elsewhere.hash(&link),
        folder.report(&["run", "plain.toml", "--steps", "30", "--assets", "mine"])["hash"]
    );
    assert_ne!(elsewhere.hash(&link), folder.hash("plain.toml"));
}

/// `link` never writes such a one, so it is spelt here as `docs/links.md` says.
#[test]
fn a_link_reads_no_file_of_the_one_who_opens_it() {
    use base64::Engine;

    let content = format!("level.toml\n{LEVEL}\n[[anchor]]\npicture = 'art.png'\nat = [0, 0]");
    let packed = miniz_oxide::deflate::compress_to_vec(content.as_bytes(), 6);
    let body = format!("sand1.siege.{}", base64::engine::general_purpose::URL_SAFE_NO_PAD.encode(packed));
    let link = format!("{SITE}#{body}.{:08x}", crc32fast::hash(body.as_bytes()));
    let folder = Folder::holding(&[("mine/levels/level.toml", LEVEL)]);
    ["art.png", "mine/levels/art.png"].iter().for_each(|name| folder.add_picture(name, speckles(4)));
    for command in [&["run"][..], &["siege", "--json"], &["sandbox"]] {
        folder.assert_refuses(&[command, &[&link, "--assets", "mine"]].concat(), 1, "art.png");
    }
}

#[test]
fn every_command_refuses_a_cut_link() {
    let folder = Folder::holding(&[("scene.toml", SCENE)]);
    let link = folder.link("scene.toml", "sandbox");
    for command in [&["run"][..], &["sandbox"], &["siege"], &["puzzle"], &["fall"], &["link", "--site", SITE]] {
        for length in [link.len() - 1, SITE.len() + 3, SITE.len()] {
            folder.assert_refuses(&[command, &[&link[..length]]].concat(), 1, "This link");
        }
    }
}

#[test]
fn a_link_that_is_given_to_the_wrong_command_names_the_right_one() {
    let folder = Folder::holding(&[("level.toml", LEVEL), ("puzzle.toml", PUZZLE), ("map.txt", "o\n.")]);
    for (file, mode, wrong) in [
        ("level.toml", "siege", &["puzzle", "fall"][..]),
        ("puzzle.toml", "puzzle", &["run", "sandbox", "siege", "fall"]),
        ("map.txt", "fall", &["run", "sandbox", "siege", "puzzle"]),
    ] {
        let link = folder.link(file, mode);
        wrong.iter().for_each(|command| folder.assert_refuses(&[command, &link], 1, &format!("`sandcastle {mode}`")));
    }
}

#[test]
fn a_wrong_or_vast_file_gets_no_link() {
    let folder = Folder::holding(&[("scene.toml", "version = 1\nsise = [9, 9]"), ("notes.txt", "Dear all")]);
    folder.add_picture("photo.png", speckles(200));
    for (file, words) in [
        ("scene.toml", "scene.toml:2: unknown key \"sise\"; did you mean \"size\""),
        ("notes.txt", "notes.txt:1"),
        ("absent.toml", "cannot read"),
        ("photo.png", "send the file instead"),
    ] {
        folder.assert_refuses(&["link", file, "--site", SITE], 1, words);
    }
}

#[test]
fn the_site_is_the_flag_or_else_the_setting() {
    let folder = Folder::holding(&[("scene.toml", SCENE)]);
    folder.assert_refuses(&["link", "scene.toml"], 2, "--site");
    for site in ["example.org", "javascript:alert(1)", "https://", "https://a b/"] {
        folder.assert_refuses(&["link", "scene.toml", "--site", site], 2, "address of the game's page");
    }
    let link = folder.link("scene.toml", "sandbox");
    let settings = r#"{"version": 1, "data": {"site": "http://localhost:8000/?mode=siege"}}"#;
    let moved = Folder::holding(&[("data/settings.json", settings)]).printed(&["link", &link]);
    assert_eq!(moved, link.replace(SITE, "http://localhost:8000/"));
}
