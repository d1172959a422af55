use super::*;

#[test]
fn a_rope_holds_a_body_until_its_entity_is_despawned() {
    let mut app = app_of(room());
    let lamp = spawn_box(&mut app, 100.0, -100.0, ());
    let rope = app.world_mut().spawn(BodyJoint::rope(lamp, None, vec2(100.0, -94.0), vec2(100.0, -20.0))).id();
    run(&mut app, 60);
    assert_near(place(&app, lamp), vec2(100.0, -100.0), 0.5);
    app.world_mut().despawn(rope);
    run(&mut app, 120);
    assert!(place(&app, lamp).y < -180.0 && world(&mut app).joints().next().is_none());
}

#[test]
fn a_motor_drives_a_slider_up_to_its_limit_and_a_spring_takes_it_back() {
    let mut app = app_of(room());
    let deck = spawn_box(&mut app, 100.0, -150.0, GravityScale(0.0));
    let drive = (
        Motor(engine::JointMotor { speed: 40.0, max_force: 1e6 }),
        Limits(engine::JointLimits { min: 0.0, max: 30.0 }),
    );
    let ram = app.world_mut().spawn((BodyJoint::slider(deck, None, vec2(100.0, -150.0), Vec2::Y), drive)).id();
    run(&mut app, 90);
    assert_near(place(&app, deck), vec2(100.0, -120.0), 0.5);
    app.world_mut().entity_mut(ram).remove::<Motor>().insert(Spring(engine::JointSpring::new(2.0, 1.0).target(10.0)));
    run(&mut app, 120);
    assert_near(place(&app, deck), vec2(100.0, -140.0), 0.5);
}

#[test]
fn a_joint_that_breaks_is_reported_and_despawned() {
    let mut app = app_of(room());
    let sign = spawn_box(&mut app, 100.0, -100.0, ());
    let pin = app.world_mut().spawn((BodyJoint::hinge(sign, None, vec2(100.0, -94.0)), BreaksAt(100.0))).id();
    run(&mut app, 30);
    let is_break =
        |heard: &WorldEvent| matches!(heard.event, engine::Event::JointBroke { .. }) && heard.entity == Some(pin);
    assert!(heard::<WorldEvent>(&app).iter().any(is_break) && !exists(&app, pin));
}

#[test]
fn a_joint_to_what_is_no_body_is_refused() {
    let mut app = app_of(room());
    let (sign, nothing) = (spawn_box(&mut app, 100.0, -100.0, ()), app.world_mut().spawn_empty().id());
    let weld = app.world_mut().spawn(BodyJoint::weld(sign, Some(nothing), vec2(100.0, -100.0))).id();
    run(&mut app, 3);
    let [refused] = heard::<Refused>(&app) else { panic!("one refusal") };
    assert_eq!((refused.entity, &refused.error), (weld, &engine::Error::Gone));
}
