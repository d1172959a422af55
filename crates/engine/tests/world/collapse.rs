//! Structures under load, each at many offsets from the blocks of which their meshes are made.

use super::Lab;
use sandcastle_engine::{Area, Body, DebugLayers, Event, Joint, Materials, Scene, Settings, View, World};

fn collapsing(width: u32, height: u32, seed: i32) -> World {
    let mut settings = Settings::new(width, height).with_seed(seed as u64);
    settings.collapse = true;
    World::with_settings(settings, Materials::builtin()).unwrap()
}

fn standing(world: &World, material: &str, above: i32) -> i32 {
    world.cells(material).iter().filter(|&&(_, y)| y < above).count() as i32
}

fn in_grid(world: &World, material: &str) -> i32 {
    standing(world, material, i32::MAX)
}

fn ledge(material: &str, offset: i32, length: i32, thickness: i32) -> World {
    let mut world = collapsing(220, 100, offset);
    world.put("bedrock", Area::rect(0, 0, 16 + offset, 100));
    world.put(material, Area::rect(16 + offset, 16 + offset * 3 % 8, length, thickness));
    world
}

/// Steps until the first event of a kind, and returns the number of steps taken by then.
fn run_until(world: &mut World, is_wanted: impl Fn(&Event) -> bool) -> Option<u64> {
    (0..300).find_map(|_| {
        world.run(1);
        world.events().iter().any(&is_wanted).then(|| world.steps())
    })
}

fn creaks(world: &mut World) -> bool {
    run_until(world, |event| matches!(event, Event::Creak { .. })).is_some()
}

/// A gallery of 128×24 in earth, and its three props.
fn mine(offset: i32) -> (World, [Area; 3]) {
    let (mut world, x, y) = (collapsing(320, 176, offset), 96 + offset, 112 + offset * 5 % 8);
    world.put("earth", Area::rect(0, 16, 320, 160));
    world.put("air", Area::rect(x, y, 128, 24));
    let props = [1, 2, 3].map(|prop| Area::rect(x + 32 * prop - 2, y, 4, 24));
    props.iter().for_each(|prop| world.put("wood", prop.clone()));
    (world, props)
}

fn dig_all(world: &mut World, areas: [Area; 3]) {
    for area in areas {
        world.dig(area).unwrap();
    }
}

#[test]
fn a_ledge_snaps_near_the_length_that_beam_theory_gives() {
    for (material, overhang) in [("stone", 32.0), ("wood", 96.0)] {
        for (offset, thickness) in (0..8).zip([4, 8, 16].into_iter().cycle()) {
            let reach = overhang * (thickness as f32 / 8.0).sqrt();
            let [short, long] = [0.88, 1.15].map(|share| (share * reach).round() as i32);
            assert!(!creaks(&mut ledge(material, offset, short, thickness)), "{material} {short}×{thickness}");
            let mut world = ledge(material, offset, long, thickness);
            let matter = world.matter();
            world.run(90);
            let left = in_grid(&world, material);
            assert!(left < long * thickness / 3, "{left} of {material} {long}×{thickness} at {offset}");
            assert_eq!(world.matter(), matter);
        }
    }
}

#[test]
fn without_the_setting_nothing_snaps() {
    let mut world = World::new(220, 100).unwrap();
    world.put("stone", Area::rect(0, 16, 200, 4));
    assert!(!creaks(&mut world));
    assert_eq!(in_grid(&world, "stone"), 800);
}

#[test]
fn it_creaks_and_sheds_dust_before_it_falls_and_a_prop_saves_it() {
    let mut world = ledge("stone", 3, 48, 8);
    assert!(creaks(&mut world));
    let stone = world.material("stone").unwrap();
    let is_at_root = |event: &Event| matches!(*event, Event::Creak { body: None, point, material, .. } if material == stone && point.x < 28.0);
    assert!(world.events().iter().any(is_at_root), "{:?}", world.events());
    world.run(20);
    assert!(world.amount("gravel") > 0 && world.bodies().count() == 0);

    let mut propped = world.clone();
    propped.put("wood", Area::rect(56, 25, 6, 75));
    propped.run(200);
    assert_eq!(propped.bodies().count(), 0);
    assert!(run_until(&mut world, |event| matches!(event, Event::Detached { .. })).is_some());
}

#[test]
fn a_break_is_ragged() {
    let mut world = ledge("stone", 0, 80, 16);
    world.put("stone", Area::rect(16, 8, 16, 92));
    let stone = world.material("stone").unwrap();
    world.run(90);
    let mut ends: Vec<i32> = (16..32).map(|y| (16..100).find(|&x| world.cell(x, y) != stone).unwrap()).collect();
    ends.dedup();
    assert!(ends.len() >= 4 && ends.iter().all(|&x| x < 70), "{ends:?}");
}

#[test]
fn an_arch_outspans_a_lintel() {
    for offset in [0, 3, 6] {
        let (mut arch, mut lintel) = (collapsing(320, 160, offset), collapsing(320, 160, offset));
        arch.put("brick", Area::disc(156 + offset, 150, 138));
        arch.put("air", Area::disc(156 + offset, 150, 118));
        arch.put("bedrock", Area::rect(0, 150, 320, 10));
        lintel.put("bedrock", Area::rect(0, 0, 320, 160));
        lintel.put("air", Area::rect(28 + offset, 0, 256, 150));
        lintel.put("brick", Area::rect(28 + offset, 40, 256, 20));
        assert!(!creaks(&mut arch));
        lintel.run(150);
        assert!(in_grid(&lintel, "brick") < 128 * 20);
    }
}

#[test]
fn a_mine_caves_in_when_its_props_go_and_then_rests() {
    for offset in [0, 3, 5] {
        let (mut world, props) = mine(offset);
        let earth = in_grid(&world, "earth");
        world.run(120);
        assert!(earth - in_grid(&world, "earth") <= 100);
        dig_all(&mut world, props);
        let matter = world.matter();
        world.run(900);
        assert!(earth - in_grid(&world, "earth") > 500);
        assert_eq!(world.matter(), matter);
        assert!(!creaks(&mut world) && world.bodies().all(|body| body.is_asleep()));
    }
}

#[test]
fn an_undercut_tower_falls() {
    for (offset, (cut, stands)) in (0..8).zip([(8, true), (20, false)].into_iter().cycle()) {
        let mut world = collapsing(300, 200, offset);
        world.put("rock", Area::rect(0, 176, 300, 24));
        world.put("brick", Area::rect(100 + offset, 16, 30, 160));
        world.run(30);
        world.dig(Area::rect(130 + offset - cut, 164, cut, 12)).unwrap();
        world.run(90);
        assert_eq!(standing(&world, "brick", 116), if stands { 3000 } else { 0 }, "cut {cut} at {offset}");
    }
}

#[test]
fn a_keep_too_large_for_a_fine_mesh_does_not_hang_from_a_thread() {
    let mut world = collapsing(520, 480, 0);
    world.put("brick", Area::rect(40, 20, 420, 400));
    for (column, row) in (0..4).flat_map(|column| (0..2).map(move |row| (column, row))) {
        world.put("air", Area::rect(70 + 100 * column, 60 + 180 * row, 20, 30));
    }
    world.put("wood", Area::rect(250, 0, 1, 20));
    assert!(run_until(&mut world, |event| matches!(event, Event::Detached { .. })).is_some());
    assert!(in_grid(&world, "brick") < 100);
}

#[test]
fn water_bursts_a_thin_dam_and_sand_leans_less() {
    for (offset, (stuff, thickness, stands)) in
        (0..6).zip([("water", 12, false), ("water", 36, true), ("sand", 18, true)].into_iter().cycle())
    {
        let mut world = collapsing(200, 120, offset);
        world.put("rock", Area::rect(0, 96, 200, 24));
        world.put("brick", Area::rect(64 + offset, 28, thickness, 68));
        world.put(stuff, Area::rect(0, 32, 64 + offset, 64));
        world.run(150);
        assert_eq!(in_grid(&world, "brick") > 34 * thickness, stands, "{stuff} behind {thickness}");
    }
}

#[test]
fn water_bears_up_what_it_covers() {
    let mut world = ledge("stone", 2, 37, 8);
    assert!(creaks(&mut world.clone()));
    world.pour(Area::rect(0, 4, 220, 96), world.material("water").unwrap()).unwrap();
    assert!(!creaks(&mut world));
}

#[test]
fn poured_gravel_breaks_a_shelf() {
    let mut world = collapsing(200, 200, 0);
    world.put("wood", Area::rect(0, 80, 64, 8));
    assert!(!creaks(&mut world));
    for _ in 0..300 {
        world.pour(Area::rect(32, 20, 4, 1), world.material("gravel").unwrap()).unwrap();
        world.run(2);
    }
    assert!(in_grid(&world, "wood") < 200);
}

fn weight(world: &mut World, x: i32, y: i32, density: f32) {
    world.add("steel", Area::rect(x, y, 16, 16), |body: Body| body.density(density));
}

#[test]
fn a_plank_snaps_under_a_weight_unless_the_ground_bears_it() {
    for offset in 0..8 {
        for (density, gap, snaps) in [(1.5, 88, false), (4.0, 88, true), (20.0, 0, false)] {
            let mut world = collapsing(160, 120, offset);
            world.put("bedrock", Area::rect(0, 68, 160, 52));
            world.put("air", Area::rect(28 + offset, 68, gap, 52));
            world.add("wood", Area::rect(24 + offset, 60, 96, 8), |body| body);
            weight(&mut world, 64 + offset, 44, density);
            let broke = run_until(&mut world, |event| matches!(event, Event::Broke { .. }));
            assert_eq!(broke.is_some(), snaps, "{density} over {gap} at {offset}");
        }
    }
}

#[test]
fn a_long_stone_beam_neither_snaps_in_the_air_nor_lying_down() {
    let mut world = collapsing(240, 60, 0);
    world.put("bedrock", Area::rect(0, 50, 240, 10));
    world.add("stone", Area::rect(20, 36, 200, 8), |body| body);
    assert!(!creaks(&mut world));
}

#[test]
fn a_body_loads_the_ground_that_it_stands_on_or_hangs_from() {
    for (density, breaks) in [(0.3, false), (3.0, true)] {
        let (mut stood, mut hung) = (ledge("wood", 0, 64, 8), ledge("wood", 0, 64, 8));
        weight(&mut stood, 62, 0, density);
        let lamp = hung.add("steel", Area::rect(62, 60, 16, 16), |body| body.density(density));
        hung.add_joint(Joint::rope(lamp, None, [70.0, 60.0], [70.0, 22.0])).unwrap();
        assert_eq!([creaks(&mut stood), creaks(&mut hung)], [breaks; 2], "{density}");
    }
}

#[test]
fn untouched_hills_stand() {
    for seed in 0..3 {
        let text = format!(
            "version = 1\nsize = [1024, 384]\ncollapse = true\nseed = {seed}\nterrain = {{ depth = 384, slope = 3, level = 0.5, relief = 0.35 }}"
        );
        let scene = Scene::parse("hills.toml", text.as_bytes(), &Materials::builtin(), |_| unreachable!()).unwrap();
        assert!(!creaks(&mut scene.build().unwrap()));
    }
}

#[test]
fn only_anchored_ground_floats() {
    let mut world = collapsing(200, 100, 0);
    world.put("rock", Area::rect(20, 20, 40, 16));
    world.put("rock", Area::rect(120, 20, 40, 16));
    world.set_anchored(Area::rect(130, 24, 20, 8), true).unwrap();
    world.run(90);
    world.dig(Area::rect(120, 20, 2, 2)).unwrap();
    world.run(90);
    assert_eq!(standing(&world, "rock", 40), 40 * 16 - 4);

    let mut restored = World::restore(&world.snapshot()).unwrap();
    assert!(restored.is_anchored(130, 24) && !restored.is_anchored(129, 24));
    restored.set_anchored(Area::rect(0, 0, 200, 100), false).unwrap();
    assert_eq!(standing(&restored, "rock", 40), 0);
}

#[test]
fn a_scenes_anchors_and_collapse_survive_an_export() {
    let open = |text: &str| {
        let scene = Scene::parse("island.toml", text.as_bytes(), &Materials::builtin(), |_| unreachable!());
        scene.unwrap().build().unwrap()
    };
    let text = "version = 1\nsize = [200, 100]\ncollapse = true\nfill = [{ material = 'rock', disc = [64, 40, 20] }]
        anchor = [{ disc = [64, 40, 9] }, { map = 'x.x', at = [1, 1] }]";
    let (world, mut copy) = (open(text), open(&Scene::export(&open(text)).unwrap()));
    let cells = (0..200).flat_map(|x| (0..100).map(move |y| (x, y)));
    assert!(cells.into_iter().all(|(x, y)| world.is_anchored(x, y) == copy.is_anchored(x, y)));
    assert!(copy.is_anchored(3, 1) && !copy.is_anchored(2, 1));
    assert!(copy.settings().collapse && !creaks(&mut copy));
}

#[test]
fn a_piece_that_is_cut_off_falls_whatever_its_size() {
    // The second is larger than any one body can be.
    for (width, height, bar) in [(300, 300, 300), (2300, 2100, 6)] {
        let mut world = World::new(width + 40, height + 60).unwrap();
        world.put("rock", Area::rect(20, 20, width, bar));
        world.put("rock", Area::rect(20, 20, bar, height));
        world.put("rock", Area::rect(20, 20, 6, height + 40));
        world.dig(Area::rect(20, height + 20, 6, 40)).unwrap();
        assert_eq!(in_grid(&world, "rock"), 0);
        assert_eq!(world.sizes().iter().sum::<u32>(), width * bar + (height - bar) * bar);
    }
}

#[test]
fn a_save_at_any_step_of_a_cave_in_goes_on_alike_through_edits() {
    let (mut world, props) = mine(2);
    dig_all(&mut world, props);
    let play = |world: &mut World| {
        let step = world.steps() as i32;
        if step % 7 == 0 {
            world.dig(Area::disc(100 + step, 100, 3)).unwrap();
        }
        if step % 45 == 44 {
            world.put("stone", Area::rect(100 + step, 104, 4, 4));
        }
    };
    let mut copies: Vec<World> = Vec::new();
    for _ in 0..160 {
        copies.iter_mut().chain([&mut world]).for_each(play);
        copies.push(World::restore(&world.snapshot()).unwrap());
        copies.drain(..copies.len().saturating_sub(4));
        copies.iter_mut().chain([&mut world]).for_each(World::step);
        assert!(copies.iter().all(|copy| copy.hash() == world.hash()), "step {}", world.steps());
    }
    assert!(world.bodies().count() > 0);
}

#[test]
fn the_stress_layer_is_reddest_at_a_ledges_root_and_changes_nothing() {
    let world = ledge("stone", 0, 34, 8);
    let (hash, mut layers, mut frame) = (world.hash(), DebugLayers::default(), vec![0; 220 * 100 * 4]);
    layers.stress = true;
    world.draw_debug(&mut frame, View::of(&world), layers);
    let pixel = |x: usize, y: usize| frame.as_chunks::<4>().0[y * 220 + x];
    let (root, tip) = (pixel(17, 20), pixel(49, 20));
    assert!(root[0] > 2 * root[2] && tip[2] > 2 * tip[0], "{root:?} {tip:?}");
    assert_eq!((pixel(100, 20), world.hash()), ([0; 4], hash));
}
