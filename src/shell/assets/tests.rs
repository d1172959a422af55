use std::fs;

use super::*;

/// Saves as careful editors do, by renaming a new file over the old.
fn save(path: &Path, text: &str) {
    let draft = path.with_file_name(".draft");
    fs::write(&draft, text).unwrap();
    fs::rename(draft, path).unwrap();
}

/// Takes a second's steps, and counts those in which the file changed.
fn changes_in_a_second(assets: &Assets, path: &str) -> usize {
    let step = |_: &u32| {
        assets.refresh();
        assets.changed(path)
    };
    (0..60).filter(step).count()
}

/// An empty folder with `scenes` in it, and assets that follow it.
fn followed_folder() -> (tempfile::TempDir, Assets) {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("scenes")).unwrap();
    let assets = Assets::open(Some(folder.path())).unwrap().watched();
    (folder, assets)
}

#[test]
fn saves_apply_and_a_bad_one_keeps_the_last_good_value() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("sprites")).unwrap();
    let assets = Assets::open(Some(folder.path())).unwrap().watched();
    let star = assets.sprite("ui/star");
    for (art, width, problems) in [("ww", 2, 0), ("w?", 2, 1), ("www", 3, 0)] {
        save(&folder.path().join("sprites/ui.toml"), &format!("\n[coin]\nart = '{art}'"));
        assert_eq!(changes_in_a_second(&assets, "sprites/ui.toml"), 1);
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
fn a_save_of_the_same_length_within_one_tick_of_the_disc_s_clock_applies() {
    let (folder, assets) = followed_folder();
    let (path, tick) = (folder.path().join("scenes/a.toml"), std::time::SystemTime::now());
    assert!(assets.bytes("scenes/a.toml").is_err());
    for text in ["one", "two"] {
        fs::write(&path, text).unwrap();
        fs::File::options().write(true).open(&path).unwrap().set_modified(tick).unwrap();
        assert_eq!(changes_in_a_second(&assets, "scenes/a.toml"), 1);
        assert_eq!(assets.bytes("scenes/a.toml"), Ok(text.into()));
    }
}

#[test]
fn a_deleted_file_gives_way_to_the_built_in_one_and_takes_its_mistake_along() {
    let (folder, assets) = followed_folder();
    let builtin = assets.bytes(MATERIALS);
    save(&folder.path().join(MATERIALS), "[sand");
    assert_eq!((changes_in_a_second(&assets, MATERIALS), assets.problems().len()), (1, 1));
    fs::remove_file(folder.path().join(MATERIALS)).unwrap();
    assert_eq!((changes_in_a_second(&assets, MATERIALS), assets.problems().len()), (1, 0));
    assert_eq!(assets.bytes(MATERIALS), builtin);
}

#[test]
fn any_name_is_read_listed_and_followed_even_when_its_folder_is_replaced() {
    for path in ["scenes/dam.v2.toml", "scenes/a b.c.d.toml", "scenes/дом.toml", "scenes/art.2x.png"] {
        let (folder, assets) = followed_folder();
        assert!(assets.bytes(path).is_err());
        for text in ["one", "three"] {
            save(&folder.path().join(path), text);
            assert_eq!((changes_in_a_second(&assets, path), assets.bytes(path)), (1, Ok(text.into())), "{path}");
            assert_eq!(assets.list("scenes").contains(&path.to_owned()), path.ends_with(".toml"));
            assert!(Assets::open(Some(folder.path())).unwrap().take_warnings().is_empty(), "{path}");
            fs::rename(folder.path().join("scenes"), folder.path().join(format!(".{text}"))).unwrap();
            fs::create_dir(folder.path().join("scenes")).unwrap();
        }
    }
}

#[cfg(unix)]
#[test]
fn a_link_is_followed_when_its_target_is_saved_and_when_it_leads_to_a_twin() {
    const PATH: &str = "scenes/mine.toml";
    let ((folder, assets), elsewhere) = (followed_folder(), tempfile::tempdir().unwrap());
    let [first, twin] = ["first", "twin"].map(|name| elsewhere.path().join(name));
    save(&first, "old");
    std::os::unix::fs::symlink(&first, folder.path().join(PATH)).unwrap();
    assert_eq!(assets.bytes(PATH), Ok("old".into()));
    save(&first, "newer");
    assert_eq!((changes_in_a_second(&assets, PATH), assets.bytes(PATH)), (1, Ok("newer".into())));

    save(&twin, "other");
    fs::File::open(&twin).unwrap().set_modified(first.metadata().unwrap().modified().unwrap()).unwrap();
    fs::remove_file(folder.path().join(PATH)).unwrap();
    std::os::unix::fs::symlink(&twin, folder.path().join(PATH)).unwrap();
    assert_eq!((changes_in_a_second(&assets, PATH), assets.bytes(PATH)), (1, Ok("other".into())));
}

#[test]
fn a_file_that_is_gone_or_empty_for_a_moment_of_a_save_is_not_seen_so() {
    const PATH: &str = "scenes/mine.toml";
    for begin_save in [|path: &Path| fs::remove_file(path), |path: &Path| fs::write(path, "")] {
        let (folder, assets) = followed_folder();
        save(&folder.path().join(PATH), "old");
        assert_eq!(assets.bytes(PATH), Ok("old".into()));
        begin_save(&folder.path().join(PATH)).unwrap();
        (0..12).for_each(|_| assets.refresh());
        assert_eq!(assets.bytes(PATH), Ok("old".into()));
        save(&folder.path().join(PATH), "newer");
        assert_eq!((changes_in_a_second(&assets, PATH), assets.bytes(PATH)), (1, Ok("newer".into())));
    }
}

#[test]
fn a_path_cannot_lead_out_of_the_folder() {
    let (folder, _) = followed_folder();
    let outside = folder.path().join("outside.png");
    save(&outside, "private");
    let assets = Assets::open(Some(&folder.path().join("scenes"))).unwrap();
    for path in ["../outside.png", outside.to_str().unwrap()] {
        assert_eq!(assets.bytes(path), Err(format!("{path}: there is no such asset")));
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
    for name in ["zz.toml", "zz.toml~", "zz.toml.bak", ".#zz.toml", "01.old.toml", "ui.toml"] {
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
        ("puzzles/01.old.toml", "did you mean puzzles/01.toml?"),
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
