//! Every level stands, and can be won.

use super::*;

fn campaign() -> impl Iterator<Item = Level> {
    let assets = Assets::builtin();
    (1..=CAMPAIGN_LEVELS).map(move |number| Level::campaign(number, &assets).unwrap())
}

fn assert_stands(level: &Level) {
    let mut battle = start(level, [Player::Idle; 2], 0);
    assert!(level.world.settings().collapse, "{}", level.title);
    for _ in 0..steps_in(10.0) {
        battle.step();
        let creak =
            battle.world().events().iter().find(|event| matches!(event, sandcastle_engine::Event::Creak { .. }));
        assert_eq!(creak, None, "{}", level.title);
    }
    for before in level.world.bodies() {
        let after = battle.world().body(before.id()).unwrap_or_else(|| panic!("{}: {before:?} is gone", level.title));
        let moved = (after.position() - before.position()).length();
        assert!(moved < 3.0 && after.pixels() == before.pixels(), "{}: {before:?} became {after:?}", level.title);
    }
    let whole = battle.pieces().figures.iter().filter(|figure| figure.health == 1.0).count();
    assert_eq!(whole, level.pieces.figures.len(), "{}", level.title);
}

#[test]
fn no_castle_falls_by_itself_in_ten_seconds() {
    campaign().for_each(|level| assert_stands(&level));
}

#[test]
fn no_generated_castle_falls_by_itself() {
    (0..8).for_each(|seed| assert_stands(&Level::skirmish(seed, &Assets::builtin()).unwrap()));
}

fn assert_won_with_three_stars(level: &Level) {
    assert!((0..4).any(|seed| finish(&mut start(level, [Player::Bot; 2], seed)).stars == 3), "{}", level.title);
}

#[test]
fn the_bot_wins_every_level_with_three_stars() {
    campaign().for_each(|level| assert_won_with_three_stars(&level));
}

#[test]
fn the_bot_wins_every_exported_level_with_three_stars() {
    let assets = Assets::builtin();
    for path in (1..=CAMPAIGN_LEVELS).map(Level::path) {
        let text = exported(&assets.bytes(&path).unwrap());
        assert_won_with_three_stars(&Level::parse(&path, text.as_bytes(), &assets).unwrap());
    }
    assert_eq!(assets.take_warnings(), [""; 0]);
}

#[test]
fn the_enemy_neither_loses_nor_wins_by_itself_in_half_a_minute() {
    for level in campaign() {
        let mut battle = start(&level, [Player::Idle, Player::Bot], 0);
        (0..steps_in(30.0)).for_each(|_| battle.step());
        assert_eq!(battle.outcome(), None, "{}", level.title);
    }
}

#[test]
fn a_beginner_who_is_out_by_a_twentieth_wins_the_first_level_within_a_minute() {
    let level = campaign().next().unwrap();
    for seed in 0..6 {
        let (mut battle, mut rng) = (start(&level, [Player::Human, Player::Bot], seed), rng::Rng::new(seed, 1));
        while battle.outcome().is_none() && battle.steps() < steps_in(60.0).into() {
            if battle.steps().is_multiple_of(steps_in(6.0).into()) {
                let aim = battle.suggested_aim(Side::Blue).unwrap();
                let aim = aim + rng.within(aim.length() / 20.0);
                _ = battle.command(Side::Blue, Command::Fire { shot: Shot::Stone, aim });
            }
            battle.step();
        }
        assert_eq!(battle.outcome().and_then(|outcome| outcome.winner), Some(Side::Blue), "seed {seed}");
    }
}

#[test]
fn a_weak_point_in_the_air_is_gone_once_what_it_marks_has_moved() {
    for number in [1, 11] {
        let level = Level::campaign(number, &Assets::builtin()).unwrap();
        let (mut battle, focus) = (start(&level, [Player::Bot, Player::Idle], 1), level.focus.unwrap().cell());
        (0..30).for_each(|_| battle.step());
        assert!(battle.is_as_built(&level, focus), "level {number}");
        finish(&mut battle);
        (0..120).for_each(|_| battle.step());
        assert!(!battle.is_as_built(&level, focus), "level {number}");
    }
}
