//! The scene file, through the public API.

use std::io::{Cursor, ErrorKind};

use image::{ImageFormat, Rgba, RgbaImage};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use sandcastle_engine::{Area, Body, Edges, Error, Joint, Materials, Motion, Scene, Settings, Vec2, World};

const VERSION_1: &str = include_str!("fixtures/scene-v1.toml");
const HEAD: &str = "version = 1\nsize = [32, 32]\n";

/// A row of a pale, a clear and a red pixel.
fn dots() -> Vec<u8> {
    let colours = [[0xEE, 0xC3, 0x9A, 255], [0, 0, 0, 0], [0xAD, 0x30, 0x30, 255]];
    let mut bytes = Cursor::new(Vec::new());
    RgbaImage::from_fn(3, 1, |x, _| Rgba(colours[x as usize])).write_to(&mut bytes, ImageFormat::Png).unwrap();
    bytes.into_inner()
}

fn photo() -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    let picture = image::RgbImage::from_fn(32, 32, |x, y| image::Rgb([(x * y * 37) as u8, (x * 91) as u8, y as u8]));
    picture.write_to(&mut bytes, ImageFormat::Jpeg).unwrap();
    bytes.into_inner()
}

fn build_bytes(bytes: &[u8]) -> Result<World, Error> {
    parse(bytes)?.build()
}

fn parse(bytes: &[u8]) -> Result<Scene, Error> {
    let picture = |name: &str| match name {
        "dots.png" => Ok(dots()),
        "photo.jpg" => Ok(photo()),
        "cut.jpg" => Ok(photo()[..photo().len() - 40].to_vec()),
        "cut.png" => Ok(dots()[..40].to_vec()),
        // The header of a GIF that claims to be 65,535 pixels square.
        "vast.gif" => Ok(b"GIF89a\xFF\xFF\xFF\xFF\x80\0\0\0\0\0\0\0\0,\0\0\0\0\x01\0\x01\0\0\x02\x02D\x01\0;".to_vec()),
        _ => Err(ErrorKind::NotFound.into()),
    };
    Scene::parse("f", bytes, &Materials::builtin(), picture)
}

fn build(text: &str) -> Result<World, Error> {
    build_bytes(text.as_bytes())
}

fn amount(world: &World, name: &str) -> u64 {
    let material = world.material(name).unwrap();
    world.ledger().iter().filter(|row| row.material == material).map(|row| row.grid + row.bodies + row.flying).sum()
}

fn name_at(world: &World, x: i32, y: i32) -> &str {
    &world.materials().get(world.matter_at(x, y).0).name
}

#[test]
fn version_1_is_read_as_it_always_was() {
    let mut world = build(VERSION_1).unwrap();
    let amounts = ["sand", "water", "gravel", "oil", "snow", "ash", "gunpowder", "brick"].map(|m| amount(&world, m));
    assert_eq!(amounts, [30, 52, 32, 24, 2, 2, 2, 96]);
    assert_eq!((world.bodies().count(), world.joints().count(), world.settings().seed), (10, 4, 7));

    let body = |name: &str| world.body(world.find_body(name).unwrap()).unwrap();
    assert_eq!((body("crate").mass(), body("crate").tag()), (128.0, 42));
    assert_eq!((body("crate").angle().round(), body("crate").spin().round()), (15.0, 20.0));
    assert_eq!(body("crate").velocity(), Vec2::new(3.0, -4.0));
    assert_eq!((body("hammer").pixels(), name_at(&world, 57, 30), name_at(&world, 50, 30)), (56, "steel", "wood"));
    assert_eq!((body("shelf").position(), body("shelf").motion()), (Vec2::new(80.5, 40.0), Motion::Fixed));
    assert_eq!(body("lift").motion(), Motion::Kinematic);

    (0..10).for_each(|_| world.step());
    assert_eq!(amount(&world, "gold_dust"), 6);
    assert_eq!(world.body(world.find_body("shelf").unwrap()).unwrap().pixels(), 48);
    assert!(world.find_body("shot").is_some());
}

#[test]
fn files_as_people_save_them_give_the_same_world() {
    let clean = build(VERSION_1).unwrap().hash();
    let utf_16: Vec<u8> = format!("\u{FEFF}{VERSION_1}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [
        utf_16,
        format!("\u{FEFF}{VERSION_1}").into_bytes(),
        [b"# ch\xE2teau\n", VERSION_1.as_bytes()].concat(),
        VERSION_1.replace('\n', "\r\n").into_bytes(),
        VERSION_1.replace("\"wood", "\"Wood").replace("hinge", "HINGE").replace("\"pour", "\"Pour").into_bytes(),
        VERSION_1.replace("material =", "Material =").replace("[[body]]", "[[Body]]").into_bytes(),
        VERSION_1.replace("version = 1", "version = 1.0").replace("[160, 96]", "[160.0, 96.0]").into_bytes(),
        VERSION_1.replace("nn.\n.aa", "    nn.  \n     aa\n    ").into_bytes(),
    ] {
        assert_eq!(build_bytes(&bytes).unwrap().hash(), clean);
    }
}

#[test]
fn a_picture_takes_the_materials_nearest_in_colour() {
    let world = build(&format!("{HEAD}fill = [{{ picture = 'dots.png', at = [4, 4] }}]")).unwrap();
    assert_eq!([4, 5].map(|x| name_at(&world, x, 4)), ["sand", "air"]);
    assert!(["brick", "cloth"].contains(&name_at(&world, 6, 4)));
}

#[test]
fn a_mistake_gets_its_line_and_cause() {
    const BOX: &str = "[[body]]\nname = 'box'\nmaterial = 'steel'\nrect = [8, 8, 10, 10]\n";
    let joint = |rest: &str| format!("{BOX}[[joint]]\nkind = 'hinge'\nat = [8, 8]\n{rest}");
    let picture = |name: &str| format!("[[fill]]\nat = [0, 0]\npicture = '{name}'");
    let action = |rest: &str| format!("[[action]]\nstep = 5\ndisc = [1, 1, 1]\n{rest}");
    for (text, line, cause) in [
        (BOX.replace("steel", "stele"), 5, r#"no material "stele"; did you mean "steel"?"#),
        (BOX.replace("steel", "water"), 5, "water"),
        (BOX.replace("10, 10]", "900000, 900000]"), 6, "rect"),
        (BOX.replace("10, 10]", "0, 0]"), 6, "rect"),
        (BOX.replace("10]", "10"), 6, "]"),
        (format!("{BOX}velocty = [1, 0]"), 7, r#"did you mean "velocity"?"#),
        (format!("{BOX}velocity = [nan, 0]"), 7, "velocity"),
        (format!("{BOX}density = -1"), 7, "density"),
        (format!("{BOX}disc = [5, 5, 3]"), 7, "two areas"),
        (format!("{BOX}repeat = [60000, 60000]"), 7, "limit of 50000 bodies"),
        (joint("bodies = ['bax']"), 10, r#"no body "bax"; did you mean "box"?"#),
        (joint("bodies = ['box', 'box']"), 10, "two different names"),
        (joint("bodies = ['box']\nlimits = [10, -10]"), 11, "limits"),
        (format!("{BOX}{}", joint("bodies = ['box']")), 14, "more than one body"),
        (picture("gone.png"), 5, "gone.png"),
        (picture("cut.png"), 5, "cut.png"),
        (picture("vast.gif"), 5, "limit"),
        ("[[fill]]\nat = [0, 0]\nmap = 's§'".to_owned(), 5, "row 1 at column 2"),
        (format!("[[fill]]\nat = [0, 0]\nmap = '''{}{}'''", "s\n".repeat(9000), "s".repeat(9000)), 5, "limit"),
        (action("do = 'dgi'"), 6, r#"did you mean "dig"?"#),
        (action("do = 'dig'\nevery = 0"), 7, "every"),
        (action("do = 'dig'\nevery = 1\nuntil = 4"), 8, "until"),
        (action("do = 'attach'\nmaterial = 'wood'\nbody = 'box'"), 8, "no body"),
        (format!("{BOX}repeat = [3000, 1]\nspacing = [0, 0]"), 8, "more \"spacing\""),
        ("[[grains]]\nmaterial = 'sand'\nrows = '1 2 3'".to_owned(), 5, "row 1"),
        ("[[grains]]\nmaterial = 'stone'\nrows = '1 2 3 4'".to_owned(), 4, "a powder"),
        ("[materials.wood]\nrubble = 'water'".to_owned(), 4, "must be a powder"),
        ("[terrain]\nlevel = 7".to_owned(), 4, "level"),
        ("sand_passes = 99".to_owned(), 3, "sand_passes"),
    ] {
        let error = build(&format!("{HEAD}{text}")).expect_err(cause).to_string();
        assert!(error.starts_with(&format!("f:{line}: ")) && error.contains(cause), "{cause}: {error}");
    }
}

#[test]
fn a_likely_slip_opens_with_a_warning() {
    let warnings = |text: &str| parse(format!("{HEAD}{text}").as_bytes()).unwrap().warnings().to_vec();
    let body = |rest: &str| format!("[[body]]\nmaterial = 'wood'\n{rest}");
    let fill = |rest: &str| format!("[[fill]]\nmaterial = 'stone'\n{rest}\nat = [0, 0]");
    for (text, cause) in [
        (body("rect = [32, 4, 8, 8]"), "the body is outside"),
        (body("rect = [4, -8, 8, 8]"), "the body is outside"),
        (body("position = [-9, 4]\nrect = [4, 4, 8, 8]"), "the body is outside"),
        (body("repeat = [5, 1]\nrect = [0, 4, 8, 8]"), "a copy is outside"),
        ("[[fill]]\nmaterial = 'sand'\nrect = [4, 40, 8, 8]".to_owned(), "outside the world"),
        (fill("map = '''\nSSS\nS\tS'''"), "row 2 has a tab"),
        (fill("map = '''\n\tS\n    S'''"), "row 2 has a tab"),
        (fill("map = \"\"\"\n//\\\\\n\"\"\""), "a backslash is an escape"),
        (fill("picture = 'cut.jpg'"), "ends too early"),
    ] {
        let said: Vec<String> = warnings(&text).iter().map(Error::to_string).collect();
        assert!(said.len() == 1 && said[0].starts_with("f:5: ") && said[0].contains(cause), "{cause}: {said:?}");
    }
    let sky = format!("edges = 'sky'\n{}", body("rect = [4, -80, 8, 8]"));
    for text in [sky, body("rect = [30, 4, 8, 8]"), fill("map = '''\n\tS\n\t S'''"), fill("picture = 'photo.jpg'")] {
        assert_eq!(warnings(&text), []);
    }
    assert_eq!(parse(VERSION_1.as_bytes()).unwrap().warnings(), []);
}

#[test]
fn a_heap_is_refused_however_it_is_written() {
    const BOX: &str = "material = 'steel'\nrect = [8, 8, 8, 8]\n";
    let spawn = |step: usize| format!("[[action]]\ndo = 'spawn'\nstep = {step}\n{BOX}");
    let moved = |x: usize| format!("[[body]]\nmaterial = 'steel'\nrect = [{}, 0, 8, 8]\nposition = [9, 9]\n", 8 * x);
    let read = |text: String| parse(format!("{HEAD}{text}").as_bytes());
    for text in [format!("[[body]]\n{BOX}").repeat(3000), spawn(7).repeat(3000), (0..3000).map(moved).collect()] {
        assert!(read(text).unwrap_err().to_string().contains("on top of each other"));
    }
    let ghosts = format!("[[body]]\n{BOX}repeat = [3000, 1]\nspacing = [0, 0]\nlayers = {{ member = 1, mask = 2 }}");
    for text in [(0..3000).map(spawn).collect(), format!("[[body]]\n{BOX}repeat = [100, 100]"), ghosts] {
        read(text).unwrap();
    }
}

#[test]
fn a_newer_version_is_named_before_its_keys() {
    let error = build("novelty = 1\nversion = 2").unwrap_err().to_string();
    assert_eq!(error, "f:2: this scene is of version 2, and this release reads up to version 1");
}

#[test]
fn an_exported_world_loads_as_it_was() {
    let mut world = build(VERSION_1).unwrap();
    world.step();
    let mut copy = build(&Scene::export(&world).unwrap()).unwrap();
    assert_eq!(copy.settings(), world.settings());
    assert!((0..96).all(|y| (0..160).all(|x| copy.cell(x, y) == world.cell(x, y))));
    assert_eq!((copy.bodies().count(), copy.joints().count()), (10, 4));
    for (a, b) in world.bodies().zip(copy.bodies()) {
        assert_eq!((a.pixels(), a.mass(), a.tag(), a.motion()), (b.pixels(), b.mass(), b.tag(), b.motion()));
        assert_eq!((a.position(), a.velocity()), (b.position(), b.velocity()));
        assert!((a.angle() - b.angle()).abs() < 1e-3 && a.name().is_none_or(|name| b.name() == Some(name)));
    }
    (0..9).for_each(|_| copy.step());
    assert_eq!(amount(&copy, "gold_dust"), 6);
    assert!(copy.find_body("shot").is_some());
}

#[test]
fn a_world_that_no_scene_can_hold_is_not_exported() {
    let world = build(&format!("{HEAD}body = [{{ material = 'steel', rect = [999999, 0, 10, 2] }}]")).unwrap();
    assert!(Scene::export(&world).unwrap_err().to_string().contains("position"));
}

/// A place, a size and a number to choose things by.
type Stroke = (u8, u8, u8, usize);

/// A world of the user's own materials, with loose matter, bodies and joints, caught just after a blast.
fn busy_world(strokes: &[Stroke], is_flooded: bool, steps: u8) -> World {
    let mine = "materials.salt = { kind = 'powder', symbol = '%', colours = '#ffffff' }\nmaterials.wood.density = 3
        reactions.salting = { of = 'salt', with = 'oil', becomes = 'sand', chance = 0.01 }";
    let mut settings = Settings::new(64, 64);
    settings.edges = [Edges::Closed, Edges::Sky, Edges::Open][strokes.len() % 3];
    let mut world = World::with_settings(settings, Materials::builtin().with_overrides("mine", mine).unwrap()).unwrap();
    if is_flooded {
        world.fill(Area::rect(0, 0, 64, 64), world.material("water").unwrap()).unwrap();
    }
    for &(x, y, size, choice) in strokes {
        let names = ["salt", "oil", "smoke", "rock", "wood", "glass", "steel", "wood"];
        let (area, material) = (Area::rect(x, y, size, 6), world.material(names[choice % 8]).unwrap());
        if choice % 8 < 4 {
            world.fill(area, material).unwrap();
            continue;
        }
        let id = world.spawn(Body::new(area, material).angle(f32::from(size) * 7.0).spin(f32::from(x))).unwrap();
        let (other, at) =
            (world.bodies().map(|body| body.id()).find(|&other| other != id), world.body(id).unwrap().position());
        let joint = match choice / 8 % 4 {
            0 => Joint::hinge(id, other, at).limits(-20.0, 50.0),
            1 => Joint::rope(id, None, at, Vec2::new(32.0, 60.0)),
            2 => Joint::weld(id, other, at),
            _ => continue,
        };
        world.add_joint(joint).unwrap();
    }
    world.step();
    world.blast([f32::from(strokes[0].0), f32::from(strokes[0].1)], 12.0).unwrap();
    (0..steps).for_each(|_| world.step());
    world
}

fn assert_exports_whole(world: &World) {
    let copy = build(&Scene::export(world).unwrap()).unwrap();
    let materials = world.materials();
    assert_eq!((copy.settings(), copy.materials().iter().count()), (world.settings(), materials.iter().count()));
    for material in materials.iter() {
        let name = &materials.get(material).name;
        assert_eq!(
            (copy.materials().get(material), amount(&copy, name)),
            (materials.get(material), amount(world, name))
        );
    }
    assert_eq!(copy.bodies().count(), world.bodies().count());
    for (a, b) in world.bodies().zip(copy.bodies()) {
        assert_eq!(
            (a.pixels(), a.mass(), a.position(), a.velocity()),
            (b.pixels(), b.mass(), b.position(), b.velocity())
        );
    }
    let joints = |world: &World| -> Vec<_> {
        world.joints().filter_map(|id| world.joint(id)).filter(|joint| !joint.broken).collect()
    };
    assert_eq!(joints(&copy).len(), joints(world).len());
    for (a, b) in joints(world).into_iter().zip(joints(&copy)) {
        assert!(a.kind == b.kind && (a.anchors[0] - b.anchors[0]).length() < 0.01, "{a:?} became {b:?}");
        let turn = if a.kind == sandcastle_engine::JointKind::Hinge { a.angle - b.angle } else { 0.0 };
        assert!(a.limits == b.limits && (a.length - b.length).abs() + turn.abs() < 0.02, "{a:?} became {b:?}");
    }
}

const ODD_VALUES: [&str; 16] = [
    "0",
    "-1",
    "1",
    "0.001",
    "33",
    "-2147483648",
    "4294967295",
    "1e9",
    "-1e38",
    "1e-40",
    "nan",
    "true",
    "[]",
    "{}",
    "''",
    "[[1]]",
];

/// The fixture with some numbers swapped for odd values, and some lines lost.
fn mangled(swaps: &[(prop::sample::Index, &str)], lost_line: Option<prop::sample::Index>) -> String {
    let is_digit = |byte: &u8| byte.is_ascii_digit() || *byte == b'.';
    let mut pieces: Vec<&[u8]> = VERSION_1.as_bytes().chunk_by(|a, b| is_digit(a) == is_digit(b)).collect();
    let numbers: Vec<usize> = (0..pieces.len()).filter(|&i| pieces[i][0].is_ascii_digit()).collect();
    for (place, value) in swaps {
        pieces[*place.get(&numbers)] = value.as_bytes();
    }
    let text = String::from_utf8(pieces.concat()).unwrap();
    let mut lines: Vec<&str> = text.lines().collect();
    if let Some(line) = lost_line {
        lines.remove(line.index(lines.len()));
    }
    lines.join("\n")
}

fn assert_runs_or_names_the_file(bytes: &[u8]) {
    match build_bytes(bytes) {
        Ok(mut world) => {
            (0..24).for_each(|_| world.step());
            assert!(world.ledger().iter().all(|row| row.grid + row.bodies + row.flying + row.removed == row.added));
        }
        Err(error) => assert!(matches!(error, Error::File { .. }), "{error}"),
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn an_export_of_any_world_holds_all_of_it(
        strokes in prop::collection::vec((0..50u8, 0..56u8, 4..14u8, 0..32usize), 1..12),
        is_flooded: bool,
        steps in 0..30u8,
    ) {
        assert_exports_whole(&busy_world(&strokes, is_flooded, steps));
    }

    #[test]
    fn odd_values_never_panic(
        swaps in prop::collection::vec((any::<prop::sample::Index>(), prop::sample::select(&ODD_VALUES[..])), 1..3),
        lost_line in prop::option::of(any::<prop::sample::Index>()),
    ) {
        assert_runs_or_names_the_file(mangled(&swaps, lost_line).as_bytes());
    }

    #[test]
    fn damaged_bytes_never_panic(place in 0..VERSION_1.len(), length in 0..40usize, junk in any::<[u8; 2]>()) {
        let mut bytes = VERSION_1.as_bytes().to_vec();
        bytes.splice(place..(place + length).min(bytes.len()), junk.into_iter().take(length % 3));
        assert_runs_or_names_the_file(&bytes);
    }
}

#[test]
fn machines_go_on_alike_from_a_save_and_from_an_export() {
    let text = r#"version = 1
        size = [300, 200]
        body = [
            { name = "deck", material = "steel", rect = [20, 150, 40, 6] },
            { name = "flap", material = "steel", rect = [100, 20, 50, 4] },
            { name = "load", material = "steel", rect = [200, 60, 10, 10] },
            { name = "tyre", material = "steel", disc = [260, 100, 9], surface_speed = 12 },
        ]
        joint = [
            { kind = "slider", bodies = ["deck"], at = [40, 153], axis = [1, -2], limits = [0, 30], motor = { speed = 20, max_force = 1e6 } },
            { kind = "hinge", bodies = ["flap"], at = [102, 22], limits = [-10, 50], spring = { hertz = 0.2, damping = 1, target = 20 } },
            { kind = "rope", bodies = ["load"], from = [205, 60], to = [205, 40], length = 90 },
            { kind = "wheel", bodies = ["tyre"], at = [260, 100], axis = [0, 1], spring = { hertz = 1, damping = 1 }, motor = { speed = 200, max_torque = 1e7 } },
        ]"#;
    let build = |text: &str| {
        let no_pictures = |_: &str| Err(std::io::ErrorKind::NotFound.into());
        Scene::parse("machines.toml", text.as_bytes(), &Materials::builtin(), no_pictures).unwrap().build().unwrap()
    };
    let mut world = build(text);
    (0..25).for_each(|_| world.step());
    let mut saved = sandcastle_engine::World::restore(&world.snapshot()).unwrap();
    let mut exported = build(&Scene::export(&world).unwrap());
    (0..200).for_each(|_| [&mut world, &mut saved, &mut exported].into_iter().for_each(|world| world.step()));
    assert_eq!(saved.hash(), world.hash());
    for (id, copy) in world.joints().zip(exported.joints()) {
        let (joint, copy) = (world.joint(id).unwrap(), exported.joint(copy).unwrap());
        let is_angle_kept = joint.length > 0.0 || (joint.angle - copy.angle).abs() < 0.5;
        assert!(is_angle_kept && (joint.travel - copy.travel).abs() < 0.1, "{joint:?} became {copy:?}");
    }
    assert_eq!(exported.bodies().map(|body| body.surface_speed()).sum::<f32>(), 12.0);
}
