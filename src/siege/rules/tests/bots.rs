//! The enemy, tactics and scripts.

use super::*;

fn against(text: &str, difficulty: Difficulty, seed: u64) -> Battle {
    let level = Level::parse("field.toml", text.as_bytes(), &Assets::builtin()).unwrap();
    Battle::new(&level, Setup { players: [Player::Idle, Player::Bot], difficulty, seed }, tuning())
}

fn landings(battle: &Battle, side: Side) -> Vec<Vec2> {
    let own = battle.shot_records().iter().filter(|record| record.side == side);
    own.filter_map(|record| Some(record.landing?.at)).collect()
}

/// The same field, with blue on the right.
fn mirrored(text: &str) -> String {
    let places = [
        ("[20, 180]", "[780,180]"),
        ("[100, 180]", "[700,180]"),
        ("[780, 180]", "[20,180]"),
        ("[700, 180]", "[100,180]"),
    ];
    places.iter().fold(text.to_owned(), |text, (from, to)| text.replace(from, to))
}

#[test]
fn the_enemy_lets_a_human_fire_first_but_not_for_ever() {
    let mut battle = field(FIELD, [Player::Human, Player::Bot]);
    run(&mut battle, 12.0);
    assert_eq!(battle.shots_fired(Side::Red), 0);
    run(&mut battle, 6.0);
    assert_eq!(battle.shots_fired(Side::Red), 1);
}

#[test]
fn ranging_shots_walk_in_and_spare_even_a_king_in_the_open() {
    let fierce = "catapult = [700, 180], shots = ['stone', 'bomb'], recruits = ['spearman'], pace = 3";
    let text = FIELD.replace("seconds = 120", "gusts = 24").replace("catapult = [700, 180]", fierce);
    let camps = [text.clone(), text.replace("[20, 180]", "[160, 180]"), mirrored(&text)];
    for (seed, text) in (0..9).zip(camps.iter().cycle()) {
        let mut battle = against(text, Difficulty::Normal, seed);
        run(&mut battle, 54.0);
        let king = battle.pieces().king(Side::Blue).unwrap();
        let gaps: Vec<f32> = landings(&battle, Side::Red).iter().map(|at| (at.x - king.position.x).abs()).collect();
        assert!(king.health == 1.0 && battle.ranging().is_some(), "seed {seed}");
        assert!(gaps.len() > 4 && gaps[gaps.len() - 1] + 40.0 < gaps[0], "seed {seed}: {gaps:?}");
        assert_eq!((finish(&mut battle).winner, battle.ranging()), (Some(Side::Red), None), "seed {seed}");
    }
}

#[test]
fn a_harder_enemy_shoots_more_and_better() {
    let roofed = FIELD.replace("20] }]", "20] }, { material = 'air', rect = [190, 182, 20, 16] }]");
    let text = roofed.replace("king = [20, 180], catapult = [100, 180]", "king = [200, 198], catapult = [20, 180]");
    let [easy, normal, hard] = Difficulty::ALL.map(|difficulty| {
        let mut battle = against(&text, difficulty, 0);
        finish(&mut battle);
        let misses: Vec<f32> = landings(&battle, Side::Red).iter().map(|at| (at.x - 200.0).abs()).collect();
        (misses.len(), misses.iter().sum::<f32>() / misses.len() as f32)
    });
    assert!(
        easy.0 < normal.0 && normal.0 < hard.0 && easy.1 > normal.1 && normal.1 > hard.1,
        "{:?}",
        [easy, normal, hard]
    );
}

fn with_tactics(tactics: &str) -> String {
    FIELD.replace("gold = 45", &format!("gold = 45, tactics = [{tactics}]"))
}

#[test]
fn tactics_alone_do_not_fall_back_on_the_king() {
    let text = with_tactics("{ shot = 'stone', at = [400, 180], degrees = 50, times = 2 }");
    let mut alone = field(&text, [Player::Tactics, Player::Idle]);
    let Outcome { ending, shots, .. } = finish(&mut alone);
    assert_eq!((ending, shots, alone.pieces().marchers(Side::Blue).count()), (Ending::OutOfShots, 2, 0));
    assert!(alone.shot_records().iter().all(|record| (record.degrees - 50.0).abs() < 1.0));
    assert_eq!(finish(&mut field(&text, [Player::Bot, Player::Idle])).winner, Some(Side::Blue));
}

#[test]
fn tactics_wait_save_up_for_recruits_and_skip_what_cannot_be_played() {
    let text = with_tactics("{ wait = 2.5 }, { shot = 'fire', at = [400, 180] }, { recruit = 'sapper', times = 2 }");
    let mut battle = field(&text, [Player::Tactics, Player::Idle]);
    let sappers = [3.0, 3.0, 8.0].map(|seconds| {
        run(&mut battle, seconds);
        battle.pieces().marchers(Side::Blue).count()
    });
    let skipped: Vec<usize> = battle.skipped_tactics(Side::Blue).iter().map(|&(place, _)| place).collect();
    assert_eq!((sappers, skipped), ([0, 1, 2], vec![1]));
    assert_eq!(finish(&mut battle).harm, Some(Harm::Pick));
}

#[test]
fn a_script_fires_toward_the_enemy_from_either_side_and_the_log_tells_what_it_hit() {
    let shots = ["40,bomb,30,0.5", "35,water,45,1", "30, Stone, 45, 0.5"].map(|text| text.parse().unwrap());
    let [left, right] = [FIELD.to_owned(), mirrored(FIELD)].map(|text| {
        let mut battle = field(&text, [Player::Idle; 2]);
        battle.follow_script(&shots);
        run(&mut battle, 8.0);
        let bedrock = battle.world().material("bedrock").ok();
        let told = battle
            .shot_records()
            .iter()
            .map(|shot| (shot.step, shot.shot, shot.degrees.round(), shot.landing.unwrap().hit));
        assert_eq!(told.collect::<Vec<_>>(), [(30, Shot::Stone, 45.0, bedrock), (210, Shot::Bomb, 30.0, bedrock)]);
        landings(&battle, Side::Blue)[0].x
    });
    assert!(left > 300.0 && (left + right - 800.0).abs() < 4.0, "{left} and {right}");
}

#[test]
fn a_wrong_scripted_shot_is_refused_with_its_part() {
    let mistakes = [
        ("30,stone,45", "STEP,KIND,DEGREES,POWER"),
        ("-1,stone,45,1", "STEP"),
        ("1,rock,45,1", "KIND"),
        ("1,stone,nan,1", "DEGREES must be from -90 to 180"),
        ("1,stone,45,80", "POWER must be from 0 to 1"),
    ];
    for (text, words) in mistakes {
        assert!(text.parse::<ScriptedShot>().unwrap_err().contains(words), "{text}");
    }
}

#[test]
fn with_blue_on_the_right_everybody_faces_the_foe_and_the_bot_wins() {
    let mut battle = field(&mirrored(FIELD), [Player::Bot, Player::Idle]);
    let kings = Side::BOTH.map(|side| battle.pieces().king(side).unwrap().facing);
    assert_eq!([Side::BOTH.map(|side| battle.facing(side)), kings], [[-1.0, 1.0]; 2]);
    assert_eq!(finish(&mut battle).winner, Some(Side::Blue));
}
