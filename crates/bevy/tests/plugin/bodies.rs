use std::time::Duration;

use super::*;

#[test]
fn a_body_falls_down_the_screen_and_its_landing_names_its_entity() {
    let mut app = app_of(room());
    let entity = spawn_box(&mut app, 100.0, -150.0, Name::new("box"));
    run(&mut app, 120);
    assert_near(place(&app, entity), vec2(100.0, -192.0), 0.5);
    assert_eq!(body(&app, entity).name(), Some("box"));
    let is_landing = |heard: &WorldEvent| matches!(heard.event, engine::Event::Contact { .. });
    let landing = heard::<WorldEvent>(&app).iter().find(|heard| is_landing(heard)).unwrap();
    assert_eq!((landing.entity, landing.other), (Some(entity), None));
}

#[test]
fn velocities_and_angles_are_in_bevys_axes() {
    let mut app = app_of(room());
    let motion = (RigidBody::Kinematic, LinearVelocity(vec2(30.0, 20.0)), AngularVelocity(1.0));
    let entity = spawn_box(&mut app, 100.0, -100.0, motion);
    run(&mut app, 61);
    assert_near(place(&app, entity), vec2(130.0, -80.0), 0.1);
    assert_near((get::<Transform>(&app, entity).rotation * Vec3::X).xy(), Vec2::from_angle(1.0), 0.01);
    assert!(body(&app, entity).angle() < -50.0 && body(&app, entity).velocity().y < 0.0);
}

#[test]
fn the_plugin_gives_the_same_hash_as_the_engine_alone_at_any_frame_rate() {
    let mut plain = room();
    plain.fill(Area::disc(100, 60, 20), plain.material("sand").unwrap()).unwrap();
    let plank = engine::Body::new(Area::rect(80, 120, 50, 6), plain.material("wood").unwrap());
    plain.spawn(plank.angle(17.0).spin(33.0).damping(0.1, 0.2)).unwrap();
    for hertz in [30, 60, 144] {
        let (mut app, mut plain) = (app_of(plain.clone()), plain.clone());
        app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs(1) / hertz));
        run(&mut app, 3 * hertz);
        let steps = world(&mut app).steps();
        assert!((179..=180).contains(&steps), "{steps} steps at {hertz} Hz");
        (0..steps).for_each(|_| plain.step());
        assert_eq!(world(&mut app).hash(), plain.hash(), "at {hertz} Hz");
    }
}

#[test]
fn a_transform_moves_evenly_between_steps_and_is_the_true_pose_within_one() {
    let mut app = app_of(room());
    let entity = spawn_box(&mut app, 50.0, -100.0, (RigidBody::Kinematic, LinearVelocity(vec2(144.0, 0.0))));
    app.add_systems(FixedUpdate, |world: Res<Sandcastle>, bodies: Query<(&BodyHandle, &Transform)>| {
        for (body, transform) in &bodies {
            assert_eq!(transform.translation.xy(), to_bevy(world.body(**body).unwrap().position()));
        }
    });
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs(1) / 144));
    run(&mut app, 10);
    for _ in 0..50 {
        let before = place(&app, entity);
        app.update();
        assert_near(place(&app, entity) - before, Vec2::X, 0.01);
    }
}

#[test]
fn setting_a_transform_or_a_velocity_moves_the_body_and_so_does_a_call_to_the_world() {
    let mut app = app_of(room());
    let entity = spawn_box(&mut app, 50.0, -100.0, GravityScale(0.0));
    run(&mut app, 2);
    app.world_mut().get_mut::<Transform>(entity).unwrap().translation = vec3(150.0, -50.0, 3.0);
    run(&mut app, 1);
    assert_eq!(get::<Transform>(&app, entity).translation, vec3(150.0, -50.0, 3.0));
    assert_eq!(body(&app, entity).position(), [150.0, 50.0].into());

    app.world_mut().get_mut::<LinearVelocity>(entity).unwrap().x = 10.0;
    run(&mut app, 1);
    let (id, mass, centre) = (body(&app, entity).id(), body(&app, entity).mass(), body(&app, entity).position());
    world(&mut app).apply_impulse(id, [0.0, 20.0 * mass], centre).unwrap();
    run(&mut app, 2);
    assert_near(*get::<LinearVelocity>(&app, entity), vec2(10.0, -20.0), 0.1);
}

#[test]
fn each_property_is_set_by_its_component_and_reset_when_that_goes() {
    let settings = |body: engine::BodyRef| {
        let flags = [body.is_rotation_locked(), body.is_sensor(), body.is_undiggable(), body.has_contact_events()];
        (body.gravity_scale(), body.damping(), body.layers(), body.surface_speed(), flags)
    };
    let layers = engine::Layers { member: 2, mask: 4 };
    let values = (GravityScale(0.5), Damping { linear: 1.0, angular: 2.0 }, CollisionLayers(layers), SurfaceSpeed(9.0));
    let mut app = app_of(room());
    let entity = spawn_box(&mut app, 50.0, -100.0, values);
    run(&mut app, 1);
    app.world_mut().entity_mut(entity).insert((LockedRotation, Sensor, Undiggable, ContactEvents, RigidBody::Fixed));
    run(&mut app, 1);
    assert_eq!(settings(body(&app, entity)), (0.5, (1.0, 2.0), layers, 9.0, [true; 4]));
    assert_eq!(body(&app, entity).motion(), engine::Motion::Fixed);

    type All =
        (GravityScale, Damping, CollisionLayers, SurfaceSpeed, LockedRotation, Sensor, Undiggable, ContactEvents);
    app.world_mut().entity_mut(entity).remove::<All>();
    run(&mut app, 1);
    assert_eq!(settings(body(&app, entity)), (1.0, (0.0, 0.0), default(), 0.0, [false; 4]));
}

#[test]
fn a_body_and_its_entity_go_together() {
    let mut app = app_of(room());
    let [despawned, dug] = [50.0, 150.0].map(|x| spawn_box(&mut app, x, -192.0, ()));
    run(&mut app, 1);
    app.world_mut().despawn(despawned);
    world(&mut app).dig(Area::disc(150, 190, 20)).unwrap();
    run(&mut app, 2);
    assert!(world(&mut app).bodies().next().is_none() && !exists(&app, dug));
    let is_gone =
        |heard: &WorldEvent| matches!(heard.event, engine::Event::BodyGone { .. }) && heard.entity == Some(dug);
    assert!(heard::<WorldEvent>(&app).iter().any(is_gone));
}

#[test]
fn a_piece_gets_an_entity_and_a_child_stays_where_it_was() {
    let mut app = app_of(room());
    let plank = (BodyShape::new(Area::rect(0, 0, 60, 8), "wood"), GravityScale(0.0));
    let upright =
        Transform::from_xyz(100.0, -100.0, 0.0).with_rotation(Quat::from_rotation_z(std::f32::consts::FRAC_PI_2));
    let plank = app.world_mut().spawn((plank, upright)).id();
    let flag = app.world_mut().spawn((Transform::from_xyz(-25.0, 0.0, 0.0), ChildOf(plank))).id();
    run(&mut app, 2);
    world(&mut app).dig(Area::rect(90, 84, 20, 6)).unwrap();
    for _ in 0..3 {
        app.update();
        assert_near(get::<GlobalTransform>(&app, flag).translation().xy(), vec2(100.0, -125.0), 0.1);
    }
    assert_near(place(&app, plank), vec2(100.0, -110.0), 0.1);
    assert_eq!(app.world_mut().query::<(&BodyHandle, &Sprite, &RigidBody)>().iter(app.world()).count(), 2);
}

#[test]
fn a_new_world_despawns_the_old_entities_and_keeps_its_own_bodies() {
    let mut app = app_of(room());
    let old = spawn_box(&mut app, 50.0, -100.0, Undiggable);
    run(&mut app, 1);
    let mut next = room();
    let block = engine::Body::new(Area::rect(9, 9, 9, 9), next.material("wood").unwrap());
    let id = next.spawn(block.name("block").undiggable()).unwrap();
    assert_eq!(id, *get::<BodyHandle>(&app, old), "the test needs the handles of the two worlds to clash");
    app.insert_resource(Sandcastle::new(next));
    run(&mut app, 2);
    let new = world(&mut app).entity(id).unwrap();
    assert!(!exists(&app, old) && body(&app, new).is_undiggable());
    assert_eq!((get::<Name>(&app, new).as_str(), get::<Undiggable>(&app, new)), ("block", Undiggable));
}

#[test]
fn bad_components_are_refused_once_with_the_engines_error() {
    let mut app = app_of(room());
    let misspelt = app.world_mut().spawn(BodyShape::new(Area::rect(0, 0, 9, 9), "wod")).id();
    let nowhere = spawn_box(&mut app, f32::NAN, 0.0, ());
    let heavy = spawn_box(&mut app, 50.0, -50.0, GravityScale(f32::INFINITY));
    let flung = spawn_box(&mut app, 150.0, -50.0, ());
    run(&mut app, 1);
    app.world_mut().get_mut::<Transform>(flung).unwrap().translation.x = f32::NAN;
    run(&mut app, 5);
    let refused: Vec<_> = heard::<Refused>(&app).iter().map(|refused| refused.entity).collect();
    assert!(refused.len() == 4 && [misspelt, nowhere, heavy, flung].iter().all(|entity| refused.contains(entity)));
    assert!(heard::<Refused>(&app).iter().any(|refused| refused.error.to_string().contains("did you mean \"wood\"")));
    assert_eq!(place(&app, flung).x, 150.0);
}

#[test]
fn a_character_lands_walks_into_a_sensor_and_can_be_put_elsewhere() {
    let mut app = app_of(room());
    let gate = spawn_box(&mut app, 110.0, -190.0, (RigidBody::Fixed, Sensor));
    let hero = (CharacterController(Character::new(8, 16)), Transform::from_xyz(50.0, -180.0, 0.0));
    let hero = app.world_mut().spawn(hero).id();
    run(&mut app, 60);
    assert!(get::<CharacterState>(&app, hero).floor.is_some());
    for _ in 0..60 {
        app.world_mut().get_mut::<LinearVelocity>(hero).unwrap().x = 60.0;
        app.update();
    }
    assert_near(place(&app, hero), vec2(109.0, -200.0), 0.6);
    assert_eq!(get::<CharacterState>(&app, hero).sensors, [*get::<BodyHandle>(&app, gate)]);

    app.world_mut().entity_mut(hero).insert((Transform::from_xyz(20.0, -200.0, 0.0), LinearVelocity::default()));
    run(&mut app, 2);
    assert_near(place(&app, hero), vec2(20.0, -200.0), 0.1);
}
