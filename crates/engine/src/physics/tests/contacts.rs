use super::*;

#[test]
fn flight_is_a_parabola() {
    let mut rig = Rig::new(640, 400);
    let shot = rig.add(block(20, 200, 8, 8).moving(130.0, -170.0).spinning(90.0));
    rig.run(120);
    assert_near((rig.position(shot) - Vec2::new(284.0, 204.0 - 340.0 + 2.0 * GRAVITY)).length(), 0.0, 1.0);
    assert_near(rig.degrees(shot).abs(), 180.0, 0.01);
}

/// How far a block travels down a ramp in 1.5 s.
fn slide(degrees: f32) -> f32 {
    let mut rig = Rig::sleepless(500, 400);
    let lift = Vec2::new(0.0, -12.0).rotated(degrees);
    rig.add(block(50, 194, 400, 12).turned(degrees).motion(Motion::Fixed));
    let def = block(238 + lift.x.round() as i32, 194 + lift.y.round() as i32, 24, 12).turned(degrees);
    let (start, id) = (def.pose.position, rig.add(def));
    rig.run(90);
    (rig.position(id) - start).length()
}

#[test]
fn friction_holds_then_gives() {
    for gentle in 20..=27 {
        assert_near(slide(gentle as f32), 0.0, 1.0);
    }
    for steep in 40..=48 {
        let slope = Rot::from_degrees(steep as f32);
        assert_near(slide(steep as f32) / (GRAVITY * (slope.sin - 0.6 * slope.cos) * 1.125), 1.0, 0.08);
    }
}

#[test]
fn a_bounce_follows_restitution() {
    for restitution in [0.5, 0.6, 0.7] {
        let mut rig = Rig::new(112, 216).floor(200);
        let puck = rig.add(block(40, 24, 32, BOX).surface(0.6, restitution));
        let highest = rig.track(puck, 170)[90..].iter().map(|at| at.y).fold(f32::MAX, f32::min);
        assert_near((192.0 - highest) / 160.0 / (restitution * restitution), 1.0, 0.1);
    }
}

#[test]
fn a_collision_keeps_momentum() {
    for trial in 0..10 {
        let mut rig = Rig::weightless(600, 400);
        let a = rig.add(block(200, 191 + 2 * trial, BOX, BOX).moving(120.0, 0.0));
        let b = rig.add(block(260, 192, 32, 32).turned(trial as f32 * 9.0));
        rig.run(90);
        assert!(rig.velocity(b).x > 5.0);
        assert_near((rig.velocity(a) + rig.velocity(b) * 4.0 - Vec2::new(120.0, 0.0)).length(), 0.0, 0.01);
    }
}

#[track_caller]
fn assert_glides(mut rig: Rig, sled: BodyDef) {
    let sled = rig.add(sled.moving(150.0, 0.0).surface(0.0, 0.0));
    for _ in 0..300 {
        rig.run(1);
        assert_near(rig.degrees(sled), 0.0, 0.5);
    }
    assert_near(rig.velocity(sled).x, 150.0, 1.5);
}

#[test]
fn seams_between_chunks_are_smooth() {
    for ground in [64, 70, 128] {
        assert_glides(Rig::new(900, 160).floor(ground), block(20, ground - BOX, BOX, BOX));
        assert_glides(Rig::new(900, 160).floor(ground), block(20, ground - 1, BOX, 1));
    }
}

#[test]
fn seams_between_pieces_and_between_boxes_are_smooth() {
    let mut comb = Rig::new(900, 160);
    comb.add(shape(Rect::new(0, 100, 900, 30), |x, y| y < 6 || x % 40 < 20).motion(Motion::Fixed));
    assert_glides(comb, block(20, 100 - BOX, BOX, BOX));

    let mut paving = Rig::new(900, 160);
    for x in (0..900).step_by(30) {
        paving.add(block(x, 100, 30, 10).motion(Motion::Fixed));
    }
    assert_glides(paving, block(20, 100 - BOX, BOX, BOX));
}

#[test]
fn overlapping_boxes_part_gently() {
    let mut rig = Rig::new(260, 176).floor(160);
    let ids = [0, 1, 2, 3].map(|i| rig.add(block(100 + 5 * i, 144 - 2 * i, BOX, BOX)));
    for _ in 0..300 {
        rig.run(1);
        assert_near(rig.fastest(&ids), 0.0, 130.0);
    }
    for (a, b) in (0..4).flat_map(|a| (0..a).map(move |b| (a, b))) {
        assert!((rig.position(ids[a]) - rig.position(ids[b])).length() >= 15.0);
    }
}

#[test]
fn a_hollow_body_holds_a_pebble() {
    let mut rig = Rig::new(200, 176).floor(160);
    rig.add(shape(Rect::new(70, 100, 60, 60), |x, y| !Rect::new(5, 5, 50, 50).contains(x, y)));
    let pebble = rig.add(block(96, 110, 8, 8));
    rig.run(240);
    assert_near(rig.position(pebble).y, 151.0, 0.1);
}

#[test]
fn layers_choose_what_collides() {
    let mut rig = Rig::new(100, 120).floor(100);
    rig.add(BodyDef { layers: Layers { member: 1, mask: u32::MAX }, ..block(20, 60, 60, 4).motion(Motion::Fixed) });
    let crate_ = rig.add(block(40, 44, BOX, BOX));
    rig.run(60);
    assert_near(rig.position(crate_).y, 52.0, 0.1);
    rig.set_layers(crate_, Layers { member: 2, mask: 2 });
    rig.run(120);
    assert_near(rig.position(crate_).y, 92.0, 0.1);
}

#[test]
fn a_kinematic_platform_carries_its_load() {
    let mut rig = Rig::new(400, 200);
    let platform = rig.add(block(20, 150, 60, 6).motion(Motion::Kinematic));
    let load = rig.add(block(42, 134, BOX, BOX));
    rig.run(60);
    assert!(rig.awake().is_empty());
    // Too slow to put off sleep by itself.
    rig.set_velocity(platform, Vec2::new(0.0, -0.3), 0.0);
    rig.run(200);
    rig.set_velocity(platform, Vec2::new(20.0, -10.0), 0.0);
    rig.run(300);
    assert_near((rig.position(platform) - Vec2::new(150.0, 102.0)).length(), 0.0, 0.01);
    assert_near((rig.position(load) - Vec2::new(150.0, 91.0)).length(), 0.0, 1.5);
}

#[test]
fn a_landing_is_one_impact_and_resting_is_none() {
    let mut rig = Rig::sleepless(100, 140).floor(120);
    let id = rig.add(block(40, 24, BOX, BOX));
    let mut impacts = Vec::new();
    for _ in 0..240 {
        rig.run(1);
        impacts.extend_from_slice(rig.impacts());
    }
    let [impact] = impacts[..] else { panic!("{impacts:?}") };
    assert_eq!((impact.body, impact.other, impact.normal), (id, None, Vec2::new(0.0, 1.0)));
    assert_near(impact.speed, 160.0, 4.0);
    assert_near(impact.velocities_before[0].y, impact.speed, 0.01);
    assert_near(impact.impulse / (rig.mass(id) * 160.0), 1.0, 0.15);
    assert_near((impact.point - Vec2::new(48.0, 120.0)).length(), 0.0, 2.0);
}

#[test]
fn forces_last_a_step_and_impulses_turn_a_body() {
    let mut rig = Rig::weightless(400, 400);
    let id = rig.add(block(192, 192, BOX, BOX));
    let (mass, inertia) = (rig.mass(id), rig.inertia(id));
    rig.apply_force(id, Vec2::new(mass * 600.0, 0.0), Vec2::new(200.0, 200.0));
    rig.run(3);
    assert_near(rig.velocity(id).x, 10.0, 0.001);
    let rim = rig.position(id) + Vec2::new(8.0, 0.0);
    rig.apply_impulse(id, Vec2::new(0.0, mass), rim);
    assert_near(rig.velocity(id).y, 1.0, 0.001);
    assert_near(rig.spin(id), 8.0 * mass / inertia, 0.001);
}

#[test]
fn numbers_that_overflow_do_not_spread() {
    let mut rig = Rig::new(200, 120).floor(100);
    let ids = [0, 1, 2].map(|i| rig.add(block(40, 84 - BOX * i, BOX, BOX)));
    let bystander = rig.add(block(150, 20, BOX, BOX));
    rig.set_load(ids[1], Load { mass: f32::NAN, ..Load::default() });
    rig.apply_force(ids[0], Vec2::new(f32::MAX, f32::MAX), Vec2::new(1e30, -1e30));
    rig.apply_impulse(ids[2], Vec2::new(f32::MAX, 0.0), Vec2::new(0.0, 1e30));
    rig.run(240);
    assert!(ids.iter().all(|&id| rig.position(id).is_finite() && rig.velocity(id).is_finite()));
    assert_eq!(rig.motion(bystander), Motion::Dynamic);
    assert!(rig.position(bystander).y > 80.0);
}

#[test]
fn a_removed_body_is_never_found_again() {
    let mut rig = Rig::new(200, 200);
    let old = rig.add(block(20, 20, BOX, BOX));
    rig.remove(old);
    let new = rig.add(block(120, 20, BOX, BOX));
    assert_eq!((old.index(), rig.contains(old), rig.contains(new)), (new.index(), false, true));
    let mut found = Vec::new();
    rig.bodies_in(Rect::new(0, 0, 100, 100), &mut found);
    assert_eq!(found, []);
    rig.bodies_in(Rect::new(135, 35, 1, 1), &mut found);
    assert_eq!(found, [new]);
}

#[test]
fn bodies_on_one_spot_have_contacts_in_proportion_to_their_number_and_part() {
    let mut rig = Rig::new(1000, 600);
    let ids: Vec<BodyId> = (0..300).map(|_| rig.add(block(496, 300, 8, 8))).collect();
    for _ in 0..900 {
        rig.run(1);
        assert!(rig.graph.contacts.iter().map(Vec::len).sum::<usize>() < 16 * ids.len());
    }
    let is_alone = |&&id: &&BodyId| {
        ids.iter().all(|&other| other == id || (rig.position(other) - rig.position(id)).length() > 6.0)
    };
    assert_eq!(ids.iter().filter(is_alone).count(), ids.len());
}
