use super::*;

fn sleeping_stack(rig: &mut Rig, x: i32) -> [BodyId; 4] {
    let ids = [0, 1, 2, 3].map(|i| rig.add(block(x, 84 - BOX * i, BOX, BOX)));
    rig.run(90);
    assert!(rig.awake().is_empty() && rig.moved().is_empty());
    ids
}

#[test]
fn a_stack_sleeps_and_wakes_when_its_ground_goes() {
    let (mut rig, shelf) = (Rig::new(200, 200), Rect::new(0, 100, 200, 6));
    rig.paint(shelf, |_, _| true);
    let ids = sleeping_stack(&mut rig, 90);
    rig.paint(shelf, |_, _| false);
    rig.run(360);
    assert!(ids.iter().all(|&id| rig.is_asleep(id) && rig.position(id).y > 130.0));
}

#[test]
fn a_stack_wakes_when_the_body_under_it_goes() {
    let changes: [fn(&mut Rig, BodyId); 4] = [
        |rig, shelf| rig.remove(shelf),
        |rig, shelf| rig.set_motion(shelf, Motion::Dynamic),
        |rig, shelf| rig.set_pose(shelf, block(0, 0, 60, 6).pose),
        |rig, shelf| rig.reshape(shelf, block(0, 0, 6, 6).solid, Vec2::new(-27.0, 0.0)),
    ];
    for change in changes {
        let mut rig = Rig::new(200, 200);
        let shelf = rig.add(block(70, 100, 60, 6).motion(Motion::Fixed));
        let ids = sleeping_stack(&mut rig, 90);
        change(&mut rig, shelf);
        rig.run(120);
        assert!(ids.iter().all(|&id| rig.position(id).y > 120.0));
    }
}

#[test]
fn a_blow_wakes_one_island_and_no_other() {
    let mut rig = Rig::new(300, 120).floor(100);
    let (struck, spared) = (sleeping_stack(&mut rig, 60), sleeping_stack(&mut rig, 240));
    assert!(rig.island(struck[0]) == rig.island(struck[3]) && rig.island(struck[0]) != rig.island(spared[0]));
    rig.add(block(30, 40, 6, 6).moving(200.0, 0.0));
    rig.run(12);
    assert!(struck.iter().all(|&id| !rig.is_asleep(id)) && spared.iter().all(|&id| rig.is_asleep(id)));
    assert!(rig.velocity(struck[3]).x > 5.0);
}

#[test]
fn an_edit_nearby_wakes_nothing() {
    let mut rig = Rig::new(200, 120).floor(100);
    sleeping_stack(&mut rig, 90);
    rig.paint(Rect::new(110, 100, 10, 10), |_, _| false);
    assert!(rig.awake().is_empty());
}

#[test]
fn a_reshaped_body_keeps_its_pixels_in_place_and_in_motion() {
    let mut rig = Rig::weightless(400, 400);
    let bar = rig.add(block(150, 195, 100, 10).moving(30.0, 0.0).spinning(60.0));
    rig.reshape(bar, block(0, 0, 46, 10).solid, Vec2::new(27.0, 0.0));
    assert_eq!(rig.position(bar), Vec2::new(227.0, 200.0));
    assert_near((rig.velocity(bar) - Vec2::new(30.0, 27.0 * 60f32.to_radians())).length(), 0.0, 0.001);
}

#[test]
fn a_slow_motor_keeps_turning() {
    assert_all_within(0.99..1.01, [0.02, 0.3, 2.0, -1.0], |speed| {
        let mut rig = Rig::new(80, 80);
        let dial = rig.add(disc(40, 40, 8));
        let hinge = rig.join(Joint::hinge(dial, None, [40.0, 40.0]).motor(speed, 1e8));
        rig.run(1800);
        rig.read(hinge).angle / (30.0 * speed)
    });
}

#[test]
fn a_stalled_motor_stays_awake_and_a_brake_sleeps() {
    let mut rig = Rig::new(200, 120).floor(100);
    let arm = rig.add(block(50, 96, 40, 4));
    let hinge = rig.join(Joint::hinge(arm, None, [52.0, 98.0]).motor(30.0, 1e5));
    rig.run(200);
    assert!(!rig.is_asleep(arm));
    rig.set_motor(hinge, 0.0, 1e5).unwrap();
    rig.run(60);
    assert!(rig.is_asleep(arm));
}

#[test]
fn a_pole_that_has_begun_to_fall_falls() {
    assert_all_within(
        80.0..f32::MAX,
        [(60, 0.3), (60, 0.02), (20, 0.05), (200, 0.05), (400, 0.1)],
        |(height, lean)| {
            let mut rig = Rig::new(1000, 1000);
            let pole = rig.add(block(498, 500 - height, 4, height).turned(lean));
            let hinge =
                rig.join(Joint::hinge(pole, None, rig.pose(pole).to_world(Vec2::new(0.0, height as f32 / 2.0))));
            let angle = |_| {
                rig.run(10);
                rig.read(hinge).angle.abs()
            };
            (0..100).map(angle).fold(0.0, f32::max)
        },
    );
}

#[test]
fn what_drifts_slowly_drifts_on() {
    assert_all_within(0.95..1.05, [(0.05, 0.0), (0.4, 0.0), (0.0, 0.5)], |(speed, spin)| {
        let mut rig = Rig::weightless(100, 100);
        let id = rig.add(block(40, 40, BOX, BOX).moving(speed, 0.0).spinning(spin));
        rig.run(600);
        (rig.position(id).x - 48.0 + rig.degrees(id)) / (10.0 * (speed + spin))
    });
}
