//! Nothing passes through the wall of a sealed body, however it is thrown, or of a sealed cave.

use crate::{Lab, seeded};
use proptest::prelude::*;
use sandcastle_engine::{Area, BodyId, Material, Vec2, World};

/// A steel box with its top left corner at (30, 30).
#[derive(Clone, Debug)]
struct Vessel {
    size: [i32; 2],
    wall: i32,
    contents: &'static str,
    full_percent: i32,
    velocity: [f32; 2],
    spin: f32,
}

fn vessels() -> impl Strategy<Value = Vessel> {
    let (contents, fullness) = (prop::sample::select(&["gravel", "water"]), prop::sample::select(&[25, 50, 90, 100]));
    ([20..44, 20..44], 1..4, contents, fullness, [0.0..600.0_f32, -200.0..0.0], -600.0..600.0_f32).prop_map(
        |(size, wall, contents, full_percent, velocity, spin)| Vessel {
            size,
            wall,
            contents,
            full_percent,
            velocity,
            spin,
        },
    )
}

impl Vessel {
    fn fill(&self) -> World {
        let ([width, height], wall) = (self.size, self.wall);
        let rows = (height - 2 * wall) * self.full_percent / 100;
        let mut world = World::new(200, 160).unwrap();
        world.put(self.contents, Area::rect(30 + wall, 30 + height - wall - rows, width - 2 * wall, rows));
        world
    }

    fn throw(&self, world: &mut World) -> BodyId {
        let ([width, height], wall, [x, y]) = (self.size, self.wall, self.velocity);
        let hollow = Area::rect(30 + wall, 30 + wall, width - 2 * wall, height - 2 * wall);
        world.add("steel", Area::rect(30, 30, width, height), |body| {
            body.with(hollow, Material::AIR).velocity(x, y).spin(self.spin)
        })
    }

    /// How many cells of a material lie in the hollow, and how many outside the box.
    fn inside_and_outside(&self, world: &World, id: BodyId, material: &str) -> (usize, usize) {
        let depth = |&(x, y): &(i32, i32)| {
            let place = world.body(id).unwrap().to_local(Vec2::new(x as f32 + 0.5, y as f32 + 0.5));
            (self.size[0] as f32 / 2.0 - place.x.abs()).min(self.size[1] as f32 / 2.0 - place.y.abs())
        };
        let cells = world.cells(material);
        // A loaded body's stamp moves by whole cells, so a cell beside a wall may seem to be in it.
        let count = |is_there: &dyn Fn(f32) -> bool| cells.iter().filter(|cell| is_there(depth(cell))).count();
        (count(&|depth| depth > self.wall as f32), count(&|depth| depth < 0.0))
    }
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn a_thrown_box_keeps_what_it_holds(vessel in vessels()) {
        let mut world = vessel.fill();
        let id = vessel.throw(&mut world);
        world.run(200);
        prop_assert_eq!(vessel.inside_and_outside(&world, id, vessel.contents).1, 0);
    }

    #[test]
    fn a_box_thrown_into_a_pool_or_a_heap_lets_nothing_in(vessel in vessels(), is_pool: bool, depth in 8..60) {
        let (mut world, around) = (vessel.fill(), if is_pool { "oil" } else { "gunpowder" });
        (0..6).for_each(|bump| world.put("steel", Area::disc(10 + 36 * bump, 160, 8 + 2 * bump)));
        world.pour(Area::rect(0, 160 - depth, 200, depth), world.material(around).unwrap()).unwrap();
        let id = vessel.throw(&mut world);
        world.run(200);
        prop_assert_eq!(vessel.inside_and_outside(&world, id, around).0, 0);
        prop_assert_eq!(vessel.inside_and_outside(&world, id, vessel.contents).1, 0);
    }

    #[test]
    fn a_block_that_rides_on_gravel_under_water_drives_nothing_out(vessel in vessels(), full_percent in 70..100) {
        let vessel = Vessel { wall: 1, contents: "water", full_percent, spin: vessel.spin / 10.0, ..vessel };
        let (mut world, [width, height]) = (vessel.fill(), vessel.size);
        let (bed, block) = (Area::rect(31, 26 + height, width - 2, 3), Area::rect(36, 20 + height, 6, 6));
        world.put("gravel", bed);
        world.dig(block.clone()).unwrap();
        world.add("steel", block, |body| body.velocity(vessel.velocity[0], vessel.velocity[1]));
        let id = vessel.throw(&mut world);
        world.run(100);
        prop_assert_eq!(["water", "gravel"].map(|name| vessel.inside_and_outside(&world, id, name).1), [0, 0]);
    }

    #[test]
    fn a_block_that_rattles_in_a_box_drives_nothing_out(vessel in vessels()) {
        let mut world = vessel.fill();
        world.dig(Area::rect(38, 38, 6, 6)).unwrap();
        world.add("steel", Area::rect(38, 38, 6, 6), |body| body);
        let id = vessel.throw(&mut world);
        world.run(200);
        prop_assert_eq!(vessel.inside_and_outside(&world, id, vessel.contents).1, 0);
    }
}

type Mishap = (u8, [f32; 4]);

fn mishaps() -> impl Strategy<Value = Vec<Mishap>> {
    prop::collection::vec((0_u8..5, prop::array::uniform4(-1.0..1.0_f32)), 2..8)
}

/// Something violent within 18 px of a point.
fn befall(world: &mut World, middle: Vec2, carried: Vec2, (kind, [a, b, c, d]): Mishap) {
    let (at, aim) = (middle + Vec2::new(a, b) * 8.0, carried + Vec2::new(c, d) * 400.0);
    let thrown = |body: sandcastle_engine::Body| body.velocity(aim.x, aim.y).spin(600.0 * c);
    match kind {
        0 => world.blast(at, 10.0 + 8.0 * c).unwrap(),
        1 => _ = world.add("stone", Area::disc(at.x, at.y, 5), thrown),
        2 => _ = world.add("steel", Area::rect(at.x - 6.0, at.y, 12, 1), thrown),
        3 => _ = world.add("steel", Area::rect(at.x - 4.0, at.y - 4.0, 8, 8), thrown),
        _ => (0..20).for_each(|_| world.throw_grain(world.material("gravel").unwrap(), at, aim).unwrap()),
    }
    world.run(15);
}

fn loose_cells(world: &World) -> impl Iterator<Item = Vec2> {
    ["water", "gravel"]
        .into_iter()
        .flat_map(|name| world.cells(name))
        .map(|(x, y)| Vec2::new(x as f32 + 0.5, y as f32 + 0.5))
}

fn cells_out_of_a_cave(is_wet: bool, empty_rows: i32, mishaps: Vec<Mishap>) -> usize {
    let (mut world, middle) = (World::new(100, 100).unwrap(), Vec2::new(50.0, 50.0));
    let (shell, cave) = (Area::disc(50, 50, 27.5), Area::disc(50, 50, 26));
    world.put("bedrock", shell);
    world.put(if is_wet { "water" } else { "gravel" }, cave.clone());
    world.dig(Area::rect(0, 24, 100, empty_rows)).unwrap();
    mishaps.into_iter().for_each(|mishap| befall(&mut world, middle, Vec2::ZERO, mishap));
    world.run(60);
    loose_cells(&world).filter(|cell| !cave.contains(cell.cell().0, cell.cell().1)).count()
}

#[test]
fn spray_from_a_surface_that_owes_more_than_it_holds_stays_in_its_cave() {
    let mishaps = vec![
        (2, [0.3272783, -0.18244591, -0.5498566, 0.77950704]),
        (1, [0.5542134, 0.77331346, -0.29600912, -0.4447672]),
        (1, [0.04759511, 0.39687097, 0.7294551, 0.5806722]),
        (3, [0.8720269, 0.595052, 0.75516635, -0.14004958]),
    ];
    assert_eq!(cells_out_of_a_cave(true, 29, mishaps), 0);
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn whatever_happens_in_a_sealed_cave_stays_in_it(is_wet: bool, empty_rows in 0..40, mishaps in mishaps()) {
        prop_assert_eq!(cells_out_of_a_cave(is_wet, empty_rows, mishaps), 0);
    }

    #[test]
    fn whatever_happens_in_a_flying_vessel_stays_in_it(vessel in vessels(), mishaps in mishaps()) {
        let vessel = Vessel { size: vessel.size.map(|side| side / 2 + 36), velocity: vessel.velocity.map(|part| part / 2.0), ..vessel };
        let mut world = vessel.fill();
        let id = vessel.throw(&mut world);
        for mishap in mishaps {
            let body = world.body(id).unwrap();
            let (middle, velocity) = (body.position(), body.velocity());
            befall(&mut world, middle, velocity, mishap);
        }
        world.run(60);
        prop_assert_eq!(["water", "gravel"].map(|name| vessel.inside_and_outside(&world, id, name).1), [0, 0]);
    }

    #[test]
    fn a_ram_drives_nothing_through_a_wall_of_one_pixel(is_wet: bool, is_body: bool, speed in 50.0..600.0_f32, tilt in -20.0..20.0_f32) {
        let mut world = World::new(160, 80).unwrap();
        if is_body {
            world.add("steel", Area::rect(100, 0, 1, 80), |body| body.fixed());
        } else {
            world.put("bedrock", Area::rect(100, 0, 1, 80));
        }
        world.put(if is_wet { "water" } else { "gravel" }, Area::rect(70, 60, 30, 20));
        world.add("steel", Area::rect(30, 50, 24, 24), |body| body.velocity(speed, 0.0).angle(tilt).friction(0.0));
        world.run(120);
        prop_assert_eq!(loose_cells(&world).filter(|cell| cell.x > 100.0).count(), 0);
    }
}

/// A brim-full box, at a moment when rounding has left its hollow too small.
fn overfull_box() -> (World, BodyId) {
    let vessel =
        Vessel { size: [30, 24], wall: 2, contents: "water", full_percent: 100, velocity: [0.0; 2], spin: 200.0 };
    let mut world = vessel.fill();
    let id = vessel.throw(&mut world);
    while world.flying() == 0 {
        world.run(1);
        assert!(world.steps() < 40, "the hollow always had room");
    }
    (world, id)
}

#[test]
fn cells_that_wait_for_room_are_saved_and_go_on_bit_for_bit() {
    let (mut world, _) = overfull_box();
    let mut copy = World::restore(&world.snapshot()).unwrap();
    world.run(60);
    copy.run(60);
    assert_eq!(world.hash(), copy.hash());
}

#[test]
fn cells_that_wait_for_room_outlast_their_box() {
    let (mut world, id) = overfull_box();
    world.remove_body(id).unwrap();
    // Until the last spray has come down.
    world.run(900);
    assert_eq!(world.cells("water").len(), 26 * 20);
}
