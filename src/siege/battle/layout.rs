//! Where things go on a canvas of any shape, from 320×200 to an upright phone.

use crate::shell::ui::Rect;
use crate::siege::gauges::GAUGES_SIZE;

const MARGIN: i32 = 4;
/// A narrower canvas has its gauges in a second row.
const ONE_ROW_WIDTH: i32 = 520;
/// The rows that a battle needs to itself, above the bottom bar.
const FIELD_HEIGHT: i32 = 330;
const SPYGLASS_HEIGHTS: (i32, i32) = (120, 260);
const INSET: (i32, i32) = (140, 96);

#[derive(Clone, Copy, Default)]
pub struct Places {
    pub bounds: Rect,
    /// The first of the buttons at the top left.
    pub tool: Rect,
    pub gauges: Rect,
    pub chart: Rect,
    /// A second view, of the enemy's castle, where there is sky to spare.
    pub spyglass: Option<Rect>,
    /// The same at half size, in a corner of a wide canvas.
    pub inset: Option<Rect>,
    pub bottom_bar: Rect,
    /// What none of the above cover.
    pub field: Rect,
}

impl Places {
    pub fn on(bounds: Rect, (chart_w, chart_h): (i32, i32)) -> Self {
        let is_upright = bounds.h > bounds.w;
        let mut field = bounds.inset(MARGIN);
        let bottom_bar = field.cut_bottom(if is_upright { 44 } else { bounds.button_height(28) });
        let side = bounds.button_height(24);
        let tool =
            if is_upright { Rect::new(field.x, field.y, 40, 36) } else { Rect::new(field.x, field.y, side + 2, side) };
        let chart = Rect::new(field.right() - chart_w - 3, field.y + 3, chart_w, chart_h);
        if bounds.w < ONE_ROW_WIDTH {
            field.cut_top(tool.h.max(chart_h + 6) + MARGIN);
        }
        let gauges = field.cut_top(GAUGES_SIZE.1).centred(GAUGES_SIZE.0, GAUGES_SIZE.1);
        let spare = (field.h - FIELD_HEIGHT).min(SPYGLASS_HEIGHTS.1);
        let spyglass = (is_upright && spare >= SPYGLASS_HEIGHTS.0).then(|| field.cut_top(spare).inset(3).moved(0, 4));
        let is_roomy = !is_upright && bounds.w >= ONE_ROW_WIDTH && bounds.h >= FIELD_HEIGHT;
        let inset = is_roomy.then(|| Rect::new(tool.x + 3, tool.bottom() + 8, INSET.0, INSET.1));
        field.cut_top(14);
        Self { bounds, tool, gauges, chart, spyglass, inset, bottom_bar, field }
    }
}
