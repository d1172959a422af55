//! Powder that rides on bodies, bears them, and is pushed by them.

use crate::{Lab, seeded, with_floor};
use proptest::prelude::*;
use sandcastle_engine::{Area, BodyId, Joint, Motion, Vec2, World};

/// A heap of 225 grains whose foot is at this row, round column 150.
fn heap(world: &mut World, foot: f32) {
    world.put("sand", Area::polygon([[135.0, foot], [150.0, foot - 15.0], [165.0, foot]]));
}

/// The share of the sand that lies over a body, within `reach` of its centre.
fn carried(world: &World, id: BodyId, reach: f32) -> f32 {
    let (body, cells) = (world.body(id).unwrap(), world.cells("sand"));
    let places = cells.iter().map(|&(x, y)| body.to_local([x as f32 + 0.5, y as f32 + 0.5]));
    places.filter(|place| place.x.abs() < reach && (-40.0..8.0).contains(&place.y)).count() as f32
        / world.amount("sand") as f32
}

fn mean_column(world: &World) -> f32 {
    world.cells("sand").iter().map(|&(x, _)| x as f32 + 0.5).sum::<f32>() / world.amount("sand") as f32
}

/// A deck that a heap has been poured on.
fn loaded_deck(tilt: f32) -> (World, BodyId) {
    let mut world = World::new(300, 300).unwrap();
    let deck = world.add("steel", Area::rect(110, 150, 80, 3), |body| body.angle(tilt).motion(Motion::Kinematic));
    heap(&mut world, 140.0);
    world.run(60);
    (world, deck)
}

fn tray(world: &mut World, velocity: Vec2) -> BodyId {
    let steel = world.material("steel").unwrap();
    world.put("sand", Area::rect(123, 140, 54, 10));
    world.add("steel", Area::rect(120, 150, 60, 3), |body| {
        let walled = body.with(Area::rect(120, 138, 3, 12), steel).with(Area::rect(177, 138, 3, 12), steel);
        walled.motion(Motion::Kinematic).velocity(velocity.x, velocity.y)
    })
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_deck_keeps_its_heap_at_any_speed_in_any_direction(speed in 5.0..400.0_f32, heading in 0.0..360.0_f32, tilt in -15.0..15.0_f32) {
        let mut world = World::new(300, 300).unwrap();
        let velocity = Vec2::new(speed, 0.0).rotated(heading);
        let deck = world.add("steel", Area::rect(110, 150, 80, 3), |body| {
            body.angle(tilt).motion(Motion::Kinematic).velocity(velocity.x, velocity.y)
        });
        let corners = [[-15.0, -1.5], [0.0, -12.0], [15.0, -1.5]].map(|corner| world.body(deck).unwrap().to_world(corner));
        world.pour(Area::polygon(corners), world.material("sand").unwrap()).unwrap();
        world.run((6000.0 / speed).min(300.0) as u32);
        prop_assert!(carried(&world, deck, 20.0) >= 0.95, "{}", carried(&world, deck, 20.0));
    }

    #[test]
    fn a_crate_rides_on_a_load_without_sinking_into_it(speed in 10.0..90.0_f32, heading in 0.0..360.0_f32, left in 128.0..160.0_f32) {
        let (mut world, velocity) = (World::new(300, 300).unwrap(), Vec2::new(speed, 0.0).rotated(heading));
        let tray = tray(&mut world, velocity);
        let id = world.add("wood", Area::rect(left, 128, 12, 12), |body| body.velocity(velocity.x, velocity.y));
        let place = |world: &World| world.body(id).unwrap().position() - world.body(tray).unwrap().position();
        let start = place(&world);
        world.run(70);
        prop_assert!((place(&world) - start).length() < 1.5, "{:?}", place(&world) - start);
        prop_assert_eq!(carried(&world, tray, 28.0), 1.0);
    }

    #[test]
    fn a_blade_pushes_a_heap_ahead_of_itself(speed in 5.0..60.0_f32, depth in 2..6, is_leftward: bool) {
        let (mut world, way) = (with_floor(400, 96, "bedrock", 80), if is_leftward { -1.0 } else { 1.0 });
        world.put("sand", Area::rect(160, 80 - depth, 80, depth));
        let blade = world.add("steel", Area::rect(198.0 - 50.0 * way, 40, 4, 40), |body| {
            body.motion(Motion::Kinematic).velocity(way * speed, 0.0)
        });
        world.run((120.0 * 60.0 / speed) as u32);
        let edge = world.body(blade).unwrap().position().x;
        prop_assert_eq!(world.cells("sand").iter().filter(|&&(x, _)| (x as f32 - edge) * way < 0.0).count(), 0);
    }

    #[test]
    fn a_fast_wheel_stays_on_level_sand(radius in 6..14, speed in 100.0..300.0_f32) {
        let mut world = with_floor(900, 120, "sand", 100);
        let wheel = world.add("wood", Area::disc(30, 100 - radius, radius), |body| {
            body.velocity(speed, 0.0).spin((speed / radius as f32).to_degrees())
        });
        for _ in 0..120 {
            world.step();
            let height = 100.0 - radius as f32 - world.body(wheel).unwrap().position().y;
            prop_assert!(height < 4.0, "it leapt {height} px");
        }
    }

    #[test]
    fn a_fast_car_stays_on_level_sand(radius in 6..13, speed in 100.0..220.0_f32, density in 1.0..4.0_f32) {
        let mut world = with_floor(800, 120, "sand", 100);
        let car = world.add("steel", Area::rect(20, 92 - radius, 48, 8), |body| body.density(density));
        for x in [26, 62] {
            let wheel = world.add("steel", Area::disc(x, 100 - radius, radius), |body| body.density(2.0));
            let axle = Joint::hinge(wheel, Some(car), [x as f32, (100 - radius) as f32]);
            world.add_joint(axle.motor((speed / radius as f32).to_degrees(), 6e6)).unwrap();
        }
        for _ in 0..200 {
            world.step();
            let height = (96 - radius) as f32 - world.body(car).unwrap().position().y;
            prop_assert!(height < 5.0, "it leapt {height} px");
        }
        prop_assert!(world.body(car).unwrap().position().x > 150.0);
    }
}

#[test]
fn a_heap_stays_on_a_deck_that_starts_gently_and_not_on_one_that_is_jerked_away() {
    let kept = [1.0, 200.0].map(|gain| {
        let (mut world, deck) = loaded_deck(0.0);
        for step in 1..=40 {
            world.set_velocity(deck, [(gain * step as f32).min(140.0), 0.0], 0.0).unwrap();
            world.run(1);
        }
        carried(&world, deck, 40.0)
    });
    assert!(kept[0] == 1.0 && kept[1] < 0.3, "{kept:?}");
}

#[test]
fn a_heap_slides_off_a_deck_that_tips_past_its_friction() {
    let kept = [20.0, 40.0].map(|degrees| {
        let (mut world, deck) = loaded_deck(0.0);
        for _ in 0..360 {
            let left = degrees - world.body(deck).unwrap().angle();
            world.set_velocity(deck, Vec2::ZERO, left.clamp(0.001, 20.0)).unwrap();
            world.run(1);
        }
        carried(&world, deck, 40.0)
    });
    assert!(kept[0] == 1.0 && kept[1] < 0.1, "{kept:?}");
}

#[test]
fn a_roller_throws_its_sand_off_the_way_that_it_turns() {
    for way in [-1.0, 1.0] {
        let mut world = World::new(300, 200).unwrap();
        world.add("steel", Area::disc(150, 130, 40), |body| body.motion(Motion::Kinematic).spin(40.0 * way));
        world.put("sand", Area::rect(142, 84, 16, 6));
        world.run(300);
        let astray: Vec<_> =
            world.cells("sand").into_iter().filter(|&(x, y)| y < 150 || (x - 150) as f32 * way < 0.0).collect();
        assert_eq!(astray, []);
        assert!((mean_column(&world) - 150.0) * way > 30.0);
    }
}

#[test]
fn a_weight_on_sand_bears_on_the_body_under_it_and_they_sleep_together() {
    let mut world = World::new(300, 200).unwrap();
    let cup = tray(&mut world, Vec2::ZERO);
    world.set_motion(cup, Motion::Dynamic).unwrap();
    let weld = world.add_joint(Joint::weld(cup, None, [150.0, 151.0])).unwrap();
    world.run(120);
    let before = world.joint(weld).unwrap().force;
    let lid = world.add("steel", Area::rect(135, 128, 30, 12), |body| body);
    world.run(240);
    let share = (world.joint(weld).unwrap().force - before) / (world.body(lid).unwrap().mass() * 160.0);
    assert!((0.9..1.1).contains(&share) && world.bodies().all(|body| body.is_asleep()), "{share}");
}

#[test]
fn a_sled_slides_on_sand_as_far_as_its_friction_lets_it() {
    for friction in [0.05_f32, 0.2, 0.6] {
        let mut world = with_floor(500, 100, "sand", 80);
        let runner = Area::polygon([[20.0, 72.0], [64.0, 72.0], [56.0, 80.0], [20.0, 80.0]]);
        let sled = world.add("wood", runner, |body| body.friction(friction).velocity(100.0, 0.0));
        let start = world.body(sled).unwrap().position().x;
        world.run(300);
        let share = (world.body(sled).unwrap().position().x - start)
            / (100.0 * 100.0 / (2.0 * (friction * 0.6).sqrt() * 160.0));
        assert!((0.85..1.1).contains(&share), "friction {friction}: {share}");
    }
}

#[test]
fn a_belt_carries_sand_at_its_own_speed_on_the_level_and_on_a_slope() {
    for (tilt, speed) in [(0.0, 40.0), (-10.0, 30.0), (-18.0, 40.0), (18.0, -20.0), (10.0, 30.0)] {
        let mut world = World::new(300, 300).unwrap();
        world.add("steel", Area::rect(20, 150, 260, 6), |body| body.angle(tilt).fixed().surface_speed(speed));
        world.pour(Area::rect(144, 140, 12, 6), world.material("sand").unwrap()).unwrap();
        world.run(30);
        let start = mean_column(&world);
        world.run(90);
        let share = (mean_column(&world) - start) / (1.5 * Vec2::new(speed, 0.0).rotated(tilt).x);
        assert!((0.8..1.2).contains(&share), "at {tilt}°: {share}");
    }
}

#[test]
fn a_machine_pushes_a_heap_that_is_lighter_than_itself() {
    let mut world = with_floor(400, 96, "bedrock", 80);
    world.put("sand", Area::polygon([[100.0, 80.0], [119.0, 61.0], [138.0, 80.0]]));
    let blade = world.add("steel", Area::rect(90, 40, 4, 40), |body| body.friction(0.0));
    let weight = world.amount("sand") as f32 * world.materials().get(world.material("sand").unwrap()).density * 160.0;
    world.add_joint(Joint::slider(blade, None, [92.0, 60.0], [1.0, 0.0]).motor(20.0, 2.5 * weight)).unwrap();
    world.run(360);
    assert!(mean_column(&world) > 190.0, "{}", mean_column(&world));
}
