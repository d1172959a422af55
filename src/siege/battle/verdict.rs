//! Victory and defeat.

use super::attempt::Verdict;
use super::menu::{Choice, Leaving, Overlay};
use crate::shell::app::{Context, Key};
use crate::shell::ui::palette::{self, INK, WHITE};
use crate::shell::ui::{Button, Rect, Stance, Text};
use crate::siege::progress::{MOST_STARS, Progress};
use crate::siege::rules::{CAMPAIGN_LEVELS, Ending, Harm, Outcome, Side};
use crate::siege::source::{Origin, Source};

const WIDTH: i32 = 282;
const STARS_HEIGHT: i32 = 46;
const STAR_BEAT_STEPS: u32 = 18;

/// `exit` names the screen that leaving leads to.
pub fn offer(verdict: Verdict, source: &Source, exit: &str, cx: &mut Context) -> Option<Choice> {
    let Verdict { outcome, is_duel, age } = verdict;
    let has_stars = outcome.winner == Some(Side::Blue) && !is_duel;
    let is_finale = has_stars && source.campaign_number() == Some(CAMPAIGN_LEVELS);
    if age == 0 {
        cx.play(if has_stars || is_duel { "victory" } else { "defeat" });
    }
    let mut advice = match source.hint() {
        _ if has_stars => count_shots(outcome, source.level.stars[0]),
        hint if is_duel || hint.is_empty() => String::new(),
        hint => format!("Hint: {hint}"),
    };
    if is_finale {
        let stars = cx.load::<Progress>().total_stars();
        advice += &format!(" You hold {stars} of the realm's {} stars.", MOST_STARS * CAMPAIGN_LEVELS);
    }

    let (row, wrap) = (cx.ui.target_height(24), WIDTH.min(cx.bounds().w - 28));
    let epitaph = epitaph(verdict);
    let lines = [(&epitaph, Text::new(WHITE).shadow(INK)), (&advice, Text::new(palette::TAN))];
    let lines = lines.map(|(text, style)| (text, style.centred().wrap(wrap)));
    let height_of = |(text, style): (&String, Text)| if text.is_empty() { 0 } else { style.measure(text).1 + 6 };
    let height = STARS_HEIGHT * i32::from(has_stars) + lines.map(height_of).iter().sum::<i32>() + 4 + row;
    let mut inside = cx.ui.dialog(if is_finale { "The realm is yours!" } else { title(verdict) }, WIDTH, height);
    if has_stars {
        show_stars(outcome.stars, age, inside.cut_top(STARS_HEIGHT), cx);
    }
    for line @ (text, style) in lines {
        cx.ui.label(text, inside.centre().0, inside.cut_top(height_of(line)).y, style);
    }

    let open = |origin| Choice::Leave(Leaving::Open(origin));
    let onward = match source.origin {
        Origin::Campaign(number) if has_stars && !is_finale => Some(("Next", open(Origin::Campaign(number + 1)))),
        Origin::Skirmish { seed } => Some(("New field", open(Origin::Skirmish { seed: seed.wrapping_add(1) }))),
        _ => source.is_shareable().then_some(("Share", Choice::Share)),
    };
    let likeliest = match onward {
        _ if is_finale => exit,
        Some((label, Choice::Leave(_))) => label,
        _ => "Play again",
    };
    let mut choices = vec![
        (exit, Some(Key::Escape), Choice::Leave(Leaving::Exit)),
        ("Look", Some(Key::Char('e')), Choice::Show(Overlay::Ruins)),
        ("Play again", Some(Key::Char('r')), Choice::Leave(Leaving::Restart)),
    ];
    choices.extend(onward.map(|(label, choice)| (label, None, choice)));
    let (places, mut chosen) = (inside.cut_bottom(row).grid(choices.len(), inside.w / 4 - 3, row, 4), None);
    for ((label, key, choice), rect) in choices.into_iter().zip(places) {
        let button = key.into_iter().fold(Button::new(rect, label), Button::key);
        if cx.ui.press(if label == likeliest { button.primary() } else { button }) {
            chosen = Some(choice);
        }
    }
    chosen
}

/// While the verdict is put aside, and the camera is free.
pub fn offer_way_from_ruins(bar: Rect, cx: &mut Context) -> Option<Choice> {
    let button = Button::new(bar.centred(76, bar.h), "Result").key(Key::Char('e')).primary();
    cx.ui.press(button).then_some(Choice::Show(Overlay::None))
}

fn title(Verdict { outcome, is_duel, .. }: Verdict) -> &'static str {
    match (outcome.winner, outcome.ending) {
        (Some(Side::Blue), _) if is_duel => "Blue wins!",
        (Some(Side::Red), _) if is_duel => "Red wins!",
        (None, _) if is_duel => "A draw",
        (Some(Side::Blue), _) => "Victory!",
        (_, Ending::OutOfShots) => "Out of shots",
        (_, Ending::OutOfTime) => "Out of time",
        (_, Ending::KingFell) => "Defeat",
    }
}

fn epitaph(Verdict { outcome, is_duel, .. }: Verdict) -> String {
    let (Some(winner), Some(harm)) = (outcome.winner, outcome.harm) else {
        return match outcome.ending {
            Ending::KingFell => "Both kings fell.",
            Ending::OutOfShots if is_duel => "Neither side has anything left to throw.",
            Ending::OutOfShots => "You have nothing left to throw, and the red king stands.",
            Ending::OutOfTime => "Time ran out, and the red king stands.",
        }
        .to_owned();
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

fn count_shots(outcome: Outcome, most_for_all_stars: u32) -> String {
    let count = |shots: u32| format!("{shots} shot{}", if shots == 1 { "" } else { "s" });
    match outcome.stars {
        MOST_STARS => format!("It took {}.", count(outcome.shots)),
        _ => format!("It took {}. Win in {most_for_all_stars} for three stars.", count(outcome.shots)),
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
