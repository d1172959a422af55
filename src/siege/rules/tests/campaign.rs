//! Every level stands, is won by its idea, and has an enemy who is a threat.

use super::*;

/// From this level on, a win takes a plan.
const FIRST_LATE_LEVEL: usize = 13;
/// From this level on, the enemy is in earnest.
const FIRST_HARD_LEVEL: usize = 5;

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

/// Against the usual enemy.
fn by_tactics_alone(level: &Level, seed: u64) -> Outcome {
    let mut battle = start(level, [Player::Tactics, Player::Bot], seed);
    let outcome = finish(&mut battle);
    assert_eq!(battle.skipped_tactics(Side::Blue), [], "{}, seed {seed}", level.title);
    outcome
}

/// Names every level that fails, so that one run shows them all.
fn assert_each(levels: impl Iterator<Item = Level>, holds: impl Fn(&Level) -> bool) {
    let failures: Vec<String> = levels.filter(|level| !holds(level)).map(|level| level.title).collect();
    assert_eq!(failures, [""; 0]);
}

#[test]
fn each_level_s_tactics_alone_win_three_stars_on_four_seeds_of_five() {
    assert_each(campaign(), |level| (0..5).filter(|&seed| by_tactics_alone(level, seed).stars == 3).nth(3).is_some());
}

#[test]
fn an_exported_level_is_still_won_by_its_tactics() {
    let assets = Assets::builtin();
    let export =
        |path: String| Level::parse(&path, exported(&assets.bytes(&path).unwrap()).as_bytes(), &assets).unwrap();
    let levels = (1..=CAMPAIGN_LEVELS).map(Level::path).map(export);
    assert_each(levels, |level| (0..3).any(|seed| by_tactics_alone(level, seed).stars == 3));
    assert_eq!(assets.take_warnings(), [""; 0]);
}

/// The level with each choice of so many of its tactics' shots, and all their recruits and waits.
fn with_fewer_shots(level: &Level, shots: u16) -> Vec<Level> {
    let mut choices = vec![(level.clone(), 0)];
    let tactics = level.sides[Side::Blue.index()].tactics.iter().enumerate();
    for (index, tactic) in tactics.filter(|(_, tactic)| tactic.shot.is_some()) {
        for (mut level, kept) in std::mem::take(&mut choices) {
            for times in 0..=tactic.times().min(shots - kept) {
                level.sides[Side::Blue.index()].tactics[index].times = Some(times);
                choices.push((level.clone(), kept + times));
            }
        }
    }
    choices.into_iter().filter_map(|(level, kept)| (kept == shots).then_some(level)).collect()
}

fn takes_more_shots_than(shots: u16, level: &Level) -> bool {
    let is_lost = |level: &Level| finish(&mut start(level, [Player::Tactics, Player::Idle], 0)).stars == 0;
    let attempts = with_fewer_shots(level, shots);
    !attempts.is_empty() && attempts.iter().all(is_lost)
}

#[test]
fn no_one_shot_of_a_middle_level_s_tactics_wins_it() {
    let middle = campaign().take(FIRST_LATE_LEVEL - 1).skip(FIRST_HARD_LEVEL - 1);
    assert_each(middle, |level| takes_more_shots_than(1, level));
}

#[test]
fn no_two_shots_of_a_late_level_s_tactics_win_it() {
    assert_each(campaign().skip(FIRST_LATE_LEVEL - 1), |level| takes_more_shots_than(2, level));
}

#[test]
fn an_idle_player_lasts_half_a_minute_in_every_level_and_loses_nearly_all_the_hard_ones_in_four() {
    let mut survived = Vec::new();
    for (number, level) in (1..).zip(campaign()) {
        let mut battle = start(&level, [Player::Idle, Player::Bot], number as u64);
        run(&mut battle, 30.0);
        assert_eq!(battle.outcome(), None, "{}", level.title);
        if number >= FIRST_HARD_LEVEL {
            while battle.outcome().is_none() && battle.steps() < steps_in(240.0).into() {
                battle.step();
            }
            let winner = battle.outcome().and_then(|outcome| outcome.winner);
            assert_ne!(winner, Some(Side::Blue), "{}", level.title);
            survived.extend(winner.is_none().then_some(number));
        }
    }
    assert!(survived.len() <= 2, "{survived:?}");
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
