//! Round bodies.

use super::*;

fn rolling(x: i32, floor: i32, radius: i32, speed: f32) -> BodyDef {
    disc(x, floor - radius, radius).moving(speed, 0.0).spinning((speed / radius as f32).to_degrees())
}

#[test]
fn a_disc_rolls_on_over_chunks_pieces_and_boxes() {
    let cases =
        (0..3).flat_map(|road| [(2, 20.0), (5, 0.5), (6, 200.0), (12, 60.0), (40, 150.0)].map(|wheel| (road, wheel)));
    assert_all_within(0.99..1.01, cases, |(road, (radius, speed))| {
        let mut rig = Rig::new(1200, 160);
        match road {
            0 => rig = rig.floor(100),
            1 => _ = rig.add(shape(Rect::new(0, 100, 1200, 30), |x, y| y < 6 || x % 40 < 20).motion(Motion::Fixed)),
            _ => (0..40).for_each(|i| _ = rig.add(block(30 * i, 100, 30, 10).motion(Motion::Fixed))),
        }
        let id = rig.add(rolling(50, 100, radius, speed));
        let track = rig.track(id, 300);
        let shake = track.iter().map(|at| (at.y + radius as f32 - 100.0).abs()).fold(0.0, f32::max);
        if shake < 0.06 { (track[299].x - 50.0) / (5.0 * speed) } else { -shake }
    });
}

#[test]
fn a_disc_rolls_down_the_gentlest_slope_and_back_from_a_climb() {
    assert_all_within(0.9..1.05, [(0.2, 0.0), (0.5, -2.0), (1.0, -3.0), (20.0, 0.0)], |(degrees, speed)| {
        let (mut rig, down) = (Rig::new(1000, 600), Vec2::new(1.0, 0.0).rotated(degrees));
        rig.add(block(100, 295, 800, 10).turned(degrees).motion(Motion::Fixed));
        let mut def = rolling(0, 0, 8, speed);
        def.pose.position = Vec2::new(500.0, 300.0) - down.perp() * 13.0;
        let id = rig.add(def);
        rig.run(240);
        (rig.velocity(id).dot(down) - speed) / (4.0 * GRAVITY * down.y * 2.0 / 3.0)
    });
}

#[test]
fn a_disc_at_rest_stays_put_and_sleeps() {
    let mut rig = Rig::new(200, 120).floor(100);
    let ids = [50, 64, 128].map(|x| rig.add(disc(x, 94, 6)));
    rig.run(60);
    assert!(rig.awake().is_empty());
    assert_near(rig.position(ids[1]).x, 64.0, 0.01);
}

#[test]
fn a_car_runs_true_and_a_very_heavy_one_only_trembles() {
    let shake = |(is_sprung, (radius, density)): (bool, (i32, f32))| {
        let mut rig = Rig::new(900, 120).floor(100);
        let car = rig.add(block(20, 92 - radius, 60, 8).density(density));
        for x in [26, 74] {
            let (wheel, at) = (rig.add(disc(x, 100 - radius, radius).density(2.0)), [x as f32, (100 - radius) as f32]);
            let sprung =
                Joint::wheel(wheel, Some(car), at, [0.0, 1.0]).limits(-3.0, 3.0).spring(JointSpring::new(6.0, 0.7));
            let torque = 40.0 * (rig.mass(car) + 2.0 * rig.mass(wheel)) * radius as f32;
            rig.join(if is_sprung { sprung } else { Joint::hinge(wheel, Some(car), at) }.motor(360.0, torque));
        }
        rig.run(200);
        let shake = |_| {
            rig.run(1);
            (rig.velocity(car) - Vec2::new(std::f32::consts::TAU * radius as f32, 0.0)).length()
        };
        (0..200).map(shake).fold(0.0, f32::max)
    };
    let cars = [false, true].into_iter().flat_map(|sprung| [(6, 2.0), (10, 8.0), (16, 0.5)].map(|car| (sprung, car)));
    assert_all_within(0.0..1.0, cars, shake);
    // A body of 85 times a wheel's mass is past what contacts bear calmly.
    assert_all_within(0.0..4.0, [(false, (6, 40.0)), (true, (6, 40.0))], shake);
}

#[test]
fn a_fast_ball_passes_no_wall_and_misses_what_it_misses() {
    for start in 0..20 {
        let mut rig = Rig::weightless(900, 200);
        rig.paint(Rect::new(200, 100, 40, 100), |_, _| true);
        rig.paint(Rect::new(800, 0, 1, 200), |_, _| true);
        rig.add(disc(300, 71, 20).motion(Motion::Fixed));
        let shot = rig.add(disc(10 + 3 * start, 96, 3).moving(3000.0, 0.0));
        rig.run(10);
        assert_eq!(rig.velocity(shot), Vec2::new(3000.0, 0.0));
        rig.run(20);
        assert_near(rig.position(shot).x, 797.0, 0.6);
    }
}

#[test]
fn a_pit_of_balls_settles() {
    let (mut rig, mut random) = (Rig::new(160, 500), Random::at(1, 0, 0, 0));
    let ids: Vec<BodyId> = (0..200)
        .map(|i| rig.add(disc(12 + i % 8 * 19 + random.below(3) as i32, 20 + i / 8 * 18, 4 + random.below(4) as i32)))
        .collect();
    rig.run(2400);
    assert!(rig.awake().is_empty(), "{}", rig.fastest(&ids));
}
