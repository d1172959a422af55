//! Liquids alone, against theory.

use crate::{Lab, with_floor};
use sandcastle_engine::{Action, Area, Materials, Settings, Timing, World};

const GRAVITY: f32 = 160.0;

/// The cells of a liquid in each column.
pub fn depths(world: &World, liquid: &str) -> Vec<f32> {
    let mut depths = vec![0.0; world.settings().width as usize];
    world.cells(liquid).iter().for_each(|&(x, _)| depths[x as usize] += 1.0);
    depths
}

pub fn mean(values: &[f32]) -> f32 {
    values.iter().sum::<f32>() / values.len() as f32
}

fn spread(values: &[f32]) -> f32 {
    values.iter().copied().fold(f32::MIN, f32::max) - values.iter().copied().fold(f32::MAX, f32::min)
}

#[track_caller]
pub fn comes_to_rest(world: &mut World, seconds: u32) {
    let is_still = |world: &World| world.awake_chunks() == 0 && world.bodies().all(|body| body.is_asleep());
    let rests = (0..seconds).any(|_| {
        (0..59).for_each(|_| world.step());
        world.run(1);
        is_still(world) && world.flying() == 0
    });
    assert!(rests, "{} chunks are awake after {seconds} s", world.awake_chunks());
}

fn stand(world: &mut World, liquid: &str, depth: impl Fn(f32) -> f32) {
    let Settings { width, height, .. } = *world.settings();
    for x in 0..width {
        let depth = depth(x as f32).round() as u32;
        world.put(liquid, Area::rect(x, height - depth, 1, depth));
    }
}

/// Arms 12 wide, with water up to these rows.
fn u_tube(left: i32, right: i32) -> World {
    let mut world = with_floor(64, 160, "water", 148);
    world.put("water", Area::rect(0, left, 12, 160));
    world.put("water", Area::rect(52, right, 12, 160));
    world.put("bedrock", Area::rect(12, 0, 40, 148));
    world
}

#[test]
fn a_broken_dam_follows_ritter_in_either_direction_and_any_thin_liquid() {
    for (liquid, depth, is_mirrored) in [("water", 50, false), ("water", 70, true), ("acid", 60, false)] {
        let mut world = World::new(1000, 80).unwrap();
        world.put(liquid, Area::rect(if is_mirrored { 600 } else { 0 }, 80 - depth, 400, depth));
        world.run(120);
        let mut found = depths(&world, liquid);
        if is_mirrored {
            found.reverse();
        }
        let reach = 2.0 * (GRAVITY * depth as f32).sqrt();
        for (x, found) in (5..).step_by(10).zip(found.chunks(10)) {
            let root = (2.0 - (x as f32 - 400.0) / reach).clamp(0.0, 3.0) / 3.0;
            assert!((mean(found) / depth as f32 - root * root).abs() < 0.1, "{liquid} at {x}: {found:?}");
        }
    }
}

#[test]
fn a_tank_sloshes_at_its_period_under_any_gravity_and_passes_and_then_sleeps() {
    for (gravity, sand_passes) in [(160.0, 3), (60.0, 1), (400.0, 8)] {
        let mut settings = Settings::new(200, 70);
        (settings.gravity, settings.sand_passes) = (gravity, sand_passes);
        let mut world = World::with_settings(settings, Materials::builtin()).unwrap();
        stand(&mut world, "water", |x| 48.0 - 16.0 * x / 199.0);
        for sign in [-1.0, 1.0] {
            world.run((60.0 * 200.0 / (gravity * 40.0).sqrt()) as u32);
            let water = depths(&world, "water");
            assert!(sign * (mean(&water[..30]) - mean(&water[170..])) > 5.0, "under {gravity}: {water:?}");
        }
        comes_to_rest(&mut world, 60);
        assert!(spread(&depths(&world, "water")) <= 1.0);
    }
}

#[test]
fn a_u_tube_swings_past_its_level_and_oil_presses_one_arm_down() {
    let mut world = u_tube(50, 110);
    world.run(150);
    assert!(depths(&world, "water")[58] - depths(&world, "water")[6] > 30.0);
    let mut world = u_tube(90, 90);
    world.put("oil", Area::rect(0, 50, 12, 40));
    comes_to_rest(&mut world, 60);
    assert!((depths(&world, "water")[58] - depths(&world, "water")[6] - 32.0).abs() <= 2.0);
}

#[test]
fn a_hole_flows_at_torricellis_rate() {
    for head in [30, 120] {
        let mut world = World::new(700, 200).unwrap();
        world.put("water", Area::rect(0, 140 - head, 400, head));
        world.put("bedrock", Area::rect(0, 140, 403, 60));
        world.put("bedrock", Area::rect(400, 0, 3, 136));
        let [before, after] = [60, 60].map(|steps| {
            world.run(steps);
            depths(&world, "water")[..400].iter().sum::<f32>()
        });
        let share = (before - after) / 4.0 / (2.0 * GRAVITY * (head - 4) as f32).sqrt();
        assert!((0.8..1.05).contains(&share), "{share} under {head}");
    }
}

#[test]
fn a_primed_siphon_levels_two_tanks_and_stays_full() {
    let mut world = World::new(220, 150).unwrap();
    for (material, [x, y, width, height]) in [
        ("water", [0, 50, 100, 70]),
        ("water", [104, 120, 116, 30]),
        ("bedrock", [0, 120, 104, 30]),
        ("bedrock", [88, 20, 16, 90]),
        ("bedrock", [100, 20, 16, 120]),
        ("water", [90, 22, 6, 88]),
        ("water", [90, 22, 24, 6]),
        ("water", [108, 22, 6, 118]),
    ] {
        world.put(material, Area::rect(x, y, width, height));
    }
    comes_to_rest(&mut world, 60);
    let water = depths(&world, "water");
    assert!((water[170] - water[40] - 30.0).abs() <= 2.0 && water[102] == 6.0, "{water:?}");
}

#[test]
fn an_upturned_jar_stays_full_until_air_gets_in() {
    let mut world = with_floor(120, 100, "water", 70);
    world.put("bedrock", Area::rect(40, 20, 30, 60));
    world.put("water", Area::rect(42, 22, 26, 58));
    comes_to_rest(&mut world, 10);
    assert_eq!(depths(&world, "water")[55], 78.0);
    world.put("air", Area::rect(50, 20, 4, 2));
    comes_to_rest(&mut world, 60);
    let water = depths(&world, "water");
    assert!((water[60] - water[10]).abs() <= 1.0, "{water:?}");
}

#[test]
fn three_liquids_lie_in_flat_layers_in_the_open_and_under_a_roof() {
    let brine = "[materials.brine]\nkind = 'liquid'\nsymbol = '%'\ndensity = 1.3\ncolours = ['#ffffff']";
    let materials = Materials::builtin().with_overrides("brine.toml", brine).unwrap();
    for top in [0, 20] {
        let mut world = World::with_settings(Settings::new(120, 36 + top), materials.clone()).unwrap();
        for (left, liquid) in [(0, "oil"), (40, "brine"), (80, "water")] {
            world.put(liquid, Area::rect(left, top, 40, 36));
        }
        comes_to_rest(&mut world, 90);
        for liquid in ["oil", "water", "brine"] {
            assert!(spread(&depths(&world, liquid)) <= 3.0, "{liquid} under {top}: {:?}", depths(&world, liquid));
        }
    }
}

#[test]
fn a_lower_flow_runs_less_far() {
    let [lava, oil, water] = ["lava", "oil", "water"].map(|liquid| {
        let mut world = World::new(500, 30).unwrap();
        world.put(liquid, Area::rect(0, 10, 60, 20));
        world.run(180);
        depths(&world, liquid).iter().rposition(|&depth| depth > 0.0).unwrap() - 60
    });
    assert!(lava > 10 && 2 * lava < oil && oil < water, "{lava}, {oil} and {water}");
}

#[test]
fn a_river_leaves_no_film_on_its_bed() {
    let mut world = World::new(500, 120).unwrap();
    world.put("bedrock", Area::polygon([[0.0, 40.0], [400.0, 90.0], [400.0, 120.0], [0.0, 120.0]]));
    let spring = Action::pour(Area::rect(0, 30, 8, 1), world.material("water").unwrap());
    world.schedule(spring, Timing::at(0).every(1).until(200)).unwrap();
    comes_to_rest(&mut world, 60);
    assert!(depths(&world, "water")[..400].iter().sum::<f32>() <= 20.0);
}

#[test]
fn water_seeps_through_porous_rock_and_sleeps() {
    for percent in [10, 15, 20, 25] {
        let mut world = World::new(128, 96).unwrap();
        let mut state: u64 = percent;
        let is_rock = |_| {
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            (state >> 33) % 100 < percent
        };
        world.put("water", Area::rect(0, 20, 32, 76));
        world.put("bedrock", Area::mask(32, 16, 64, (0..64 * 80).map(is_rock).collect()));
        comes_to_rest(&mut world, 60);
        let water = depths(&world, "water");
        assert!((water[8] - water[120]).abs() <= 2.0, "{percent}%: {water:?}");
    }
}

#[test]
fn a_drip_wakes_only_its_own_part_of_an_ocean() {
    let mut world = with_floor(4096, 64, "water", 24);
    comes_to_rest(&mut world, 1);
    world.put("water", Area::rect(2000, 10, 1, 1));
    let most = (0..200).map(|_| {
        world.step();
        world.awake_chunks()
    });
    assert!(most.max() <= Some(8));
    comes_to_rest(&mut world, 3);
}

#[test]
fn a_wave_goes_on_from_a_save_and_is_in_the_hash() {
    let mut world = World::new(200, 60).unwrap();
    world.put("water", Area::rect(0, 20, 80, 40));
    world.put("oil", Area::rect(0, 14, 60, 6));
    world.add("wood", Area::rect(100, 50, 10, 10), |body| body.narrow());
    let spawn = Action::spawn(world.made_of("wood", Area::rect(150, 0, 10, 10)).narrow());
    world.schedule(spawn, Timing::at(100)).unwrap();
    for _ in 0..6 {
        world.run(13);
        let mut copy = World::restore(&world.snapshot()).unwrap();
        let mut original = world.clone();
        original.run(120);
        copy.run(120);
        assert_eq!(original.hash(), copy.hash());
    }
}
