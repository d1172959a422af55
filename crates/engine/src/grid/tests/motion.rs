//! Powders and liquids.

use super::Tray;
use crate::Hills;
use crate::base::cell::{Cell, Material};
use crate::base::math::Rect;
use crate::base::random::Random;
use crate::base::settings::{Edges, Settings};
use crate::materials::Materials;

fn settled(map: &str) -> String {
    Tray::of(map).sleeps_within(100).map()
}

fn mean(values: impl ExactSizeIterator<Item = i32>) -> f32 {
    let count = values.len() as f32;
    values.sum::<i32>() as f32 / count
}

#[test]
fn nothing_slips_through_a_diagonal_wall() {
    for wall in ["#g# .#. ...", "#w# .#. ...", "#www# .#w#. ..#.. ....."] {
        assert_eq!(settled(wall), Tray::of(wall).map());
    }
}

#[test]
fn a_slab_falls_whole_with_its_shades_across_chunks_and_strips() {
    let mut tray = Tray::with(Settings { sand_passes: 1, ..Settings::new(1200, 320) });
    let slab = Rect::new(850, 13, 300, 90);
    let before = tray.fill("gravel", [850, 13, 300, 90]).grid.clone();
    tray.run(150);
    assert!(slab.cells().all(|(x, y)| tray.grid.get(x, y + 150) == before.get(x, y)));
}

#[test]
fn a_heap_is_even_and_sleeps_also_on_a_seam() {
    for middle in [120, 128, 133, 1024, 1030] {
        let mut tray = Tray::new(1200, 200);
        tray.fill("gravel", [middle - 10, 10, 20, 150]).sleeps_within(900);
        let lean = mean(tray.cells("gravel").iter().map(|cell| cell.0)) + 0.5 - middle as f32;
        let height = tray.bounds_of("gravel").height();
        assert!(lean.abs() <= 2.0 && (45..=56).contains(&height), "at {middle}: lean {lean}, height {height}");
    }
}

#[test]
fn a_sleeping_heap_falls_when_its_shelf_goes() {
    for row in [63, 64, 65, 128] {
        let mut tray = Tray::new(256, 256);
        tray.fill("stone", [0, row, 256, 1]).fill("gravel", [90, 10, 70, 30]).sleeps_within(400);
        tray.fill("air", [0, row, 256, 1]).sleeps_within(800);
        assert!(tray.bounds_of("gravel").top >= 190);
    }
}

#[test]
fn heavy_sinks_under_light() {
    let layers = ["gravel", "water", "oil"];
    let mut tray = Tray::new(70, 90);
    for (top, name) in (0..).step_by(30).zip(layers) {
        tray.fill(name, [0, top, 70, 30]);
    }
    tray.sleeps_within(1800);
    for (name, row) in layers.into_iter().zip([74.5, 44.5, 14.5]) {
        let found = mean(tray.cells(name).iter().map(|cell| cell.1));
        assert!((found - row).abs() <= 2.0, "{name} lies at {found}");
    }
}

#[test]
fn a_light_powder_floats() {
    assert_eq!(settled("www www uuu"), Tray::of("uuu www www").map());
}

/// Oil over an uneven crust: of gravel on lava, or of sawdust on water, which is quicker to stir.
fn oil_on_a_crust(seed: u64) -> Tray {
    let mut random = Random::at(seed, 0, 0, 0);
    let mut pick = |least: i32, most: i32| least + random.below((most - least + 1) as u32) as i32;
    let (heavy, powder) = [("lava", "gravel"), ("water", "sawdust")][seed as usize % 2];
    let materials = Materials::builtin().with_overrides("crust.toml", "materials.sawdust.density = 0.9").unwrap();
    let (width, rows) = (pick(30, 120), pick(if heavy == "lava" { 2 } else { 0 }, 10));
    let mut tray = Tray { materials, ..Tray::with(Settings { seed, ..Settings::new(width as u32, 80) }) };
    tray.fill(heavy, [0, 60, width, 20]).fill(powder, [0, 60 - rows, width, rows]);
    for _ in 0..3 {
        tray.fill(powder, [pick(0, width - 10), 35, pick(4, 12), pick(4, 12)]);
    }
    tray.run(100).pour("oil", [pick(0, width - 20), 20, pick(6, 20), pick(3, 12)]);
    tray
}

#[test]
fn oil_comes_to_rest_on_a_crust_that_floats_on_a_heavier_liquid() {
    for seed in 0..24 {
        let mut tray = oil_on_a_crust(seed);
        let oil = tray.count("oil");
        assert_eq!(tray.sleeps_within(3000).count("oil"), oil, "seed {seed}");
    }
}

#[test]
fn gravel_lifts_water_no_more_than_a_row_in_a_step() {
    let mut tray = Tray::new(100, 200);
    tray.fill("water", [0, 150, 100, 50]).fill("gravel", [48, 0, 4, 149]);
    assert!((1..40).all(|steps| tray.run(1).bounds_of("water").top >= 150 - steps));
}

#[test]
fn a_broken_dam_levels_and_sleeps() {
    for left in [0, 192] {
        let mut tray = Tray::new(256, 160);
        tray.fill("water", [left, 32, 64, 128]).sleeps_within(2400);
        assert_eq!(tray.bounds_of("water"), Rect::new(0, 128, 256, 32));
    }
}

#[test]
fn joined_vessels_even_out_and_each_keeps_its_oil() {
    let mut tray = Tray::new(128, 160);
    tray.fill("bedrock", [60, 0, 8, 150]).fill("water", [0, 20, 60, 140]).fill("oil", [0, 15, 60, 5]);
    tray.fill("water", [60, 150, 68, 10]).fill("water", [68, 140, 60, 10]).fill("oil", [68, 137, 60, 3]);
    tray.sleeps_within(3000);
    // Two more rows of oil press one side down by 1.6.
    assert!(tray.surface("water", 10).unwrap().abs_diff(tray.surface("water", 118).unwrap()) <= 2);
    assert_eq!(tray.cells("oil").iter().filter(|cell| cell.0 < 60).count(), 300);
}

#[test]
fn a_tank_drains_down_to_its_hole() {
    let mut tray = Tray::new(200, 200);
    tray.fill("bedrock", [0, 100, 64, 4]).fill("bedrock", [60, 10, 4, 90]).fill("air", [60, 56, 4, 4]);
    tray.fill("water", [0, 20, 60, 80]).run(20);
    assert!(tray.surface("water", 20) < Some(30), "it drained at once");
    assert!(tray.sleeps_within(3000).surface("water", 20).unwrap().abs_diff(60) <= 1);
}

#[test]
fn water_runs_off_a_gentle_slope() {
    let mut tray = Tray::new(200, 60);
    for stair in 0..20 {
        tray.fill("rock", [stair * 8, 20 + stair, 8, 40]);
    }
    tray.fill("water", [0, 0, 20, 15]).sleeps_within(600);
    assert!(tray.bounds_of("water").left >= 160, "{}", tray.map());
}

#[test]
fn water_in_a_stamped_boat_is_a_pool_of_its_own_and_the_same_stamp_wakes_nothing() {
    let mut tray = Tray::new(100, 60);
    tray.fill("water", [0, 30, 100, 30]).paint(Material::STAMP, [30, 20, 40, 25], |_| true);
    tray.fill("air", [32, 20, 36, 23]).fill("water", [32, 33, 6, 6]).sleeps_within(900);
    assert_eq!([5, 50].map(|x| tray.surface("water", x)), [Some(30), Some(42)]);
    tray.grid.set(30, 30, Cell::STAMP);
    assert!(tray.grid.awake_chunks().is_empty());
}

#[test]
fn an_open_world_loses_what_falls_or_flows_out() {
    for name in ["gravel", "water", "wet_sand", "smoke"] {
        let mut tray = Tray::with(Settings { edges: Edges::Open, ..Settings::new(100, 100) });
        tray.fill(name, [-5, 10, 80, 10]).sleeps_within(300);
        assert_eq!(tray.ledger.removed(tray.material(name)), 750, "{name}");
    }
    let mut tray = Tray::with(Settings { edges: Edges::Open, ..Settings::new(100, 100) });
    tray.fill("rock", [0, 90, 100, 10]).fill("water", [20, 40, 60, 50]).sleeps_within(900);
    assert!(tray.count("water") <= 100);
}

#[test]
fn hills_follow_their_seed_and_every_column_holds_their_material() {
    let materials = Materials::builtin();
    let earth = materials.find("earth").unwrap();
    let surface = |seed: u64, height: u32| {
        let hills = Hills { flats: vec![[100, 200], [220, 300]], ..Hills::new(earth) };
        let mut tops = Vec::new();
        let note = |_, rows: std::ops::Range<i32>, material| tops.extend((material == earth).then_some(rows.start));
        hills.generate(&Settings { seed, ..Settings::new(2000, height) }, &materials, note).unwrap();
        assert_eq!(tops.len(), 2000);
        tops
    };
    let relief = |tops: &[i32]| tops.iter().max().unwrap() - tops.iter().min().unwrap();
    for seed in 0..20 {
        let tops = surface(seed, 360);
        assert!(tops == surface(seed, 360) && tops != surface(seed + 1, 360) && relief(&tops) >= 20);
        assert!(relief(&tops[100..200]) <= 1 && relief(&tops[220..300]) <= 1);
        surface(seed, 1 + seed as u32);
    }
}

#[test]
fn a_bank_of_sawdust_does_not_hold_back_water() {
    let mut tray = Tray::new(120, 60);
    tray.fill("rock", [60, 0, 4, 50]).fill("water", [0, 10, 60, 50]).fill("sawdust", [60, 50, 14, 10]).run(1500);
    let beyond = tray.cells("water").into_iter().filter(|&(x, _)| x >= 64).count();
    assert!(beyond > 1200, "{}", tray.map());
}
