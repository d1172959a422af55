//! Bodies and liquids that push each other.

use crate::liquids::{comes_to_rest, depths, mean};
use crate::{Lab, seeded, with_floor};
use proptest::prelude::*;
use sandcastle_engine::{Action, Area, Joint, Material, Motion, Timing, World};

#[test]
fn a_flood_carries_a_crate() {
    let mut world = World::new(900, 80).unwrap();
    world.put("water", Area::rect(0, 20, 300, 60));
    let id = world.add("wood", Area::rect(350, 68, 16, 12), |body| body);
    world.run(240);
    assert!(world.body(id).unwrap().position().x > 550.0);
}

#[test]
fn a_river_turns_a_wheel() {
    let mut world = World::new(400, 130).unwrap();
    world.put("bedrock", Area::polygon([[0.0, 98.0], [340.0, 112.0], [340.0, 130.0], [0.0, 130.0]]));
    let steel = world.material("steel").unwrap();
    let id = world
        .add("steel", Area::rect(178, 78, 44, 4), |body| body.with(Area::rect(198, 58, 4, 44), steel).density(1.0));
    world.add_joint(Joint::hinge(id, None, [200.0, 80.0])).unwrap();
    let spring = Action::pour(Area::rect(0, 80, 16, 1), world.material("water").unwrap());
    for action in [spring, Action::dig(Area::rect(341, 120, 59, 10))] {
        world.schedule(action, Timing::at(0).every(1)).unwrap();
    }
    world.run(400);
    let spins: Vec<f32> = (0..200)
        .map(|_| {
            world.step();
            world.body(id).unwrap().spin()
        })
        .collect();
    assert!(mean(&spins) < -50.0, "{}", mean(&spins));
}

#[test]
fn a_lake_pushes_a_slippery_gate_and_not_a_rough_one() {
    let [slippery, rough] = [0.02, 1.0].map(|friction| {
        let mut world = with_floor(400, 136, "bedrock", 120);
        world.put("water", Area::rect(0, 60, 120, 60));
        let id = world.add("steel", Area::rect(120, 40, 30, 80), |body| body.friction(friction).density(5.0));
        world.run(180);
        world.body(id).unwrap().position().x - 135.0
    });
    assert!(slippery > 10.0 && rough.abs() < 1.0, "{slippery} and {rough}");
}

#[test]
fn a_splash_rocks_a_far_raft_when_its_wave_arrives() {
    let mut world = with_floor(700, 150, "water", 90);
    let raft = world.add("wood", Area::rect(320, 86, 24, 8), |body| body);
    world.run(240);
    let start = world.body(raft).unwrap().position().y;
    world.add("steel", Area::rect(0, 20, 40, 40), |body| body.velocity(0.0, 100.0));
    let mut most_rise = |steps: u32| {
        (0..steps).fold(0.0, |most: f32, _| {
            world.step();
            most.max(start - world.body(raft).unwrap().position().y)
        })
    };
    let (early, late) = (most_rise(110), most_rise(160));
    assert!(early < 1.0 && late > 4.0, "{early} and {late}");
}

#[test]
fn a_block_floats_at_its_depth_between_oil_and_water() {
    for share in [0.3, 0.6] {
        let mut world = with_floor(160, 130, "water", 80);
        world.put("oil", Area::rect(0, 30, 160, 50));
        let id = world.add("steel", Area::rect(60, 8, 40, 16), |body| body.density(0.8 + 0.2 * share));
        comes_to_rest(&mut world, 90);
        let foot = world.body(id).unwrap().position().y + 8.0 - (130.0 - mean(&depths(&world, "water")[..10]));
        assert!((foot - 16.0 * share).abs() <= 2.0, "{foot} at {share}");
    }
}

#[test]
fn nearly_neutral_blocks_sink_and_rise_all_the_way() {
    let mut world = with_floor(200, 160, "water", 60);
    let ids = [(40, 1.03), (140, 0.97)]
        .map(|(x, density)| world.add("wood", Area::rect(x, 100, 16, 16), |body| body.density(density)));
    comes_to_rest(&mut world, 90);
    let [heavy, light] = ids.map(|id| world.body(id).unwrap().position().y);
    assert!(heavy > 150.0 && light < 69.0, "{heavy} and {light}");
}

#[test]
fn a_thick_liquid_bogs_a_body_down() {
    let [water, lava] = ["water", "lava"].map(|liquid| {
        let mut world = with_floor(100, 200, liquid, 30);
        let id = world.add("gold", Area::rect(44, 16, 12, 12), |body| body);
        world.run(60);
        world.body(id).unwrap().position().y - 22.0
    });
    assert!(lava > 10.0 && lava < 0.7 * water, "{lava} and {water}");
}

#[test]
fn a_full_cup_falls_as_fast_as_an_empty_one() {
    let mut world = World::new(200, 300).unwrap();
    world.put("water", Area::rect(22, 24, 36, 24));
    let ids = [20, 120].map(|x| {
        world.add("wood", Area::rect(x, 10, 40, 40), |body| body.with(Area::rect(x + 2, 10, 36, 38), Material::AIR))
    });
    world.run(70);
    let [full, empty] = ids.map(|id| world.body(id).unwrap().velocity().y);
    assert!((full / empty - 1.0).abs() < 0.1, "{full} and {empty}");
}

#[test]
fn a_narrow_blade_passes_through_a_pool_that_a_broad_one_sweeps_up() {
    let [narrow, broad] = [true, false].map(|is_narrow| {
        let mut world = World::new(200, 80).unwrap();
        world.put("water", Area::rect(20, 60, 180, 20));
        let blade = world.made_of("steel", Area::rect(14, 0, 6, 80)).motion(Motion::Kinematic).velocity(20.0, 0.0);
        world.spawn(if is_narrow { blade.narrow() } else { blade }).unwrap();
        world.run(240);
        mean(&depths(&world, "water")[..80])
    });
    assert!(narrow > 14.0 && broad == 0.0, "{narrow} and {broad}");
}

#[test]
fn a_narrow_post_lets_a_flood_by_and_stands_on_a_bed_of_gravel() {
    let mut world = with_floor(200, 100, "gravel", 80);
    let id = world.add("steel", Area::rect(90, 40, 20, 40), |body| body.narrow());
    comes_to_rest(&mut world, 10);
    let height = world.body(id).unwrap().position().y;
    world.put("water", Area::rect(0, 50, 60, 30));
    comes_to_rest(&mut world, 60);
    let water = depths(&world, "water");
    assert!((water[10] - water[190]).abs() <= 1.0 && world.body(id).unwrap().position().y < height + 2.0, "{water:?}");
}

#[test]
fn a_sunken_block_that_leans_on_a_rock_comes_to_rest() {
    for angle in [16.0, 20.0, 22.0, 24.0, 26.0, 30.0] {
        let mut world = with_floor(200, 110, "water", 53);
        world.put("rock", Area::disc(180, 120, 45));
        world.add("steel", Area::rect(116, 87, 26, 9), |body| body.density(1.186).angle(angle));
        comes_to_rest(&mut world, 40);
    }
}

proptest! {
    #![proptest_config(seeded(8))]

    #[test]
    fn whatever_falls_into_a_pond_comes_to_rest(
        blocks in prop::collection::vec((4..30, 4..20, 0.2..1.6_f32, 0.0..90.0_f32), 1..5),
        oil in 0..8,
    ) {
        let mut world = with_floor(200, 110, "water", 60);
        world.put("oil", Area::rect(0, 59 - oil, 200, 1 + oil));
        world.put("rock", Area::disc(180, 120, 45));
        for (x, (width, height, density, angle)) in (10..).step_by(42).zip(blocks) {
            world.add("steel", Area::rect(x, 15, width, height), |body| body.density(density).angle(angle));
        }
        comes_to_rest(&mut world, 120);
    }
}
