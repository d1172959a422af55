//! The character mover.

use proptest::prelude::*;
use sandcastle_engine::{Area, Character, CharacterMove, Edges, Motion, QueryFilter, Settings, Vec2, World};

use crate::{Lab, seeded, weightless, with_floor};

struct Hero {
    character: Character,
    now: CharacterMove,
}

impl Hero {
    fn at(x: f32, y: f32) -> Self {
        let mut now = CharacterMove::default();
        now.position = Vec2::new(x, y);
        Self { character: Character::new(8, 14), now }
    }

    fn step(&mut self, world: &mut World, speed: f32) {
        world.step();
        self.now = world.move_character(&self.character, self.now.position, [speed, self.now.velocity.y]).unwrap();
    }

    fn walk(&mut self, world: &mut World, speed: f32, steps: u32) -> Vec2 {
        (0..steps).for_each(|_| self.step(world, speed));
        self.now.position
    }

    fn overlaps_a_solid(&self, world: &World) -> bool {
        let area = self.character.area(self.now.position);
        world.cast_shape(&area, [0.0, 0.0], QueryFilter::default().powders(false)).unwrap().is_some()
    }
}

/// A floor at row 200, and from column 60 a ramp that rises by 80 rows.
fn ramp(material: &str, degrees: f32) -> World {
    let (mut world, way) = (with_floor(640, 220, "stone", 200), Vec2::new(1.0, 0.0).rotated(degrees));
    let top = 60.0 + 80.0 * way.x / way.y;
    world.put(material, Area::polygon([[60.0, 200.0], [top, 120.0], [640.0, 120.0], [640.0, 200.0]]));
    world
}

#[test]
fn it_walks_up_and_down_slopes_and_dunes_at_full_pace_without_leaving_the_ground() {
    for (material, degrees) in [("stone", 15.0), ("stone", 33.0), ("stone", 49.0), ("sand", 30.0), ("sand", 45.0)] {
        let (mut world, mut hero) = (ramp(material, degrees), Hero::at(20.0, 200.0));
        for (speed, end) in [(120.0, [420.0, 120.0]), (-120.0, [20.0, 200.0])] {
            for _ in 0..200 {
                hero.step(&mut world, speed);
                assert!(hero.now.floor.is_some(), "{material} at {degrees}: {:?}", hero.now);
            }
            assert!((hero.now.position - end.into()).length() < 0.01, "{material} at {degrees}: {:?}", hero.now);
        }
    }
}

#[test]
fn a_slope_that_is_too_steep_stops_it_and_sheds_it() {
    for degrees in (57..90).map(|degrees| degrees as f32) {
        let mut world = ramp("stone", degrees);
        let mut hero = Hero::at(20.0, 200.0);
        assert!(hero.walk(&mut world, 60.0, 200).y > 190.0 && hero.now.wall.is_some(), "{degrees}: {:?}", hero.now);

        let stop = hero.now.position;
        assert!((0..30).all(|_| hero.walk(&mut world, 60.0, 1) == stop), "{degrees}: {:?}", hero.now);

        let way = Vec2::new(1.0, 0.0).rotated(degrees);
        let mut dropped = Hero::at(56.0 + 45.0 * way.x / way.y, 140.0);
        assert!(dropped.walk(&mut world, 60.0, 200).y > 190.0, "{degrees}: {:?}", dropped.now);
    }
    let mut climber = Hero::at(20.0, 200.0);
    climber.character.max_slope = 70.0;
    assert_eq!(climber.walk(&mut ramp("stone", 63.0), 60.0, 200).y, 120.0);
}

#[test]
fn it_takes_a_step_up_to_its_step_height_and_stands_still_at_a_higher_one() {
    for (rise, max_slope) in (1..=5).flat_map(|rise| [(rise, 0.0), (rise, 50.0)]) {
        let (mut world, mut hero) = (with_floor(200, 100, "stone", 80), Hero::at(20.0, 80.0));
        hero.character.max_slope = max_slope;
        world.put("stone", Area::rect(50, 80 - rise, 150, rise));
        let end = hero.walk(&mut world, 20.0, 180);
        if rise <= 3 {
            assert_eq!((end.x.round(), end.y), (80.0, (80 - rise) as f32));
        } else {
            assert_eq!([end, hero.walk(&mut world, 20.0, 1)], [Vec2::new(46.0, 80.0); 2]);
            assert_eq!((hero.now.wall.map(|wall| wall.point.x), hero.now.velocity.x), (Some(50.5), 0.0));
        }
    }
}

#[test]
fn a_jump_is_as_high_as_its_speed_allows_unless_there_is_a_ceiling() {
    for (ceiling, height) in [(0, 100.0 * 100.0 / 2.0 / Settings::new(1, 1).gravity), (56, 10.0)] {
        let (mut world, mut hero) = (with_floor(100, 100, "stone", 80), Hero::at(50.0, 80.0));
        world.put("stone", Area::rect(0, 0, 100, ceiling));
        hero.now.velocity.y = -100.0;
        let (mut top, mut bumps) = (80.0_f32, 0);
        for _ in 0..90 {
            top = top.min(hero.walk(&mut world, 0.0, 1).y);
            bumps += u32::from(hero.now.ceiling.is_some());
        }
        assert!((80.0 - top - height).abs() < 1.5, "{top}");
        assert_eq!((bumps, hero.now.position.y), (u32::from(ceiling > 0), 80.0));
    }
}

#[test]
fn it_wades_slowly_floats_with_its_head_out_and_sinks_if_it_is_dense() {
    let pool = |depth: u32| {
        let mut world = with_floor(200, 120, "stone", 100);
        world.put("water", Area::rect(0, 100 - depth, 200, depth));
        world
    };
    let mut wader = Hero::at(20.0, 100.0);
    assert!((60.0..70.0).contains(&wader.walk(&mut pool(7), 60.0, 60).x), "{:?}", wader.now);
    assert_eq!((wader.now.submerged, wader.now.floor.is_some()), (0.5, true));

    let (mut world, mut swimmer) = (pool(60), Hero::at(20.0, 100.0));
    assert!((49.0..53.0).contains(&swimmer.walk(&mut world, 0.0, 600).y), "{:?}", swimmer.now);
    assert_eq!(swimmer.now.liquid, world.material("water").ok());
    swimmer.character.density = 2.0;
    assert_eq!((swimmer.walk(&mut world, 0.0, 300).y, swimmer.now.submerged), (100.0, 1.0));
}

#[test]
fn a_flood_carries_it_along() {
    let (mut world, mut hero) = (with_floor(400, 120, "stone", 100), Hero::at(100.0, 100.0));
    world.put("water", Area::rect(0, 30, 80, 70));
    assert!(hero.walk(&mut world, 0.0, 90).x > 130.0, "{:?}", hero.now);
}

#[test]
fn it_rides_a_belt_and_the_sand_on_a_cart() {
    let (mut world, mut hero) = (with_floor(300, 120, "stone", 110), Hero::at(50.0, 80.0));
    world.add("steel", Area::rect(20, 80, 200, 6), |belt| belt.fixed().surface_speed(45.0));
    assert_eq!(hero.walk(&mut world, 0.0, 60), Vec2::new(95.0, 80.0));

    let (mut world, mut hero) = (with_floor(300, 120, "stone", 110), Hero::at(50.0, 74.0));
    world.add("steel", Area::rect(10, 80, 80, 6), |cart| cart.motion(Motion::Kinematic).velocity(45.0, 0.0));
    world.put("sand", Area::rect(25, 74, 50, 6));
    assert!((hero.walk(&mut world, 0.0, 120) - Vec2::new(140.0, 74.0)).length() < 3.0, "{:?}", hero.now);
}

#[test]
fn a_jump_from_a_lift_adds_the_lifts_speed_once() {
    let (mut world, mut hero) = (World::new(100, 400).unwrap(), Hero::at(50.0, 380.0));
    world.add("steel", Area::rect(20, 380, 60, 4), |lift| lift.motion(Motion::Kinematic).velocity(0.0, -90.0));
    hero.walk(&mut world, 0.0, 10);
    hero.now.velocity.y = -40.0;
    hero.walk(&mut world, 0.0, 4);
    assert!((-130.0..-115.0).contains(&hero.now.velocity.y) && hero.now.floor.is_none(), "{:?}", hero.now);
}

#[test]
fn it_pushes_a_crate_but_not_a_boulder() {
    for (material, side, moves) in [("wood", 8, true), ("wood", 16, true), ("wood", 24, true), ("steel", 24, false)] {
        let (mut world, mut hero) = (with_floor(400, 120, "stone", 100), Hero::at(40.0, 100.0));
        let block = world.add(material, Area::rect(50, 100 - side, side, side), |block| block);
        let end = hero.walk(&mut world, 40.0, 240);
        assert!(if moves { end.x > 150.0 } else { end.x < 48.0 }, "{material} {side}: {:?}", hero.now);
        let block = world.body(block).unwrap();
        assert!(block.position().x > end.x && block.angle().abs() < 2.0 && end.y == 100.0, "{side}: {block:?}");
    }
}

#[test]
fn it_weighs_on_a_raft() {
    let draught = |mass: f32| {
        let (mut world, mut hero) = (with_floor(200, 120, "stone", 110), Hero::at(100.0, 54.0));
        world.put("water", Area::rect(0, 64, 200, 46));
        let raft = world.add("wood", Area::rect(70, 54, 60, 10), |raft| raft);
        hero.character.mass = mass;
        hero.walk(&mut world, 0.0, 400);
        assert_eq!(hero.now.floor.and_then(|floor| floor.body), Some(raft));
        world.body(raft).unwrap().position().y
    };
    let deeper = draught(120.0) - draught(0.0);
    assert!((0.8..2.5).contains(&deeper), "{deeper}");
}

#[test]
fn it_climbs_out_of_sand_unless_it_may_not_and_walks_through_what_is_falling() {
    for (climb_speed, end, buried) in [(30.0, 60.0, 0.0), (0.0, 100.0, 1.0)] {
        let (mut world, mut hero) = (with_floor(100, 120, "sand", 60), Hero::at(50.0, 100.0));
        hero.character.climb_speed = climb_speed;
        assert_eq!((hero.walk(&mut world, 0.0, 120), hero.now.buried), (Vec2::new(50.0, end), buried));
        assert!(!hero.now.is_stuck && hero.now.floor.is_some());
    }
    let (mut world, mut hero) = (with_floor(100, 120, "stone", 100), Hero::at(20.0, 100.0));
    world.put("sand", Area::rect(26, 80, 2, 12));
    assert_eq!(hero.walk(&mut world, 630.0, 1).cell(), (30, 100));
}

#[test]
fn a_piston_shoves_it_and_then_pinches_it_without_putting_it_through_the_wall() {
    for speed in [20.0, 100.0, 500.0] {
        let (mut world, mut hero) = (with_floor(300, 120, "stone", 100), Hero::at(60.0, 100.0));
        world.put("stone", Area::rect(120, 0, 1, 100));
        let piston =
            world.add("steel", Area::rect(0, 60, 50, 40), |it| it.motion(Motion::Kinematic).velocity(speed, 0.0));
        while world.body(piston).unwrap().position().x + 25.0 < 112.4 {
            assert!(!hero.now.is_stuck && !hero.overlaps_a_solid(&world), "{speed}: {:?}", hero.now);
            hero.step(&mut world, 0.0);
        }
        assert!(
            (112.0..=116.0).contains(&hero.walk(&mut world, 60.0, 1).x) && hero.now.is_stuck,
            "{speed}: {:?}",
            hero.now
        );
    }
}

#[test]
fn walled_in_it_stays_put_and_under_a_fallen_block_it_can_walk_out() {
    let (mut world, mut hero) = (with_floor(100, 120, "stone", 20), Hero::at(50.0, 80.0));
    hero.now.velocity.y = -200.0;
    assert_eq!(
        (hero.walk(&mut world, 60.0, 30), hero.now.is_stuck, hero.now.buried),
        (Vec2::new(50.0, 80.0), true, 1.0)
    );

    let (mut world, mut hero) = (with_floor(200, 120, "stone", 100), Hero::at(50.0, 100.0));
    world.add("stone", Area::rect(30, 50, 40, 30), |block| block);
    assert_eq!((hero.walk(&mut world, 0.0, 90), hero.now.is_stuck), (Vec2::new(50.0, 100.0), true));
    assert!(hero.walk(&mut world, 60.0, 60).x > 100.0 && !hero.now.is_stuck);
}

#[test]
fn it_passes_through_sensors_and_is_told_of_them() {
    let (mut world, mut hero) = (with_floor(200, 120, "stone", 100), Hero::at(20.0, 100.0));
    let coin = world.add("steel", Area::rect(50, 90, 4, 4), |coin| coin.fixed().sensor());
    let met: Vec<_> = (0..60).flat_map(|_| (hero.step(&mut world, 60.0), hero.now.sensors.clone()).1).collect();
    assert_eq!((met, hero.now.position.x), (vec![coin; 11], 80.0));
}

#[test]
fn the_edges_of_the_world_hold_it_unless_they_are_open() {
    for (edges, is_held) in [(Edges::Closed, true), (Edges::Sky, true), (Edges::Open, false)] {
        let mut settings = Settings::new(64, 64);
        settings.edges = edges;
        let (mut world, mut hero) = (World::with_settings(settings, Default::default()).unwrap(), Hero::at(30.0, 30.0));
        assert_eq!(hero.walk(&mut world, 1e6, 120) == Vec2::new(60.0, 64.0), is_held);
    }
}

#[test]
fn bad_numbers_are_refused() {
    let (mut world, hero) = (World::new(64, 64).unwrap(), Character::new(8, 14));
    let mut steep = hero;
    steep.max_slope = f32::NAN;
    for (character, position, velocity, what) in [
        (hero, f32::NAN, 0.0, "position"),
        (hero, 0.0, f32::INFINITY, "velocity"),
        (Character::new(0, 14), 0.0, 0.0, "width"),
        (Character::new(8, u32::MAX), 0.0, 0.0, "height"),
        (steep, 0.0, 0.0, "max_slope"),
    ] {
        let error = world.move_character(&character, [position; 2], [velocity; 2]).unwrap_err();
        assert!(error.to_string().starts_with(what), "{error}");
    }
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn it_crosses_any_rolling_ground_and_never_overlaps_it(
        slopes in prop::collection::vec((-1.0..1.0_f32, 4..24_u32), 30),
        is_sand: bool,
        (width, height) in (3..14_u32, 12..30_u32),
        speed in prop_oneof![30.0..200.0_f32, 200.0..3000.0_f32],
    ) {
        let mut corners = vec![[0.0, 900.0], [0.0, 450.0], [30.0, 450.0]];
        for (slope, run) in slopes {
            let [x, y] = corners[corners.len() - 1];
            corners.push([x + run as f32, y + slope * run as f32]);
        }
        let [end, level] = corners[corners.len() - 1];
        corners.extend([[end + 30.0, level], [end + 30.0, 900.0]]);
        let mut world = World::new(end as u32 + 30, 900).unwrap();
        world.put(if is_sand { "sand" } else { "stone" }, Area::polygon(corners));
        let mut hero = Hero { character: Character::new(width, height), ..Hero::at(10.0, 450.0) };
        for _ in 0..(end / speed * 60.0) as u32 + 2 {
            hero.step(&mut world, speed);
            prop_assert!(hero.now.floor.is_some() && hero.now.buried == 0.0, "{:?}", hero.now);
        }
        prop_assert!(hero.now.position.x > end, "{:?}", hero.now);
    }

    #[test]
    fn it_never_leaves_a_cave_whose_walls_are_one_pixel_thick(
        radii in prop::collection::vec(30.0..90.0_f32, 9),
        kicks in prop::collection::vec((-3000.0..3000.0_f32, -3000.0..3000.0_f32), 30),
        (width, height) in (1..12_u32, 1..16_u32),
        is_body: bool,
    ) {
        let corner = |turn: usize| Vec2::new(100.0, 100.0) + Vec2::new(radii[turn], 0.0).rotated(40.0 * turn as f32);
        let (cave, mut world) = (Area::polygon((0..9).map(corner)), weightless(200, 200));
        let is_wall = |x: i32, y: i32| !cave.contains(x, y) && (0..9).any(|it| cave.contains(x + it % 3 - 1, y + it / 3 - 1));
        let wall = Area::mask(0, 0, 200, (0..200 * 200).map(|at| is_wall(at % 200, at / 200)).collect());
        if is_body { world.add("steel", wall, |it| it.fixed()); } else { world.put("stone", wall) }
        let mut hero = Hero { character: Character::new(width, height), ..Hero::at(100.0, 107.0) };
        for (x, y) in kicks {
            hero.now.velocity.y = y;
            let (x, y) = (hero.walk(&mut world, x, 3) - Vec2::new(0.0, 0.001)).cell();
            prop_assert!(!hero.overlaps_a_solid(&world) && cave.contains(x, y), "{:?}", hero.now);
        }
    }

    #[test]
    fn no_riot_in_a_room_puts_it_through_the_walls(
        mishaps in prop::collection::vec((0..5_u8, prop::array::uniform4(-1.0..1.0_f32)), 12),
        (width, height) in (1..12_u32, 4..20_u32),
    ) {
        let mut world = World::new(160, 160).unwrap();
        world.put("bedrock", Area::rect(39, 39, 82, 62));
        world.put("air", Area::rect(40, 40, 80, 60));
        let mut hero = Hero { character: Character::new(width, height), ..Hero::at(80.0, 100.0) };
        for (kind, [a, b, c, d]) in mishaps {
            let (x, y, aim) = (80.0 + 25.0 * a, 65.0 + 10.0 * b, Vec2::new(c, d) * 300.0);
            let block = Area::rect(x - 9.0, y - 6.0, 18, 12);
            match kind {
                0 => world.blast([x, y], 12.0).unwrap(),
                1 => _ = world.add("stone", block, |it| it.velocity(aim.x, aim.y).spin(aim.x)),
                2 => _ = world.add("steel", block, |it| it.motion(Motion::Kinematic).velocity(aim.x, aim.y).spin(aim.y)),
                _ => world.put(if kind == 3 { "sand" } else { "water" }, block),
            }
            hero.now.velocity.y = aim.x.min(0.0);
            for _ in 0..15 {
                let Vec2 { x, y } = hero.walk(&mut world, aim.y, 1);
                prop_assert!((40.0..120.0).contains(&x) && (40.0..=100.0).contains(&y), "{:?}", hero.now);
            }
        }
    }

    #[test]
    fn it_keeps_its_place_on_any_moving_platform(x in -400.0..400.0_f32, y in -400.0..400.0_f32, thickness in 1..8_u32) {
        let (mut world, mut hero) = (World::new(1000, 1000).unwrap(), Hero::at(500.0, 500.0));
        let area = Area::rect(480, 500, 40, thickness);
        let platform = world.add("steel", area, |it| it.motion(Motion::Kinematic).velocity(x, y));
        for turn in 0..120 {
            if turn == 60 {
                world.set_velocity(platform, [-x, -y], 0.0).unwrap();
            }
            let apart = hero.walk(&mut world, 0.0, 1) - world.body(platform).unwrap().position();
            prop_assert!(apart.x.abs() < 0.1 && hero.now.floor.is_some_and(|floor| floor.body == Some(platform)), "{turn}: {:?}", hero.now);
        }
    }
}

#[test]
fn a_standing_jump_on_a_moving_platform_ends_where_it_began() {
    for speed in [-60.0, 30.0, 90.0] {
        let (mut world, hero) = (World::new(800, 120).unwrap(), sandcastle_engine::Character::new(8, 14));
        let kinematic = sandcastle_engine::Motion::Kinematic;
        let deck = world.add("steel", Area::rect(280, 100, 40, 6), |body| body.motion(kinematic).velocity(speed, 0.0));
        let (mut position, mut velocity) = (Vec2::new(300.0, 100.0), Vec2::ZERO);
        for step in 0..180 {
            world.step();
            velocity.y = if step == 20 { -80.0 } else { velocity.y };
            let moved = world.move_character(&hero, position, velocity).unwrap();
            (position, velocity) = (moved.position, moved.velocity);
        }
        assert!((position.x - world.body(deck).unwrap().position().x).abs() < 3.0, "{speed}: {position:?}");
        assert_eq!((position.y, velocity), (100.0, Vec2::ZERO));
    }
}
