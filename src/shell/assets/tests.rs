use std::fs;
use std::time::{Duration, Instant};

use super::*;

/// Saves as careful editors do, by renaming a new file over the old.
fn save(path: &Path, text: &str) {
    let draft = path.with_file_name(".draft");
    fs::write(&draft, text).unwrap();
    fs::rename(draft, path).unwrap();
}

fn step_until_changed(assets: &Assets, path: &str) {
    let deadline = Instant::now() + Duration::from_secs(30);
    loop {
        assets.refresh();
        if assets.changed(path) {
            return;
        }
        assert!(Instant::now() < deadline, "the save of {path} was never seen");
        std::thread::sleep(Duration::from_millis(5));
    }
}

#[test]
fn saves_apply_and_a_bad_one_keeps_the_last_good_value() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("sprites")).unwrap();
    let assets = Assets::open(Some(folder.path())).unwrap().watched();
    let star = assets.sprite("ui/star");
    for (art, width, problems) in [("ww", 2, 0), ("w?", 2, 1), ("www", 3, 0)] {
        save(&folder.path().join("sprites/ui.toml"), &format!("\n[coin]\nart = '{art}'"));
        step_until_changed(&assets, "sprites/ui.toml");
        assert_eq!((assets.sprite("ui/coin").width(), assets.problems().len()), (width, problems));
        assert!(
            assets.problems().iter().all(|problem| problem.contains("ui.toml:2: coin: '?'")),
            "{:?}",
            assets.problems()
        );
        assert_eq!(assets.sprite("ui/star"), star);
    }
}

#[test]
fn bad_materials_are_refused_at_the_start() {
    let folder = tempfile::tempdir().unwrap();
    save(&folder.path().join(MATERIALS), "\n[sand");
    let problem = Assets::open(Some(folder.path())).err().unwrap();
    assert!(problem.contains("materials.toml:2: "), "{problem}");
}

#[test]
fn a_folder_adds_to_a_list_but_an_editors_backups_do_not() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("sprites")).unwrap();
    for name in ["zz.toml", "zz.toml~", "zz.toml.bak", "ui.toml"] {
        save(&folder.path().join("sprites").join(name), "");
    }
    let expected = [Assets::builtin().list("sprites"), vec!["sprites/zz.toml".to_owned()]].concat();
    assert_eq!(Assets::open(Some(folder.path())).unwrap().list("sprites"), expected);
}

#[test]
fn a_file_or_a_table_that_nothing_reads_is_named() {
    let warnings = |path: &str, text: &str| {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir_all(folder.path().join(path).parent().unwrap()).unwrap();
        save(&folder.path().join(path), text);
        let assets = Assets::open(Some(folder.path())).unwrap();
        assets.sprite("ui/star");
        assets.take_warnings().concat()
    };
    for (path, advice) in [
        ("materials.toml.txt", "did you mean materials.toml?"),
        ("levels/1.toml", "did you mean levels/01.toml?"),
        ("level/01.toml", "levels/01.toml"),
        ("ui.toml", "sprites/ui.toml"),
        ("material.toml", "writes every name"),
        ("sprites/ui.toml", "ui.toml:1: nothing uses a table named \"stra\""),
    ] {
        let said = warnings(path, "[stra]\nart = 'w'");
        assert!(said.contains(path) && said.contains(advice), "{path}: {said}");
    }
    for path in ["dam.toml", "mine.toml", "scenes/mine.toml", "levels/art.png", "notes.txt", "materials.toml~"] {
        assert_eq!(warnings(path, "size = [8, 8]"), "", "{path}");
    }
}

#[test]
fn every_built_in_sprite_sheet_is_good() {
    let assets = Assets::builtin();
    for sheet in assets.list("sprites") {
        assert!(!assets.toml::<BTreeMap<String, Sprite>>(&sheet).is_empty());
    }
}

#[test]
fn a_watched_file_gives_each_save_once() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("scene.toml");
    save(&path, "old");
    let mut watched = WatchedFile::new(path.clone());
    let mut one_second = || (0..60).filter_map(|_| watched.poll()).collect::<Vec<_>>();
    assert!(one_second().is_empty());
    save(&path, "newer");
    assert_eq!(one_second(), [b"newer"]);
}
