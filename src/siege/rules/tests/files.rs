//! Levels, tuning and stored pieces.

use super::*;

const PIECES: &str = include_str!("pieces-v1.json");
const LEVEL: &str = include_str!("level-v1.toml");
const CONTEST: &str = include_str!("level-v1-contest.toml");

fn parse(text: &str) -> Result<Level, String> {
    Level::parse("a.toml", text.as_bytes(), &Assets::builtin())
}

#[test]
fn a_level_of_version_1_is_read_in_full() {
    let level = parse(LEVEL).unwrap();
    assert_eq!((&*level.title, &*level.hint, &*level.sky, level.stars), ("Château", "Aim low.", "dusk", [2, 4]));
    let battle = start(&level, [Player::Human; 2], 0);
    assert_eq!(Shot::ALL.map(|shot| battle.ammunition(Side::Blue, shot)), [None, Some(2), Some(0), Some(0), None]);
    assert_eq!((battle.gold(Side::Blue), battle.steps_left()), (70, 5400));
    let pieces = battle.pieces();
    assert_eq!((pieces.figures.len(), pieces.catapults.len(), pieces.banners.len()), (6, 2, 2));
    assert_eq!(pieces.king(Side::Red).unwrap().position, Vec2::new(398.0, 172.0));
    let mut sizes: Vec<u32> = battle.world().bodies().map(|body| body.pixels()).collect();
    sizes.sort_unstable();
    assert_eq!(sizes, [96, 96, 128, 128, 128, 128, 256], "two posts, a roof, a slab, two bricks and a beam");
    assert_eq!(battle.world().count(&Area::rect(0, 0, 480, 200), battle.world().material("water").unwrap()), 64);
}

#[test]
fn a_wrong_level_is_refused_with_its_line_and_cause() {
    let mistakes = [
        ("hint =", "hnit =", "a.toml:9: unknown key \"hnit\"; did you mean \"hint\"?"),
        ("[2, 4]", "[4, 2]", "a.toml:12: stars: three stars cannot allow more shots than two do"),
        ("seconds = 90", "seconds = 0", "a.toml:13: seconds must be from 1 to 3600, not 0"),
        ("king = [20, 180]", "", "a.toml:7: a level needs one blue king, and this has 0"),
        ("[20, 180]", "[-20, 180]", "a.toml:17: king is at [-20, 180], outside the world of 480×200"),
        ("[\"sapper\"]", "[\"king\"]", "a.toml:26: recruits may be \"spearman\" and \"sapper\", but not \"king\""),
        ("[SS]", "[SS", "a.toml:37: row 6, column 20 of the plan: this [ has no ] after it"),
        ("RRww", "RR?w", "a.toml:37: row 7, column 25 of the plan: a material's symbol is needed, and '?' is none"),
        (
            "[340, 180]",
            "[440, 180]",
            "a.toml:37: the castle reaches from [440, 124] to [548, 180], outside the world of 480×200",
        ),
    ];
    for (right, wrong, message) in mistakes {
        assert_eq!(parse(&LEVEL.replace(right, wrong)).err().as_deref(), Some(message));
    }
    assert!(parse("version = 1\nsize = [64, 64]").err().unwrap().contains("no [siege] table"));
}

#[test]
fn the_keys_of_a_contest_are_read_and_outlive_an_export() {
    for level in [parse(CONTEST).unwrap(), parse(&exported(CONTEST.as_bytes())).unwrap()] {
        let [blue, red] = &level.sides;
        let tactics: Vec<_> = blue.tactics.iter().map(|tactic| (tactic.wait, tactic.degrees, tactic.recruit)).collect();
        assert_eq!(tactics, [(1.5, None, None), (0.0, Some(40.0), None), (0.0, None, Some(Role::Sapper))]);
        assert_eq!((level.settle_steps, blue.income, red.resupply.of(Shot::Fire)), (Some(720), 0.0, 25));
        let battle = start(&level, [Player::Idle; 2], 0);
        assert_eq!((battle.shots_left(Side::Blue), battle.facing(Side::Blue)), (Some(4), -1.0));
        assert_eq!(battle.steps_until_flooded(Side::Red), Some(92 * 60));
    }
}

#[test]
fn a_wrong_key_of_a_contest_is_refused_with_its_line_and_cause() {
    let mistakes = [
        ("settle = 12", "settle = 0", "8: settle must be from 1 to 3600, not 0"),
        ("from = 190", "from = 201", "9: from must be at most the world's height of 200, not 201"),
        ("to = 170", "to = 190", "9: to must be less than 190, since the water rises from there, not 190"),
        ("end = 90", "end = 9", "9: end must be from 30 to 3600, not 9"),
        ("income = 0", "income = -1", "17: income must be from 0 to 20, not -1"),
        ("wait = 1.5", "wait = -1", "19: wait must be 0 or more, not -1"),
        ("at = [100, 170], ", "", "20: a tactic with a shot needs `at`, the place to aim at"),
        ("shot = \"bomb\", ", "", "20: a tactic that aims needs a `shot`"),
        ("degrees = 40", "degrees = 90", "20: degrees must be from -85 to 85, not 90"),
        ("times = 1", "shot = 'stone'", "21: a tactic has a shot or a recruit, not both"),
    ];
    for (right, wrong, message) in mistakes {
        assert_eq!(parse(&CONTEST.replace(right, wrong)).err(), Some(format!("a.toml:{message}")));
    }
}

#[test]
fn no_small_change_to_a_plan_panics() {
    let plan = LEVEL.find("'''").unwrap() + 4..LEVEL.rfind("'''").unwrap();
    for (place, symbol) in plan.zip("[]/\\|=@ w#\n".chars().cycle()) {
        let mut text = LEVEL.to_owned();
        text.replace_range(place..=place, &symbol.to_string());
        assert!(parse(&text).err().is_none_or(|message| message.starts_with("a.toml:")));
    }
}

#[test]
fn a_level_is_the_same_after_a_save_and_an_export() {
    let (level, copy) = (parse(LEVEL).unwrap(), parse(&exported(LEVEL.as_bytes())).unwrap());
    let facts = |level: &Level| {
        let Level { title, hint, sky, focus, stars, backdrops, excavations, time_limit, gusts, .. } = level;
        let sides = Side::BOTH.map(|side| level.sides[side.index()].with_places_of(&level.pieces, side, &level.world));
        format!("{:?}", (title, hint, sky, focus, stars, backdrops, excavations, time_limit, gusts, sides))
    };
    assert_eq!(facts(&copy), facts(&level));
    assert!(!copy.backdrops.is_empty() && copy.pieces.figures.len() == 6);
}

#[test]
fn pieces_that_make_no_level_keep_their_places() {
    let mut yard = Yard::new().figure(Role::King, Side::Red, 20.25).figure(Role::King, Side::Red, 90.5);
    [50.0, 70.0].into_iter().for_each(|x| yard.pieces.add_catapult(Side::Red, Vec2::new(x, FLOOR)));
    let text = SavedSiege::new(yard.pieces.clone(), false, None).export(&yard.world, "Yard").unwrap();
    assert_eq!(SavedSiege::build(&scene(text.as_bytes())).unwrap().1.pieces, yard.pieces);
}

#[test]
fn a_level_as_people_type_it_is_the_same_or_explained() {
    let read = |text: &str| {
        let assets = Assets::builtin();
        let level = Level::parse("a.toml", text.as_bytes(), &assets).unwrap();
        ((level.world.hash(), level.sky, level.sides[0].stock.of(Shot::Bomb)), assets.take_warnings().concat())
    };
    let (keys, plan) = LEVEL.split_at(LEVEL.find("'''").unwrap());
    for same in
        [LEVEL.replace("bomb", "Bomb").replace("dusk", "Dusk"), format!("{keys}{}", plan.replace("  ", "\u{A0}\u{A0}"))]
    {
        assert_eq!(read(&same), (read(LEVEL).0, String::new()));
    }
    let warning = read(&LEVEL.replace("dusk", "duks")).1;
    assert!(warning.starts_with("a.toml:10: there is no sky \"duks\"") && warning.contains("dusk"), "{warning}");
}

#[test]
fn a_scene_opens_without_the_part_of_its_siege_that_is_wrong() {
    let (_, siege, warnings) = SavedSiege::build(&scene(LEVEL.replace("hint =", "hnit =").as_bytes())).unwrap();
    assert_eq!((siege.pieces.figures.len(), warnings.len()), (6, 1));
}

#[test]
fn stored_pieces_go_on_as_the_originals_do() {
    let mut battle = start(&parse(LEVEL).unwrap(), [Player::Bot; 2], 0);
    (0..100).for_each(|_| battle.step());
    let text = serde_json::to_string(battle.pieces()).unwrap();
    let ends = [battle.pieces().clone(), serde_json::from_str(&text).unwrap()].map(|pieces| {
        let mut yard = Yard { world: battle.world().clone(), pieces, ..Yard::new() };
        (yard.run(5.0).world.hash(), yard.pieces)
    });
    assert_eq!(ends[0], ends[1]);
    let newer = serde_json::from_str::<Pieces>(&text.replace("\"version\":1", "\"version\":2"));
    assert!(newer.unwrap_err().to_string().contains("version 2"));
}

#[test]
fn pieces_of_version_1_go_on() {
    let mut yard = Yard { pieces: serde_json::from_str(PIECES).unwrap(), ..Yard::new() };
    let pieces = &yard.run(3.0).pieces;
    assert!(pieces.figures[0].position.x > 100.0 && pieces.figures[0].health == 0.5);
    assert!(pieces.catapults[0].is_ready() && pieces.spears[0].stuck && pieces.banners[0].angle == 0.0);
}

#[test]
fn stored_pieces_with_absurd_numbers_do_no_harm() {
    for number in ["0.0", "1.0", "50.0", "140.0", "-60.0", "300.0"] {
        for absurd in ["3e38", "-3e38"] {
            let text = PIECES.replace(&format!(" {number}"), &format!(" {absurd}"));
            let mut yard = Yard { pieces: serde_json::from_str(&text).unwrap(), ..Yard::new() };
            assert_balanced(&yard.run(0.5).world);
        }
    }
}

#[test]
fn tuning_lies_over_the_built_in_and_is_checked() {
    let folder = tempfile::tempdir().unwrap();
    let load = |text: &str| {
        std::fs::write(folder.path().join("tuning.toml"), text).unwrap();
        let assets = Assets::open(Some(folder.path())).unwrap();
        (Role::SOLDIERS.map(|role| Tuning::load(&assets).cost(role)), assets.check().err())
    };
    let [spearman, sapper] = Role::SOLDIERS.map(|role| tuning().cost(role));
    assert_eq!(load("[sapper]\ncost = 7"), ([spearman, 7], None));
    let (costs, problem) = load("[sapper]\ncost = 7\nhealth = 0");
    assert_eq!(costs, [spearman, sapper]);
    assert!(problem.unwrap().ends_with("tuning.toml:3: health must be from 0.01 to 2000, not 0"));
}
