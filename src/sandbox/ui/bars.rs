//! The rows of buttons above and below the world.

use super::driving::{self, Claims};
use super::help;
use super::options::{self, Request};
use crate::sandbox::rules::Tool;
use crate::sandbox::workspace::Workspace;
use crate::shell::app::{Context, Key};
use crate::shell::ui::{Button, Rect, Text, Ui, palette};

/// A canvas narrower than this has no room for the tools in the top row.
const WIDE: i32 = 540;
/// The least width of one of the tool's options, which fits a swatch and "Gunpowder".
const OPTION_WIDTH: i32 = 63;
/// The most options that a tool has, with room for a few materials.
const LEAST_OPTIONS: i32 = 12;
const TOOL_NAMES: [&str; Tool::ALL.len()] = ["Paint", "Dig", "Blast", "Throw", "Shape", "Grab", "Joint", "Pieces"];

/// Where everything goes. It follows from the canvas alone, so the world does not jump when the tool changes.
pub struct Bars {
    /// Menu, undo and redo.
    left: Vec<Rect>,
    tools: Vec<Rect>,
    /// Time, zoom, stress and the inspector.
    right: Vec<Rect>,
    tray: Rect,
    /// In rows.
    options: Vec<Rect>,
    /// Where the world can be seen and touched.
    pub stage: Rect,
}

impl Bars {
    pub fn new(canvas: Rect, ui: &Ui) -> Self {
        let (is_wide, mut stage) = (canvas.w >= WIDE, canvas);
        let (button_h, option_h, columns) = (ui.target_height(23), ui.target_height(18), (canvas.w - 4) / OPTION_WIDTH);
        // Rows that suit a finger would leave a phone on its side little of the world.
        let wanted_rows = if canvas.h >= 16 * option_h && !is_wide {
            3
        } else if canvas.h >= 12 * option_h {
            2
        } else {
            1
        };
        let rows = wanted_rows.max((LEAST_OPTIONS + columns - 1) / columns);
        let mut top = stage.cut_top(button_h + 4).inset(2);
        let tray = stage.cut_bottom(rows * option_h + 4 + if is_wide { 0 } else { button_h + 2 });
        let mut inside = tray.inset(2);
        let width = if is_wide { (button_h + 4).min((top.w - 24) / 18) } else { top.w / 10 };
        let row = |area: Rect, count: usize, width: i32| area.grid(count, width, button_h, 0);
        let (left, right) = (row(top.cut_left(3 * width), 3, width), row(top.cut_right(7 * width), 7, width));
        let tools = match is_wide {
            true => row(top, Tool::ALL.len(), width + 3),
            false => row(inside.cut_top(button_h + 2), Tool::ALL.len(), inside.w / Tool::ALL.len() as i32),
        };
        let options = inside.grid((columns * rows) as usize, inside.w / columns, option_h, 0);
        Self { left, tools, right, tray, options, stage }
    }

    pub fn show(&self, claims: Claims, workspace: &mut Workspace, cx: &mut Context) -> Option<Request> {
        cx.ui.block(self.tray);
        cx.ui.fill(self.tray, palette::INK);
        let wants_menu = history_buttons(&self.left, workspace, cx);
        tool_buttons(&self.tools, workspace, cx);
        time_buttons(&self.right[..3], workspace, cx);
        view_buttons(&self.right[3..], workspace, cx);
        let (spare, request) = options::show(&self.options, &mut workspace.bench, cx);
        show_captions(self, spare, claims, workspace, cx);
        wants_menu.then_some(Request::Menu).or(request)
    }
}

/// Returns whether Menu was pressed.
fn history_buttons(places: &[Rect], workspace: &mut Workspace, cx: &mut Context) -> bool {
    let (undos, redos) = workspace.bench.depths();
    let menu = icon_button(places[0], "Menu", "ui/menu", cx).hint("Menu: gallery, save, export (Esc)");
    let wants_menu = cx.ui.press(menu.key(Key::Escape));
    if cx.ui.press(icon_button(places[1], "Undo", "sandbox/undo", cx).hint("Undo (Ctrl+Z)").enabled(undos > 0)) {
        workspace.bench.undo();
    }
    if cx.ui.press(icon_button(places[2], "Redo", "sandbox/redo", cx).hint("Redo (Ctrl+Y)").enabled(redos > 0)) {
        workspace.bench.redo();
    }
    wants_menu
}

fn tool_buttons(places: &[Rect], workspace: &mut Workspace, cx: &mut Context) {
    for ((&place, tool), digit) in places.iter().zip(Tool::ALL).zip('1'..) {
        let name = TOOL_NAMES[tool as usize];
        let button = icon_button(place, name, &format!("sandbox/{}", name.to_lowercase()), cx);
        let button = button.hint(&format!("{name} ({digit})")).key(Key::Char(digit));
        if cx.ui.press(button.selected(tool == workspace.bench.kit.tool)) {
            workspace.bench.take_up(tool);
        }
    }
}

fn time_buttons(places: &[Rect], workspace: &mut Workspace, cx: &mut Context) {
    let (label, icon) = if workspace.is_paused { ("Play", "ui/play") } else { ("Pause", "ui/pause") };
    let pause = icon_button(places[0], label, icon, cx).hint(&format!("{label} (Space)")).key(Key::Space);
    workspace.is_paused ^= cx.ui.press(pause.selected(workspace.is_paused));
    if cx.ui.press(icon_button(places[1], "Step", "sandbox/step", cx).hint("One step (.)")) {
        workspace.step_once();
    }
    let slow = icon_button(places[2], "Slow", "sandbox/slow", cx).hint("Slow motion (S)").key(Key::Char('s'));
    workspace.is_slow ^= cx.ui.press(slow.selected(workspace.is_slow));
}

fn view_buttons(places: &[Rect], workspace: &mut Workspace, cx: &mut Context) {
    for (place, label, icon, key) in
        [(places[0], "Zoom out", "sandbox/zoom_out", '-'), (places[1], "Zoom in", "sandbox/zoom_in", '+')]
    {
        if cx.ui.press(icon_button(place, label, icon, cx).hint(&format!("{label} ({key})")).key(Key::Char(key))) {
            workspace.camera.zoom_a_notch_in_place(key == '+');
        }
    }
    let hint = "Colour what is near to breaking (V)";
    let stress = icon_button(places[2], "Stress", "sandbox/stress", cx).hint(hint).key(Key::Char('v'));
    workspace.shows_stress ^= cx.ui.press(stress.selected(workspace.shows_stress));
    let inspect = icon_button(places[3], "Inspect", "sandbox/inspect", cx).hint("What the engine sees (F3)");
    workspace.inspector.is_open ^= cx.ui.press(inspect.selected(workspace.inspector.is_open));
}

/// How to use the tool: in the tray if its last row is spare, or else over the sky until it has been used.
fn show_captions(bars: &Bars, spare: &[Rect], claims: Claims, workspace: &mut Workspace, cx: &mut Context) {
    let (stage, last) = (bars.stage, bars.options[bars.options.len() - 1]);
    let (help, mut top) = (help::of(&workspace.bench), stage.y + 6);
    let is_in_tray = spare.first().is_some_and(|first| first.y < last.y || first.x == bars.options[0].x);
    if is_in_tray {
        let style = Text::new(palette::SILVER).centred().wrap(stage.w - 16);
        cx.ui.label(help, stage.centre().0, last.centred(0, style.measure(help).1 - 2).y, style);
    }
    let over_sky = Text::new(palette::WHITE).centred().wrap(stage.w - 16).outline(palette::INK);
    for help in [(!is_in_tray).then_some(help), claims.any().then_some(driving::HELP)].into_iter().flatten() {
        if !workspace.helps_heeded.contains(help) && !workspace.inspector.is_open {
            cx.ui.label(help, stage.centre().0, top, over_sky);
            top += over_sky.measure(help).1 + 4;
        }
    }
    if workspace.is_paused && !workspace.inspector.is_open {
        cx.ui.label("Paused", stage.centre().0, top, Text::new(palette::YELLOW).centred().outline(palette::INK));
    }
    if let Some(recording) = &workspace.recording {
        let label = format!("Stop GIF {} s", recording.seconds());
        let stop = Button::new(Rect::new(stage.centre().0 - 44, top + 12, 88, cx.ui.target_height(22)), &label)
            .swatch(palette::ROSE);
        if cx.ui.press(stop) {
            workspace.start_or_stop_recording(cx);
        }
    }
}

fn icon_button(place: Rect, label: &str, icon: &str, cx: &Context) -> Button {
    Button::new(place, label).icon(cx.assets.sprite(icon)).icon_only()
}
