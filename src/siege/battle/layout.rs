//! Where things go on a canvas of any shape, from 320×200 to an upright phone.

use sandcastle_engine::Vec2;

use super::attempt::Attempt;
use crate::shell::app::Context;
use crate::shell::ui::Rect;
use crate::siege::gauges::GAUGES_SIZE;
use crate::siege::rules::{Role, Shot};

const MARGIN: i32 = 4;
pub const GAP: i32 = 2;
const TOOLS: i32 = 4;
/// The rows that a battle needs to itself, above the bottom bar.
const FIELD_HEIGHT: i32 = 330;
/// A lower field has no room for views in its corners.
const INSET_FIELD_HEIGHT: i32 = 220;
const SPYGLASS_HEIGHTS: (i32, i32) = (120, 260);
const INSET: (i32, i32) = (140, 96);
const FIGHT: (i32, i32) = (132, 56);
const TALLY_WIDTH: i32 = 104;
const PURSE_WIDTH: i32 = 34;
const RECRUIT_WIDTH: i32 = 76;
/// Between the buttons and the catapult's wheels: room to drag back into.
const DRAG_ROOM: i32 = 34;
/// Under the gauges, for the line that tells of the clock and the flood.
const NOTICE_HEIGHT: i32 = 16;
/// The most that the plaque at the top takes, with a hint of a usual length on a narrow canvas.
const PLAQUE_HEIGHT: i32 = 64;

#[derive(Clone, Copy, Default)]
pub struct Places {
    pub bounds: Rect,
    /// The first of the buttons at the top left.
    pub tool: Rect,
    pub gauges: Rect,
    /// `None` if the whole field is in view.
    pub chart: Option<Rect>,
    /// What a press on the chart may hit.
    chart_reach: Rect,
    /// A second view, of the enemy's castle, where there is sky to spare.
    pub spyglass: Option<Rect>,
    /// The same at half size, in a corner of a wide canvas.
    pub inset: Option<Rect>,
    /// A view of soldiers who fight out of sight, and where in the world they are.
    pub fight: Option<(Rect, Vec2)>,
    /// Titles, hints and news hang from the top of this.
    pub plaque: Rect,
    pub bottom_bar: Rect,
    /// The first shot's button, the first recruit's, the gold, and the count of shots.
    pub shot: Rect,
    pub recruit: Rect,
    pub purse: Rect,
    pub tally: Rect,
    /// Rows at the canvas's bottom that kings and catapults should stay out of.
    pub room_below: i32,
    /// What the bars and the spyglass do not cover.
    pub field: Rect,
}

impl Places {
    pub fn on(cx: &Context, attempt: &Attempt) -> Self {
        let mut places = Self { bounds: cx.bounds(), field: cx.bounds().inset(MARGIN), ..Self::default() };
        places.place_orders(cx, attempt);
        places.place_top(cx, attempt);
        places.place_views(attempt);
        places
    }

    /// Shots on the left and soldiers on the right, with the count between them. What does not fit goes in a row above.
    fn place_orders(&mut self, cx: &Context, attempt: &Attempt) {
        let (battle, side, height) = (&attempt.battle, attempt.side(), cx.ui.target_height(28));
        let shots = Shot::ALL.into_iter().filter(|&shot| battle.offers(side, shot)).count() as i32;
        let recruits = Role::SOLDIERS.into_iter().filter(|&role| battle.recruits(side, role)).count() as i32;
        let mut row = self.field.cut_bottom(height);
        self.bottom_bar = row;
        self.shot = Rect { w: height + 4, ..row };
        row.cut_left(shots * (self.shot.w + GAP));
        let army_width = recruits * (RECRUIT_WIDTH + GAP) + recruits.min(1) * PURSE_WIDTH;
        if row.w < TALLY_WIDTH + GAP + army_width {
            row = self.field.cut_bottom(height + GAP).cut_top(height);
        }
        self.purse = row.cut_right(army_width).cut_left(PURSE_WIDTH);
        self.recruit = Rect { x: self.purse.right() + GAP, w: RECRUIT_WIDTH, ..row };
        let middle = (self.bounds.w - TALLY_WIDTH) / 2;
        self.tally = Rect { x: middle.min(row.right() - TALLY_WIDTH - GAP).max(row.x), w: TALLY_WIDTH, ..row };
        self.room_below = self.bounds.h - self.field.bottom() + DRAG_ROOM;
    }

    fn place_top(&mut self, cx: &Context, attempt: &Attempt) {
        let (side, (chart_w, chart_h)) = (cx.ui.target_height(24), attempt.chart.size());
        self.tool = Rect::new(self.field.x, self.field.y, (side + 2).min(40), side);
        let chart = Rect::new(self.field.right() - chart_w - 3, self.field.y + 3, chart_w, chart_h);
        self.chart = (!attempt.stage.camera.sees_whole_width()).then_some(chart);
        self.chart_reach = Rect { h: cx.ui.target_height(chart_h + 6), ..chart.inset(-3) };
        let corner_width = (TOOLS * (self.tool.w + GAP)).max(chart_w + 8);
        if self.field.w < GAUGES_SIZE.0 + 2 * corner_width {
            self.field.cut_top(self.tool.h.max(self.chart.map_or(0, |chart| chart.h + 6)) + MARGIN);
        }
        self.gauges = self.field.cut_top(GAUGES_SIZE.1).centred(GAUGES_SIZE.0, GAUGES_SIZE.1);
        self.field.cut_top(NOTICE_HEIGHT);
    }

    fn place_views(&mut self, attempt: &Attempt) {
        let is_upright = self.bounds.h > self.bounds.w;
        let spare = (self.field.h - FIELD_HEIGHT).min(SPYGLASS_HEIGHTS.1);
        if is_upright && spare >= SPYGLASS_HEIGHTS.0 && self.chart.is_some() {
            self.spyglass = Some(self.field.cut_top(spare).inset(3));
            self.field.cut_top(MARGIN);
        }
        self.plaque = self.field;
        if self.chart.is_none() || self.field.h < INSET_FIELD_HEIGHT {
            return;
        }
        let top = self.tool.bottom().max(self.chart_reach.bottom()) + 7;
        let mut fight = Rect::new(self.field.right() - FIGHT.0 - 3, top, FIGHT.0, FIGHT.1);
        if self.field.w >= 4 * INSET.0 && !is_upright {
            self.inset = Some(Rect::new(self.field.x + 3, self.tool.bottom() + 8, INSET.0, INSET.1));
            self.plaque = self.field.centred(self.field.w - 2 * (INSET.0 + 10), self.field.h);
        } else {
            fight.y = self.field.y + PLAQUE_HEIGHT;
        }
        let (stage, is_on) = (&attempt.stage, attempt.battle.outcome().is_none());
        self.fight =
            stage.fight.place().filter(|&place| is_on && !stage.camera.sees(place)).map(|place| (fight, place));
    }

    pub fn is_on_chart(&self, point: Vec2) -> bool {
        self.chart.is_some() && self.chart_reach.contains(point)
    }

    /// Whether the chart or another view hides the field at this point.
    pub fn covers(&self, point: Vec2) -> bool {
        let views = [self.spyglass, self.fight.map(|(rect, _)| rect)];
        self.is_on_chart(point) || views.into_iter().flatten().any(|rect| rect.contains(point))
    }
}
