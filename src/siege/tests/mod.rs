//! The screens, played with no window through the events that a window would send.

mod contest;
mod controls;
mod flow;
mod gestures;
mod links;

use sandcastle_engine::Vec2;
use serde_json::Value;

use super::rules::{self, Setup};
use super::{BattleScreen, Origin, Progress, Source, TitleScreen};
use crate::routes::ROUTES;
use crate::shell::app::{App, Context, Event, Key, MouseButton};
use crate::shell::assets::Assets;
use crate::shell::input::rehearsal::{DESKTOPS, PHONES, Window};

/// Wider than the canvas, with an enemy who can neither shoot back nor be hurt.
const FIELD: &str = r#"
version = 1
size = [1000, 360]
edges = "sky"
fill = [
    { material = "earth", rect = [0, 300, 1000, 60] },
    { material = "bedrock", rect = [840, 230, 120, 100] },
    { material = "air", rect = [890, 275, 20, 25] },
]

[siege]
title = "Field"
blue = { king = [40, 300], catapult = [120, 300], gold = 500, recruits = ["spearman"], stock = { bomb = 1 } }
red = { king = [900, 300] }
"#;

const DUEL: Setup = Setup { players: [rules::Player::Human; 2], difficulty: rules::Difficulty::Normal, seed: 0 };

/// The field with more keys for blue in place of its stock.
fn field_with(blue: &str) -> String {
    FIELD.replace(r#"gold = 500, recruits = ["spearman"], stock = { bomb = 1 }"#, blue)
}

fn field_for_two() -> String {
    FIELD.replace("red = { king", "red = { catapult = [780, 300], king")
}

struct Player(App);

impl Player {
    fn at_title() -> Self {
        let mut cx = Context::headless(Assets::builtin()).with_routes(ROUTES);
        let title = TitleScreen::new(&mut cx);
        Self(App::new(cx, Box::new(title))).waiting(2)
    }

    fn in_battle(origin: Origin, setup: Setup, assets: Assets) -> Self {
        let cx = Context::headless(assets).with_routes(ROUTES);
        let screen = BattleScreen::new(Source::open(origin, &cx.assets).unwrap(), setup, &cx);
        Self(App::new(cx, Box::new(screen))).waiting(2)
    }

    fn in_level(text: &str, setup: Setup) -> Self {
        let origin = Origin::Upload { name: "field.toml".into(), bytes: text.into() };
        let mut player = Self::in_battle(origin, setup, Assets::builtin());
        player.until("ready");
        player
    }

    fn on_the_field() -> Self {
        Self::in_level(FIELD, Setup::default())
    }

    fn in_window(mut self, window: Window) -> Self {
        self.0.fill_window(window);
        self.waiting(2)
    }

    fn with_stars_up_to(last: u32) -> Self {
        let mut player = Self::at_title();
        let mut progress = Progress::default();
        (1..=last).for_each(|number| progress.record(number, 2));
        player.0.cx.store(&progress);
        player.0.cx.go_home();
        player.waiting(2)
    }

    fn get(&self, key: &str) -> Value {
        self.0.status()[key].take()
    }

    fn camera_x(&self) -> i64 {
        self.get("camera")[0].as_i64().unwrap()
    }

    fn waiting(mut self, steps: u32) -> Self {
        self.wait(steps);
        self
    }

    fn wait(&mut self, steps: u32) {
        (0..steps).for_each(|_| self.0.step());
    }

    fn wait_for(&mut self, what: &str, condition: impl Fn(&Self) -> bool) {
        for _ in 0..300 {
            if condition(self) {
                return;
            }
            self.wait(5);
        }
        panic!("waited in vain for {what}: {}", self.0.status());
    }

    fn until(&mut self, flag: &str) {
        self.wait_for(flag, |player| player.get(flag) == true);
    }

    fn send(&mut self, events: impl IntoIterator<Item = Event>) {
        for event in events {
            self.0.event(event);
            self.0.step();
        }
    }

    fn key(&mut self, key: Key) {
        self.0.settle();
        self.send([Event::KeyDown(key), Event::KeyUp(key)]);
    }

    fn hold(&mut self, from: Vec2, to: Vec2) {
        self.0.settle();
        let [from, to] = [from, to].map(|place| place * self.0.viewport().scale as f32);
        self.send([Event::Move(from), Event::Button(MouseButton::Left, true), Event::Move(to)]);
    }

    fn let_go(&mut self) {
        self.send([Event::Button(MouseButton::Left, false)]);
    }

    fn widget(&self, label: &str) -> Option<Vec2> {
        let found = self.0.cx.ui.controls().find(|&(_, other)| other == label);
        found.map(|(rect, _)| Vec2::new(rect.centre().0 as f32, rect.centre().1 as f32))
    }

    fn click(&mut self, label: &str) {
        self.wait_for(label, |player| player.widget(label).is_some());
        let at = self.widget(label).unwrap();
        self.hold(at, at);
        self.let_go();
        self.wait(2);
    }

    fn suggested_drag(&self) -> [Vec2; 2] {
        serde_json::from_value::<[[f32; 2]; 2]>(self.get("suggested_drag")).unwrap().map(Vec2::from)
    }

    fn grip(&self) -> Vec2 {
        serde_json::from_value::<[f32; 2]>(self.get("grip")).unwrap().into()
    }

    fn toast(&self) -> String {
        self.get("app")["toasts"][0].as_str().unwrap_or_default().to_owned()
    }

    fn shoot(&mut self) {
        let [from, to] = self.suggested_drag();
        self.hold(from, to);
        self.let_go();
    }
}
