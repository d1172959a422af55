use crate::{Lab, weightless, with_floor};
use sandcastle_engine::{Action, Area, Error, Event, Layers, Material, Materials, QueryFilter, Timing, Vec2};

#[test]
fn a_ray_meets_the_nearer_of_a_body_and_the_grid_and_passes_through_water() {
    let mut world = with_floor(200, 200, "stone", 150);
    world.put("water", Area::rect(0, 140, 200, 10));
    let id = world
        .add("wood", Area::rect(90, 50, 20, 20), |body| body.angle(90.0).layers(Layers { member: 2, mask: u32::MAX }));
    let hit = |mask| {
        world
            .cast_ray([100.5, -500.0], [100.5, 900.0], QueryFilter::default().mask(mask))
            .map(|hit| (hit.point.y.round(), hit.normal.y.round(), hit.body))
    };
    assert_eq!([hit(2), hit(1)], [Some((50.0, -1.0, Some(id))), Some((150.0, -1.0, None))]);
    assert_eq!(world.cast_ray([0.0, 10.0], [300.0, 45.0], QueryFilter::default()), None);
    assert_eq!(world.cast_ray([5.0, 160.0], [5.0, 160.0], QueryFilter::default().mask(0)).unwrap().normal, Vec2::ZERO);
    assert_eq!(world.cast_ray([f32::NAN, 0.0], [5.0, 160.0], QueryFilter::default().mask(0)), None);
}

#[test]
fn an_area_finds_pixels_and_not_bounds() {
    let mut world = weightless(200, 200);
    let ring =
        world.add("wood", Area::rect(50, 50, 60, 60), |body| body.with(Area::rect(55, 55, 50, 50), Material::AIR));
    world.put("wood", Area::rect(0, 60, 10, 10));
    assert_eq!(world.bodies_in(&Area::disc(80, 80, 20)), []);
    assert_eq!(world.bodies_in(&Area::disc(80, 80, 27)), [ring]);
    assert_eq!(world.count(&Area::rect(0, 60, 80, 10), world.material("wood").unwrap()), 150);
}

#[test]
fn a_stale_handle_and_a_number_that_is_not_finite_are_refused() {
    let mut world = weightless(100, 100);
    let old = world.add("wood", Area::rect(10, 10, 9, 9), |body| body);
    world.remove_body(old).unwrap();
    let new = world.add("wood", Area::rect(10, 10, 9, 9), |body| body);
    let hash = world.hash();
    assert!(world.body(old).is_none());
    assert_eq!(world.set_velocity(old, Vec2::ZERO, 0.0), Err(Error::Gone));
    assert!(world.apply_impulse(new, [f32::INFINITY, 0.0], Vec2::ZERO).is_err());
    assert!(world.blast([1.0, 1.0], f32::NAN).is_err());
    assert!(world.spawn(world.made_of("wood", Area::rect(0, 0, 9, 9)).spin(f32::NAN)).is_err());
    assert!(world.spawn(world.made_of("water", Area::rect(0, 0, 9, 9))).is_err());
    assert_eq!(world.hash(), hash);
}

#[test]
fn new_materials_keep_every_cell_and_change_the_mass_of_bodies() {
    let with = |text| Materials::builtin().with_overrides("mine.toml", text).unwrap();
    let mut world = with_floor(100, 100, "water", 80);
    world
        .set_materials(with(
            "version = 1\n[materials.jelly]\nkind = \"liquid\"\nsymbol = \"J\"\ndensity = 0.9\ncolours = [\"#ff00ff\"]\n",
        ))
        .unwrap();
    world.put("jelly", Area::rect(0, 0, 10, 10));
    let log = world.add("wood", Area::rect(40, 10, 10, 10), |body| body);
    world.set_materials(with("version = 1\n[materials.wood]\ndensity = 2\n")).unwrap();
    assert_eq!(
        (world.cells("jelly").len(), world.cells("water").len(), world.body(log).unwrap().mass()),
        (100, 2000, 200.0)
    );
    world.run(100);
}

#[test]
fn a_ray_can_leave_out_the_body_that_looks_and_the_sand_in_its_way() {
    let mut world = with_floor(100, 100, "stone", 90);
    world.put("sand", Area::rect(0, 80, 100, 10));
    let id = world.add("wood", Area::rect(40, 20, 20, 20), |body| body);
    let row = |filter| world.cast_ray([50.5, 30.0], [50.5, 99.0], filter).unwrap().point.y.round();
    let all = QueryFilter::default();
    assert_eq!([row(all), row(all.exclude(id)), row(all.exclude(id).powders(false))], [30.0, 80.0, 90.0]);
}

#[test]
fn digging_tells_what_it_took_from_the_grid_and_from_bodies() {
    let mut world = with_floor(100, 100, "earth", 90);
    world.put("bedrock", Area::rect(0, 95, 100, 5));
    world.add("wood", Area::rect(40, 70, 20, 20), |body| body);
    let dug = world.dig(Area::rect(40, 86, 10, 14)).unwrap();
    let amounts = ["wood", "earth", "bedrock"].map(|name| dug.of(world.material(name).unwrap()));
    assert_eq!((amounts, dug.total(), dug.iter().count()), ([40, 50, 0], 90, 2));
}

#[test]
fn an_action_that_a_limit_stops_is_reported() {
    let mut world = weightless(3000, 3000);
    world.add("wood", Area::rect(0, 0, 8, 8), |body| body.name("seed"));
    let too_far = Action::attach("seed", Area::rect(2900, 2900, 8, 8), world.material("wood").unwrap());
    world.schedule(too_far, Timing::at(0)).unwrap();
    world.step();
    assert!(
        matches!(world.events(), [Event::ActionSkipped { error, .. }] if error.to_string().contains("a body may span"))
    );
}
