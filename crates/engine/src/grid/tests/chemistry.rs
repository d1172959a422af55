//! The built-in reactions.

use super::Tray;
use crate::base::math::Rect;
use crate::base::random::Random;

fn lit_log() -> Tray {
    let mut tray = Tray::new(120, 160);
    tray.fill("wood", [40, 130, 40, 30]);
    for _ in 0..9 {
        tray.pour("fire", [34, 130, 52, 30]).run(5);
    }
    tray.run(25);
    tray
}

#[test]
fn a_log_burns_away_in_ten_to_twenty_five_seconds() {
    let mut tray = lit_log();
    let seconds = (2..60).find(|_| tray.run(60).count("wood") + tray.count("ember") < 60);
    assert!(matches!(seconds, Some(10..=25)), "{seconds:?}\n{}", tray.map());
    assert_eq!(tray.sleeps_within(900).events.solids_lost.len(), 1200 - tray.count("wood"));
}

#[test]
fn water_or_sand_saves_a_burning_log() {
    for name in ["water", "sand"] {
        let mut tray = lit_log();
        tray.pour(name, [0, 20, 120, 100]).sleeps_within(1200);
        assert!(tray.count("wood") >= 1000, "{name} saved {}", tray.count("wood"));
    }
}

#[test]
fn oil_burns_on_water() {
    let mut tray = Tray::new(100, 60);
    tray.fill("water", [0, 40, 100, 20]).fill("oil", [0, 35, 100, 5]).fill("fire", [0, 32, 6, 3]).sleeps_within(1500);
    assert!(tray.count("oil") < 20 && tray.count("water") == 2000, "{}", tray.map());
}

#[test]
fn a_trail_of_gunpowder_is_a_fuse_and_the_heap_goes_off() {
    let mut tray = Tray::new(220, 60);
    tray.fill("gunpowder", [0, 58, 200, 2]).fill("gunpowder", [200, 40, 20, 20]).run(100);
    tray.pour("fire", [0, 54, 8, 4]).sleeps_within(900);
    assert_eq!(tray.count("gunpowder"), 0);
    assert!(!tray.events.blasts.is_empty() && tray.events.blasts.iter().all(|blast| blast.0 > 180));
}

#[test]
fn a_blast_sets_off_gunpowder_alone() {
    let tray = Tray::new(1, 1);
    let radius = |name: &str| {
        let cell = tray.materials.fresh(tray.material(name), 0, 0);
        tray.materials.set_off(cell, &mut Random::at(0, 0, 0, 0)).map(|change| change.blast_radius > 0.0)
    };
    assert_eq!(["gunpowder", "lit_gunpowder", "oil", "fire"].map(radius), [Some(true), Some(true), None, None]);
}

#[test]
fn gases_rise_and_fade() {
    for name in ["smoke", "steam"] {
        let mut tray = Tray::new(60, 200);
        assert!(tray.fill(name, [25, 190, 10, 10]).run(70).bounds_of(name).bottom < 190);
        assert_eq!(tray.sleeps_within(300).count(name), 0);
    }
}

#[test]
fn water_soaks_some_way_into_sand() {
    let mut tray = Tray::new(60, 100);
    tray.fill("sand", [0, 50, 60, 50]).fill("water", [0, 40, 60, 10]).sleeps_within(600);
    assert!((240..1200).contains(&tray.count("wet_sand")), "{}", tray.map());
}

#[test]
fn wet_sand_stands_steep_until_the_tide_takes_it() {
    let mut tray = Tray::new(200, 100);
    tray.fill("wet_sand", [90, 10, 20, 50]).sleeps_within(60);
    assert_eq!(tray.bounds_of("wet_sand"), Rect::new(90, 50, 20, 50));
    tray.pour("water", [0, 70, 200, 30]).sleeps_within(4000);
    assert!(tray.bounds_of("wet_sand").height() <= 25, "{}", tray.map());
}

#[test]
fn wet_sand_hangs_under_a_ceiling_until_that_goes() {
    let mut tray = Tray::new(40, 200);
    tray.fill("stone", [0, 58, 40, 2]).fill("wet_sand", [10, 60, 20, 10]).sleeps_within(10);
    assert_eq!(tray.bounds_of("wet_sand").top, 60);
    assert_eq!(tray.fill("air", [0, 58, 40, 2]).sleeps_within(100).bounds_of("wet_sand"), Rect::new(10, 190, 20, 10));
}

#[test]
fn pairs_give_their_products() {
    for (lower, upper, product) in [
        ("wet_sand", "fire", "sand"),
        ("ice", "lava", "rock"),
        ("snow", "fire", "water"),
        ("lava", "water", "rock"),
        ("sand", "lava", "glass"),
        ("stone", "acid", "smoke"),
        ("thatch", "fire", "cinder"),
    ] {
        let mut tray = Tray::new(40, 20);
        tray.fill(lower, [0, 10, 40, 10]).fill(upper, [0, 0, 40, 10]).sleeps_within(2000);
        assert!(tray.ledger.added(tray.material(product)) >= 10, "{lower} and {upper}");
    }
}

#[test]
fn the_plain_materials_leave_each_other_alone() {
    let tray = Tray::new(1, 1);
    let plain = ["gravel", "dirt", "water", "oil", "stone", "earth", "brick", "steel"].map(|name| tray.material(name));
    assert!(plain.iter().all(|&a| !tray.materials.ages(a) && plain.iter().all(|&b| !tray.materials.could_react(a, b))));
    assert!(!tray.materials.is_reactive(tray.material("bedrock")));
}

#[test]
fn a_haystack_goes_up_in_seconds() {
    let mut tray = Tray::new(60, 60);
    tray.fill("thatch", [10, 40, 30, 20]).fill("fire", [6, 54, 4, 6]);
    assert_eq!(tray.run(300).count("thatch"), 0, "{}", tray.map());
}
