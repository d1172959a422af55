use super::*;
use crate::base::random::Random;
use crate::{Action, Area, Body, Joint, Materials, Settings, Timing};

/// Something of everything that a save holds, caught in the middle of a collapse.
fn busy_world() -> World {
    let salt = "[materials.salt]\nkind = 'powder'\nsymbol = '%'\ndensity = 2.2\ncolours = ['#ffffff']";
    let materials = Materials::builtin().with_overrides("salt.toml", salt).unwrap();
    let mut world = World::with_settings(Settings::new(150, 100), materials).unwrap();
    let [earth, water, stone, wood, fire, salt] =
        ["earth", "water", "stone", "wood", "fire", "salt"].map(|name| world.material(name).unwrap());
    world.fill(Area::rect(0, 80, 150, 20), earth).unwrap();
    world.fill(Area::rect(4, 80, 40, 14), water).unwrap();
    world.set_wind(12.0).unwrap();
    for course in 0..6 {
        world.spawn(Body::new(Area::rect(90, 70 - 10 * course, 16, 10), stone).tag(7)).unwrap();
    }
    world.spawn(Body::new(Area::rect(10, 66, 20, 6), wood).name("raft")).unwrap();
    let sign = world.spawn(Body::new(Area::rect(120, 30, 20, 8), wood).name("sign")).unwrap();
    world.add_joint(Joint::hinge(sign, None, [122.0, 34.0])).unwrap();
    let shot = Body::new(Area::polygon([[20.0, 10.0], [32.0, 12.0], [24.0, 22.0]]), stone).velocity(300.0, 0.0);
    let patch = Area::mask(14, 70, 3, vec![true; 30]);
    for (action, step, every) in [
        (Action::Pour { area: Area::rect(110, 30, 30, 30), material: fire }, 0, 9),
        (Action::Pour { area: Area::rect(16, 40, 4, 1), material: salt }, 0, 3),
        (Action::Blast { centre: [86.0, 78.0].into(), radius: 14.0 }, 20, 50),
        (Action::spawn(shot), 45, 0),
        (Action::Dig { area: Area::line([50.0, 80.0], [60.0, 95.0], 3) }, 50, 0),
        (Action::Attach { body: "raft".to_owned(), area: patch, material: wood }, 55, 0),
    ] {
        world.schedule(action, Timing::at(step).every(every).until(90)).unwrap();
    }
    run(&mut world, 40);
    world
}

fn run(world: &mut World, steps: u32) {
    (0..steps).for_each(|_| world.step());
}

fn assert_balanced(world: &World) {
    for row in world.ledger() {
        assert_eq!(row.grid + row.bodies + row.flying + row.removed, row.added, "{row:?}");
    }
}

#[test]
fn a_save_taken_at_any_step_goes_on_bit_for_bit() {
    let mut world = busy_world();
    let mut copy = world.clone();
    for _ in 0..120 {
        copy = World::restore(&copy.snapshot()).unwrap();
        world.step();
        copy.step();
        assert_eq!(world.hash(), copy.hash(), "step {}", world.steps());
    }
}

#[test]
fn a_cache_from_another_release_is_passed_over() {
    let mut world = busy_world();
    let mut copy = World::restore(&write(&world, &[], *b"C000").finish(Packing::Plain)).unwrap();
    assert_eq!(world.ledger(), copy.ledger());
    run(&mut world, 4);
    run(&mut copy, 4);
    assert_balanced(&copy);
    for body in world.bodies() {
        assert!((body.position() - copy.body(body.id()).unwrap().position()).length() < 1.0, "{body:?}");
    }
}

#[test]
fn the_kept_save_of_version_1_opens_whole() {
    let Save { mut world, game } =
        Save::from_bytes("v1.sand", include_bytes!("../../tests/fixtures/save-v1.sand")).unwrap();
    assert_eq!((world.steps(), world.wind(), &game[..]), (40, 12.0, &b"the game's own"[..]));
    assert_eq!((world.joints().count(), world.schedule.len()), (1, 6));
    assert_eq!(world.body(world.find_body("raft").unwrap()).unwrap().pixels(), 120);
    let salt = world.material("salt").unwrap();
    assert_eq!(world.ledger().iter().find(|row| row.material == salt).unwrap().added, 56);
    run(&mut world, 60);
    assert_balanced(&world);
}

#[test]
fn the_kept_save_with_machines_liquids_and_anchors_opens_whole() {
    let bytes = include_bytes!("../../tests/fixtures/save-v1-machines.sand");
    let mut world = Save::from_bytes("machines.sand", bytes).unwrap().world;
    let [pier, belt, deck] = ["pier", "belt", "deck"].map(|name| world.find_body(name).unwrap());
    assert!(world.settings().collapse && world.is_anchored(112, 12) && !world.is_anchored(102, 12));
    assert!(world.matter().bodies[pier].traits.is_narrow && world.body(belt).unwrap().surface_speed() == 25.0);
    assert_eq!(world.joint(world.joints().next().unwrap()).unwrap().spring.unwrap().hertz, 2.0);
    run(&mut world, 120);
    assert!((world.body(deck).unwrap().position().y - 12.0).abs() < 1.0, "the drive that was due lifts it to its stop");
    assert_balanced(&world);
}

#[test]
fn a_damaged_cut_or_newer_save_is_refused_by_name() {
    let good = Save { world: busy_world(), game: Vec::new() }.to_bytes().unwrap();
    let refusal = |bytes: &[u8]| Save::from_bytes("slot.sand", bytes).unwrap_err().to_string();
    for at in (0..40).chain((40..good.len()).step_by(97)) {
        let mut flipped = good.clone();
        flipped[at] ^= 1;
        assert!(refusal(&flipped).starts_with("slot.sand: ") && refusal(&good[..at]).starts_with("slot.sand: "));
    }
    let mut newer = good;
    newer[8] = 2;
    assert!(refusal(&newer).contains("version 2"));
}

#[test]
fn wrong_bytes_under_a_right_checksum_are_refused_or_harmless() {
    let snapshot = busy_world().snapshot();
    let parts = SaveParts::unpack(&snapshot).unwrap();
    let tags = [SETTINGS, GRID, LEDGER, MATTER, PHYSICS, SCHEDULE, CACHE];
    let (mut random, mut refused) = (Random::at(1, 0, 0, 0), 0);
    for case in 0..350 {
        let mut writer = SaveWriter::with_capacity(0);
        for tag in tags {
            let mut part = parts.get(tag).unwrap().to_vec();
            if tag == tags[case % tags.len()] {
                let reach = if case % 2 == 0 { part.len() } else { part.len().min(24) };
                part[random.below(reach as u32) as usize] = random.below(256) as u8;
            }
            writer.part(tag, |bytes| bytes.extend(part));
        }
        match Save::from_bytes("odd.sand", &writer.finish(Packing::Plain)) {
            Ok(Save { mut world, .. }) => {
                run(&mut world, 8);
                assert_balanced(&world);
            }
            Err(_) => refused += 1,
        }
    }
    assert!((50..350).contains(&refused), "{refused}");
}
