//! Restitution.

use super::*;

#[test]
fn an_elastic_body_keeps_its_energy() {
    let cases = [4, 10, 24]
        .into_iter()
        .flat_map(|side| [(12, 0.0), (60, 0.0), (61, 20.0), (200, 0.0), (45, -1.0)].map(|fall| (side, fall)));
    assert_all_within(0.88..1.1, cases, |(side, (drop, degrees))| {
        let mut rig = Rig::new(128, 300).floor(280);
        let def = if degrees < 0.0 {
            disc(64, 280 - drop - side / 2, side / 2)
        } else {
            block(62, 280 - drop - side, side, side)
        };
        let id = rig.add(def.turned(degrees).surface(0.0, 1.0));
        let before = rig.energy(&[id], GRAVITY);
        rig.run(1200);
        1.0 + (rig.energy(&[id], GRAVITY) - before) / (rig.mass(id) * GRAVITY * drop as f32)
    });
}

#[test]
fn a_blow_passes_down_an_elastic_row_to_its_last_body() {
    let rows = [(1, 0, 100.0), (4, 0, 8.0), (4, 0, 100.0), (4, 0, 700.0), (4, 1, 90.0), (4, 3, 130.0), (20, 0, 110.0)];
    assert_all_within(
        0.97..1.01,
        [false, true].into_iter().flat_map(|round| rows.map(|row| (round, row))),
        |(is_round, (count, gap, speed))| {
            let mut rig = Rig::weightless(2000, 60);
            let at = |x: i32| if is_round { disc(x + 6, 26, 6) } else { block(x, 20, 12, 12) }.surface(0.0, 1.0);
            rig.add(at(183).moving(speed, 0.0));
            let row: Vec<BodyId> = (0..count).map(|i| rig.add(at(200 + (12 + gap) * i))).collect();
            rig.run(90);
            rig.velocity(row[count as usize - 1]).x / speed
        },
    );
}

#[test]
fn newtons_cradle_swings_on() {
    let mut rig = Rig::new(400, 200);
    let mut ids = Vec::new();
    for i in 0..5 {
        let (x, top) = (200 + 12 * i, [200.0 + 12.0 * i as f32, 20.0]);
        let id = rig.add(if i == 0 { disc(x - 60, 100, 6) } else { disc(x, 120, 6) }.surface(0.0, 1.0));
        rig.join(Joint::rod(id, None, rig.position(id), top));
        ids.push(id);
    }
    let before = rig.energy(&ids, GRAVITY);
    let highest = rig.track(ids[4], 200).iter().map(|at| at.y).fold(f32::MAX, f32::min);
    assert_near(highest, 100.0, 1.5);
    rig.run(1000);
    assert_near((rig.energy(&ids, GRAVITY) - before) / (rig.mass(ids[0]) * GRAVITY * 20.0), -0.05, 0.08);
}

#[test]
fn a_box_of_elastic_bodies_neither_boils_nor_freezes() {
    assert_all_within(0.7..1.05, [(false, 1), (false, 2), (true, 1), (true, 2)], |(is_round, seed)| {
        let (mut rig, mut random) = (Rig::weightless(200, 200), Random::at(seed, 0, 0, 0));
        let mut throw = |i: i32| {
            let (x, y) = (20 + i % 6 * 30, 20 + i / 6 * 30);
            let def = if is_round { disc(x, y, 4 + i % 4) } else { block(x, y, 8 + i % 5, 10) };
            rig.add(def.surface(0.0, 1.0).moving(random.between(-90.0, 90.0), random.between(-90.0, 90.0)))
        };
        let ids: Vec<BodyId> = (0..36).map(&mut throw).collect();
        let before = rig.energy(&ids, 0.0);
        rig.run(600);
        rig.energy(&ids, 0.0) / before
    });
}

#[test]
fn a_heap_of_bouncy_bodies_comes_to_rest() {
    assert_all_within(0.0..1.0, [0.3, 0.6, 0.9], |restitution| {
        let (mut rig, mut random) = (Rig::new(120, 300), Random::at(5, 0, 0, 0));
        let ids: Vec<BodyId> = (0..50)
            .map(|i| rig.add(rubble(&mut random, 6 + i % 5 * 22, 60 + i / 5 * 22).surface(0.6, restitution)))
            .collect();
        rig.run(1200);
        rig.fastest(&ids)
    });
}
