//! The last shot, the flood, and that skirmishes and duels end.

use sandcastle_engine::Body;

use super::*;

const TEN_MINUTES: u64 = 10 * 60 * 60;

/// Blue has one stone, and `keys` besides.
fn last_stone(keys: &str) -> String {
    FIELD.replace("stock = { bomb = 1 }, recruits = ['sapper'], gold = 45", &format!("shots = [], {keys}"))
}

fn after_a_miss(text: &str) -> Battle {
    let mut battle = field(text, [Player::Human, Player::Bot]);
    battle.command(Side::Blue, Command::Fire { shot: Shot::Stone, aim: Vec2::new(0.1, -0.3) }).unwrap();
    battle
}

#[test]
fn a_battle_is_lost_once_the_last_shot_has_come_to_rest_but_not_before_it_is_fired() {
    let text = last_stone("stock = { stone = 1 }");
    let mut waiting = field(&text, [Player::Human, Player::Idle]);
    run(&mut waiting, 20.0);
    assert_eq!((waiting.shots_left(Side::Blue), waiting.is_settling(), waiting.outcome()), (Some(1), false, None));
    let mut battle = after_a_miss(&text);
    let Outcome { winner, ending, stars, steps, .. } = finish(&mut battle);
    assert_eq!((winner, ending, stars, battle.shots_left(Side::Blue)), (None, Ending::OutOfShots, 0, Some(0)));
    assert!((240..720).contains(&steps), "{steps}");
}

#[test]
fn what_still_moves_gets_its_time_up_to_the_level_s_limit() {
    let with_a_slow_boulder = |text: &str| {
        let mut battle = after_a_miss(text);
        let steel = battle.world().material("steel").unwrap();
        let boulder = Body::new(Area::rect(770, -1500, 20, 20), steel).gravity_scale(0.0).velocity(0.0, 90.0);
        battle.world_mut().spawn(boulder).unwrap();
        finish(&mut battle)
    };
    let text = last_stone("stock = { stone = 1 }");
    assert_eq!(with_a_slow_boulder(&text).winner, Some(Side::Blue));
    assert_eq!(with_a_slow_boulder(&text.replace("seconds = 120", "settle = 5")).ending, Ending::OutOfShots);
}

#[test]
fn a_scene_s_later_action_gets_its_time() {
    let action = "action = [{ step = 900, do = 'blast', disc = [780, 170, 12] }]\n[siege]";
    let mut battle = after_a_miss(&last_stone("stock = { stone = 1 }").replace("[siege]", action));
    assert_eq!(finish(&mut battle).harm, Some(Harm::Blast));
}

#[test]
fn soldiers_get_their_time_until_they_are_stuck() {
    let text = last_stone("stock = { stone = 1 }, sappers = [[200, 180]]").replace(", catapult = [700, 180]", "");
    let text = text.replace("seconds = 120", "settle = 2");
    assert_eq!(finish(&mut after_a_miss(&text)).harm, Some(Harm::Pick));
    let walled = text.replace("20] }]", "20] }, { material = 'bedrock', rect = [400, 100, 20, 80] }]");
    assert_eq!(finish(&mut after_a_miss(&walled)).ending, Ending::OutOfShots);
}

#[test]
fn a_player_who_can_still_buy_a_soldier_or_get_a_shot_back_is_not_spent() {
    let is_spent = |keys: &str| {
        let mut battle = after_a_miss(&last_stone(&format!("stock = {{ stone = 1 }}, {keys}")));
        run(&mut battle, 12.0);
        battle.outcome().is_some()
    };
    assert!(!is_spent("recruits = ['sapper'], gold = 0") && !is_spent("recruits = ['sapper'], income = 0"));
    assert!(!is_spent("resupply = { stone = 30 }") && is_spent("recruits = ['sapper'], gold = 39, income = 0"));
}

#[test]
fn a_counted_shot_comes_back_up_to_its_stock() {
    let mut battle = after_a_miss(&last_stone("stock = { stone = 2 }, resupply = { stone = 5 }"));
    let counts = [4.0, 2.0, 6.0].map(|seconds| {
        run(&mut battle, seconds);
        battle.ammunition(Side::Blue, Shot::Stone).unwrap()
    });
    assert_eq!(counts, [1, 2, 2]);
}

/// The red king is shut in bedrock, 8 rows below the blue one.
fn flooded() -> String {
    let flood = "flood = { from = 190, to = 170, start = 10, end = 50 }";
    let cell =
        "20] }, { material = 'bedrock', rect = [760, 160, 40, 20] }, { material = 'air', rect = [770, 168, 20, 20] }]";
    FIELD.replace("seconds = 120", flood).replace("20] }]", cell).replace("[780, 180]", "[780, 188]")
}

#[test]
fn a_flood_comes_when_it_says_and_drowns_the_lower_king_wherever_he_hides() {
    let mut battle = field(&flooded(), [Player::Idle; 2]);
    let due = battle.steps_until_flooded(Side::Red).unwrap();
    assert_eq!((battle.flood().unwrap().steps_until_start, due), (600, 600 + 14 * 120));
    run(&mut battle, 35.5);
    let (line, water) = (battle.flood().unwrap().line, battle.world().material("water").unwrap());
    assert_eq!((line, battle.world().count(&Area::rect(0, 0, 700, 200), water)), (178.0, 2 * 700));
    assert_eq!(battle.world().awake_chunks(), 0, "it sleeps between rises");
    let Outcome { winner, harm, steps, .. } = finish(&mut battle);
    assert_eq!((winner, harm), (Some(Side::Blue), Some(Harm::Drowning)));
    assert!((due..due + 300).contains(&steps), "{steps}");
}

#[test]
fn friends_who_never_fire_are_flooded_in_ten_minutes() {
    let mut duel = start(&Level::skirmish(3, &Assets::builtin()).unwrap(), [Player::Human; 2], 3);
    let Outcome { harm, steps, .. } = finish(&mut duel);
    assert!(harm == Some(Harm::Drowning) && steps < TEN_MINUTES, "{harm:?} in step {steps}");
}

#[test]
fn the_water_rises_with_each_turn_of_a_duel_and_ends_it_though_every_shot_misses() {
    let mut duel = start(&Level::skirmish(4, &Assets::builtin()).unwrap(), [Player::Human; 2], 4);
    let mut lines = Vec::new();
    while duel.outcome().is_none() {
        let side = duel.turn().unwrap();
        let miss = Command::Fire { shot: Shot::Stone, aim: Vec2::new(0.3 * duel.facing(side), -0.3) };
        lines.extend(duel.command(side, miss).ok().and(duel.flood()).map(|tide| tide.line));
        run(&mut duel, 1.0);
    }
    assert_balanced(duel.world());
    assert!(lines.len() < 45 && duel.steps() < TEN_MINUTES, "{} turns", lines.len());
    assert!(lines.windows(3).all(|turns| turns[2] < turns[0]), "{lines:?}");
}

#[test]
fn skirmishes_end_with_a_king_s_fall_within_ten_minutes_and_mostly_after_the_first() {
    let mut short = Vec::new();
    for (seed, difficulty) in (0..6).zip(Difficulty::ALL.into_iter().cycle()) {
        let level = Level::skirmish(seed, &Assets::builtin()).unwrap();
        let [blue, red] = Side::BOTH.map(|side| level.pieces.king(side).unwrap().position.y);
        assert_eq!(blue, red, "the flood must favour neither");
        let outcome = finish(&mut Battle::new(&level, Setup { players: [Player::Bot; 2], difficulty, seed }, tuning()));
        assert!(outcome.ending == Ending::KingFell && outcome.steps < TEN_MINUTES, "seed {seed}: {outcome:?}");
        short.extend((outcome.steps < TEN_MINUTES / 10).then_some(seed));
    }
    assert!(short.len() < 3, "seeds {short:?}");
}
