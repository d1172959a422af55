use crate::{Lab, with_floor};
use sandcastle_engine::{Action, Area, Body, Edges, Joint, Material, Materials, Motion, Settings, Timing, Vec2, World};

/// The median top row of the water, in the columns outside a span.
fn water_level(world: &World, skip: std::ops::Range<i32>) -> f32 {
    let water = world.cells("water");
    let top = |x| water.iter().find(|cell| cell.0 == x).map(|cell| cell.1);
    let mut tops: Vec<i32> = (0..world.settings().width as i32).filter(|x| !skip.contains(x)).filter_map(top).collect();
    tops.sort_unstable();
    tops[tops.len() / 2] as f32
}

fn is_still(world: &World) -> bool {
    world.awake_chunks() == 0 && world.bodies().all(|body| body.is_asleep())
}

fn hollow(area: Area) -> impl FnOnce(Body) -> Body {
    move |body| body.with(area, Material::AIR)
}

#[test]
fn a_stack_of_crates_rests_on_gravel_and_follows_it_when_it_drains() {
    let mut world = World::new(160, 300).unwrap();
    world.put("steel", Area::rect(0, 100, 160, 4));
    world.put("gravel", Area::rect(0, 60, 160, 40));
    let [lower, _] = [44, 28].map(|top| world.add("wood", Area::rect(68, top, 24, 16), |body| body));
    world.run(200);
    assert!(is_still(&world) && world.body(lower).unwrap().position().y < 54.0);
    world.dig(Area::rect(75, 100, 10, 4)).unwrap();
    world.run(1000);
    assert!(world.body(lower).unwrap().position().y > 72.0 && world.amount("gravel") == 6400);
}

#[test]
fn a_crate_never_falls_asleep_as_the_last_grain_goes_from_under_it() {
    for seed in 0..16 {
        let mut world = World::with_settings(Settings::new(160, 200).with_seed(seed), Materials::builtin()).unwrap();
        world.put("steel", Area::rect(0, 100, 160, 4));
        world.put("gravel", Area::rect(0, 60, 160, 40));
        let id = world.add("wood", Area::rect(68, 44, 24, 16), |body| body);
        world.run(200);
        world.dig(Area::rect(75, 100, 10, 4)).unwrap();
        world.run(600);
        assert!(world.body(id).unwrap().position().y > 76.0, "seed {seed}");
    }
}

#[test]
fn a_shot_ploughs_into_gravel_and_splashes_it() {
    let mut world = with_floor(300, 300, "gravel", 150);
    let shot = world.add("steel", Area::disc(150, 100, 7), |body| body.velocity(0.0, 600.0));
    world.run(10);
    assert!(world.flying() > 20);
    world.run(500);
    assert!((163.0..243.0).contains(&world.body(shot).unwrap().position().y) && is_still(&world));
}

#[test]
fn a_heap_rides_on_a_moving_plank() {
    let mut world = with_floor(300, 156, "bedrock", 140);
    world.put("gravel", Area::polygon([[45.0, 134.0], [60.0, 120.0], [75.0, 134.0]]));
    let plank = world.add("steel", Area::rect(30, 134, 60, 6), |body| body.friction(0.0).velocity(30.0, 0.0));
    world.run(240);
    let x = world.body(plank).unwrap().position().x;
    assert!(
        x > 170.0 && world.cells("gravel").iter().all(|&(column, row)| (column as f32 - x).abs() < 31.0 && row < 135)
    );
}

#[test]
fn a_tumbling_box_keeps_what_it_holds() {
    for (material, spin) in [("gravel", 170.0), ("water", 240.0), ("water", -600.0)] {
        let mut world = World::new(300, 156).unwrap();
        world.put(material, Area::rect(42, 42, 36, 18));
        let id = world.add("steel", Area::rect(40, 22, 40, 40), |body| {
            hollow(Area::rect(42, 24, 36, 36))(body).velocity(200.0, 0.0).spin(spin)
        });
        world.run(500);
        let centre = world.body(id).unwrap().position();
        let inside = world
            .cells(material)
            .iter()
            .filter(|&&(x, y)| (Vec2::new(x as f32, y as f32) - centre).length() < 27.0)
            .count();
        assert_eq!(inside, 648, "{material} at {spin}");
    }
}

#[test]
fn gravel_stays_level_with_the_floor_of_a_tilted_cart() {
    for (speed, spin) in [(40.0, -7.0), (40.0, 7.0), (-40.0, 7.0)] {
        let mut world = World::new(360, 160).unwrap();
        world.put("gravel", Area::rect(142, 86, 76, 12));
        let cart = world.add("steel", Area::rect(140, 40, 80, 60), |body| {
            hollow(Area::rect(142, 40, 76, 58))(body).motion(Motion::Kinematic).velocity(speed, -6.0).spin(spin)
        });
        world.run(120);
        let (cart, cells) = (world.body(cart).unwrap(), world.cells("gravel"));
        let along = cells.iter().map(|&(x, y)| cart.to_local([x as f32 + 0.5, y as f32 + 0.5]).x);
        let drift = along.sum::<f32>() / cells.len() as f32;
        assert!(drift.abs() < 5.0, "{drift} px at {speed} and {spin}");
    }
}

#[test]
fn a_hull_one_pixel_thick_floats_when_it_tilts() {
    let mut world = with_floor(200, 200, "water", 100);
    let boat = world.add("steel", Area::rect(60, 45, 80, 50), |body| {
        hollow(Area::rect(61, 45, 78, 49))(body).density(6.0).angle(5.0)
    });
    world.run(400);
    assert!(world.body(boat).unwrap().position().y < 105.0);
}

#[test]
fn a_thin_tub_that_runs_aground_stays_dry() {
    for speed in [0.0, 20.0, 40.0, 60.0] {
        let mut world = World::new(240, 100).unwrap();
        (0..10).for_each(|bump| world.put("steel", Area::disc(10 + 25 * bump, 102, 4 + bump * 7 % 5)));
        world.pour(Area::rect(0, 88, 240, 12), world.material("water").unwrap()).unwrap();
        let tub = world.add("steel", Area::rect(60, 20, 80, 60), |body| {
            hollow(Area::rect(61, 20, 78, 59))(body).density(30.0).velocity(speed, 0.0)
        });
        world.run(200);
        let tub = world.body(tub).unwrap();
        let mut places = world.cells("water").into_iter().map(|(x, y)| tub.to_local([x as f32 + 0.5, y as f32 + 0.5]));
        assert_eq!(places.find(|place| place.x.abs() < 39.0 && place.y < 17.0), None, "at {speed}");
    }
}

#[test]
fn a_plank_rights_itself_floats_by_its_density_and_sleeps() {
    for density in [0.3, 0.5, 0.7] {
        let mut world = with_floor(200, 180, "water", 100);
        let raft = world.add("wood", Area::rect(70, 55, 60, 20), |body| body.density(density).angle(35.0));
        world.run(1500);
        let raft = world.body(raft).unwrap();
        let under = (raft.position().y + 10.0 - water_level(&world, 0..0)) / 20.0;
        assert!(
            (under - density).abs() <= 0.1 && raft.angle().abs() < 4.0 && is_still(&world),
            "{under} {} {raft:?}",
            raft.angle()
        );
    }
}

#[test]
fn wood_rises_from_the_floor_of_a_flooded_tank() {
    let mut world = World::new(120, 160).unwrap();
    let log = world.add("wood", Area::rect(40, 144, 40, 16), |body| body);
    world.run(60);
    world.pour(Area::rect(0, 60, 120, 100), world.material("water").unwrap()).unwrap();
    world.run(600);
    assert!(world.body(log).unwrap().position().y < 70.0);
}

#[test]
fn a_steel_hull_floats_until_it_is_holed() {
    let mut world = with_floor(200, 200, "water", 100);
    let boat =
        world.add("steel", Area::rect(60, 60, 80, 40), |body| hollow(Area::rect(62, 60, 76, 38))(body).density(4.0));
    world.run(900);
    let keel = world.body(boat).unwrap().position() + Vec2::new(0.0, 10.7);
    assert!((keel.y - water_level(&world, 20..180) - 15.6).abs() <= 2.0 && is_still(&world), "{keel:?}");
    world.dig(Area::disc(keel.x + 20.0, keel.y - 1.0, 4)).unwrap();
    world.run(1500);
    // The longer piece may happen to float on, as a boat with a V for a hull.
    assert!(
        world.bodies().min_by_key(|piece| piece.pixels()).unwrap().position().y > 160.0,
        "{:?}",
        world.bodies().collect::<Vec<_>>()
    );
}

#[test]
fn steel_sinks_and_raises_the_water() {
    let mut world = with_floor(100, 200, "water", 100);
    let block = world.add("steel", Area::rect(30, 55, 40, 40), |body| body);
    world.run(600);
    assert!(world.body(block).unwrap().position().y >= 178.5 && (water_level(&world, 0..0) - 84.0).abs() <= 1.0);
}

#[test]
fn gravel_tips_a_sleeping_seesaw() {
    let mut world = World::new(240, 160).unwrap();
    let beam = world.add("wood", Area::rect(60, 100, 120, 14), hollow(Area::rect(62, 100, 116, 10)));
    world.add_joint(Joint::hinge(beam, None, [120.0, 104.0])).unwrap();
    let pour = Action::pour(Area::rect(160, 80, 6, 1), world.material("gravel").unwrap());
    world.schedule(pour, Timing::at(120).every(2).until(220)).unwrap();
    world.run(120);
    assert!(is_still(&world));
    world.run(120);
    assert!(world.body(beam).unwrap().angle() > 20.0);
}

#[test]
fn thirty_rafts_all_fall_asleep() {
    let mut world = with_floor(1200, 120, "water", 70);
    for raft in 0..30 {
        world.add("wood", Area::rect(8 + 39 * raft, 50, 24, 10), |body| body.density(0.3 + 0.02 * raft as f32));
    }
    world.run(2400);
    assert!(is_still(&world), "{} awake", world.bodies().filter(|body| !body.is_asleep()).count());
}

#[test]
fn what_leaves_an_open_world_is_booked_and_what_leaves_the_sky_comes_back() {
    for (edges, left) in [(Edges::Open, 0), (Edges::Sky, 65), (Edges::Closed, 65)] {
        let mut settings = Settings::new(100, 100);
        settings.edges = edges;
        let mut world = World::with_settings(settings, Default::default()).unwrap();
        world.add("steel", Area::rect(40, 10, 8, 8), |body| body.velocity(0.0, -200.0));
        world.throw_grain(world.material("gravel").unwrap(), [20.0, 10.0], [-30.0, -200.0]).unwrap();
        world.run(400);
        assert_eq!((world.matter(), world.flying()), (left, 0), "{edges:?}");
    }
}

#[test]
fn a_flood_lifts_a_tall_post_out_of_shallow_silt() {
    let mut world = World::new(120, 160).unwrap();
    let post = world.add("wood", Area::rect(40, 120, 40, 40), |body| body.density(0.4));
    world.pour(Area::rect(0, 158, 120, 2), world.material("gravel").unwrap()).unwrap();
    world.run(60);
    world.pour(Area::rect(0, 128, 120, 30), world.material("water").unwrap()).unwrap();
    world.run(300);
    assert!(world.body(post).unwrap().position().y < 135.0);
}

#[test]
fn a_sealed_box_with_thin_walls_sinks_if_it_is_heavier_than_water() {
    for angle in [0.0, 20.0] {
        let mut world = with_floor(200, 300, "water", 60);
        let id = world.add("steel", Area::rect(60, 8, 40, 40), |body| {
            hollow(Area::rect(62, 10, 36, 36))(body).density(10.5).angle(angle)
        });
        world.run(1200);
        assert!(world.body(id).unwrap().position().y > 270.0, "at {angle}°");
    }
}

#[test]
fn powder_that_floats_carries_no_gold() {
    let mut world = with_floor(200, 200, "water", 100);
    world.put("sawdust", Area::rect(0, 90, 200, 10));
    let id = world.add("gold", Area::rect(90, 58, 30, 30), |body| body);
    world.run(600);
    assert!(world.body(id).unwrap().position().y > 170.0);
}

#[test]
fn a_long_raft_and_sand_on_lava_come_to_rest() {
    let (mut pond, mut pit) = (with_floor(200, 120, "water", 60), with_floor(60, 60, "lava", 40));
    pond.add("wood", Area::rect(40, 50, 120, 3), |body| body);
    pit.put("sand", Area::rect(20, 20, 12, 12));
    for (name, world) in [("pond", &mut pond), ("pit", &mut pit)] {
        world.run(4000);
        assert!(is_still(world), "{name}");
    }
}
