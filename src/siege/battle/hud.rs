//! The buttons and markers over a battle.

use sandcastle_engine::Vec2;

use super::{BattleScreen, Leaving, Overlay};
use crate::shell::app::{Context, Input, Key};
use crate::shell::ui::palette::{self, INK, WHITE, YELLOW};
use crate::shell::ui::{Button, Rect, Stance, Text};
use crate::siege::art;
use crate::siege::progress::MOST_STARS;
use crate::siege::rules::{Command, Role, Shot, Tuning};
use crate::siege::stage::Gaze;

const RECRUIT_KEYS: [char; 2] = ['z', 'x'];
const SMALL: Text = Text::new(WHITE).outline(INK);

impl BattleScreen {
    pub(super) fn offer_tools(&mut self, cx: &mut Context) {
        let mut rect = self.places.tool;
        let mut press = |label: &str, icon: &str, key: Key, hint: &str, is_on: bool| {
            let button = Button::new(rect, label).icon(cx.assets.sprite(icon)).icon_only();
            rect = rect.moved(rect.w + 2, 0);
            cx.ui.press(button.key(key).hint(hint).selected(is_on))
        };
        if press("Pause", "ui/pause", Key::Escape, "Pause (Esc)", false) {
            self.overlay = Overlay::Pause;
        }
        self.is_fast ^= press("Fast-forward", "ui/fast", Key::Char('f'), "Fast-forward (F)", self.is_fast);
        if press("Restart", "ui/restart", Key::Char('r'), "Restart (R)", false) {
            self.ask_to_leave(Leaving::Restart, cx);
        }
    }

    /// Shots on the left, and soldiers on the right.
    pub(super) fn offer_orders(&mut self, cx: &mut Context) {
        let mut bar = self.places.bottom_bar;
        let width = ((bar.w - 44) / 7).min(bar.h + 6);
        let shots: Vec<Shot> = Shot::ALL.into_iter().filter(|&shot| self.battle.offers(self.side(), shot)).collect();
        // A finger cannot hover for a hint.
        if shots.len() > 1 {
            cx.ui.label(self.shot().title(), bar.x + 1, bar.y - 11, SMALL);
        }
        for (shot, key) in shots.into_iter().zip('1'..) {
            self.offer_shot(shot, key, Rect { w: width - 2, ..bar.cut_left(width) }, cx);
        }
        let mut recruits: Vec<_> = Role::SOLDIERS.into_iter().zip(RECRUIT_KEYS).collect();
        recruits.retain(|&(role, _)| self.battle.recruits(self.side(), role));
        for &(role, key) in recruits.iter().rev() {
            self.offer_recruit(role, key, Rect { w: width - 2, ..bar.cut_right(width) }.moved(2, 0), cx);
        }
        if !recruits.is_empty() {
            let (x, y) = bar.cut_right(38).centre();
            cx.ui.sprite(cx.assets.sprite("ui/coin"), x - 12, y, Stance::default());
            cx.ui.label(&self.battle.gold(self.side()).to_string(), x - 5, y - 3, Text::new(YELLOW).outline(INK));
        }
        if self.battle.turn().is_none() {
            let (x, y) = self.places.bottom_bar.centre();
            let is_roomy = bar.x < x - 50 && bar.right() > x + 50;
            self.show_par(x, if is_roomy { y } else { bar.y - 9 }, cx);
        }
    }

    fn offer_shot(&mut self, shot: Shot, key: char, rect: Rect, cx: &mut Context) {
        let left = self.battle.ammunition(self.side(), shot);
        let button = Button::new(rect, shot.title())
            .icon_only()
            .key(Key::Char(key))
            .hint(&format!("{} (key {key})", shot.title()));
        if cx.ui.press(button.selected(shot == self.shot()).enabled(left != Some(0))) {
            self.chosen[self.side().index()] = shot;
        }
        let (x, y) = rect.centre();
        let stance = Stance::default().scale(icon_scale(rect)).opacity(if left == Some(0) { 0.4 } else { 1.0 });
        cx.ui.sprite(cx.assets.sprite(&format!("siege_icons/{}", shot.name())), x - 1, y - 1, stance);
        if let Some(left) = left {
            cx.ui.label(&left.to_string(), rect.right() - 3, rect.bottom() - 11, SMALL.right());
        }
        let reload = self.battle.pieces().catapult(self.side()).map_or(1.0, |catapult| catapult.reload);
        if shot == self.shot() {
            let face = rect.inset(1);
            cx.ui.fill(Rect { h: (face.h as f32 * (1.0 - reload)) as i32, ..face }, palette::fade(INK, 0.55));
        }
    }

    fn offer_recruit(&mut self, role: Role, key: char, rect: Rect, cx: &mut Context) {
        let (side, order) = (self.side(), Command::Recruit(role));
        let label = if role == Role::Sapper { "Sapper" } else { "Spearman" };
        let job = if role == Role::Sapper { "digs through walls" } else { "throws spears" };
        let hint = format!("{label}: {job} (key {})", key.to_ascii_uppercase());
        let is_possible = self.battle.check(side, order).is_ok();
        let button = Button::new(rect, label).icon_only().key(Key::Char(key)).hint(&hint).enabled(is_possible);
        if cx.ui.press(button) && self.is_played() && self.battle.command(side, order).is_ok() {
            cx.play("coin");
        }
        let (x, y) = rect.centre();
        let stance = Stance::default().team(art::team(side)).scale(icon_scale(rect)).opacity(if is_possible {
            1.0
        } else {
            0.5
        });
        cx.ui.sprite(
            cx.assets.sprite(&format!("siege/{}_{}_stand", side.name(), role.name())),
            x - 6,
            y + 7 * icon_scale(rect) - 1,
            stance,
        );
        let price = Text::new(if is_possible { YELLOW } else { palette::SILVER }).outline(INK).right();
        cx.ui.label(&Tuning::load(&cx.assets).cost(role).to_string(), rect.right() - 3, rect.bottom() - 11, price);
    }

    /// The stars that a win can still bring, and the shots that are left for them.
    fn show_par(&self, x: i32, y: i32, cx: &mut Context) {
        let (fired, limits) = (self.battle.shots_fired(self.side()), self.source.level.stars);
        let stars = MOST_STARS - limits.iter().filter(|&&limit| fired > limit).count() as u32;
        for star in 0..MOST_STARS {
            let stance = Stance::default().frame(usize::from(star < stars));
            cx.ui.sprite(cx.assets.sprite("ui/star"), x - 42 + 13 * star as i32, y, stance);
        }
        let text = match limits.into_iter().find(|&limit| fired <= limit) {
            Some(limit) => format!("Shots {fired}/{limit}"),
            None => format!("Shots {fired}"),
        };
        cx.ui.label(&text, x - 6, y - 3, SMALL);
    }

    /// A button at the edge leads to the enemy's king, or back to the catapult, while that is out of sight.
    pub(super) fn offer_signposts(&mut self, input: &Input, cx: &mut Context) {
        let (side, pieces, places) = (self.side(), self.battle.pieces(), self.places);
        let king = pieces.king(side.other()).map(|king| (king.position, Gaze::At(king.position)));
        let home = pieces.catapult(side).map(|catapult| (catapult.position, Gaze::Home));
        let portrait = format!("siege_icons/{}_king", side.other().name());
        let camera = &mut self.stage.camera;
        if input.pressed(Key::Char('e')) {
            camera.gaze = king.filter(|_| camera.gaze == Gaze::Home).map_or(Gaze::Home, |(_, gaze)| gaze);
        }
        for (place, label, icon) in [(king, "Enemy king", &*portrait), (home, "Your catapult", "siege_icons/catapult")]
        {
            let Some((position, gaze)) = place else { continue };
            let x = camera.to_canvas(position).x;
            if (0.0..places.bounds.w as f32).contains(&x) || camera.gaze == Gaze::Shot {
                continue;
            }
            let mut field = places.field;
            let rect = if x < 0.0 { field.cut_left(places.tool.w + 8) } else { field.cut_right(places.tool.w + 8) };
            let rect = rect.centred(rect.w, places.tool.h);
            if cx.ui.press(Button::new(rect, label).icon_only().hint(&format!("{label} (E)"))) {
                camera.gaze = gaze;
            }
            let ((middle, y), outward) = (rect.centre(), x.signum() as i32);
            cx.ui.sprite(cx.assets.sprite(icon), middle - 4 * outward, y - 1, Stance::default());
            cx.ui.sprite(
                cx.assets.sprite("siege_icons/arrow"),
                middle + 10 * outward,
                y - 1,
                Stance::default().flip(x < 0.0),
            );
        }
    }

    /// A press on the chart looks there, for as long as it is held. Returns whether it is.
    pub(super) fn follow_chart(&mut self, input: &Input) -> bool {
        let (pointer, chart) = (&input.pointer, self.places.chart);
        let is_grabbed = pointer.left.pressed && self.shows_chart() && chart.inset(-3).contains(pointer.position);
        self.is_chart_held = is_grabbed || (self.is_chart_held && pointer.left.down);
        if self.is_chart_held {
            let offset = pointer.position - Vec2::new(chart.x as f32, chart.y as f32);
            self.stage.camera.gaze = Gaze::At(self.chart.to_world(offset));
        }
        self.is_chart_held
    }

    pub(super) fn shows_chart(&self) -> bool {
        !self.stage.camera.sees_whole_width()
    }
}

fn icon_scale(button: Rect) -> i32 {
    if button.w.min(button.h) >= 36 { 2 } else { 1 }
}
