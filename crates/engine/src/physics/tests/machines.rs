//! Springs, sliders, winches and belts.

use std::f32::consts::TAU;

use super::*;

#[test]
fn a_spring_swings_at_its_hertz_and_keeps_swinging() {
    let kinds = [JointKind::Rod, JointKind::Slider, JointKind::Wheel, JointKind::Hinge];
    assert_all_within(
        0.97..1.03,
        kinds.into_iter().flat_map(|kind| [0.5, 1.3, 3.0].map(|hertz| (kind, hertz))),
        |(kind, hertz)| {
            let mut rig = Rig::weightless(400, 400);
            let (id, at) = (rig.add(block(180, 196, 40, 8)), [200.0, 200.0]);
            let (joint, rest) = match kind {
                JointKind::Rod => (Joint::rod(id, None, at, [200.0, 100.0]).length(110.0), 110.0),
                JointKind::Slider => (Joint::slider(id, None, [185.0, 200.0], [1.0, 2.0]), 10.0),
                JointKind::Wheel => (Joint::wheel(id, None, at, [0.0, 1.0]), 10.0),
                _ => (Joint::hinge(id, None, [180.0, 200.0]), 10.0),
            };
            let joint = rig.join(joint.spring(JointSpring::new(hertz, 0.0).target(if kind == JointKind::Rod {
                0.0
            } else {
                rest
            })));
            let offset = |_| {
                rig.run(1);
                if kind == JointKind::Hinge { rig.read(joint).angle - rest } else { rig.read(joint).travel - rest }
            };
            let offsets: Vec<f32> = (0..600).map(offset).collect();
            let rises: Vec<usize> = (1..600).filter(|&i| offsets[i - 1] < 0.0 && offsets[i] >= 0.0).collect();
            assert_near(offsets[450..].iter().copied().fold(0.0, f32::max), 9.3, 0.9);
            60.0 * (rises.len() - 1) as f32 / (rises[rises.len() - 1] - rises[0]) as f32 / hertz
        },
    );
}

#[test]
fn a_damped_spring_sags_by_its_hertz_however_stiff() {
    assert_all_within(-0.05..0.05, [0.7, 2.0, 10.0, 40.0, 120.0], |hertz| {
        let mut rig = Rig::new(100, 200);
        let id = rig.add(block(44, 54, 12, 12));
        rig.join(Joint::rod(id, None, [50.0, 60.0], [50.0, 10.0]).spring(JointSpring::new(hertz, 1.0)));
        rig.run(400);
        rig.position(id).y - 60.0 - GRAVITY / ((TAU * hertz) * (TAU * hertz))
    });
}

#[test]
fn a_servo_follows_its_target_through_whole_turns() {
    let mut rig = Rig::weightless(200, 200);
    let arm = rig.add(block(100, 98, 40, 4));
    let hinge = rig.join(Joint::hinge(arm, None, [100.0, 100.0]));
    for target in [90.0, -400.0, 30.0] {
        rig.edit_joint(hinge, |joint| joint.spring = Some(JointSpring::new(1.5, 1.0).target(target))).unwrap();
        rig.run(200);
        assert_near(rig.read(hinge).angle, target, 0.3);
        assert!(rig.is_asleep(arm));
    }
}

#[test]
fn a_slider_lifts_what_it_can_to_its_stop_and_then_sleeps() {
    for (share, density, lean) in
        [(1.2, 1.0, 0.0), (1.2, 30.0, 0.0), (1e6, 1.0, 0.0), (1.2, 3.0, 0.5), (0.8, 1.0, 0.0), (0.8, 30.0, 0.5)]
    {
        let mut rig = Rig::new(200, 200);
        let ids = [rig.add(block(20, 100, 40, 6).density(1.0)), rig.add(block(24, 88, 12, 12).density(density))];
        let force = share * (rig.mass(ids[0]) + rig.mass(ids[1])) * GRAVITY / Vec2::new(lean, 1.0).length();
        let ram =
            rig.join(Joint::slider(ids[0], None, [40.0, 103.0], [lean, -1.0]).limits(0.0, 50.0).motor(20.0, force));
        rig.run(900);
        assert_near(rig.read(ram).travel, if share > 1.0 { 50.0 } else { 0.0 }, 0.02);
        assert_near(rig.degrees(ids[0]), 0.0, 0.1);
        assert_eq!(rig.is_asleep(ids[1]), share > 1.0, "{share}, {density}, {lean}");
    }
}

#[test]
fn a_slider_turns_with_its_second_body_and_can_be_aimed() {
    let mut rig = Rig::weightless(300, 300);
    let (boom, jib) = (rig.add(block(150, 148, 40, 4)), rig.add(block(170, 148, 30, 4)));
    rig.join(Joint::hinge(boom, None, [150.0, 150.0]).motor(45.0, 1e10));
    let slider = rig.join(Joint::slider(jib, Some(boom), [185.0, 150.0], [1.0, 0.0]).motor(10.0, 1e8));
    rig.run(120);
    assert_near((rig.position(jib) - Vec2::new(150.0, 205.0)).length(), 0.0, 0.3);
    rig.edit_joint(slider, |joint| joint.axis = Some(Vec2::new(3.0, 0.0))).unwrap();
    assert_near(rig.read(slider).travel, 20.0, 0.1);
    assert_near(rig.read(slider).axis.unwrap().x, 1.0, 1e-4);
}

#[test]
fn a_winch_hauls_holds_slips_and_stops() {
    for make in [Joint::rope, Joint::rod] {
        let mut rig = Rig::new(100, 400);
        let (hook, load) = (rig.add(block(48, 146, 4, 4).density(1.0)), rig.add(block(34, 150, 32, 32)));
        rig.join(Joint::hinge(load, Some(hook), [50.0, 150.0]));
        let weight = (rig.mass(load) + rig.mass(hook)) * GRAVITY;
        let winch = rig.join(make(hook, None, [50.0, 146.0], [50.0, 6.0]).limits(30.0, 200.0));
        for (speed, share, steps, travel) in [
            (-20.0, 50.0, 120, 100.0),
            (0.0, 2.0, 300, 100.3),
            (15.0, 2.0, 120, 130.3),
            (-20.0, 0.5, 200, 200.0),
            (-90.0, 50.0, 400, 30.0),
        ] {
            rig.set_motor(winch, speed, share * weight).unwrap();
            rig.run(steps);
            assert_near(rig.read(winch).travel, travel, if speed == -90.0 { 20.0 } else { 1.5 });
        }
        assert_eq!(rig.read(winch).length, 30.0);
    }
}

#[test]
fn a_ram_in_a_loop_holds_a_heavy_boom_without_creeping() {
    let mut rig = Rig::sleepless(300, 300);
    let (boom, load) = (rig.add(block(50, 148, 120, 4).density(1.0)), rig.add(block(160, 170, 30, 30)));
    let hinge = rig.join(Joint::hinge(boom, None, [50.0, 150.0]));
    rig.join(Joint::rope(load, Some(boom), [170.0, 170.0], [170.0, 150.0]));
    let ram = rig.join(Joint::rod(boom, None, [80.0, 150.0], [50.0, 190.0]).motor(0.0, 1e9));
    rig.run(1200);
    assert_near(rig.read(hinge).angle, 0.0, 0.1);
    rig.set_motor(ram, 4.0, 1e9).unwrap();
    rig.run(120);
    assert_near(rig.read(ram).travel, 58.0, 0.1);
}

#[test]
fn a_belt_carries_a_crate_at_any_speed() {
    assert_all_within(0.97..1.01, [0.2, 3.0, 30.0, -60.0], |speed| {
        let mut rig = Rig::new(900, 100);
        let (belt, load) = (rig.add(block(10, 50, 880, 6).motion(Motion::Fixed)), rig.add(block(444, 38, 12, 12)));
        rig.run(60);
        assert!(rig.is_asleep(load));
        rig.set_surface_speed(belt, speed);
        assert_eq!(rig.belts(), [belt]);
        let track = rig.track(load, 300);
        (track[299].x - track[59].x) / (4.0 * speed)
    });
}

#[test]
fn a_tracked_body_drives_itself() {
    let mut rig = Rig::new(400, 100).floor(80);
    let tank = rig.add(BodyDef { surface_speed: 25.0, ..block(20, 68, 40, 12) });
    rig.run(120);
    assert_near(rig.velocity(tank).x, 25.0, 0.1);
}
