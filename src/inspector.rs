//! The debug overlay of the sandbox and the siege: the engine's layers, each phase's time, and the ledger.

use sandcastle_engine::{DebugLayers, LedgerRow, Phase, Vec2, View, World};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use web_time::Instant;

use crate::shell::app::{Context, Input, Key};
use crate::shell::ui::{Button, Canvas, Rect, Text, Ui, palette};

const WIDTH: i32 = 204;
/// Where no finger needs more.
const BUTTON_HEIGHT: i32 = 16;
/// Figures are means over this many steps, so that they stand still long enough to be read.
const STEPS_PER_READING: u32 = 20;
/// The ledger counts every cell, so a large world is counted less often: this many cells for each step waited.
const CELLS_COUNTED_PER_STEP: u64 = 1 << 16;
const HEADING: Text = Text::new(palette::YELLOW);
const NAME: Text = Text::new(palette::SILVER);
const FIGURE: Text = Text::new(palette::WHITE).right();

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Layer {
    RawOutlines,
    Colliders,
    Contacts,
    Bvh,
    Islands,
    Chunks,
    Joints,
    Stress,
}

const LAYERS: [(Layer, &str, &str); 8] = [
    (Layer::RawOutlines, "Outlines", "Outlines along the pixels, before simplifying"),
    (Layer::Colliders, "Colliders", "Outlines after simplifying, and their convex pieces"),
    (Layer::Contacts, "Contacts", "Contact points and their normals"),
    (Layer::Bvh, "BVH", "The broad phase's boxes"),
    (Layer::Islands, "Islands", "A colour for each awake island, and grey for sleep"),
    (Layer::Chunks, "Chunks", "The grid's awake chunks"),
    (Layer::Joints, "Joints", "Joints' anchors and axes"),
    (Layer::Stress, "Stress", "How near each solid is to cracking, from blue to red"),
];

pub struct Inspector {
    pub is_open: bool,
    /// They are drawn only while it is open.
    layers: Vec<Layer>,
    /// Whether the layers, the times and the ledger are unfolded.
    sections: [bool; 3],
    times: Times,
    ledger: Vec<LedgerRow>,
    steps_until_count: u64,
    ledger_page: usize,
}

/// In milliseconds, in the order of a step.
#[derive(Default)]
struct Times {
    sums: Vec<(Phase, f32)>,
    steps: u32,
    means: Vec<(Phase, f32)>,
}

impl Default for Inspector {
    fn default() -> Self {
        Self {
            is_open: false,
            layers: vec![Layer::Colliders, Layer::Contacts, Layer::Joints],
            sections: [true; 3],
            times: Times::default(),
            ledger: Vec::new(),
            steps_until_count: 0,
            ledger_page: 0,
        }
    }
}

impl Inspector {
    /// Opens it with these layers on, and with the panel folded out of their way.
    pub fn show_only(&mut self, layers: &[Layer]) {
        (self.is_open, self.layers, self.sections) = (true, layers.to_vec(), [true, false, false]);
    }

    /// What to pass to `World::step_timed`, made just before that step.
    pub fn timer(&mut self) -> impl FnMut(Phase) {
        let Times { sums, steps, means } = &mut self.times;
        if *steps == STEPS_PER_READING || (means.is_empty() && !sums.is_empty()) {
            *means = sums.drain(..).map(|(phase, sum)| (phase, sum / *steps as f32)).collect();
            *steps = 0;
        }
        *steps += 1;
        let mut start = Instant::now();
        move |phase| {
            let began = std::mem::replace(&mut start, Instant::now());
            let time = (start - began).as_secs_f32() * 1e3;
            match sums.iter_mut().find(|(known, _)| *known == phase) {
                Some((_, sum)) => *sum += time,
                None => sums.push((phase, time)),
            }
        }
    }

    /// F3 opens and closes the panel, which sits at the top right of `area`.
    pub fn update(&mut self, world: &World, area: Rect, input: &Input, cx: &mut Context) {
        self.is_open ^= input.pressed(Key::F(3));
        if !self.is_open {
            self.steps_until_count = 0;
            return;
        }
        self.count_now_and_then(world);
        let [shows_layers, shows_times, shows_ledger] = self.sections;
        let row = cx.ui.target_height(BUTTON_HEIGHT);
        let layers_h = i32::from(shows_layers) * (2 * row + 4);
        let times_h = i32::from(shows_times) * ((self.times.means.len().div_ceil(2) as i32 + 2) * Text::LINE + 4);
        let above_ledger = row + layers_h + times_h + 14;
        let ledger_lines = ((area.h - 6 - above_ledger) / Text::LINE).clamp(3, self.ledger.len().max(1) as i32 + 2);
        let height = above_ledger + i32::from(shows_ledger) * ledger_lines * Text::LINE;
        let panel = Rect::new(area.right() - WIDTH - 3, area.y + 3, WIDTH, height);
        cx.ui.panel(panel);

        let mut inside = panel.inset(5);
        let tabs = inside.cut_top(row + 4).grid(4, 48, row, 0);
        for ((&rect, label), is_shown) in tabs.iter().zip(["Layers", "Time", "Ledger"]).zip(&mut self.sections) {
            *is_shown ^= cx.ui.press(Button::new(rect, label).selected(*is_shown));
        }
        if shows_layers {
            self.layer_buttons(inside.cut_top(layers_h), &mut cx.ui);
        }
        if shows_times {
            self.list_times(world, inside.cut_top(times_h), &mut cx.ui);
        }
        if shows_ledger {
            self.list_ledger(world, inside, tabs[3], &mut cx.ui);
        }
    }

    /// `origin` is the point of the world at the canvas's top left, and `zoom` is canvas pixels to a cell.
    pub fn draw_layers(&self, canvas: &mut Canvas, world: &World, origin: Vec2, zoom: f32) {
        if !self.is_open {
            return;
        }
        let mut layers = DebugLayers::default();
        for layer in &self.layers {
            *match layer {
                Layer::RawOutlines => &mut layers.raw_outlines,
                Layer::Colliders => &mut layers.colliders,
                Layer::Contacts => &mut layers.contacts,
                Layer::Bvh => &mut layers.bvh,
                Layer::Islands => &mut layers.islands,
                Layer::Chunks => &mut layers.chunks,
                Layer::Joints => &mut layers.joints,
                Layer::Stress => &mut layers.stress,
            } = true;
        }
        let (x, y) = origin.cell();
        let [width, height] = [canvas.width(), canvas.height()].map(|side| (side as f32 / zoom) as u32 + 2);
        world.debug_lines(View { x, y, width, height }, layers, |from, to, colour| {
            canvas.line((from - origin) * zoom, (to - origin) * zoom, colour);
        });
    }

    pub fn status(&self) -> Value {
        json!({"open": self.is_open, "layers": self.layers, "phases": self.times.means.len()})
    }

    fn count_now_and_then(&mut self, world: &World) {
        if self.steps_until_count == 0 && self.sections[2] {
            self.ledger = world.ledger();
            self.ledger.sort_by_key(|row| std::cmp::Reverse(row.added));
            let cells = u64::from(world.settings().width) * u64::from(world.settings().height);
            self.steps_until_count = (cells / CELLS_COUNTED_PER_STEP).max(STEPS_PER_READING.into());
        }
        self.steps_until_count = self.steps_until_count.saturating_sub(1);
    }

    fn layer_buttons(&mut self, area: Rect, ui: &mut Ui) {
        for (rect, (layer, label, hint)) in
            area.grid(LAYERS.len(), 48, ui.target_height(BUTTON_HEIGHT), 0).into_iter().zip(LAYERS)
        {
            let is_on = self.layers.contains(&layer);
            if ui.press(Button::new(rect, label).selected(is_on).hint(hint)) {
                self.layers.retain(|&other| other != layer);
                self.layers.extend((!is_on).then_some(layer));
            }
        }
    }

    fn list_times(&self, world: &World, mut area: Rect, ui: &mut Ui) {
        let total = self.times.means.iter().fold(0.0, |total, (_, time)| total + time);
        let line = area.cut_top(Text::LINE);
        ui.label(&format!("Step {}", world.steps()), line.x + 1, line.y, HEADING);
        ui.label(&format!("{total:.2} ms"), line.right() - 1, line.y, HEADING.right());
        let awake = world.bodies().filter(|body| !body.is_asleep()).count();
        let census = format!("Awake: {awake} of {} bodies, {} chunks", world.bodies().count(), world.awake_chunks());
        ui.label(&census, area.x + 1, area.cut_top(Text::LINE).y, NAME);
        let cells = area.grid(self.times.means.len(), area.w / 2, Text::LINE, 0);
        for (cell, (phase, time)) in cells.into_iter().zip(&self.times.means) {
            let bar = ((cell.w - 4) as f32 * time / total.max(f32::EPSILON)) as i32;
            ui.fill(Rect::new(cell.x, cell.y - 1, bar, Text::LINE - 1), palette::SEA);
            ui.label(&format!("{phase:?}"), cell.x + 1, cell.y, NAME);
            ui.label(&format!("{time:.2}"), cell.right() - 4, cell.y, FIGURE);
        }
    }

    fn list_ledger(&mut self, world: &World, mut area: Rect, pager: Rect, ui: &mut Ui) {
        let mut line = |area: Rect, name: &str, figures: [String; 3], styles: [Text; 2]| {
            ui.label(&name.chars().take(13).collect::<String>(), area.x + 1, area.y, styles[0]);
            for (figure, from_right) in figures.iter().zip([76, 36, 1]) {
                ui.label(figure, area.right() - from_right, area.y, styles[1]);
            }
        };
        line(
            area.cut_top(Text::LINE),
            "Pixels",
            ["grid", "bodies", "flying"].map(String::from),
            [HEADING, HEADING.right()],
        );
        let footer = area.cut_bottom(Text::LINE);
        let pages: Vec<_> = self.ledger.chunks((area.h / Text::LINE).max(1) as usize).collect();
        self.ledger_page %= pages.len().max(1);
        for row in pages.get(self.ledger_page).copied().unwrap_or_default() {
            let figures = [row.grid, row.bodies, row.flying].map(|count| count.to_string());
            line(area.cut_top(Text::LINE), &world.materials().get(row.material).name, figures, [NAME, FIGURE]);
        }
        let (verdict, colour) = match pixels_astray(&self.ledger) {
            0 => ("The books balance".to_owned(), palette::LIME),
            pixels => (format!("{pixels} pixels astray"), palette::ROSE),
        };
        ui.label(&verdict, footer.x + 1, footer.y + 1, Text::new(colour));
        if pages.len() > 1 {
            let label = format!("{}/{} →", self.ledger_page + 1, pages.len());
            self.ledger_page += usize::from(ui.press(Button::new(pager, &label).hint("The ledger's next page")));
        }
    }
}

/// By how much what is counted in a world differs from what was booked. Anything but 0 is a fault in the engine.
pub fn pixels_astray(ledger: &[LedgerRow]) -> u64 {
    ledger.iter().map(|row| (row.grid + row.bodies + row.flying + row.removed).abs_diff(row.added)).sum()
}

#[cfg(test)]
mod tests {
    use sandcastle_engine::{Area, Body};

    use super::*;

    #[test]
    fn layers_show_only_while_it_is_open_and_follow_the_zoom() {
        let mut world = World::new(64, 64).unwrap();
        world.spawn(Body::new(Area::rect(20, 20, 8, 8), world.material("wood").unwrap()).fixed()).unwrap();
        let mut inspector = Inspector::default();
        let corner_is_marked = |inspector: &Inspector| {
            let mut canvas = Canvas::new(64, 64);
            inspector.draw_layers(&mut canvas, &world, Vec2::new(15.5, 15.5), 3.0);
            canvas.get(13, 13) != palette::BLACK
        };
        assert!(!corner_is_marked(&inspector));
        inspector.is_open = true;
        assert!(corner_is_marked(&inspector));
    }

    #[test]
    fn every_phase_of_a_step_is_timed_once() {
        let (mut world, mut inspector, mut phases) = (World::new(8, 8).unwrap(), Inspector::default(), Vec::new());
        world.step_timed(|phase| phases.push(phase));
        (0..50).for_each(|_| world.step_timed(inspector.timer()));
        assert_eq!(inspector.times.means.iter().map(|&(phase, _)| phase).collect::<Vec<_>>(), phases);
    }
}
