//! The dialog in which a level is named and given its rules.

use crate::sandbox::source::title;
use crate::sandbox::workspace::Workspace;
use crate::shell::app::{Context, Key};
use crate::shell::assets::SKIES;
use crate::shell::ui::{Button, Rect, Text, palette};
use crate::siege::kit::{LevelRules, Role, Shot, Side, SideSetup};

/// The most characters in a title and in a hint.
const TITLE: usize = 40;
const HINT: usize = 160;
/// The fullest tab's.
const MOST_FIELDS: i32 = 10;

/// The values that each number steps through.
const SHOTS: &[f32] = &[0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 8.0, 10.0, 15.0, 20.0, f32::INFINITY];
const STARS: &[f32] = &[1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 10.0, 12.0, 15.0, 20.0, 30.0];
const SECONDS: &[f32] = &[15.0, 30.0, 45.0, 60.0, 90.0, 120.0, 180.0, 240.0, 300.0, 420.0, 600.0, 900.0, 1800.0];
const GUSTS: &[f32] = &[0.0, 4.0, 8.0, 12.0, 16.0, 24.0, 36.0];
const GOLD: &[f32] = &[0.0, 25.0, 50.0, 75.0, 100.0, 150.0, 200.0, 300.0, 500.0];
const RATES: &[f32] = &[0.0, 0.25, 0.5, 0.75, 1.0, 1.5, 2.0, 3.0];

#[derive(Default)]
pub struct LevelForm {
    /// The side whose tab is open, if it is not the level's own.
    side: Option<Side>,
}

pub enum Answer {
    Play,
    Share,
    Back,
}

impl LevelForm {
    /// Each change applies at once, and all of them are one edit.
    pub fn show(&mut self, workspace: &mut Workspace, cx: &mut Context) -> Option<Answer> {
        let (bounds, row) = (cx.bounds(), cx.ui.target_height(if cx.bounds().h >= 300 { 22 } else { 18 }));
        let height = |columns: i32| (MOST_FIELDS / columns + 2) * row + 12;
        let columns = if bounds.w < 460 && height(1) + 24 <= bounds.h { 1 } else { 2 };
        let heading = if height(columns) + 56 <= bounds.h { "Your level" } else { "" };
        let mut inside = cx.ui.dialog(heading, if columns == 1 { 320 } else { 440 }, height(columns));
        let thirds = |area: Rect| area.grid(3, ((area.w - 8) / 3).min(96), row, 4);

        let tabs = [(None, "Rules"), (Some(Side::Blue), "Blue has"), (Some(Side::Red), "Red has")];
        for (place, (side, label)) in thirds(inside.cut_top(row + 6)).into_iter().zip(tabs) {
            if cx.ui.press(Button::new(place, label).selected(side == self.side)) {
                self.side = side;
            }
        }
        let footer = thirds(inside.cut_bottom(row));
        let mut rules = workspace.bench.model().rules.clone().unwrap_or_else(LevelRules::generous);
        let mut fields = Fields { area: inside, row, columns, count: 0, has_changed: false, cx };
        match self.side {
            None => level_fields(&mut rules, &title(&workspace.source.name), &mut fields),
            Some(Side::Blue) => side_fields(&mut rules.blue, false, &mut fields),
            Some(Side::Red) => side_fields(&mut rules.red, true, &mut fields),
        }
        if fields.has_changed {
            workspace.bench.set_rules(rules);
        }
        let answers = [
            (Button::new(footer[0], "Play level").primary(), Answer::Play),
            (Button::new(footer[1], "Share level"), Answer::Share),
            (Button::new(footer[2], "Back").key(Key::Escape), Answer::Back),
        ];
        answers.into_iter().fold(None, |chosen, (button, answer)| cx.ui.press(button).then_some(answer).or(chosen))
    }
}

fn level_fields(rules: &mut LevelRules, usual_title: &str, fields: &mut Fields) {
    fields.text("Title", &mut rules.title, usual_title, TITLE);
    fields.text("Hint", &mut rules.hint, "", HINT);

    let [three, two] = rules.stars.unwrap_or(LevelRules::USUAL_STARS);
    let in_shots = |shots: f32| format!("{shots} shot{}", if shots == 1.0 { "" } else { "s" });
    if let Some(three) = fields.number("★★★", three as f32, STARS, in_shots) {
        rules.stars = Some([three as u32, two.max(three as u32)]);
    }
    if let Some(two) = fields.number("★★", two as f32, STARS, in_shots) {
        rules.stars = Some([three.min(two as u32), two as u32]);
    }
    let clock = |seconds: f32| format!("{}:{:02}", seconds as u32 / 60, seconds as u32 % 60);
    let seconds = rules.seconds.unwrap_or(LevelRules::USUAL_SECONDS);
    rules.seconds = fields.number("Time", seconds, SECONDS, clock).or(rules.seconds);
    rules.gusts = fields.number("Gusts", rules.gusts.unwrap_or(0.0), GUSTS, amount).or(rules.gusts);

    let skies = Vec::from_iter(fields.cx.assets.table_names(SKIES));
    let sky = rules.sky.as_deref().unwrap_or(LevelRules::USUAL_SKY);
    if let Some(is_next) = fields.stepper("Sky", &title(sky), [!skies.is_empty(); 2]) {
        let now = skies.iter().position(|known| known == sky).unwrap_or(0);
        rules.sky = Some(skies[(now + if is_next { 1 } else { skies.len() - 1 }) % skies.len()].clone());
    }
}

fn side_fields(side: &mut SideSetup, is_enemy: bool, fields: &mut Fields) {
    for shot in Shot::ALL {
        let now = if side.shots.contains(&shot) { f32::INFINITY } else { side.stock.of(shot) as f32 };
        if let Some(count) = fields.number(shot.title(), now, SHOTS, amount) {
            side.shots.retain(|&other| other != shot);
            side.shots.extend(count.is_infinite().then_some(shot));
            side.stock.set(shot, if count.is_infinite() { 0 } else { count as u16 });
        }
    }
    for role in Role::SOLDIERS {
        if let Some(is_on) = fields.switch(&format!("{} recruits", role.title()), side.recruits.contains(&role)) {
            side.recruits.retain(|&other| other != role);
            side.recruits.extend(is_on.then_some(role));
        }
    }
    side.gold = fields.number("Gold", side.gold.into(), GOLD, amount).map_or(side.gold, |gold| gold as u16);
    let rate = |rate: f32| if rate == 0.0 { amount(rate) } else { format!("×{rate}") };
    side.income = fields.number("Income", side.income, RATES, rate).unwrap_or(side.income);
    if is_enemy {
        side.pace = fields.number("Pace", side.pace, &RATES[1..], rate).unwrap_or(side.pace);
    }
}

fn amount(number: f32) -> String {
    match number {
        0.0 => "None".to_owned(),
        f32::INFINITY => "Endless".to_owned(),
        _ => number.to_string(),
    }
}

/// Lays fields out in rows. Each returns its new value in the step in which it changes.
struct Fields<'a> {
    area: Rect,
    row: i32,
    columns: i32,
    count: i32,
    has_changed: bool,
    cx: &'a mut Context,
}

impl Fields<'_> {
    const GUTTER: i32 = 10;

    fn next_place(&mut self, columns: i32) -> Rect {
        let (pitch, index) = ((self.area.w + Self::GUTTER) / self.columns, self.count);
        self.count += columns;
        Rect { w: columns * pitch - Self::GUTTER, h: self.row, ..self.area }
            .moved(index % self.columns * pitch, index / self.columns * self.row)
    }

    fn text(&mut self, label: &str, value: &mut Option<String>, usual: &str, most_characters: usize) {
        let (place, mut text) = (self.next_place(self.columns), value.as_deref().unwrap_or(usual).to_owned());
        if self.cx.ui.text_field(place, label, &mut text, most_characters) {
            (*value, self.has_changed) = (Some(text), true);
        }
    }

    fn switch(&mut self, label: &str, mut is_on: bool) -> Option<bool> {
        let place = self.next_place(1);
        let is_switched = self.cx.ui.toggle(place, label, &mut is_on);
        self.has_changed |= is_switched;
        is_switched.then_some(is_on)
    }

    /// A value from a file need not be one of the `stops`.
    fn number(&mut self, label: &str, now: f32, stops: &[f32], show: impl Fn(f32) -> String) -> Option<f32> {
        let next = [stops.iter().rfind(|&&stop| stop < now), stops.iter().find(|&&stop| stop > now)];
        next[usize::from(self.stepper(label, &show(now), next.map(|stop| stop.is_some()))?)].copied()
    }

    /// Returns whether it was stepped up, or else down.
    fn stepper(&mut self, label: &str, value: &str, can_step: [bool; 2]) -> Option<bool> {
        let (mut place, cx) = (self.next_place(1), &mut *self.cx);
        let (up, middle, down) = (place.cut_right(self.row), place.cut_right(44), place.cut_right(self.row));
        let y = place.centred(0, 7).y;
        cx.ui.label(label, place.x + 4, y, Text::new(palette::WHITE).shadow(palette::INK));
        cx.ui.label(value, middle.centre().0, y, Text::new(palette::YELLOW).shadow(palette::INK).centred());
        let mut stepped = None;
        for (place, sign, icon, is_up) in [(down, '-', "sandbox/zoom_out", false), (up, '+', "sandbox/zoom_in", true)] {
            let button = Button::new(place, &format!("{label} {sign}")).icon(cx.assets.sprite(icon)).icon_only();
            stepped = cx.ui.press(button.enabled(can_step[usize::from(is_up)])).then_some(is_up).or(stepped);
        }
        self.has_changed |= stepped.is_some();
        stepped
    }
}
