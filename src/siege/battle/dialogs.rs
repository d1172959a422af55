//! Pause, victory and defeat.

use super::aim::Aim;
use super::{BattleScreen, Leaving, Overlay};
use crate::shell::app::{Context, Input, Key};
use crate::shell::ui::palette::{self, INK, WHITE};
use crate::shell::ui::{Button, Rect, Stance, Text};
use crate::siege::map::MapScreen;
use crate::siege::progress::{MOST_STARS, Progress};
use crate::siege::rules::{CAMPAIGN_LEVELS, Harm, Outcome, Side};
use crate::siege::source::Origin;

const STAR_BEAT_STEPS: u32 = 18;
const BODY: Text = Text::new(WHITE).shadow(INK).centred();

const CONTROLS: [(&str, &str); 6] = [
    ("Aim", "drag back, or arrows"),
    ("Fire", "let go, or Space"),
    ("Shots, soldiers", "1 to 5, Z and X"),
    ("Look around", "drag, A and D, E"),
    ("Fast, restart", "F, R"),
    ("Debug layers", "F3"),
];
const TOUCH_CONTROLS: [(&str, &str); 4] = [
    ("Aim", "drag back from the catapult"),
    ("Fire", "let go"),
    ("Call it off", "a second finger"),
    ("Look around", "drag elsewhere"),
];

impl BattleScreen {
    pub(super) fn pause_dialog(&mut self, is_touch: bool, cx: &mut Context) {
        let style = BODY.wrap(270);
        let hint_h = style.measure(&self.source.level.hint).1.min(3 * Text::LINE) + 10;
        let row = cx.bounds().button_height(24);
        let mut inside = cx.ui.dialog("Paused", 270, hint_h + 4 * row + 6);
        cx.ui.label(&self.source.level.hint, inside.centre().0, inside.cut_top(hint_h).y, style);
        let mut buttons = inside.cut_left(84);
        let mut next = |label| Button::new(Rect { h: row, ..buttons.cut_top(row + 2) }, label);
        if cx.ui.press(next("Resume").key(Key::Escape).primary()) {
            self.overlay = Overlay::None;
        }
        if cx.ui.press(next("Restart").key(Key::Char('r'))) {
            self.ask_to_leave(Leaving::Restart, cx);
        }
        if cx.ui.press(next("Settings")) {
            self.overlay = Overlay::Settings;
        }
        self.offer_exit(next(self.exit_label()), cx);
        inside.cut_left(12);
        for (action, how) in if is_touch { &TOUCH_CONTROLS[..] } else { &CONTROLS } {
            let y = inside.cut_top(17).y + 5;
            cx.ui.label(action, inside.x, y, Text::new(palette::SILVER));
            cx.ui.label(how, inside.right(), y, Text::new(WHITE).right());
        }
    }

    /// `age` is the steps for which it has been up.
    pub(super) fn verdict_dialog(&mut self, outcome: Outcome, age: u32, cx: &mut Context) {
        let is_won = outcome.winner == Some(Side::Blue);
        let is_duel = self.is_duel();
        let is_finale = is_won && self.source.campaign_number() == Some(CAMPAIGN_LEVELS);
        let title = match outcome.winner {
            Some(Side::Blue) if is_duel => "Blue wins!",
            Some(Side::Red) if is_duel => "Red wins!",
            None if is_duel => "A draw",
            Some(Side::Blue) if is_finale => "The realm is yours!",
            Some(Side::Blue) => "Victory!",
            _ => "Defeat",
        };
        if age == 0 {
            cx.play(if is_won || is_duel { "victory" } else { "defeat" });
        }
        let row = cx.bounds().button_height(24);
        let mut inside = cx.ui.dialog(title, 282, row + if is_duel { 24 } else { 88 });
        let middle = inside.centre().0;
        if !is_duel {
            show_stars(outcome.stars, age, inside.cut_top(46), cx);
        }
        cx.ui.label(&epitaph(outcome), middle, inside.cut_top(14).y, BODY);
        if !is_duel {
            let mut advice = if is_won { self.tally(outcome) } else { self.source.level.hint.clone() };
            if is_finale {
                let stars = cx.load::<Progress>().total_stars();
                advice += &format!(" You hold {stars} of the realm's {} stars.", MOST_STARS * CAMPAIGN_LEVELS);
            }
            cx.ui.label(&advice, middle, inside.y, Text::new(palette::SILVER).centred().wrap(inside.w));
        }

        let onward = match self.source.origin {
            Origin::Campaign(number) if is_won && number < CAMPAIGN_LEVELS => {
                Some(("Next", Origin::Campaign(number + 1)))
            }
            Origin::Skirmish { seed } => Some(("New field", Origin::Skirmish { seed: seed.wrapping_add(1) })),
            _ => None,
        };
        let count = 3 + usize::from(onward.is_some());
        let places = inside.cut_bottom(row).grid(count, inside.w / 4 - 3, row, 4);
        let exit = Button::new(places[0], self.exit_label()).key(Key::Escape);
        self.offer_exit(if is_finale { exit.primary() } else { exit }, cx);
        if cx.ui.press(Button::new(places[1], "Look").key(Key::Char('e')).hint("Look at the ruins (E)")) {
            self.overlay = Overlay::Ruins;
        }
        let again = Button::new(places[2], "Play again").key(Key::Char('r'));
        if cx.ui.press(if onward.is_some() || is_finale { again } else { again.primary() }) {
            self.restart(cx);
        }
        if let Some((label, origin)) = onward
            && cx.ui.press(Button::new(places[3], label).primary())
        {
            Self::go(origin, self.battle.setup(), cx);
        }
    }

    /// The verdict is put aside, and the camera is free.
    pub(super) fn look_at_ruins(&mut self, input: &Input, cx: &mut Context) {
        let bar = self.places.bottom_bar;
        if cx.ui.press(Button::new(bar.centred(76, bar.h), "Result").key(Key::Char('e')).primary()) {
            self.overlay = Overlay::None;
        }
        self.take_input(input, cx);
    }

    fn tally(&self, outcome: Outcome) -> String {
        let count = |shots: u32| format!("{shots} shot{}", if shots == 1 { "" } else { "s" });
        match outcome.stars {
            MOST_STARS => format!("It took {}.", count(outcome.shots)),
            _ => format!("It took {}. Win in {} for three stars.", count(outcome.shots), self.source.level.stars[0]),
        }
    }

    fn exit_label(&self) -> &'static str {
        match self.source.campaign_number() {
            _ if self.way_back.is_some() => "Editor",
            Some(_) => "Map",
            None => "Title",
        }
    }

    fn offer_exit(&mut self, button: Button, cx: &mut Context) {
        if cx.ui.press(button) {
            self.ask_to_leave(Leaving::Exit, cx);
        }
    }

    /// A level is soon played again, but a duel may be two people's whole evening.
    pub(super) fn ask_to_leave(&mut self, leaving: Leaving, cx: &mut Context) {
        if self.is_duel() && self.battle.shots_fired(Side::Blue) > 0 && self.battle.outcome().is_none() {
            self.aims.iter_mut().for_each(Aim::cancel);
            self.leaving = Some(leaving);
        } else {
            self.leave(leaving, cx);
        }
    }

    pub(super) fn leaving_dialog(&mut self, leaving: Leaving, cx: &mut Context) {
        let Some(answer) = cx.ui.question("Give up this duel?", &["Give up", "Play on"]) else { return };
        self.leaving = None;
        if answer == 0 {
            self.leave(leaving, cx);
        }
    }

    fn leave(&mut self, leaving: Leaving, cx: &mut Context) {
        match leaving {
            Leaving::Restart => self.restart(cx),
            Leaving::Exit => match self.way_back.take() {
                Some(go_back) => go_back(cx),
                None if self.source.campaign_number().is_some() => MapScreen::go(cx),
                None => cx.go_home(),
            },
            Leaving::Open(origin) => Self::go(origin, self.battle.setup(), cx),
        }
    }
}

/// They land one after another.
fn show_stars(stars: u32, age: u32, rect: Rect, cx: &mut Context) {
    let (x, y) = rect.centre();
    for star in 0..MOST_STARS {
        let since_landing = age.checked_sub((star + 1) * STAR_BEAT_STEPS).filter(|_| star < stars);
        if since_landing == Some(0) {
            cx.play("star");
        }
        let is_flashing = since_landing.is_some_and(|steps| steps < 4);
        let stance = Stance::default().frame(usize::from(since_landing.is_some())).scale(2);
        let stance = if is_flashing { stance.scale(3).tint(WHITE) } else { stance };
        let (x, y) = (x + 44 * (star as i32 - 1), y - if star == 1 { 7 } else { 2 });
        cx.ui.sprite(cx.assets.sprite("siege_icons/big_star"), x, y, stance);
    }
}

fn epitaph(outcome: Outcome) -> String {
    let (Some(winner), Some(harm)) = (outcome.winner, outcome.harm) else {
        return if outcome.harm.is_some() { "Both kings fell." } else { "Time ran out." }.to_owned();
    };
    let fate = match harm {
        Harm::Blow => "was crushed",
        Harm::Fall => "fell to his death",
        Harm::Burial => "was buried alive",
        Harm::Fire => "went up in flames",
        Harm::Drowning => "drowned",
        Harm::Spear => "fell to a spear",
        Harm::Blast => "was blown sky-high",
        Harm::Pick => "fell to a sapper's pick",
    };
    format!("The {} king {fate}.", winner.other().name())
}
