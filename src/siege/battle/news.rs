//! The plaque at the top of the field: the level's title, its hint, whose turn it is, and what has just changed.

use sandcastle_engine::STEPS_PER_SECOND;

use super::attempt::Attempt;
use crate::shell::app::Context;
use crate::shell::ui::palette::{self, CYAN, INK, ORANGE, ROSE, WHITE, YELLOW, fade};
use crate::shell::ui::{Canvas, Colour, Rect, Text};
use crate::siege::art::{self, draw_bar};
use crate::siege::gauges::FLOOD_ALARM_SECONDS;
use crate::siege::rules::{Battle, Side};
use crate::siege::source::Source;

/// The title stays until the first shot, but no longer than this.
const HEADING_STEPS: u32 = 420;
const BULLETIN_STEPS: u32 = 240;

/// A state of the battle that is announced when it begins.
#[derive(Clone, Copy, PartialEq)]
enum Bulletin {
    FoundRange,
    FloodRises,
    FloodIsNear,
    LastShot,
    OnlySoldiers,
}

impl Bulletin {
    /// Of two that begin together, the later is told.
    const ALL: [Self; 5] = [Self::FoundRange, Self::FloodRises, Self::FloodIsNear, Self::LastShot, Self::OnlySoldiers];

    fn holds(self, battle: &Battle) -> bool {
        let side = battle.turn().unwrap_or(Side::Blue);
        let is_between_shots = battle.shot_in_flight(side).is_none();
        let is_near = |steps| steps <= FLOOD_ALARM_SECONDS * u64::from(STEPS_PER_SECOND);
        match self {
            Self::FoundRange => battle.ranging().is_none() && battle.pieces().catapult(Side::Red).is_some(),
            Self::FloodRises => battle.flood().is_some_and(|tide| tide.steps_until_start == 0),
            Self::FloodIsNear => {
                Side::BOTH.into_iter().filter_map(|side| battle.steps_until_flooded(side)).any(is_near)
            }
            Self::LastShot => battle.shots_left(side) == Some(1) && is_between_shots,
            Self::OnlySoldiers => battle.shots_left(side) == Some(0) && is_between_shots && !battle.is_settling(),
        }
    }

    fn sound(self) -> &'static str {
        match self {
            Self::FoundRange | Self::OnlySoldiers => "alarm",
            Self::FloodRises | Self::FloodIsNear => "flood",
            Self::LastShot => "last_shot",
        }
    }

    fn plaque(self, battle: &Battle) -> Plaque {
        match self {
            Self::FoundRange => Plaque::new("They have the range!", ROSE, "The enemy now aims at your king."),
            Self::FloodRises => {
                Plaque::new("The water is rising!", CYAN, "The times above tell when each king drowns.")
            }
            Self::FloodIsNear => Plaque::new("High water!", CYAN, "It is about to close over a king."),
            Self::LastShot => Plaque::new("Last shot!", ORANGE, "Make it count."),
            Self::OnlySoldiers if awaits_recruits(battle) => {
                Plaque::new("No shots left", ROSE, "Buy soldiers, or restart.")
            }
            Self::OnlySoldiers => Plaque::new("No shots left", ROSE, "It is up to your soldiers."),
        }
    }
}

#[derive(Default)]
pub struct News {
    /// Which bulletins held in the last step. What holds from the start is no news.
    held: Option<[bool; Bulletin::ALL.len()]>,
    /// With the steps that it has left.
    latest: Option<(Bulletin, u32)>,
    /// The steps that the last chance had when it began.
    whole_chance: Option<u32>,
}

impl News {
    pub fn follow(&mut self, battle: &Battle, cx: &mut Context) {
        let holds = Bulletin::ALL.map(|bulletin| battle.outcome().is_none() && bulletin.holds(battle));
        let held = self.held.replace(holds).unwrap_or(holds);
        self.latest = self.latest.filter(|&(bulletin, _)| holds[bulletin as usize]);
        self.latest = self.latest.and_then(|(bulletin, steps)| Some((bulletin, steps.checked_sub(1)?)));
        if let Some(bulletin) = Bulletin::ALL.into_iter().rfind(|&news| holds[news as usize] && !held[news as usize]) {
            self.latest = Some((bulletin, BULLETIN_STEPS));
            cx.play(bulletin.sound());
        }
        self.whole_chance = battle.last_chance().map(|steps| self.whole_chance.unwrap_or(steps));
    }

    /// The title, and the line under it.
    pub fn words(&self, attempt: &Attempt, source: &Source, tells_hint: bool) -> Option<(String, String)> {
        self.plaque(attempt, source, tells_hint).map(|plaque| (plaque.title, plaque.line))
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect, attempt: &Attempt, source: &Source, tells_hint: bool) {
        if let Some(plaque) = self.plaque(attempt, source, tells_hint) {
            plaque.draw(canvas, area);
        }
    }

    fn plaque(&self, attempt: &Attempt, source: &Source, tells_hint: bool) -> Option<Plaque> {
        let battle = &attempt.battle;
        let bulletin = self.latest.map(|(bulletin, _)| bulletin.plaque(battle));
        if !attempt.is_played() {
            None
        } else if battle.is_settling() {
            let share = battle.last_chance().zip(self.whole_chance).map(|(left, all)| left as f32 / all.max(1) as f32);
            Some(Plaque { share, ..Plaque::new("", WHITE, "No shots left. Will it be enough?") })
        } else if tells_hint {
            let hint = source.hint();
            Some(Plaque::new("", WHITE, if hint.is_empty() { "The mark shows the weak point." } else { &hint }))
        } else if let Some(side) = battle.turn() {
            // News comes as the turn changes, which is when friends most need to know whose it is.
            let line = bulletin.map_or(String::new(), |news| format!("{} {}", news.title, news.line));
            let colour = palette::mix(art::team(side).0[2], WHITE, 0.3);
            Some(Plaque::new(if side == Side::Blue { "Blue's turn" } else { "Red's turn" }, colour, &line))
        } else if bulletin.is_some() {
            bulletin
        } else if awaits_recruits(battle) {
            Some(Bulletin::OnlySoldiers.plaque(battle))
        } else {
            let is_fresh = battle.shots_fired(Side::Blue) == 0 && attempt.age < HEADING_STEPS;
            is_fresh.then(|| Plaque::new(&source.heading(), YELLOW, &task(battle)))
        }
    }
}

/// Whether nothing but unspent gold keeps the battle going.
fn awaits_recruits(battle: &Battle) -> bool {
    let side = battle.turn().unwrap_or(Side::Blue);
    Bulletin::OnlySoldiers.holds(battle) && battle.pieces().marchers(side).next().is_none()
}

fn task(battle: &Battle) -> String {
    match battle.shots_left(Side::Blue) {
        Some(1) => "Bring down the red king with one shot.".to_owned(),
        Some(shots @ 2..) => format!("Bring down the red king. You have {shots} shots."),
        _ if battle.flood().is_some() => "Bring down the red king before the water rises.".to_owned(),
        _ => "Bring down the red king.".to_owned(),
    }
}

/// A title and a line under it, on a shade that any sky shows through. Either may be empty.
struct Plaque {
    title: String,
    colour: Colour,
    line: String,
    /// Of a wait that is left, as a bar along the bottom.
    share: Option<f32>,
}

impl Plaque {
    fn new(title: &str, colour: Colour, line: &str) -> Self {
        Self { title: title.to_owned(), colour, line: line.to_owned(), share: None }
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let wrap = area.w.min(420) - 20;
        let large = Text::new(self.colour).scale(if area.h < 150 { 1 } else { 2 }).shadow(INK).centred().wrap(wrap);
        let small = Text::new(WHITE).shadow(INK).centred().wrap(wrap);
        let size = |style: Text, text: &str| if text.is_empty() { (0, -2) } else { style.measure(text) };
        let ((title_w, title_h), (line_w, line_h)) = (size(large, &self.title), size(small, &self.line));
        let height = title_h + line_h + 10;
        let rect = Rect { h: height, ..area }.centred(title_w.max(line_w) + 20, height);
        canvas.rect(rect, fade(INK, 0.72));
        canvas.text(&self.title, rect.centre().0, rect.y + 5, large);
        canvas.text(&self.line, rect.centre().0, rect.y + title_h + 7, small);
        if let Some(share) = self.share {
            draw_bar(canvas, Rect::new(rect.x + 1, rect.bottom() + 1, rect.w - 2, 2), share, ORANGE);
        }
    }
}
