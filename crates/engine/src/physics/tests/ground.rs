use std::f32::consts::SQRT_2;

use super::*;
use crate::base::settings::Edges;
use crate::physics::aabb::Aabb;

fn distance_to_segment(point: Vec2, [from, to]: [Vec2; 2]) -> f32 {
    let along = ((point - from).dot(to - from) / (to - from).dot(to - from)).clamp(0.0, 1.0);
    (from + (to - from) * along - point).length()
}

#[test]
fn the_outline_stays_within_a_pixels_diagonal_of_the_cells_through_edits() {
    let (mut rig, mut random) = (Rig::new(150, 140).floor(40), Random::at(3, 0, 0, 0));
    for edit in 0..40 {
        let (centre, radius) =
            (Vec2::new(random.between(0.0, 150.0), random.between(0.0, 140.0)), random.between(1.0, 20.0));
        let before = rig.cells.clone();
        rig.paint(Aabb::around([centre]).grown(radius).cells(), |x, y| {
            let is_inside = (Vec2::centre_of(x, y) - centre).length() < radius;
            if is_inside { edit % 3 == 0 && random.below(8) > 0 } else { before.is_solid(x, y) }
        });
        let bounds = rig.cells.bounds;
        let untraced = rig.ground.gather(Aabb::of_cells(bounds), &mut Vec::new()).unwrap_err();
        rig.physics.ground.trace(&rig.cells, untraced);
        let segments: Vec<[Vec2; 2]> = rig.ground_outlines(bounds).collect();

        let sides = bounds.cells().flat_map(|cell| crate::base::math::SIDES.map(|side| (cell, side)));
        let faces: Vec<Vec2> = sides
            .filter(|&((x, y), (dx, dy))| rig.cells.is_solid(x, y) && !rig.cells.is_solid(x + dx, y + dy))
            .map(|((x, y), (dx, dy))| Vec2::centre_of(x, y) + Vec2::new(dx as f32, dy as f32) * 0.5)
            .collect();
        assert!(faces.iter().all(|&face| segments.iter().any(|&segment| distance_to_segment(face, segment) < SQRT_2)));
        for &[from, to] in &segments {
            assert!(faces.iter().any(|&face| (face - (from + to) * 0.5).length() < SQRT_2), "{from:?} to {to:?}");
            assert!(segments.iter().any(|next| next[0] == to), "the outline ends at {to:?}");
        }
    }
}

#[test]
fn a_block_slides_down_a_staircase_of_pixels_as_down_a_ramp() {
    for degrees in [37.0, 40.0, 45.0, 52.0] {
        let (mut rig, down) = (Rig::new(300, 400), Vec2::new(1.0, 0.0).rotated(degrees));
        rig.paint(rig.cells.bounds, |x, y| down.cross(Vec2::centre_of(x, y - 30)) > 0.0);
        let start = Vec2::new(0.0, 30.0) + down * 60.0 - down.perp() * 6.5;
        let def = block(0, 0, 24, 12).turned(degrees);
        let id = rig.add(BodyDef { pose: Pose { position: start, ..def.pose }, ..def });
        rig.run(120);
        let coulomb = GRAVITY * (down.y - 0.6 * down.x) * 2.0;
        assert_near((rig.position(id) - start).length() / coulomb, 1.0, 0.2);
    }
}

#[test]
fn a_ball_rolls_down_a_staircase_of_pixels() {
    let mut rig = Rig::new(400, 200);
    rig.paint(rig.cells.bounds, |x, y| y > 60 + x / 3);
    let ball = rig.add(disc(30, 55, 10));
    rig.run(300);
    assert!(rig.position(ball).x > 180.0, "{:?}", rig.position(ball));
}

#[test]
fn a_buried_body_comes_out_gently_and_sleeps() {
    for (depth, [width, height]) in (0..30).flat_map(|depth| [(depth, [BOX, BOX]), (depth, [20, 1]), (depth, [4, 3])]) {
        let mut rig = Rig::new(200, 200).floor(100);
        let id = rig.add(block(54, 100 - height + depth, width, height));
        for _ in 0..240 {
            rig.run(1);
            assert_near(rig.fastest(&[id]), 0.0, 60.0);
        }
        assert!(rig.is_asleep(id), "{width} by {height} at {depth}");
        assert_near(rig.position(id).y, 100.0 - height as f32 / 2.0, 0.1);
    }
}

#[test]
fn a_body_that_is_buried_deep_stays_put_until_it_is_dug_out() {
    let mut rig = Rig::new(400, 400).floor(20);
    let id = rig.add(block(192, 192, BOX, BOX));
    rig.run(60);
    assert!(rig.is_asleep(id));
    assert_eq!(rig.position(id), Vec2::new(200.0, 200.0));
    rig.paint(Rect::new(180, 180, 40, 60), |_, _| false);
    rig.run(120);
    assert_near(rig.position(id).y, 232.0, 0.1);
}

#[test]
fn edges_decide_where_a_body_can_go() {
    let thrown = |edges: Edges| {
        let mut rig = Rig::with(Settings { edges, ..Settings::new(100, 100) });
        let id = rig.add(block(40, 40, 8, 8).moving(60.0, -300.0).surface(0.0, 0.0));
        let track = rig.track(id, 480);
        (track.iter().any(|at| at.y < -100.0), rig.cells.bounds.contains(track[479].cell().0, track[479].cell().1))
    };
    assert_eq!([Edges::Closed, Edges::Sky, Edges::Open].map(thrown), [(false, true), (true, true), (true, false)]);
}

#[test]
fn no_weight_presses_a_sliver_into_the_ground_or_out_of_the_world() {
    assert_all_within(
        -1.0..0.6,
        [100, 120].into_iter().flat_map(|floor| [(1, 0.0), (2, 500.0), (6, 2000.0)].map(|case| (floor, case))),
        |(floor, (height, speed))| {
            let mut rig = Rig::new(100, 120).floor(floor);
            let sliver = rig.add(block(44, floor - height, 12, height).density(0.5));
            rig.add(block(30, 10, 40, 40).density(50.0).moving(0.0, speed));
            rig.track(sliver, 200).iter().map(|at| at.y + height as f32 / 2.0 - floor as f32).fold(f32::MIN, f32::max)
        },
    );
}

#[test]
fn a_kinematic_body_crushes_what_it_pins_and_only_that() {
    for (count, speed) in [(1, 3.0), (1, 40.0), (1, 300.0), (5, 40.0), (12, 150.0)] {
        let first_crush = |has_wall: bool| {
            let mut rig = Rig::new(4000, 120).floor(100);
            rig.paint(Rect::new(100 + 12 * count, 0, 20, 100), |_, _| has_wall);
            let row: Vec<BodyId> = (0..count).map(|i| rig.add(block(100 + 12 * i, 88, 12, 12).density(1.0))).collect();
            let by = rig.add(block(79, 70, 20, 29).motion(Motion::Kinematic).moving(speed, 0.0));
            (0..400).find_map(|_| {
                rig.run(1);
                (rig.crushes() == [Crush { body: row[0], by }])
                    .then(|| rig.position(by).x + 16.0 - rig.position(row[0]).x)
            })
        };
        assert_eq!(first_crush(false), None, "{count} at {speed}");
        assert!(first_crush(true).is_some_and(|depth| depth < 12.0), "{count} at {speed}: {:?}", first_crush(true));
    }
}

#[test]
fn a_body_that_is_knocked_toward_the_ground_stops_at_it() {
    assert_all_within(-1.0..1.1, [2, 3, 5, 8], |height| {
        let mut rig = Rig::weightless(100, 200).floor(160);
        let id = rig.add(block(40, 140 - height, 20, 20).density(0.5));
        rig.add(block(40, 20, 20, 20).moving(0.0, 900.0));
        rig.track(id, 30).iter().map(|at| at.y - 150.0).fold(f32::MIN, f32::max)
    });
}
