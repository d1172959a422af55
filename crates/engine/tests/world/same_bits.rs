//! One long run with something of everything, on every path.

use crate::{Lab, with_floor};
use sandcastle_engine::{Action, Area, Joint, Layers, Materials, Settings, Simd, Timing, World};

fn siege() -> World {
    let mut world = with_floor(400, 220, "earth", 170);
    world.put("water", Area::rect(60, 170, 90, 30));
    world.put("sand", Area::disc(190, 140, 20));
    for (column, course) in (0..32).map(|block| (block % 4, block / 4)) {
        let material = if course % 3 == 2 { "wood" } else { "stone" };
        world.add(material, Area::rect(260 + 16 * column + 8 * (course % 2), 160 - 10 * course, 16, 10), |body| body);
    }
    let sign = world.add("wood", Area::rect(100, 60, 40, 8), |body| body);
    world.add_joint(Joint::rope(sign, None, [102.0, 64.0], [90.0, 20.0])).unwrap();
    let shot = world.made_of("stone", Area::disc(20, 80, 7)).velocity(380.0, -20.0);
    world.schedule(Action::spawn(shot), Timing::at(0).every(70).until(700)).unwrap();
    world.schedule(Action::blast([250.0, 168.0], 18.0), Timing::at(200).every(250).until(700)).unwrap();
    let fire = Action::pour(Area::rect(320, 100, 20, 50), world.material("fire").unwrap());
    world.schedule(fire, Timing::at(0).every(5).until(100)).unwrap();
    world
}

/// A change to the simulation changes this hash: put in the new one. A change of machine never may.
#[test]
fn a_long_run_has_the_pinned_hash_on_every_path() {
    let hashes = [Simd::Auto, Simd::Scalar].map(|simd| {
        let mut world = siege();
        world.set_simd(simd);
        (0..1200).for_each(|_| world.step());
        format!("{:016x}", world.hash())
    });
    assert_eq!(hashes, ["d78bfda5c9eab5da"; 2]);
}

#[test]
fn any_number_of_threads_gives_the_same_bits() {
    let hashes = [1, 2, 3].map(|threads| {
        let mut world = with_floor(3100, 400, "earth", 390);
        for left in (0..3100).step_by(40) {
            world.put(if left % 120 == 0 { "water" } else { "gravel" }, Area::rect(left, 0, 30, 300));
        }
        world.add("wood", Area::rect(1010, 340, 30, 20), |body| body);
        world.set_threads(threads);
        (0..30).for_each(|_| world.step());
        assert!(world.awake_chunks() >= 200, "threads start only in a busy world");
        world.hash()
    });
    assert_eq!(hashes, [hashes[0]; 3]);
}

#[test]
fn the_hash_tells_worlds_apart_that_would_go_on_differently() {
    let build = |settings: Settings, materials: &str, finish: fn(&mut World)| {
        let materials = Materials::builtin().with_overrides("mine.toml", materials).unwrap();
        let mut world = World::with_settings(settings, materials).unwrap();
        finish(&mut world);
        world.hash()
    };
    let plain = Settings::new(64, 64);
    let with = |change: fn(&mut Settings)| {
        let mut settings = plain;
        change(&mut settings);
        build(settings, "", |_| {})
    };
    const CRATE: fn() -> Area = || Area::rect(8, 8, 8, 8);
    let mut hashes = vec![
        with(|_| {}),
        with(|settings| settings.gravity = 100.0),
        with(|settings| settings.seed = 1),
        with(|settings| settings.sleep = false),
        with(|settings| settings.sand_passes = 2),
        build(plain, "[materials.wood]\nstrength = 99", |_| {}),
        build(plain, "", |world| world.schedule(Action::dig(CRATE()), Timing::at(9)).unwrap()),
        build(plain, "", |world| world.schedule(Action::dig(CRATE()), Timing::at(8)).unwrap()),
        build(plain, "", |world| _ = world.add("wood", CRATE(), |body| body)),
        build(plain, "", |world| _ = world.add("wood", CRATE(), |body| body.tag(1))),
        build(plain, "", |world| _ = world.add("wood", CRATE(), |body| body.name("crate"))),
        build(plain, "", |world| _ = world.add("wood", CRATE(), |body| body.layers(Layers { member: 1, mask: 1 }))),
    ];
    let count = hashes.len();
    hashes.sort_unstable();
    hashes.dedup();
    assert_eq!(hashes.len(), count);
}
