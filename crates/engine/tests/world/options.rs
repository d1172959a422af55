//! Bodies' options, the events that tell what happened, grains that push, and the game's own tables.

use sandcastle_engine::{
    Action, Area, Body, BodyId, Error, Event, GameTable, Joint, Layers, Materials, QueryFilter, Save, Scene, Timing,
    Vec2, View, World,
};

use crate::{Lab, weightless, with_floor};

fn events_of(world: &mut World, steps: u32, wanted: fn(&Event) -> bool) -> Vec<Event> {
    let mut events = Vec::new();
    for _ in 0..steps {
        world.run(1);
        events.extend(world.events().iter().filter(|event| wanted(event)).cloned());
    }
    events
}

/// Whether each began, with its two bodies.
fn touches(world: &mut World, steps: u32) -> Vec<(bool, BodyId, Option<BodyId>)> {
    let touch = |event: Event| match event {
        Event::SensorEntered { sensor, body, .. } => Some((true, sensor, Some(body))),
        Event::SensorExited { sensor, body, .. } => Some((false, sensor, Some(body))),
        Event::ContactStarted { body, other, .. } => Some((true, body, other)),
        Event::ContactEnded { body, other, .. } => Some((false, body, other)),
        _ => None,
    };
    events_of(world, steps, |_| true).into_iter().filter_map(touch).collect()
}

fn scene(text: &str) -> Result<Scene, Error> {
    Scene::parse("test.toml", text.as_bytes(), &Materials::builtin(), |_| Err(std::io::ErrorKind::NotFound.into()))
}

#[test]
fn a_locked_body_keeps_its_angle_on_a_ledge_on_sand_in_water_and_on_a_joint() {
    for ground in ["stone", "sand", "water", "air"] {
        let mut world = with_floor(200, 160, "stone", 150);
        world.put(ground, Area::polygon([[0.0, 60.0], [140.0, 150.0], [0.0, 150.0]]));
        let post = world.add("wood", Area::rect(50, 30, 6, 30), |it| it.angle(20.0).spin(90.0).lock_rotation());
        if ground == "air" {
            world.add_joint(Joint::hinge(post, None, [90.0, 30.0])).unwrap();
        }
        let angle = world.body(post).unwrap().angle();
        world.apply_impulse(post, [500.0, 0.0], [50.0, 30.0]).unwrap();
        for _ in 0..180 {
            world.run(1);
            assert_eq!(world.body(post).map(|post| (post.angle(), post.spin())), Some((angle, 0.0)), "{ground}");
        }
        let fall = world.body(post).unwrap().position().y - 45.0;
        assert!(if ground == "air" { fall.abs() < 0.5 } else { fall > 20.0 }, "{ground}: {fall}");
        world.set_rotation_locked(post, false).unwrap();
        world.run(40);
        assert!((world.body(post).unwrap().angle() - angle).abs() > 1.0, "{ground}");
    }
}

#[test]
fn gravity_scale_and_damping_give_the_speeds_that_they_should() {
    let mut world = World::new(400, 1000).unwrap();
    let scaled = [0.0, 0.5, -1.0].map(|scale| (scale, Area::rect(100.0 + 50.0 * scale, 500, 8, 8)));
    let scaled = scaled.map(|(scale, area)| (scale, world.add("wood", area, |it| it.gravity_scale(scale))));
    let damped = |it: Body| it.gravity_scale(0.0).damping(1.0, 2.0).velocity(100.0, 0.0).spin(100.0);
    let damped = world.add("wood", Area::rect(200, 500, 8, 8), damped);
    world.run(60);
    for (scale, id) in scaled {
        assert!((world.body(id).unwrap().velocity().y - scale * world.settings().gravity).abs() < 0.1);
    }
    let damped = world.body(damped).unwrap();
    assert!((damped.velocity().x - 37.0).abs() < 0.5 && (damped.spin() - 14.0).abs() < 0.5, "{damped:?}");

    let hovering = scaled[0].1;
    assert!(world.body(hovering).unwrap().is_asleep());
    world.set_gravity_scale(hovering, 1.0).unwrap();
    world.run(30);
    assert!(world.body(hovering).unwrap().velocity().y > 50.0);
}

#[test]
fn digging_spares_what_is_undiggable() {
    let mut world = weightless(64, 64);
    let drill = world.add("wood", Area::rect(10, 10, 10, 10), Body::undiggable);
    assert_eq!(world.dig(Area::rect(0, 0, 64, 64)).unwrap().total(), 0);
    world.set_undiggable(drill, false).unwrap();
    assert_eq!(world.dig(Area::rect(0, 0, 64, 64)).unwrap().total(), 100);
}

#[test]
fn everything_passes_a_sensor_which_tells_of_the_bodies_on_its_layers() {
    let mut world = with_floor(200, 160, "stone", 150);
    let layers = |member| Layers { member, mask: 1 };
    let gate = world.add("wood", Area::rect(0, 60, 200, 20), |it| it.fixed().sensor().layers(layers(1)));
    let seen = world.add("steel", Area::rect(20, 20, 8, 8), |it| it.layers(layers(1)));
    world.add("steel", Area::rect(60, 20, 8, 8), |it| it.layers(layers(2)));
    world.put("sand", Area::rect(100, 20, 10, 10));
    world.put("water", Area::rect(150, 20, 10, 10));
    assert_eq!(touches(&mut world, 240), [(true, gate, Some(seen)), (false, gate, Some(seen))]);
    assert!(world.cells("sand").iter().chain(&world.cells("water")).all(|&(_, y)| y > 100));

    let down = |filter| world.cast_ray([190.0, 0.0], [190.0, 159.0], filter).unwrap().body;
    assert_eq!([down(QueryFilter::default()), down(QueryFilter::default().sensors(true))], [None, Some(gate)]);
    world.dig(Area::disc(50, 70, 20)).unwrap();
    world.blast([100.0, 70.0], 20.0).unwrap();
    assert_eq!(world.body(gate).unwrap().pixels(), 4000);
}

#[test]
fn a_floor_that_turns_into_a_sensor_drops_its_load_and_a_removed_body_exits() {
    let mut world = with_floor(200, 160, "stone", 90);
    let trapdoor = world.add("steel", Area::rect(0, 60, 200, 30), Body::fixed);
    let chest = world.add("wood", Area::rect(20, 50, 10, 10), |it| it);
    world.put("sand", Area::rect(100, 50, 10, 10));
    world.run(120);
    world.set_sensor(trapdoor, true).unwrap();
    assert_eq!(touches(&mut world, 120), [(true, trapdoor, Some(chest))]);
    assert!(world.cells("sand").iter().all(|&(_, y)| y > 70));
    let mut restored = World::restore(&world.snapshot()).unwrap();
    assert_eq!(touches(&mut restored, 2), []);
    restored.remove_body(chest).unwrap();
    assert_eq!(touches(&mut restored, 2), [(false, trapdoor, Some(chest))]);
}

#[test]
fn a_contact_starts_once_lasts_through_sleep_and_ends() {
    let mut world = with_floor(200, 160, "stone", 150);
    let below = world.add("wood", Area::rect(20, 140, 30, 10), |it| it);
    let chest = world.add("wood", Area::rect(30, 129, 10, 10), Body::contact_events);
    assert_eq!(touches(&mut world, 200), [(true, chest, Some(below))]);
    let body = world.body(chest).unwrap();
    let weight: f32 = body.contacts().iter().map(|contact| contact.force * contact.normal.y).sum();
    assert!(body.is_asleep() && (weight / body.mass() / world.settings().gravity - 1.0).abs() < 0.05, "{weight}");
    world.set_velocity(chest, [80.0, -40.0], 0.0).unwrap();
    assert_eq!(touches(&mut world, 200)[..2], [(false, chest, Some(below)), (true, chest, None)]);
}

#[test]
fn a_body_knows_how_much_of_it_is_under_water() {
    let mut world = with_floor(300, 160, "stone", 150);
    world.put("water", Area::rect(0, 80, 300, 70));
    let bodies = [(20, 0.25), (120, 0.6), (220, 3.0)]
        .map(|(x, density)| (density, world.add("steel", Area::rect(x, 58, 50, 20), |it| it.density(density))));
    assert_eq!(world.body(bodies[0].1).unwrap().submerged(), 0.0);
    world.run(600);
    for (density, id) in bodies {
        let share = world.body(id).unwrap().submerged();
        assert!((share - density.min(1.0)).abs() < 0.08, "{density}: {share}");
    }
}

#[test]
fn the_shift_of_a_reshaped_body_keeps_a_local_point_in_place() {
    let mut world = weightless(100, 100);
    let plank = world.add("wood", Area::rect(20, 40, 60, 8), |it| it.angle(30.0));
    let (local, before) = (Vec2::new(-20.0, 0.0), world.body(plank).unwrap().to_world([-20.0, 0.0]));
    world.dig(Area::disc(75, 58, 12)).unwrap();
    let [Event::Reshaped { body, shift, .. }] = events_of(&mut world, 2, |_| true)[..] else { panic!() };
    assert!(shift.length() > 3.0 && (world.body(body).unwrap().to_world(local - shift) - before).length() < 0.001);
}

#[test]
fn reactions_are_told_only_on_request_in_few_events_that_add_up() {
    let mut world = with_floor(2048, 512, "stone", 500);
    for y in (20..500).step_by(20) {
        world.put("wood", Area::rect(0, y, 2048, 2));
        world.put("fire", Area::rect(0, y + 2, 2048, 2));
    }
    let raft = world.add("wood", Area::rect(100, 494, 60, 6), |it| it);
    world.put("lava", Area::rect(90, 494, 10, 6));
    let (mut silent, wood, before) = (world.clone(), world.material("wood").unwrap(), world.amount("wood"));
    world.set_reaction_events(true);
    let is_reaction = |event: &Event| matches!(event, Event::Reacted { .. });
    let mut burnt = 0;
    for _ in 0..40 {
        let events = events_of(&mut world, 1, is_reaction);
        assert!(events.len() < 300);
        for event in events {
            let Event::Reacted { from, to, cells, .. } = event else { unreachable!() };
            burnt += i64::from(cells) * (i64::from(from == wood) - i64::from(to == wood));
        }
    }
    assert!(burnt > 5000 && world.body(raft).is_some(), "{burnt}");
    assert_eq!(burnt as u64, before - world.amount("wood"));
    assert_eq!((events_of(&mut silent, 40, is_reaction), silent.hash()), (vec![], world.hash()));
}

#[test]
fn grains_give_a_body_their_momentum_and_never_more_than_their_speed() {
    for (density, speeds) in [(20.0, 10.0..20.0), (0.01, 100.0..750.0)] {
        let mut world = weightless(2000, 100);
        let post = world.add("steel", Area::rect(100, 30, 6, 40), |it| it.density(density));
        let sand = world.material("sand").unwrap();
        (0..60).for_each(|row| world.throw_grain(sand, [20.0, 35.25 + row as f32 / 2.0], [600.0, 0.0]).unwrap());
        let hits = events_of(&mut world, 9, |event| matches!(event, Event::GrainHit { .. }));
        let [Event::GrainHit { body, material, grains, impulse, .. }] = hits[..] else { panic!("{hits:?}") };
        assert_eq!((body, material, grains), (post, sand, 60));
        let post = world.body(post).unwrap();
        assert!(speeds.contains(&post.velocity().x), "{post:?}");
        assert!(density < 1.0 || (impulse.x / post.mass() - post.velocity().x).abs() < 0.5);
    }
}

#[test]
fn loosened_powder_flies_and_lands_and_nothing_else_moves() {
    let mut world = with_floor(300, 100, "stone", 90);
    world.put("sand", Area::rect(20, 80, 20, 10));
    world.run(200);
    assert_eq!(world.loosen(Area::rect(0, 0, 100, 100), [120.0, -100.0]), Ok(200));
    assert_eq!(world.flying(), 200);
    world.run(200);
    assert!(world.cells("sand").len() == 200 && world.cells("sand").iter().all(|&(x, _)| x > 120));
}

#[test]
fn a_shape_stops_at_the_first_pixel_that_its_filter_admits() {
    let mut world = weightless(200, 100);
    world.put("water", Area::rect(40, 0, 4, 100));
    world.put("stone", Area::rect(150, 0, 1, 100));
    let post = world.add("wood", Area::rect(100, 53, 1, 20), Body::fixed);
    let (ball, all) = (Area::rect(10, 46, 8, 8), QueryFilter::default());
    let cast = |way: [f32; 2], filter| world.cast_shape(&ball, way, filter).unwrap().map(|hit| (hit.travel, hit.body));
    assert_eq!(cast([1e6, 0.0], all), Some((Vec2::new(82.0, 0.0), Some(post))));
    assert_eq!(cast([1e6, 0.0], all.exclude(post)), Some((Vec2::new(132.0, 0.0), None)));
    assert_eq!(cast([200.0, 0.0], all.liquids(true)), Some((Vec2::new(22.0, 0.0), None)));
    assert_eq!(cast([200.0, -50.0], all), Some((Vec2::new(132.0, -33.0), None)));
    assert_eq!([cast([82.0, 0.0], all), cast([-1e6, 1e6], all), cast([0.0, 30.0], all)], [None; 3]);
    assert_eq!(world.cast_shape(&ball, [99.0, 0.0], all).unwrap().unwrap().normal, Vec2::new(-1.0, 0.0));
    assert_eq!(world.cast_shape(&Area::disc(150, 9, 3), [9.0, 0.0], all).unwrap().unwrap().normal, Vec2::ZERO);
}

#[test]
fn bad_handles_and_numbers_are_refused() {
    let mut world = weightless(64, 64);
    let (area, id) = (Area::rect(8, 8, 8, 8), world.add("wood", Area::rect(8, 8, 8, 8), |it| it));
    let refusals = [
        ("gravity_scale", world.set_gravity_scale(id, f32::NAN).err()),
        ("linear_damping", world.set_damping(id, -1.0, 0.0).err()),
        ("angular_damping", world.spawn(world.made_of("wood", area.clone()).damping(0.0, f32::INFINITY)).err()),
        ("velocity", world.loosen(area.clone(), [f32::NAN, 0.0]).err()),
        ("translation", world.cast_shape(&area, [f32::NAN, 0.0], QueryFilter::default()).err()),
        ("area", world.cast_shape(&Area::disc(0, 0, 1e5), [1.0, 0.0], QueryFilter::default()).err()),
    ];
    refusals
        .iter()
        .for_each(|(what, error)| assert!(error.as_ref().unwrap().to_string().starts_with(what), "{error:?}"));
    world.remove_body(id).unwrap();
    assert_eq!(
        [world.set_sensor(id, true), world.set_body_game(id, GameTable::default())],
        [Err(Error::Gone), Err(Error::Gone)]
    );
}

const LEVEL: &str = r#"
version = 1
size = [200, 100]

[game]
title = "The \"deep\"\nmine"
"odd key\n" = { list = [1, 2.5, "x", { deep = true }], none = {} }

[materials.stone.game]
hardness = 3

[[body]]
name = "plank"
material = "wood"
rect = [20, 20, 60, 8]
lock_rotation = true
gravity_scale = 0.25
linear_damping = 0.5
angular_damping = 2
contact_events = true
game = { gold = 12 }

[[action]]
step = 500
do = "spawn"
name = "coin"
material = "steel"
rect = [120, 20, 6, 6]
sensor = true
undiggable = true
game.gold = 1
"#;

#[test]
fn pieces_saves_and_exports_keep_options_and_tables() {
    let mut world = scene(LEVEL).unwrap().build().unwrap();
    world.dig(Area::rect(40, 0, 4, 100)).unwrap();
    world.run(30);
    let restored = World::restore(&world.snapshot()).unwrap();
    let exported = scene(&Scene::export(&world).unwrap()).unwrap().build().unwrap();
    let mut worlds = [world, restored, exported];
    for world in &mut worlds {
        world.run(480);
        assert_eq!(world.game(), scene(LEVEL).unwrap().game());
        assert_eq!(world.game().read::<String>("title").unwrap(), "The \"deep\"\nmine");
        assert_eq!(world.materials().get(world.material("stone").unwrap()).game.read("hardness"), Ok(3));
        assert_eq!(world.bodies().count(), 3);
        for body in world.bodies() {
            let flags =
                [body.is_rotation_locked(), body.has_contact_events(), !body.is_sensor(), !body.is_undiggable()];
            let all = (flags, body.gravity_scale(), body.damping(), body.game().read::<u32>("gold").unwrap());
            let is_coin = body.name() == Some("coin");
            assert_eq!(all, if is_coin { ([false; 4], 1.0, (0.0, 0.0), 1) } else { ([true; 4], 0.25, (0.5, 2.0), 12) });
        }
    }
    assert_eq!(worlds[0].hash(), worlds[1].hash());
}

#[test]
fn the_kept_save_with_options_and_tables_opens_whole() {
    let mut world = Save::from_bytes("kept", include_bytes!("../fixtures/save-v1-options.sand")).unwrap().world;
    let [plank, gate] = ["plank", "gate"].map(|name| world.find_body(name).unwrap());
    let body = world.body(plank).unwrap();
    assert_eq!((body.gravity_scale(), body.damping(), body.game().read("gold")), (0.25, (0.5, 2.0), Ok(12)));
    assert!(body.is_rotation_locked() && world.game() == scene(LEVEL).unwrap().game());
    assert_eq!(touches(&mut world, 490), [(false, gate, Some(plank)), (true, plank, None)]);
    assert!(world.body(world.find_body("coin").unwrap()).unwrap().is_sensor());
}

#[test]
fn a_sensor_of_a_clear_material_is_not_seen() {
    let text = "version = 1\nsize = [16, 16]\nmaterials.glass.colours = '#00000000'
        body = [{ material = 'glass', rect = [4, 4, 8, 8], sensor = true }]";
    let (world, mut frame) = (scene(text).unwrap().build().unwrap(), [255; 16 * 16 * 4]);
    world.draw(&mut frame, View::of(&world));
    assert_eq!(frame, [255; 16 * 16 * 4]);
}

#[test]
fn options_and_tables_are_in_the_hash() {
    let mut world = weightless(64, 64);
    let id = world.add("wood", Area::rect(8, 8, 8, 8), |it| it);
    let table = GameTable::parse("table", "gold = 1").unwrap();
    let later = world.made_of("wood", Area::rect(8, 8, 8, 8));
    let edits: [&dyn Fn(&mut World); 6] = [
        &|_| {},
        &|world| world.set_undiggable(id, true).unwrap(),
        &|world| world.set_game(table.clone()),
        &|world| world.set_body_game(id, table.clone()).unwrap(),
        &|world| world.schedule(Action::spawn(later.clone()), Timing::at(9)).unwrap(),
        &|world| world.schedule(Action::spawn(later.clone().sensor()), Timing::at(9)).unwrap(),
    ];
    let hashes = edits.map(|edit| {
        let mut world = world.clone();
        edit(&mut world);
        world.hash()
    });
    assert_eq!(std::collections::BTreeSet::from(hashes).len(), edits.len());
}

#[test]
fn a_mistake_in_a_table_names_its_line_and_a_materials_tables_merge() {
    let world = scene(LEVEL).unwrap().build().unwrap();
    let plank = world.body(world.find_body("plank").unwrap()).unwrap();
    assert!(plank.game().read::<String>("gold").unwrap_err().to_string().starts_with("test.toml:21: gold"));
    assert!(scene("version = 1\nsize = [8, 8]\ngame = 3").unwrap_err().to_string().starts_with("test.toml:3: game"));

    let more = world.materials().with_overrides("more.toml", "materials.stone.game.Price = 5").unwrap();
    assert_eq!(more.get(more.find("stone").unwrap()).game.to_string(), "{ Price = 5, hardness = 3 }");
}
