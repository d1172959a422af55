//! Each scene in `assets/scenes` shows what its first line says, and keeps its ledger while it does.

use std::fs;
use std::path::{Path, PathBuf};

use sandcastle_engine::{Area, BodyRef, Event, Materials, Scene, Simd, World};

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/scenes")
}

struct Example {
    world: World,
    events: Vec<Event>,
}

impl Example {
    fn open(file: impl AsRef<Path>) -> Self {
        let scene = Scene::load(folder().join(file), &Materials::builtin()).unwrap();
        Self { world: scene.build().unwrap(), events: Vec::new() }
    }

    fn run_to(&mut self, step: u64) -> &mut Self {
        while self.world.steps() < step {
            self.world.step();
            self.events.extend_from_slice(self.world.events());
            if self.world.steps().is_multiple_of(30) {
                for row in self.world.ledger() {
                    assert_eq!(row.grid + row.bodies + row.flying, row.added - row.removed, "{:?}", self.world);
                }
            }
        }
        self
    }

    fn count(&self, material: &str, [x, y, width, height]: [i32; 4]) -> u32 {
        self.world.count(&Area::rect(x, y, width, height), self.world.material(material).unwrap())
    }

    fn body(&self, name: &str) -> BodyRef<'_> {
        self.world.find_body(name).and_then(|id| self.world.body(id)).expect(name)
    }

    fn saw(&self, is_it: impl Fn(&Event) -> bool) -> bool {
        self.events.iter().any(is_it)
    }
}

const EVERYWHERE: [i32; 4] = [0, 0, 640, 360];

#[test]
fn every_example_has_a_caption_and_runs_alike_on_each_path() {
    let files = fs::read_dir(folder()).unwrap().map(|entry| entry.unwrap().path());
    for file in files.filter(|file| file.extension().is_some_and(|ending| ending == "toml")) {
        assert!(fs::read_to_string(&file).unwrap().starts_with("# "), "{file:?} has no caption");
        let hashes = [Simd::Auto, Simd::Scalar].map(|simd| {
            let mut example = Example::open(&file);
            example.world.set_simd(simd);
            example.run_to(120).world.hash()
        });
        assert_eq!(hashes[0], hashes[1], "{file:?}");
    }
}

/// Threads take strips of 1,024 columns, and start only where much is moving, so no example is enough by itself.
#[test]
fn a_downpour_on_an_example_is_alike_on_any_number_of_threads() {
    let text =
        fs::read_to_string(folder().join("dam.toml")).unwrap().replace("size = [640, 360]", "size = [6200, 360]");
    let scene = Scene::parse("dam", text.as_bytes(), &Materials::builtin(), |_| unreachable!()).unwrap();
    let hashes = [1, 2, 4].map(|threads| {
        let mut world = scene.build().unwrap();
        for (band, name) in (0..).zip(["sand", "water", "gravel", "oil"]) {
            world.fill(Area::rect(0, 30 * band, 6200, 20), world.material(name).unwrap()).unwrap();
        }
        world.set_threads(threads);
        let mut example = Example { world, events: Vec::new() };
        assert!(example.run_to(10).world.awake_chunks() >= 200);
        example.run_to(90).world.hash()
    });
    assert_eq!(hashes, [hashes[0]; 3]);
}

#[test]
fn the_hourglass_runs_out_and_sleeps() {
    let (mut hourglass, lower_bulb) = (Example::open("hourglass.toml"), [250, 184, 140, 130]);
    let sand = hourglass.count("sand", EVERYWHERE);
    assert!((1..sand / 2).contains(&hourglass.run_to(120).count("sand", lower_bulb)));
    assert_eq!(hourglass.run_to(1800).count("sand", lower_bulb), sand);
    assert_eq!(hourglass.world.awake_chunks(), 0);
}

#[test]
fn the_dam_holds_until_it_is_blown_up() {
    let (mut dam, village) = (Example::open("dam.toml"), [380, 0, 260, 360]);
    assert_eq!(dam.run_to(59).count("water", village), 0);
    assert!(dam.run_to(600).count("water", village) > 3000);
}

#[test]
fn the_ship_carries_its_cargo_and_the_holed_barge_sinks() {
    let mut lake = Example::open("boat.toml");
    let hold: Vec<_> = (150..260).map(|x| lake.body("ship").to_local([x as f32, 236.0])).collect();
    let afloat = lake.run_to(240).body("barge").position().y;
    assert!(afloat < 245.0, "{afloat}");
    assert!(lake.run_to(720).body("barge").position().y > afloat + 40.0);
    // It is still riding the barge's waves.
    let (ship, water) = (lake.body("ship"), lake.world.material("water").unwrap());
    let wet = hold.iter().filter(|&&place| lake.world.matter_under(ship.to_world(place)).0 == water).count();
    assert!(ship.angle().abs() < 10.0 && wet < 10, "{} and {wet}", ship.angle());
}

#[test]
fn the_river_turns_the_mill_and_passes_its_piers() {
    let mut mill = Example::open("water_mill.toml");
    let spin = (0..20).map(|turn| mill.run_to(500 + 10 * turn).body("wheel").spin()).sum::<f32>() / 20.0;
    assert!(spin < -30.0 && mill.count("water", [512, 280, 40, 40]) > 80, "{spin}");
}

#[test]
fn the_paddle_s_waves_lift_the_raft() {
    let mut tank = Example::open("wave_tank.toml");
    let heights: Vec<i32> = (0..20).map(|turn| tank.run_to(400 + 10 * turn).body("raft").position().y as i32).collect();
    assert!(heights.iter().max().unwrap() - heights.iter().min().unwrap() >= 6, "{heights:?}");
}

#[test]
fn sand_lifts_the_stone_on_the_seesaw() {
    let mut seesaw = Example::open("seesaw.toml");
    assert!(seesaw.run_to(60).body("beam").angle() < -8.0);
    assert!(seesaw.run_to(600).body("beam").angle() > 8.0);
    assert!(seesaw.body("weight").position().y < 230.0);
}

#[test]
fn the_burning_tower_falls_and_its_powder_goes_off() {
    let (mut tower, lookout) = (Example::open("burning_tower.toml"), [260, 40, 120, 100]);
    assert!(tower.count("wood", lookout) > 1000);
    assert!(tower.run_to(1500).count("wood", lookout) < 100);
    assert!(tower.saw(|event| matches!(event, Event::Detached { .. })));
    assert!(tower.saw(|event| matches!(event, Event::Blast { .. })));
}

#[test]
fn the_sand_castle_stands_until_the_tide_reaches_it() {
    let (mut beach, tower) = (Example::open("sand_castle.toml"), [288, 160, 26, 30]);
    let built = beach.count("wet_sand", tower);
    assert_eq!(beach.run_to(60).count("wet_sand", tower), built);
    assert!(beach.run_to(1800).count("wet_sand", tower) < built / 2);
}

#[test]
fn each_slab_is_whole_until_its_shot_lands() {
    let (mut range, slabs) = (Example::open("shattering_stone.toml"), ["glass", "ice", "brick", "stone"]);
    range.run_to(30);
    assert_eq!(slabs.map(|name| range.body(name).pixels()), [84 * 24; 4]);
    range.run_to(300);
    assert_eq!(slabs.map(|name| range.body(name).pixels() < 84 * 24 * 2 / 3), [true; 4]);
}

#[test]
fn the_cut_tower_topples_and_breaks() {
    let (mut tower, skyline) = (Example::open("falling_tower.toml"), [0, 0, 640, 190]);
    assert!(tower.run_to(59).count("stone", skyline) > 4000);
    assert_eq!(tower.run_to(480).count("stone", skyline), 0);
    assert!(tower.saw(|event| matches!(event, Event::Detached { .. })));
    assert!(tower.world.bodies().all(|piece| piece.pixels() < 4000));
}

#[test]
fn the_joints_hold_and_the_mill_turns() {
    let mut works = Example::open("joints.toml");
    assert!((works.run_to(360).body("sails").spin() - 45.0).abs() < 1.0);
    assert!((236.0..256.0).contains(&works.body("plank4").position().y));
    assert!(works.world.joints().all(|id| !works.world.joint(id).unwrap().broken));
}

#[test]
fn lava_sets_in_the_pond_and_acid_eats_the_wall() {
    let (mut land, pond) = (Example::open("lava_acid_ice.toml"), [190, 260, 170, 74]);
    let (rock, brick) = (land.count("rock", pond), land.count("brick", EVERYWHERE));
    assert!(land.run_to(1200).count("rock", pond) > rock + 50);
    assert!(land.count("brick", EVERYWHERE) < brick - 1000);
}

#[test]
fn the_stacks_sleep_until_the_ball_comes() {
    let (mut stacks, peak) = (Example::open("stacked_boxes.toml"), [300, 130, 40, 40]);
    assert!(stacks.run_to(299).world.bodies().all(|body| body.is_asleep()) && stacks.count("wood", peak) > 400);
    assert_eq!(stacks.run_to(600).count("wood", peak), 0);
}

#[test]
fn the_mine_stands_until_its_props_burn_and_then_swallows_the_hut() {
    let mut mine = Example::open("mine.toml");
    let hut = mine.body("hut").position();
    assert!(!mine.run_to(100).saw(|event| matches!(event, Event::Creak { .. })));
    assert!(mine.run_to(900).count("dirt", EVERYWHERE) > 500);
    assert!(mine.body("hut").position().y > hut.y + 10.0);
}

#[test]
fn the_arch_bears_what_breaks_the_timber_span() {
    let mut bridge = Example::open("bridge.toml");
    assert!(!bridge.run_to(150).saw(|event| matches!(event, Event::Creak { .. })));
    assert!(bridge.run_to(500).body("on stone").position().y < 165.0 && bridge.body("on timber").position().y > 300.0);
}

#[test]
fn the_crane_clears_the_road_and_the_truck_reaches_the_belt() {
    let mut yard = Example::open("truck_and_crane.toml");
    assert!(yard.run_to(300).body("pallet").position().y < 220.0);
    assert!(yard.run_to(900).body("truck").position().x > 520.0 && yard.body("cargo").position().x > 470.0);
    assert!(yard.body("truck").angle().abs() < 5.0 && !yard.saw(|event| matches!(event, Event::Broke { .. })));
}

#[test]
fn the_digger_loads_the_truck_which_tips_its_sand_far_off() {
    let mut site = Example::open("digger.toml");
    let load = site.run_to(1160).count("sand", [285, 230, 95, 50]);
    assert!(load > 250, "{load}");
    assert!(site.run_to(1950).count("sand", [420, 270, 120, 30]) >= load * 9 / 10);
}
