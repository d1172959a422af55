//! Soldiers, kings and shots in a bare yard.

use sandcastle_engine::Body;

use super::*;

fn king() -> Yard {
    Yard::new().figure(Role::King, Side::Red, 200.0)
}

fn walled_king() -> Yard {
    king().with("bedrock", [180, 100, 4, 40]).with("bedrock", [216, 100, 4, 40])
}

/// Marches on a king who is out of reach in the far corner.
fn marcher(role: Role) -> Yard {
    Yard::new().figure(role, Side::Blue, 20.0).figure(Role::King, Side::Red, 395.0)
}

#[test]
fn a_king_who_is_left_alone_stays_whole_and_in_place() {
    let mut yard = king();
    let king = &yard.run(5.0).pieces.figures[0];
    assert_eq!((king.health, king.position), (1.0, Vec2::new(200.0, FLOOR)));
}

#[test]
fn a_king_dies_of_a_blow() {
    let mut yard = king();
    yard.world.spawn(Body::new(Area::rect(192, 80, 16, 8), yard.world.material("stone").unwrap())).unwrap();
    assert_eq!(yard.run(2.0).first_death(), Some(Harm::Blow));
}

#[test]
fn a_king_dies_of_a_long_fall_but_not_of_being_put_down() {
    let mut yard = Yard::new().with("steel", [0, 70, 220, 4]);
    yard.pieces.add_figure(Role::King, Side::Red, Vec2::new(200.0, 0.0));
    assert_eq!(yard.run(2.0).pieces.figures[0].health, 1.0);
    yard.world.dig(Area::rect(190, 60, 40, 20)).unwrap();
    assert_eq!(yard.run(2.0).first_death(), Some(Harm::Fall));
}

#[test]
fn a_king_dies_of_burial_fire_and_drowning() {
    for (material, harm) in [("sand", Harm::Burial), ("lava", Harm::Fire), ("water", Harm::Drowning)] {
        assert_eq!(walled_king().with(material, [184, 90, 32, 18]).run(6.0).first_death(), Some(harm));
    }
}

#[test]
fn a_king_survives_water_up_to_his_waist() {
    assert_eq!(walled_king().with("water", [184, 132, 32, 8]).run(6.0).pieces.figures[0].health, 1.0);
}

#[test]
fn a_soldier_passes_specks_steps_blocks_heaps_and_puddles() {
    let mut yard = marcher(Role::Spearman)
        .with("bedrock", [40, 132, 1, 1])
        .with("bedrock", [50, 139, 1, 1])
        .with("bedrock", [60, 137, 10, 3])
        .with("bedrock", [90, 132, 16, 8])
        .with("water", [106, 134, 30, 6])
        .with("bedrock", [136, 132, 4, 8])
        .with("gravel", [170, 110, 14, 30]);
    let soldier = &yard.run(14.0).pieces.figures[0];
    assert!(soldier.position.x > 230.0 && soldier.health == 1.0, "{soldier:?}");
}

#[test]
fn a_soldier_digs_out_of_shallow_sand_but_not_deep() {
    let buried = |depth: i32| marcher(Role::Spearman).with("sand", [0, 140 - depth, 120, depth]).run(5.0).first_death();
    assert_eq!([buried(15), buried(40)], [None, Some(Harm::Burial)]);
}

#[test]
fn a_soldier_digs_his_way_out_of_a_pit() {
    let mut yard = marcher(Role::Spearman).with("earth", [40, 116, 200, 24]);
    let soldier = &yard.run(10.0).pieces.figures[0];
    assert!(soldier.position.y == 116.0 && soldier.position.x > 70.0, "{soldier:?}");
}

#[test]
fn a_stone_wall_turns_a_spearman_back_and_lets_a_sapper_through() {
    let walled = |role| marcher(role).with("stone", [60, 60, 16, 80]).with("bedrock", [60, 56, 16, 4]);
    let mut spearman = walled(Role::Spearman);
    assert_eq!(spearman.run(2.0).pieces.figures[0].facing, -1.0);
    assert!(spearman.run(8.0).pieces.figures[0].position.x < 60.0);
    assert!(walled(Role::Sapper).run(10.0).pieces.figures[0].position.x > 100.0);
}

#[test]
fn a_sapper_digs_down_to_a_king_who_is_under_him() {
    let mut yard = king().with("stone", [0, 104, 400, 12]);
    yard.pieces.add_figure(Role::Sapper, Side::Blue, Vec2::new(150.0, 104.0));
    assert!(yard.run(12.0).pieces.king(Side::Red).is_none());
}

#[test]
fn a_spearman_kills_a_king_in_the_open() {
    assert_eq!(king().figure(Role::Spearman, Side::Blue, 60.0).run(15.0).first_death(), Some(Harm::Spear));
}

#[test]
fn a_fight_lasts_long_enough_to_watch() {
    for (role, x) in [Role::SOLDIERS[0], Role::SOLDIERS[1]].into_iter().cycle().zip([200.0, 210.0, 233.0, 247.0]) {
        let mut yard = Yard::new().figure(Role::Spearman, Side::Blue, 100.0).figure(role, Side::Red, x);
        let mut fighting_steps = 0;
        while yard.run(STEP_SECONDS).pieces.figures.len() == 2 && yard.world.steps() < 3600 {
            fighting_steps += u32::from(yard.pieces.figures.iter().any(|figure| figure.is_fighting));
        }
        assert!(yard.first_death().is_some() && fighting_steps > steps_in(5.0), "{role:?}: {fighting_steps}");
        assert!(yard.events.iter().any(|event| matches!(event, BattleEvent::Parried { .. })), "{role:?}");
    }
}

#[test]
fn a_spear_flies_point_first_and_sticks() {
    let mut yard = Yard::new();
    yard.pieces.spears.push(Spear::new(Side::Blue, Vec2::new(20.0, 100.0), Vec2::new(100.0, -100.0)));
    let spear = &yard.run(3.0).pieces.spears[0];
    assert!(spear.stuck && spear.position.y.floor() == FLOOR && spear.direction.y > 0.7, "{spear:?}");
    assert!(yard.run(6.0).pieces.spears.is_empty());
}

#[test]
fn every_shot_is_matter_and_leaves_no_body_for_ever() {
    let leavings = ["gravel", "scrap", "burning_oil", "water", "sand"];
    for (shot, material) in Shot::ALL.into_iter().zip(leavings) {
        let mut yard = Yard::new();
        yard.pieces.add_catapult(Side::Blue, Vec2::new(40.0, FLOOR));
        assert!(yard.pieces.fire(&mut yard.world, &yard.tuning, 0, pieces::Load::Shot(shot), Vec2::new(0.4, -0.4)));
        assert!(
            !yard.pieces.fire(&mut yard.world, &yard.tuning, 0, pieces::Load::Shot(shot), Vec2::new(0.4, -0.4)),
            "it must reload"
        );
        let material = yard.run(30.0).world.material(material).unwrap();
        assert!(yard.world.ledger().iter().any(|row| row.material == material && row.added > 5), "{shot:?}");
        assert_eq!(yard.world.bodies().count(), 0, "{shot:?}");
        assert_balanced(&yard.world);
    }
}

#[test]
fn catapults_fire_at_will_without_a_battle() {
    let mut yard = king();
    yard.pieces.add_catapult(Side::Blue, Vec2::new(40.0, FLOOR));
    yard.pieces.fire_at_will(&mut yard.world, &yard.tuning);
    assert_eq!(yard.run(5.0).first_death(), Some(Harm::Blow));
}

#[test]
fn a_soldier_waits_at_deep_water_until_there_is_a_ford() {
    let mut yard = marcher(Role::Sapper).with("air", [80, 140, 60, 18]).with("water", [80, 141, 60, 17]);
    let soldier = &yard.run(8.0).pieces.figures[0];
    assert!(soldier.health == 1.0 && (55.0..80.0).contains(&soldier.position.x), "{soldier:?}");
    let mut yard = yard.with("gravel", [80, 144, 60, 14]);
    assert!(yard.run(8.0).pieces.figures[0].position.x > 140.0);
}

#[test]
fn a_sapper_strikes_down_a_king_with_his_pick() {
    assert_eq!(king().figure(Role::Sapper, Side::Blue, 150.0).run(15.0).first_death(), Some(Harm::Pick));
}

#[test]
fn a_chip_that_skids_under_his_feet_does_not_carry_him_off() {
    for start in 100..112 {
        let mut yard = Yard::new().figure(Role::King, Side::Red, 200.0);
        let chip = Body::new(Area::rect(start, 138, 24, 2), yard.world.material("steel").unwrap()).density(0.02);
        yard.world.spawn(chip.friction(0.0).velocity(400.0, 0.0)).unwrap();
        let king = &yard.run(0.5).pieces.figures[0];
        assert!((king.position.x - 200.0).abs() < 5.0, "from {start}: {king:?}");
    }
}
