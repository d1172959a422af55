//! Commands, wind and turns.

use super::*;

const LOB: Vec2 = Vec2::new(0.35, -0.5);
const STONE: Command = Command::Fire { shot: Shot::Stone, aim: LOB };

#[test]
fn a_command_is_refused_with_its_reason() {
    let mut battle = field(FIELD, [Player::Human, Player::Idle]);
    let (bomb, sapper) = (Command::Fire { shot: Shot::Bomb, aim: LOB * 0.8 }, Command::Recruit(Role::Sapper));
    let fire = Command::Fire { shot: Shot::Fire, aim: LOB };
    let answers = [bomb, bomb, STONE, fire, sapper, sapper].map(|command| battle.command(Side::Blue, command).err());
    use Refusal::*;
    assert_eq!(
        answers,
        [None, Some(NoAmmunition), Some(Reloading), Some(NotInThisLevel), None, Some(NoGold { lacks: 35 })]
    );
    run(&mut battle, 12.0);
    assert_eq!([STONE, sapper].map(|command| battle.check(Side::Blue, command)), [Ok(()); 2]);
}

#[test]
fn a_shot_follows_its_preview_in_any_wind() {
    let reach = |wind: i32| {
        let mut battle = field(&format!("wind = {wind}\n{FIELD}"), [Player::Human, Player::Idle]);
        let preview: Vec<Vec2> = battle.arc(Side::Blue, LOB).collect();
        battle.command(Side::Blue, STONE).unwrap();
        run(&mut battle, 4.0);
        let trail = battle.trail(Side::Blue);
        assert!(preview.len() > 5 && preview.iter().zip(trail).all(|(a, b)| (*a - *b).length() < 1.0));
        trail[trail.len() - 1].x
    };
    assert!(reach(-20) + 50.0 < reach(0) && reach(0) + 50.0 < reach(20));
}

#[test]
fn a_gust_does_not_spoil_a_shot_that_is_in_the_air() {
    let landing = |later_wind: f32| {
        let mut battle = field(FIELD, [Player::Human, Player::Idle]);
        battle.command(Side::Blue, STONE).unwrap();
        battle.world_mut().set_wind(later_wind).unwrap();
        run(&mut battle, 4.0);
        battle.shot_records()[0].landing.unwrap().at
    };
    assert_eq!(landing(40.0), landing(0.0));
}

#[test]
fn shots_that_meet_in_the_air_pass_each_other() {
    let mut battle = field(FIELD, [Player::Idle; 2]);
    for side in Side::BOTH {
        let aim = Vec2::new(0.5 * battle.facing(side), -0.5);
        battle.command(side, Command::Fire { shot: Shot::Stone, aim }).unwrap();
    }
    run(&mut battle, 4.0);
    assert!(battle.shot_records().iter().all(|record| record.landing.unwrap().at.y > 160.0));
    assert!(battle.world().bodies().all(|body| body.layers() == sandcastle_engine::Layers::default()));
}

#[test]
fn one_true_shot_earns_three_stars_and_time_running_out_none() {
    let mut battle = field(FIELD, [Player::Human, Player::Idle]);
    let mut waiting = battle.clone();
    battle
        .command(Side::Blue, Command::Fire { shot: Shot::Stone, aim: battle.suggested_aim(Side::Blue).unwrap() })
        .unwrap();
    let Outcome { winner, harm, stars, .. } = finish(&mut battle);
    assert_eq!((winner, harm, stars), (Some(Side::Blue), Some(Harm::Blow), 3));
    assert_eq!(
        finish(&mut waiting),
        Outcome { winner: None, ending: Ending::OutOfTime, harm: None, shots: 0, stars: 0, steps: 7200 }
    );
}

#[test]
fn two_friends_take_turns() {
    let mut battle = field(FIELD, [Player::Human; 2]);
    assert_eq!(battle.command(Side::Red, STONE), Err(Refusal::NotYourTurn));
    battle.command(Side::Blue, Command::Fire { shot: Shot::Stone, aim: Vec2::new(0.05, -0.6) }).unwrap();
    run(&mut battle, 3.5);
    assert_eq!(battle.command(Side::Blue, STONE), Err(Refusal::Reloading), "one shot a turn");
    run(&mut battle, 2.0);
    assert_eq!((battle.turn(), battle.check(Side::Red, STONE)), (Some(Side::Red), Ok(())));
}

#[test]
fn between_friends_soldiers_march_and_gold_comes_only_after_a_shot() {
    let mut battle = field(FIELD, [Player::Human; 2]);
    battle.command(Side::Blue, Command::Recruit(Role::Sapper)).unwrap();
    let state = |battle: &Battle| (battle.gold(Side::Blue), battle.pieces().figures.last().unwrap().position.x);
    let start = state(&battle);
    run(&mut battle, 5.0);
    assert_eq!(state(&battle), start);
    battle.command(Side::Blue, STONE).unwrap();
    run(&mut battle, 11.0);
    let after = state(&battle);
    assert!(after.0 > start.0 && after.1 > start.1);
    run(&mut battle, 5.0);
    assert_eq!(state(&battle), after);
}

#[test]
fn a_mended_catapult_gets_one_shot_before_it_can_be_wrecked_again() {
    let mut battle = field(FIELD, [Player::Human, Player::Idle]);
    let is_wrecked_by_a_blast = |battle: &mut Battle| {
        battle.world_mut().blast([100.0, 170.0], 10.0).unwrap();
        battle.step();
        let is_wrecked = battle.pieces().catapult(Side::Blue).unwrap().wrecked;
        run(battle, 6.0);
        is_wrecked
    };
    assert!(is_wrecked_by_a_blast(&mut battle) && !is_wrecked_by_a_blast(&mut battle));
    battle.command(Side::Blue, STONE).unwrap();
    assert!(is_wrecked_by_a_blast(&mut battle));
}

#[test]
fn a_battle_and_its_clone_go_on_alike() {
    let mut battle = start(&Level::campaign(3, &Assets::builtin()).unwrap(), [Player::Bot; 2], 7);
    run(&mut battle, 1.0);
    let mut clone = battle.clone();
    run(&mut battle, 6.0);
    run(&mut clone, 6.0);
    assert_eq!((battle.world().hash(), battle.pieces()), (clone.world().hash(), clone.pieces()));
}

/// `SOAK_MINUTES=30 cargo test soak -- --nocapture` is the long form.
#[test]
fn a_soak_of_bot_against_bot_keeps_the_ledger_and_stays_small() {
    let minutes = std::env::var("SOAK_MINUTES").map_or(1, |text| text.parse().unwrap());
    let mut level = Level::skirmish(1, &Assets::builtin()).unwrap();
    (level.time_limit, level.flood) = (u64::MAX, None);
    level.sides.iter_mut().for_each(|side_setup| side_setup.shots = Shot::ALL.to_vec());
    let mut battle = start(&level, [Player::Bot; 2], 1);
    for minute in 1..=minutes {
        for _ in 0..steps_in(60.0) {
            battle.step();
            // A fallen king has an heir, so that one world takes all the punishment.
            for side in Side::BOTH {
                if battle.pieces().king(side).is_none() {
                    let x = level.pieces.king(side).unwrap().position.x;
                    battle.level.pieces.add_figure(Role::King, side, Vec2::new(x, 0.0));
                    battle.outcome = None;
                }
            }
        }
        assert_balanced(battle.world());
        let (bodies, pieces) = (battle.world().bodies().count(), battle.pieces());
        let things = pieces.figures.len() + pieces.spears.len() + pieces.shots.len();
        assert!(bodies < 1200 && things < 150, "{bodies} bodies and {things} pieces");
        let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
        let memory = status.lines().find(|line| line.starts_with("VmRSS")).unwrap_or_default();
        println!(
            "minute {minute}: {bodies} bodies, {things} pieces, {} shots, {memory}",
            battle.shots_fired(Side::Blue)
        );
    }
}
