//! The buttons along the bottom: shots on the left, and soldiers on the right.

use super::attempt::Attempt;
use super::controls::Controls;
use super::layout::{GAP, Places};
use super::tally;
use crate::shell::app::{Context, Key};
use crate::shell::ui::palette::{self, INK, WHITE, YELLOW, fade};
use crate::shell::ui::{Button, Rect, Stance, Text};
use crate::siege::art;
use crate::siege::rules::{Command, Refusal, Role, Shot, Tuning};

const RECRUIT_KEYS: [char; 2] = ['z', 'x'];
const SMALL: Text = Text::new(WHITE).outline(INK);

pub fn offer(attempt: &mut Attempt, controls: &mut Controls, places: &Places, cx: &mut Context) {
    let (battle, side) = (&attempt.battle, attempt.side());
    let loaded = controls.load(attempt).shot;
    let shots = Shot::ALL.into_iter().filter(|&shot| battle.offers(side, shot));
    for ((shot, key), rect) in shots.zip('1'..).zip(row_from(places.shot)) {
        if offer_shot(attempt, (shot, key), loaded == Some(shot), rect, cx) {
            controls.choose(side, shot);
        }
    }
    // A finger cannot hover for a hint.
    if let Some(shot) = loaded {
        cx.ui.label(shot.title(), places.shot.x + 1, places.shot.y.min(places.tally.y) - 11, SMALL);
    }
    tally::show(attempt, places.tally, cx);

    let mut recruits: Vec<_> = Role::SOLDIERS.into_iter().zip(RECRUIT_KEYS).collect();
    recruits.retain(|&(role, _)| battle.recruits(side, role));
    if !recruits.is_empty() {
        let (x, y) = places.purse.centre();
        cx.ui.sprite(cx.assets.sprite("ui/coin"), x - 11, y, Stance::default());
        cx.ui.label(&battle.gold(side).to_string(), x - 4, y - 3, Text::new(YELLOW).outline(INK));
    }
    for ((role, key), rect) in recruits.into_iter().zip(row_from(places.recruit)) {
        if offer_recruit(attempt, (role, key), rect, cx) && attempt.is_played() {
            recruit(attempt, role, cx);
        }
    }
}

fn row_from(first: Rect) -> impl Iterator<Item = Rect> {
    (0..).map(move |index| first.moved(index * (first.w + GAP), 0))
}

fn offer_shot(attempt: &Attempt, (shot, key): (Shot, char), is_loaded: bool, rect: Rect, cx: &mut Context) -> bool {
    let left = attempt.battle.ammunition(attempt.side(), shot);
    let hint = format!("{} (key {key})", shot.title());
    let button = Button::new(rect, shot.title()).icon_only().key(Key::Char(key)).hint(&hint);
    let is_pressed = cx.ui.press(button.selected(is_loaded).enabled(left != Some(0)));
    let (x, y) = rect.centre();
    let scale = if rect.h >= 36 { 2 } else { 1 };
    let stance = Stance::default().scale(scale).opacity(if left == Some(0) { 0.4 } else { 1.0 });
    cx.ui.sprite(cx.assets.sprite(&format!("siege_icons/{}", shot.name())), x - 2, y - 2, stance);
    if let Some(catapult) = attempt.battle.pieces().catapult(attempt.side()).filter(|_| is_loaded) {
        let face = rect.inset(1);
        cx.ui.fill(Rect { h: (face.h as f32 * (1.0 - catapult.reload)) as i32, ..face }, fade(INK, 0.55));
    }
    if let Some(left) = left {
        cx.ui.label(&left.to_string(), rect.right() - 3, rect.bottom() - 11, SMALL.right());
    }
    is_pressed
}

/// It can always be pressed, so that a finger can ask why not. Its shade draws back as the gold comes in.
fn offer_recruit(attempt: &Attempt, (role, key): (Role, char), rect: Rect, cx: &mut Context) -> bool {
    let (side, cost) = (attempt.side(), Tuning::load(&cx.assets).cost(role));
    let refusal = attempt.battle.check(side, Command::Recruit(role)).err();
    let hint = format!("{} (key {})", describe(role, refusal), key.to_ascii_uppercase());
    let is_pressed = cx.ui.press(Button::new(rect, role.title()).icon_only().key(Key::Char(key)).hint(&hint));

    let (shaded, price) = match refusal {
        None => (0.0, cost.to_string()),
        Some(Refusal::NoGold { lacks }) => (lacks as f32 / cost.max(1) as f32, format!("{lacks} more")),
        Some(Refusal::TooManySoldiers) => (1.0, "army full".to_owned()),
        Some(_) => (1.0, cost.to_string()),
    };
    let mut face = rect.inset(1);
    cx.ui.fill(face, fade(INK, if refusal.is_some() { 0.3 } else { 0.0 }));
    cx.ui.fill(face.cut_right((face.w as f32 * shaded).ceil() as i32), fade(INK, 0.45));
    let (x, y) = (rect.x + 22, rect.centre().1);
    let figure = cx.assets.sprite(&format!("siege/{}_{}_stand", side.name(), role.name()));
    cx.ui.sprite(figure, rect.x + 10, y + 6, Stance::default().team(art::team(side)));
    cx.ui.label(role.title(), x, y - 10, Text::new(WHITE).shadow(INK));
    let colour = if refusal.is_some() { palette::SILVER } else { YELLOW };
    let has_coin = refusal != Some(Refusal::TooManySoldiers);
    if has_coin {
        cx.ui.sprite(cx.assets.sprite("ui/coin"), x + 3, y + 4, Stance::default());
    }
    cx.ui.label(&price, if has_coin { x + 10 } else { x }, y + 1, Text::new(colour).shadow(INK));
    is_pressed
}

fn recruit(attempt: &mut Attempt, role: Role, cx: &mut Context) {
    let side = attempt.side();
    let is_the_first = attempt.battle.pieces().marchers(side).all(|soldier| soldier.role != role);
    let refusal = attempt.battle.command(side, Command::Recruit(role)).err();
    cx.play(if refusal.is_some() { "deny" } else { "coin" });
    if is_the_first {
        cx.toast(describe(role, refusal));
    } else if let Some(refusal) = refusal {
        cx.toast(refusal.to_string());
    }
}

fn describe(role: Role, refusal: Option<Refusal>) -> String {
    format!("{}: {}{}", role.title(), role.purpose(), refusal.map_or(String::new(), |refusal| format!(" {refusal}")))
}
