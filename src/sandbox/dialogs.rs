//! The menu and what it leads to. The world stands still behind them.

use sandcastle_engine::{Kind, Properties};

use super::gallery::{Choice, Gallery};
use super::options::suits;
use super::source::title;
use super::{MATERIALS_PROBLEM, SCENE_PROBLEM, Sandbox, Source};
use crate::shell::app::{Context, Input, Key, Screen};
use crate::shell::ui::{Button, Rect, Text, Ui, palette};
use crate::siege::rules::Setup;
use crate::siege::{BattleScreen, Origin};

const KEYS: [(&str, &str); 12] = [
    ("1 to 8", "Tools"),
    ("[ and ]", "Smaller, larger"),
    ("I", "Paint with what is under the pointer"),
    ("Space, full stop, S", "Pause, one step, slow motion"),
    ("Arrows, right drag", "Look around (two fingers)"),
    ("Wheel, - and +", "Zoom (pinch)"),
    ("Ctrl+Z, Ctrl+Y", "Undo, redo"),
    ("Ctrl+S, Ctrl+O", "Save, open (or drop a file)"),
    ("R", "Restart"),
    ("P", "Screenshot"),
    ("G", "Start and stop a GIF"),
    ("F3", "What the engine sees"),
];

pub enum Dialog {
    Menu,
    Gallery(Gallery),
    Materials {
        page: usize,
    },
    Keys,
    Settings,
    /// Offers to play the level that has just been exported.
    Exported(Origin),
    Unsaved(Exit),
}

/// A way to leave the open model.
pub enum Exit {
    Home,
    Open(Box<Source>),
    Siege(Origin),
}

type Command = fn(&mut Sandbox, &mut Context);

const MENU: [(&str, Command); 12] = [
    ("Gallery", |sandbox, cx| sandbox.dialog = Some(Dialog::Gallery(Gallery::new(&cx.assets)))),
    ("Restart", |sandbox, _| sandbox.restart()),
    ("Open…", |_, cx| cx.pick_file()),
    ("Save", |sandbox, cx| _ = sandbox.save(cx)),
    ("Export scene", |sandbox, cx| sandbox.export(false, cx)),
    ("Export siege level", |sandbox, cx| sandbox.export(true, cx)),
    ("Screenshot", Sandbox::take_screenshot),
    ("Record a GIF", Sandbox::start_or_stop_recording),
    ("Keys", |sandbox, _| sandbox.dialog = Some(Dialog::Keys)),
    ("Settings", |sandbox, _| sandbox.dialog = Some(Dialog::Settings)),
    ("Title screen", |sandbox, cx| sandbox.leave(Exit::Home, cx)),
    ("Back", |_, _| {}),
];

impl Sandbox {
    pub(super) fn show_dialog(&mut self, input: &Input, cx: &mut Context) {
        match self.dialog.take() {
            Some(Dialog::Menu) => self.show_menu(cx),
            Some(Dialog::Gallery(mut gallery)) => match gallery.update(input, cx) {
                Some(Choice::Open(source)) => self.leave(Exit::Open(source), cx),
                Some(Choice::Back) => {}
                None => self.dialog = Some(Dialog::Gallery(gallery)),
            },
            Some(Dialog::Materials { page }) => self.show_materials(page, cx),
            Some(Dialog::Keys) => self.dialog = (!show_keys(&mut cx.ui)).then_some(Dialog::Keys),
            Some(Dialog::Settings) => self.dialog = (!cx.settings_dialog()).then_some(Dialog::Settings),
            Some(Dialog::Exported(level)) => match cx.ui.question("Play your level now?", &["Play", "Later"]) {
                Some(0) => self.leave(Exit::Siege(level), cx),
                Some(_) => {}
                None => self.dialog = Some(Dialog::Exported(level)),
            },
            Some(Dialog::Unsaved(exit)) => {
                match cx.ui.question("Save your work first?", &["Save", "Discard", "Stay"]) {
                    Some(0) if self.save(cx) => self.go(exit, cx),
                    Some(1) => self.go(exit, cx),
                    Some(2) => {}
                    _ => self.dialog = Some(Dialog::Unsaved(exit)),
                }
            }
            None => {}
        }
    }

    /// Asks first, if there is work to lose.
    pub(super) fn leave(&mut self, exit: Exit, cx: &mut Context) {
        if self.bench.has_unsaved_work() { self.dialog = Some(Dialog::Unsaved(exit)) } else { self.go(exit, cx) }
    }

    fn go(&mut self, exit: Exit, cx: &mut Context) {
        if self.recording.is_some() {
            self.start_or_stop_recording(cx);
        }
        [SCENE_PROBLEM, MATERIALS_PROBLEM].into_iter().for_each(|key| cx.assets.report(key, None));
        match exit {
            Exit::Home => cx.go_home(),
            Exit::Siege(level) => BattleScreen::go(level, Setup::default(), cx),
            Exit::Open(source) => {
                let tools_used = std::mem::take(&mut self.tools_used);
                *self = Self { tools_used, ..Self::new(*source, cx) };
            }
        }
    }

    fn export(&mut self, as_level: bool, cx: &mut Context) {
        let (model, name) = (self.bench.model(), &self.source.name);
        let (text, kind) =
            if as_level { (model.to_level(&title(name)), "level") } else { (model.to_scene(&title(name)), "scene") };
        let (name, bytes) = match text {
            Ok(text) => (format!("{name}-{kind}.toml"), text.into_bytes()),
            Err(problem) => return cx.toast(format!("Not exported: {problem}")),
        };
        if cx.offer_file(&name, &bytes) && as_level {
            self.dialog = Some(Dialog::Exported(Origin::Upload { name, bytes }));
        }
        if let Some(reason) = model.why_a_scene_would_lack_pieces() {
            cx.toast(format!("Its pieces are left out, because {reason}"));
        }
    }

    fn show_menu(&mut self, cx: &mut Context) {
        let row = cx.bounds().button_height(if cx.bounds().h >= 300 { 28 } else { 22 });
        let inside = cx.ui.dialog("Sandbox", 250, 6 * (row + 2));
        let mut chosen = None;
        for (place, (label, command)) in inside.grid(MENU.len(), 123, row, 2).into_iter().zip(MENU) {
            let button = match label {
                "Gallery" => Button::new(place, label).primary(),
                "Back" => Button::new(place, label).key(Key::Escape),
                "Record a GIF" if self.recording.is_some() => Button::new(place, "Stop the GIF"),
                _ => Button::new(place, label),
            };
            chosen = cx.ui.press(button).then_some(command).or(chosen);
        }
        match chosen {
            Some(command) => command(self, cx),
            None => self.dialog = Some(Dialog::Menu),
        }
    }

    fn show_materials(&mut self, mut page: usize, cx: &mut Context) {
        const WIDTH: i32 = 88;
        let (materials, tool) = (self.bench.model().world.materials().clone(), self.bench.kit.tool);
        let mut all: Vec<&Properties> = materials.iter().map(|m| materials.get(m)).filter(|m| suits(tool, m)).collect();
        all.sort_by_key(|material| {
            [Kind::Powder, Kind::Liquid, Kind::Gas, Kind::Solid].map(|kind| material.kind != kind)
        });
        let (bounds, row) = (cx.bounds(), if cx.bounds().h >= 480 { 32 } else { 22 });
        let columns = ((bounds.w - 28) / WIDTH).min(6);
        let rows = ((bounds.h - 84) / row).min((all.len() as i32 + columns - 1) / columns).max(1);
        let pages: Vec<_> = all.chunks((columns * rows) as usize).collect();
        let mut inside = cx.ui.dialog("Materials", columns * WIDTH, rows * row + 28);
        let mut is_done = footer(inside.cut_bottom(22), &mut page, pages.len(), &mut cx.ui);
        let shown = pages.get(page).copied().unwrap_or_default();
        for (place, material) in inside.grid((columns * rows) as usize, WIDTH, row, 0).into_iter().zip(shown) {
            is_done |= self.material_button(place, material, &mut cx.ui);
        }
        self.dialog = (!is_done).then_some(Dialog::Materials { page });
    }
}

/// Buttons to turn the page, if there are several, and one to go back. Returns whether that was pressed.
pub fn footer(area: Rect, page: &mut usize, pages: usize, ui: &mut Ui) -> bool {
    let places = area.grid(3, 76, area.h, 6);
    if pages > 1 {
        *page -= usize::from(ui.press(Button::new(places[0], "← Previous").key(Key::PageUp).enabled(*page > 0)));
        *page += usize::from(ui.press(Button::new(places[2], "Next →").key(Key::PageDown).enabled(*page + 1 < pages)));
    }
    *page = (*page).min(pages.saturating_sub(1));
    ui.press(Button::new(places[1], "Back").key(Key::Escape))
}

/// Returns whether it was closed.
fn show_keys(ui: &mut Ui) -> bool {
    let mut inside = ui.dialog("Keys", 286, KEYS.len() as i32 * Text::LINE + 28);
    for (keys, effect) in KEYS {
        let line = inside.cut_top(Text::LINE);
        ui.label(keys, line.x + 96, line.y, Text::new(palette::YELLOW).right());
        ui.label(effect, line.x + 104, line.y, Text::new(palette::WHITE));
    }
    footer(inside.cut_bottom(22), &mut 0, 1, ui)
}
