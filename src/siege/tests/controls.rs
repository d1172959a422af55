use super::*;

#[test]
fn letting_go_outside_the_window_fires_exactly_one_shot() {
    let mut player = Player::on_the_field();
    player.hold(player.suggested_drag()[0], Vec2::new(-300.0, 700.0));
    player.send([Event::Leave]);
    player.let_go();
    player.let_go();
    player.until("ready");
    assert_eq!(player.get("shots"), 1);
}

#[test]
fn an_aim_is_called_off_in_every_way() {
    let [from, to] = Player::on_the_field().suggested_drag();
    let right_click = vec![Event::Button(MouseButton::Right, true), Event::Button(MouseButton::Right, false)];
    let at_own_castle = vec![Event::Move(from + Vec2::new(90.0, 0.0))];
    let pause = [Event::KeyDown(Key::Char('p')), Event::KeyUp(Key::Char('p'))];
    for way in
        [vec![Event::LostFocus], vec![Event::Move(from)], at_own_castle, right_click, [pause.clone(), pause].concat()]
    {
        let mut player = Player::on_the_field();
        player.hold(from, to);
        assert_eq!(player.get("aiming"), true);
        player.send(way.clone());
        player.let_go();
        assert_eq!((player.get("aiming"), player.get("shots")), (false.into(), 0.into()), "{way:?}");
    }
}

#[test]
fn a_finger_shoots_and_the_camera_follows_and_comes_back() {
    let mut player = Player::on_the_field();
    let ([from, _], home) = (player.suggested_drag(), player.camera_x());
    player.send([Event::FingerDown(1, from), Event::FingerMove(1, from + Vec2::new(-40.0, 40.0)), Event::FingerUp(1)]);
    assert_eq!(player.get("shots"), 1);
    player.wait_for("the camera to follow", |player| player.camera_x() > home + 200);
    player.until("ready");
    assert_eq!(player.camera_x(), home);
}

#[test]
fn keys_choose_fire_and_recruit_and_an_early_shot_waits_for_the_reload() {
    let mut player = Player::on_the_field();
    [Key::Char('2'), Key::Up, Key::Char('z')].into_iter().for_each(|key| player.key(key));
    assert_eq!((player.get("shot"), player.get("soldiers")), ("bomb".into(), 1.into()));
    player.key(Key::Space);
    player.key(Key::Up);
    player.key(Key::Space);
    assert_eq!((player.get("shot"), player.get("shots")), ("stone".into(), 1.into()));
    player.wait_for("the second shot", |player| player.get("shots") == 2);
}

#[test]
fn a_second_tap_of_space_does_not_spend_a_second_shot() {
    let mut player = Player::on_the_field();
    player.key(Key::Space);
    player.key(Key::Space);
    player.until("ready");
    assert_eq!((player.get("shots"), player.get("aiming")), (1.into(), false.into()));
}

#[test]
fn blue_may_stand_on_the_right() {
    let places = [("[840, 230", "[40, 230"), ("[890, 275", "[90, 275"), ("[40, 300]", "[960, 300]")];
    let places = places.into_iter().chain([("[120, 300]", "[880, 300]"), ("[900, 300]", "[100, 300]")]);
    let level = places.fold(FIELD.to_owned(), |level, (left, right)| level.replace(left, right));
    let by_drag = |player: &mut Player| {
        player.hold(player.grip(), player.grip() + Vec2::new(50.0, 50.0));
        player.let_go();
    };
    for shoot in [by_drag, |player: &mut Player| player.key(Key::Space)] {
        let mut player = Player::in_level(&level, Setup::default());
        let home = player.camera_x();
        assert!(player.grip().x > 450.0 && player.widget("Enemy king").unwrap().x < 50.0);
        shoot(&mut player);
        player.wait_for("the camera to follow leftward", |player| player.camera_x() < home - 200);
    }
}

#[test]
fn a_catapult_on_the_floor_of_a_tall_world_stands_clear_of_the_buttons() {
    let level = "version = 1\nsize = [960, 720]\nfill = [{ material = 'bedrock', rect = [0, 712, 960, 8] }]\n\
        [siege]\nblue = { king = [40, 712], catapult = [120, 712] }\nred = { king = [900, 712] }";
    for window in DESKTOPS.into_iter().chain(PHONES) {
        let mut player = Player::in_level(level, Setup::default()).in_window(window).waiting(30);
        player.until("ready");
        assert!(player.widget("Stone").unwrap().y - player.grip().y > 60.0, "{window:?}");
    }
}

#[test]
fn the_camera_pans_in_every_way_and_no_way_fires() {
    let at = |x| Vec2::new(x, 150.0);
    let chart = vec![Event::Move(Vec2::new(625.0, 20.0)), Event::Button(MouseButton::Left, true)];
    let ways = [
        vec![Event::Move(at(500.0)), Event::Button(MouseButton::Left, true), Event::Move(at(300.0))],
        vec![Event::Move(at(500.0)), Event::Move(at(639.0))],
        vec![Event::FingerDown(1, at(120.0)), Event::FingerDown(2, at(400.0)), Event::FingerMove(2, at(130.0))],
        vec![Event::Wheel(Vec2::new(0.0, -3.0))],
        vec![Event::KeyDown(Key::Char('d'))],
        vec![Event::KeyDown(Key::Char('e'))],
        chart,
    ];
    for way in ways {
        let mut player = Player::on_the_field();
        let home = player.camera_x();
        player.send(way.clone());
        player.wait(30);
        player.let_go();
        assert!(player.camera_x() > home + 100 && player.get("shots") == 0, "{way:?}");
    }
}

#[test]
fn the_opening_and_a_look_at_the_enemy_show_what_lies_behind_his_king() {
    let level = FIELD.replace("king = [900, 300]", "king = [520, 300]");
    let origin = Origin::Upload { name: "near.toml".into(), bytes: level.into() };
    let mut player = Player::in_battle(origin, Setup::default(), Assets::builtin());
    assert_eq!(player.camera_x() + 320, 1000);
    player.until("ready");
    player.key(Key::Char('e'));
    player.wait_for("the far end", |player| player.camera_x() + 320 >= 999);
}

#[test]
fn time_pauses_runs_fast_and_starts_again() {
    let mut player = Player::on_the_field();
    let mut steps_after = |label| {
        player.click(label);
        let before = player.get("steps").as_u64().unwrap();
        player.wait(10);
        player.get("steps").as_u64().unwrap() - before
    };
    assert_eq!(["Pause", "Resume", "Fast-forward"].map(&mut steps_after), [0, 10, 30]);
    player.shoot();
    player.key(Key::Char('r'));
    assert!(player.get("shots") == 0 && player.get("steps").as_u64() < Some(10));
}

#[test]
fn escape_opens_and_closes_the_pause() {
    let mut player = Player::on_the_field();
    for is_paused in [true, false, true] {
        player.key(Key::Escape);
        assert_eq!(player.get("paused"), is_paused);
    }
}
