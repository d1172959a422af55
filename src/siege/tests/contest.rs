//! What the player is told, and what is kept from him.

use super::*;

fn with_few_shots(count: u32) -> Player {
    let level = field_with(&format!("shots = [], stock = {{ stone = {count} }}"));
    Player::in_level(&level.replace("title =", "hint = 'Dig.'\nfocus = [850, 240]\ntitle ="), Setup::default())
}

impl Player {
    /// Whether the hint's words are up, and whether the weak point is marked.
    fn help(&self) -> [bool; 2] {
        ["hint", "marked"].map(|key| self.get(key) == true)
    }

    fn until_news(&mut self, headline: &str) {
        self.wait_for(headline, |player| player.get("news") == headline);
    }
}

#[test]
fn the_hint_and_the_mark_come_when_asked_for() {
    let mut player = with_few_shots(3);
    player.key(Key::Char('r'));
    assert_eq!(player.help(), [false, false]);
    for help in [[true, true], [false, false], [true, true]] {
        player.click("Hint");
        assert_eq!(player.help(), help);
    }
    player.until("ready");
    player.shoot();
    player.until("ready");
    assert_eq!(player.help(), [false, true]);
    assert!(Player::on_the_field().widget("Hint").is_none());
}

#[test]
fn running_out_is_announced_and_explained_and_earns_the_hint() {
    let mut player = with_few_shots(2);
    player.shoot();
    player.until_news("Last shot!");
    player.until("ready");
    assert_eq!((player.get("shots_left"), player.help()), (1.into(), [false, false]));
    player.shoot();
    assert_eq!(player.get("grip"), Value::Null);
    player.until("over");
    assert_eq!(player.get("ending"), "shots");
    player.click("Play again");
    assert_eq!((player.get("shots_left"), player.help()), (2.into(), [true, true]));
}

#[test]
fn a_soldier_s_button_says_what_he_is_and_why_he_cannot_be_bought() {
    let mut player = Player::in_level(&field_with("gold = 0, recruits = ['sapper']"), Setup::default());
    player.0.swipe(&[player.widget("Sapper").unwrap()]);
    let toast = player.toast();
    assert!(toast.starts_with("Sapper: Digs") && toast.ends_with("more gold."), "{toast}");
    assert_eq!(player.get("soldiers"), 0);
}

#[test]
fn a_fight_out_of_sight_is_shown_and_a_tap_goes_there() {
    let level = field_with("spearmen = [[720, 300]]").replace("red = {", "red = { guards = [[790, 300]],");
    let origin = Origin::Upload { name: "fight.toml".into(), bytes: level.into() };
    let mut player = Player::in_battle(origin, Setup::default(), Assets::builtin());
    player.until("ready");
    let home = player.camera_x();
    assert!(player.get("fight")[0].as_i64().is_some_and(|x| (720..790).contains(&x)), "{}", player.0.status());
    player.0.swipe(&[Vec2::new(570.0, 80.0)]);
    player.wait_for("the camera to get there", |player| player.camera_x() > home + 300);
}

#[test]
fn a_flood_is_announced_before_it_drowns_anybody() {
    let level = format!("{FIELD}flood = {{ from = 304, to = 299, start = 4, end = 40 }}");
    let mut player = Player::in_level(&level, Setup::default());
    player.until_news("The water is rising!");
    player.until_news("High water!");
    assert_eq!(player.get("over"), false);
}

#[test]
fn news_does_not_hide_whose_turn_it_is() {
    let level = format!("{}flood = {{ from = 350, to = 299, start = 45, end = 480 }}", field_for_two());
    let mut player = Player::in_level(&level, DUEL);
    player.shoot();
    player.wait_for("the flood", |player| player.get("news_line").to_string().contains("The water is rising!"));
    assert_eq!(player.get("news"), "Red's turn");
}

#[test]
fn one_with_gold_and_no_shots_is_told_what_to_do_until_he_does_it() {
    let blue = "shots = [], stock = { stone = 1 }, gold = 25, income = 0, recruits = ['spearman']";
    let mut player = Player::in_level(&field_with(blue), Setup::default());
    player.shoot();
    player.until_news("No shots left");
    player.wait(300);
    assert_eq!(player.get("news_line"), "Buy soldiers, or restart.");
    player.key(Key::Char('z'));
    player.wait(2);
    assert_eq!(player.get("news"), Value::Null);
    player.key(Key::Char('z'));
    assert_eq!(player.toast(), "Too little gold, and no more is coming.");
}

#[test]
fn fast_forward_ends_with_the_battle() {
    let mut player = with_few_shots(1);
    player.key(Key::Char('f'));
    player.shoot();
    player.click("Play again");
    let before = player.get("steps").as_u64().unwrap();
    player.wait(10);
    assert_eq!(player.get("steps"), before + 10);
}
