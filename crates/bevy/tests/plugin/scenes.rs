use std::path::Path;

use bevy::asset::io::memory::{Dir, MemoryAssetReader};
use bevy::asset::io::{AssetSourceBuilder, AssetSourceId};
use bevy::asset::{AssetLoadFailedEvent, LoadState};

use super::*;

const FILE: &str = "levels/yard.scene.toml";
const YARD: &str =
    "version = 1\nsize = [64, 64]\nbody = [{ name = 'crate', material = 'wood', rect = [8, 8, 16, 16] }]";
/// One opaque pixel.
const GIF: &[u8] = b"GIF89a\x01\0\x01\0\x80\0\0\xff\xff\xff\0\0\0,\0\0\0\0\x01\0\x01\0\0\x02\x02D\x01\0;";

fn load(scene: impl Into<Vec<u8>>, pictures: &[&str]) -> (App, Dir) {
    let (mut app, folder) = (App::new(), Dir::default());
    folder.insert_asset(Path::new(FILE), scene.into());
    pictures.iter().for_each(|name| folder.insert_asset(Path::new(name), GIF.to_vec()));
    let root = folder.clone();
    let source = AssetSourceBuilder::new(move || Box::new(MemoryAssetReader { root: root.clone() }));
    app.register_asset_source(AssetSourceId::Default, source);
    let mut app = plug_in(app);
    listen::<AssetLoadFailedEvent<SceneFile>>(&mut app);
    let scene = app.world().resource::<AssetServer>().load(FILE);
    app.insert_resource(ActiveScene(scene));
    (app, folder)
}

/// As Bevy's file watcher does.
fn save(app: &App, folder: &Dir, text: &str) {
    folder.insert_asset_text(Path::new(FILE), text);
    app.world().resource::<AssetServer>().reload(FILE);
}

fn wait_for<M: Message>(app: &mut App, count: usize) {
    for _ in 0..60_000 {
        if heard::<M>(app).len() >= count {
            return run(app, 3);
        }
        app.update();
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
    panic!("no {}", std::any::type_name::<M>());
}

fn failure(app: &mut App) -> String {
    wait_for::<AssetLoadFailedEvent<SceneFile>>(app, 1);
    heard::<AssetLoadFailedEvent<SceneFile>>(app)[0].error.to_string()
}

fn names(app: &mut App) -> Vec<String> {
    app.world_mut().query_filtered::<&Name, With<BodyHandle>>().iter(app.world()).map(Name::to_string).collect()
}

#[test]
fn each_good_save_rebuilds_the_world_once_and_a_bad_one_keeps_it() {
    let (mut app, folder) = load(YARD, &[]);
    wait_for::<SceneBuilt>(&mut app, 1);
    assert_eq!(names(&mut app), ["crate"]);

    save(&app, &folder, &YARD.replace("'wood'", "'wod'"));
    let error = failure(&mut app);
    assert!(error.contains("levels/yard.scene.toml:3") && error.contains("did you mean \"wood\""), "{error}");
    assert_eq!(names(&mut app), ["crate"]);

    save(&app, &folder, &YARD.replace("crate", "barrel"));
    wait_for::<SceneBuilt>(&mut app, 2);
    assert_eq!((names(&mut app), heard::<SceneBuilt>(&app).len()), (vec!["barrel".into()], 2));
    let scene = &app.world().resource::<ActiveScene>().0;
    assert!(matches!(app.world().resource::<AssetServer>().load_state(scene), LoadState::Loaded));
}

#[test]
fn a_scene_saved_as_utf16_with_windows_line_ends_is_the_same() {
    let text = format!("\u{feff}{}", YARD.replace('\n', "\r\n"));
    let (mut app, _) = load(text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>(), &[]);
    wait_for::<SceneBuilt>(&mut app, 1);
    assert_eq!(names(&mut app), ["crate"]);
}

fn with_pictures(names: [&str; 2]) -> String {
    let fill = |(x, name)| format!("\n[[fill]]\nmaterial = 'bedrock'\npicture = '{name}'\nat = [{x}, 60]");
    (40..).zip(names).map(fill).fold(YARD.to_owned(), |scene, fill| scene + &fill)
}

#[test]
fn pictures_are_read_from_beside_the_scene() {
    let (mut app, _) = load(with_pictures(["dot #1.gif", "../art/dot.gif"]), &["levels/dot #1.gif", "art/dot.gif"]);
    wait_for::<SceneBuilt>(&mut app, 1);
    let world = world(&mut app);
    assert_eq!(world.count(&Area::rect(0, 0, 64, 64), world.material("bedrock").unwrap()), 2);
}

#[test]
fn a_picture_that_is_missing_or_outside_the_assets_is_an_error_with_its_line() {
    for (name, cause) in [("lost.gif", "not found"), ("../../dot.gif", "outside")] {
        let (mut app, _) = load(with_pictures(["dot.gif", name]), &["levels/dot.gif"]);
        let error = failure(&mut app);
        assert!(error.contains("yard.scene.toml:10") && error.contains(name) && error.contains(cause), "{error}");
    }
}
