use std::f32::consts::TAU;

use super::*;
use crate::base::error::Error;

#[test]
fn a_pendulum_keeps_time() {
    for length in [90, 115, 140] {
        let mut rig = Rig::sleepless(300, 200);
        let bob = rig.add(block(148, 18 + length, 4, 4).moving(20.0, 0.0));
        rig.add_joint(&Joint::rod(bob, None, [150.0, 20.0 + length as f32], [150.0, 20.0])).unwrap();
        let xs: Vec<f32> = rig.track(bob, 1200).iter().map(|at| at.x - 150.0).collect();
        let rises: Vec<usize> = (1..xs.len()).filter(|&i| xs[i - 1] < 0.0 && xs[i] >= 0.0).collect();
        let period = rises[rises.len() - 1] as f32 / rises.len() as f32 / 60.0;
        assert_near(period / (TAU * (length as f32 / GRAVITY).sqrt()), 1.0, 0.02);
        let swing = |xs: &[f32]| xs.iter().copied().fold(0.0, f32::max);
        assert_near(swing(&xs[800..]) / swing(&xs[..400]), 0.98, 0.03);
    }
}

#[test]
fn every_kind_of_joint_breaks_at_its_limit() {
    let kinds: [fn(BodyId) -> Joint; 4] = [
        |id| Joint::weld(id, None, [48.0, 20.0]),
        |id| Joint::hinge(id, None, [48.0, 20.0]),
        |id| Joint::rod(id, None, [48.0, 20.0], [48.0, 5.0]),
        |id| Joint::rope(id, None, [48.0, 20.0], [48.0, 5.0]),
    ];
    for (kind, share) in kinds.into_iter().flat_map(|kind| [(kind, 0.8), (kind, 1.25)]) {
        let mut rig = Rig::new(100, 200);
        let id = rig.add(block(40, 20, BOX, BOX));
        let weight = rig.mass(id) * GRAVITY;
        let joint = rig.add_joint(&kind(id).breaks_at(weight * share)).unwrap();
        rig.run(1);
        assert_eq!(rig.take_broken_joints().count(), usize::from(share < 1.0));
        rig.run(120);
        let state = rig.joint(joint).unwrap();
        assert_eq!((state.broken, rig.position(id).y > 150.0), (share < 1.0, share < 1.0));
        assert_near(state.force / weight, 1.0, 0.05);
    }
}

#[test]
fn a_bridge_carries_a_load() {
    let mut rig = Rig::new(272, 240);
    let planks: Vec<BodyId> = (0..12).map(|i| rig.add(block(40 + BOX * i, 100, BOX, 4).density(1.0))).collect();
    for i in 0..=12 {
        let other = (1..12).contains(&i).then(|| planks[i - 1]);
        rig.add_joint(&Joint::hinge(planks[i.min(11)], other, [40.0 + 16.0 * i as f32, 102.0])).unwrap();
    }
    let load = rig.add(block(124, 80, 24, BOX).density(2.0));
    rig.run(600);
    assert_near(rig.position(load).y, 101.0, 10.0);
}

#[test]
fn a_welded_cantilever_holds() {
    let mut rig = Rig::new(200, 200);
    let (inner, outer) = (rig.add(block(20, 50, 40, 8)), rig.add(block(60, 50, 40, 8)));
    rig.add_joint(&Joint::weld(inner, None, [20.0, 54.0])).unwrap();
    rig.add_joint(&Joint::weld(outer, Some(inner), [60.0, 54.0])).unwrap();
    rig.run(300);
    assert_near(rig.position(outer).y, 54.0, 1.5);
    assert!(rig.is_asleep(outer));
}

#[test]
fn a_rope_pulls_and_never_pushes() {
    let mut rig = Rig::new(200, 200);
    let bob = rig.add(block(98, 98, 4, 4).moving(0.0, -100.0));
    rig.add_joint(&Joint::rope(bob, None, [100.0, 100.0], [100.0, 40.0])).unwrap();
    let track = rig.track(bob, 180);
    assert_near(track[37].y, 100.0 - 100.0 * 100.0 / (2.0 * GRAVITY), 0.5);
    assert!(track.iter().all(|at| at.y < 100.1));
    assert_near(track[179].y, 100.0, 0.1);
}

#[test]
fn a_hinge_stops_at_its_limits_and_its_motor_has_a_strength() {
    let mut rig = Rig::new(200, 200);
    let arm = rig.add(block(100, 98, 40, 4));
    let hinge = rig.add_joint(&Joint::hinge(arm, None, [100.0, 100.0]).limits(-200.0, 30.0)).unwrap();
    let holding = rig.mass(arm) * GRAVITY * 20.0;
    rig.set_motor(hinge, -90.0, 0.5 * holding).unwrap();
    rig.run(180);
    assert_near(rig.degrees(arm), 30.0, 0.5);
    rig.set_motor(hinge, -90.0, 5.0 * holding).unwrap();
    rig.run(60);
    assert_near(rig.spin(arm).to_degrees(), -90.0, 1.0);
    rig.run(180);
    assert_near(rig.degrees(arm), 160.0, 0.5);
}

#[test]
fn a_joint_follows_a_piece_and_breaks_with_its_body() {
    let mut rig = Rig::new(200, 200);
    let whole = rig.add(block(50, 50, 60, 6));
    let weld = rig.add_joint(&Joint::weld(whole, None, [108.0, 53.0])).unwrap();
    rig.reshape(whole, block(0, 0, 30, 6).solid, Vec2::new(-15.0, 0.0));
    assert_eq!(rig.joint_anchors_on(whole), [(weld, Vec2::new(108.0, 53.0))]);
    let piece = rig.add(block(97, 43, 6, 20).turned(90.0));
    rig.move_joint(weld, whole, piece);
    rig.run(120);
    assert!(rig.position(whole).y > 150.0);
    assert_near((rig.position(piece) - Vec2::new(100.0, 53.0)).length() + (rig.degrees(piece) - 90.0).abs(), 0.0, 0.1);
    rig.remove(piece);
    assert!(rig.take_broken_joints().eq([weld]) && rig.joint(weld).unwrap().broken);
    assert!(rig.remove_joint(weld) && !rig.remove_joint(weld) && rig.joints().next().is_none());
}

#[test]
fn a_wrong_joint_is_refused() {
    let mut rig = Rig::new(200, 200);
    let (id, gone, at) = (rig.add(block(50, 50, 8, 8)), rig.add(block(90, 50, 8, 8)), [54.0, 54.0]);
    rig.remove(gone);
    assert_eq!(rig.add_joint(&Joint::weld(id, Some(gone), at)), Err(Error::Gone));
    for (joint, key) in [
        (Joint::hinge(id, Some(id), at), "bodies"),
        (Joint::hinge(id, None, [f32::NAN, 0.0]), "at"),
        (Joint::rope(id, None, at, [1e30, 0.0]), "to"),
        (Joint::weld(id, None, at).breaks_at(-1.0), "breaks_at"),
        (Joint::hinge(id, None, at).limits(10.0, 5.0), "limits"),
        (Joint::weld(id, None, at).motor(1.0, 1.0), "motor"),
        (Joint::slider(id, None, at, [0.0, 0.0]), "axis"),
        (Joint::hinge(id, None, at).length(3.0), "length"),
        (Joint::hinge(id, None, at).travel(3.0), "travel"),
        (Joint::rope(id, None, at, at).spring(JointSpring::new(1.0, 0.0)), "spring"),
        (Joint::rod(id, None, at, at).spring(JointSpring::new(0.0, 0.0)), "hertz"),
        (Joint::rod(id, None, at, at).spring(JointSpring::new(1.0, 0.0).target(4.0)), "target"),
    ] {
        assert!(matches!(rig.add_joint(&joint), Err(Error::Invalid { what, .. }) if what == key), "{key}");
    }
}

#[test]
fn an_anchor_far_from_its_body_is_refused_but_a_long_rope_is_not() {
    let mut rig = Rig::new(100, 100);
    let id = rig.add(block(20, 20, BOX, BOX));
    assert!(rig.add_joint(&Joint::hinge(id, None, [-1e6, 31.0]).limits(-10.0, 10.0)).is_err());
    assert!(rig.add_joint(&Joint::rope(id, None, [28.0, 20.0], [28.0, -1e5])).is_ok());
}

#[test]
fn a_chain_of_light_links_holds_a_load_of_700_times_their_mass() {
    let mut rig = Rig::sleepless(700, 400);
    let mut last = None;
    for (link, side) in (0..11).map(|link| (link, if link == 10 { [130, 130] } else { [8, 3] })) {
        let (x, y) = (300 + 8 * link, 100 - side[1] / 2);
        let id = rig.add(block(x, y, side[0], side[1]));
        rig.add_joint(&Joint::hinge(id, last, [x as f32, 100.5])).unwrap();
        last = Some(id);
    }
    let farthest =
        rig.track(last.unwrap(), 900).iter().map(|&at| (at - Vec2::new(300.0, 100.5)).length()).fold(0.0, f32::max);
    assert!(farthest < 145.0 * 1.15, "{farthest}");
}
