//! The user's other drafts, the example scenes and the siege's levels, each with a picture.

use sandcastle_engine::{Vec2, decode_text};

use super::widgets::{HEIGHT_OF_TITLE_AND_RIM, footer, shortened};
use crate::sandbox::autosave::{KeptWorld, Reopened};
use crate::sandbox::config::Config;
use crate::sandbox::source::{Source, stem, title};
use crate::sandbox::stage::draw_model;
use crate::shell::app::{Context, Input};
use crate::shell::assets::Assets;
use crate::shell::storage::{Draft, Found};
use crate::shell::ui::{Button, Canvas, Rect, Text, palette};
use crate::siege::kit::Tuning;

const PICTURE: (i32, i32) = (108, 56);
/// Cells across one pixel of a picture, at most.
const SHRINK: i32 = 6;
const CARD: (i32, i32) = (PICTURE.0 + 6, PICTURE.1 + 19);
/// Enough for lakes to be poured and for soldiers to land, and few enough not to stall the window.
const STEPS_BEFORE_PICTURE: u32 = 4;
const DESCRIPTION_HEIGHT: i32 = 24;

pub struct Gallery {
    cards: Vec<Card>,
    page: usize,
    /// The cards on this page, by their index.
    shown: Vec<(usize, Rect)>,
}

enum Content {
    Draft(Box<Found<KeptWorld>>),
    /// With its path.
    Asset(String),
}

struct Card {
    content: Content,
    title: String,
    /// For an asset, the comment on its first line.
    description: String,
    /// Made when it is first needed.
    picture: Option<Canvas>,
}

pub enum Choice {
    Open(Box<Source>),
    Resume(Box<Reopened>),
    Back,
}

impl Gallery {
    /// `open` is the draft on the screen, which needs no card.
    pub fn new(open: &Draft, cx: &mut Context) -> Self {
        let drafts = cx.storage.drafts().into_iter().filter(|found| !found.draft.is_same_as(open));
        let assets = &cx.assets;
        let first = &Config::load(assets).first_in_gallery;
        let mut paths = assets.list("scenes");
        paths.sort_by_key(|path| first.iter().position(|name| *name == stem(path)).unwrap_or(usize::MAX));
        let paths = paths.into_iter().chain(assets.list("levels")).filter(|path| path.ends_with(".toml"));
        let cards = drafts.map(Card::of_draft).chain(paths.map(|path| Card::of_asset(path, assets))).collect();
        Self { cards, page: 0, shown: Vec::new() }
    }

    pub fn update(&mut self, input: &Input, cx: &mut Context) -> Option<Choice> {
        let (bounds, row) = (cx.bounds(), cx.ui.target_height(22));
        let room = bounds.h - HEIGHT_OF_TITLE_AND_RIM - DESCRIPTION_HEIGHT - row;
        let columns = ((bounds.w - 28) / CARD.0).clamp(1, 6);
        let rows = (room / CARD.1).clamp(1, (self.cards.len() as i32 / columns) + 1);
        let per_page = (columns * rows) as usize;
        let mut inside = cx.ui.dialog("Gallery", (columns * CARD.0).max(250), rows * CARD.1 + DESCRIPTION_HEIGHT + row);
        let is_closed = footer(inside.cut_bottom(row), &mut self.page, self.cards.len().div_ceil(per_page), &mut cx.ui);
        let mut choice = is_closed.then_some(Choice::Back);
        self.shown = (self.page * per_page..self.cards.len()).zip(inside.grid(per_page, CARD.0, CARD.1, 0)).collect();
        for &(index, place) in &self.shown {
            let card = &self.cards[index];
            let button = Button::new(place, &card.title);
            if cx.ui.press(if index == 0 { button.primary() } else { button }) {
                choice = card.content.open(&cx.assets).map_err(|problem| cx.toast(problem)).ok();
            }
            if input.pointer.is_inside && place.contains(input.pointer.position) {
                let style = Text::new(palette::SILVER).centred();
                cx.ui.label(&shortened(&card.description, inside.w), inside.centre().0, inside.bottom() - 16, style);
            }
        }
        // One in each step, so that the dialog opens at once.
        if let Some(&(index, _)) = self.shown.iter().find(|&&(index, _)| self.cards[index].picture.is_none()) {
            self.cards[index].picture = Some(picture(&self.cards[index].content, &cx.assets));
        }
        choice
    }

    /// Covers the buttons' own labels with pictures, and writes them again underneath.
    pub fn draw(&self, canvas: &mut Canvas) {
        for &(index, place) in &self.shown {
            let (card, frame) = (&self.cards[index], Rect::new(place.x + 3, place.y + 3, PICTURE.0, PICTURE.1));
            canvas.rect(frame, palette::INK);
            if let Some(picture) = &card.picture {
                canvas.blit(picture, frame.x, frame.y, 1);
            }
            let style = Text::new(palette::WHITE).shadow(palette::INK).centred();
            canvas.text(&card.title, frame.centre().0, frame.bottom() + 3, style);
        }
    }
}

impl Content {
    fn open(&self, assets: &Assets) -> Result<Choice, String> {
        Ok(match self {
            Self::Draft(found) => Choice::Resume(Box::new(Reopened::new(found, assets)?)),
            Self::Asset(path) => Choice::Open(Box::new(Source::asset(path, assets)?)),
        })
    }
}

impl Card {
    fn of_draft(found: Found<KeptWorld>) -> Self {
        Self {
            title: shortened(&format!("Yours: {}", title(&found.work.name)), PICTURE.0 - 4),
            description: "Work that you left. What is open now stays kept too.".to_owned(),
            picture: None,
            content: Content::Draft(Box::new(found)),
        }
    }

    fn of_asset(path: String, assets: &Assets) -> Self {
        let text = decode_text(&assets.bytes(&path).unwrap_or_default());
        let comment = text.lines().next().and_then(|line| line.strip_prefix('#')).unwrap_or_default();
        let name = match path.starts_with("levels/") {
            true => format!("Siege {}", stem(&path).trim_start_matches('0')),
            false => title(&stem(&path)),
        };
        Self {
            title: shortened(&name, PICTURE.0 - 4),
            description: comment.trim().to_owned(),
            picture: None,
            content: Content::Asset(path),
        }
    }
}

/// The middle of the ground, as the scene opens.
fn picture(content: &Content, assets: &Assets) -> Canvas {
    let model = match content {
        Content::Draft(found) => found.work.model(assets),
        Content::Asset(path) => Source::asset(path, assets).map(|source| source.start),
    };
    let Ok(mut model) = model else {
        let mut canvas = Canvas::new(PICTURE.0, PICTURE.1);
        canvas.text("Has a mistake", PICTURE.0 / 2, PICTURE.1 / 2 - 4, Text::new(palette::ROSE).centred());
        return canvas;
    };
    (0..STEPS_BEFORE_PICTURE).for_each(|_| model.step(&Tuning::load(assets), |_| {}));
    let size = model.size();
    let shrink = ((size.x / PICTURE.0 as f32).round() as i32).clamp(1, SHRINK);
    let mut canvas = Canvas::new(PICTURE.0 * shrink, PICTURE.1 * shrink);
    let corner = Vec2::new((size.x - canvas.width() as f32) / 2.0, size.y - canvas.height() as f32);
    draw_model(&mut canvas, &model, corner.cell(), assets);
    canvas.shrunk(shrink)
}
