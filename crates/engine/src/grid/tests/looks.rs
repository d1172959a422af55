//! Faults that keep every cell and still look wrong.

use super::Tray;

#[test]
fn a_stream_is_whole_and_splashes_and_builds_no_mound() {
    let mut tray = Tray::new(200, 150);
    tray.fill("water", [0, 120, 200, 30]);
    for step in 0..150 {
        tray.pour("water", [98, 5, 5, 3]).run(1);
        if step >= 50 {
            assert!((12..90).all(|y| tray.grid.material(100, y) == tray.material("water")), "{}", tray.map());
        }
    }
    let rise = tray.surface("water", 20).unwrap() - tray.surface("water", 90).unwrap();
    assert!(rise <= 4, "{}", tray.map());
    assert!(tray.events.sprays.iter().any(|spray| spray.velocity.y < 0.0));
}

#[test]
fn a_wall_of_water_is_a_slope_within_a_second() {
    let mut tray = Tray::new(240, 120);
    tray.fill("water", [0, 10, 70, 110]).run(60);
    let rows: Vec<i32> = (0..160).step_by(8).map(|x| tray.surface("water", x).unwrap()).collect();
    assert!(rows.windows(2).all(|pair| (-3..=16).contains(&(pair[1] - pair[0]))), "{rows:?}");
}

#[test]
fn a_fast_stream_meets_slow_water_at_a_slope_and_not_at_a_wall() {
    let mut tray = Tray::new(300, 120);
    tray.fill("water", [0, 10, 100, 110]).run(150);
    for _ in 0..6 {
        let rows: Vec<i32> = (150..300).step_by(6).map(|x| tray.surface("water", x).unwrap()).collect();
        assert!(rows.windows(2).all(|pair| pair[0].abs_diff(pair[1]) <= 14), "{rows:?}");
        tray.run(15);
    }
}

#[test]
fn a_tank_throws_no_spray_over_its_drain() {
    let mut tray = Tray::new(100, 400);
    tray.fill("rock", [0, 90, 100, 3]).fill("air", [46, 90, 8, 3]).fill("water", [0, 20, 100, 70]).run(90);
    assert!(tray.events.sprays.is_empty() && tray.surface("water", 5) > Some(30));
}

#[test]
fn a_deeper_hole_spurts_faster() {
    let [shallow, deep] = [40, 100].map(|hole| {
        let mut tray = Tray::new(200, 200);
        tray.fill("rock", [0, 110, 64, 4]).fill("rock", [60, 0, 4, 110]).fill("air", [60, hole, 4, 4]);
        tray.fill("water", [0, 10, 60, 100]).run(30);
        tray.events.sprays.iter().map(|spray| spray.velocity.x as i32).max().unwrap()
    });
    assert!(shallow > 50 && deep > shallow * 3 / 2, "{shallow} and {deep} px/s");
}

#[test]
fn a_slab_of_gravel_sinks_as_a_cloud_and_not_in_rows() {
    let mut tray = Tray::new(64, 200);
    let grains = tray.fill("water", [0, 20, 64, 180]).fill("gravel", [0, 0, 64, 20]).run(40).cells("gravel");
    assert!((40..200).all(|y| grains.iter().filter(|grain| grain.1 == y).count() < 48), "{}", tray.map());
}

#[test]
fn a_spout_does_not_repeat_its_shades() {
    let tray = Tray::new(1, 1);
    let shades = |name: &str| {
        let cells = (0..100).map(|step| tray.materials.poured(tray.material(name), 3, 5, step));
        cells.fold(0u8, |seen, cell| seen | 1 << cell.shade()).count_ones()
    };
    assert_eq!(["sand", "brick"].map(shades), [8, 1]);
}

#[test]
fn sand_caves_in_over_a_hole() {
    let mut tray = Tray::new(100, 250);
    tray.fill("rock", [0, 80, 100, 2]).fill("air", [40, 80, 5, 2]).fill("sand", [0, 10, 100, 70]).run(100);
    // Without caving, sand only runs down the shaft's walls, in columns 40 and 44.
    let grains = tray.cells("sand").into_iter().filter(|&(x, y)| (41..44).contains(&x) && (50..80).contains(&y));
    assert!(grains.count() > 5, "{}", tray.map());
}
