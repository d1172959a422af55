//! The menu and what it leads to. The world stands still behind them.

use sandcastle_engine::{Kind, Properties};

use super::gallery::{Choice, Gallery};
use super::options::{material_button, suits};
use super::widgets::footer;
use crate::sandbox::autosave::Reopened;
use crate::sandbox::rules::Bench;
use crate::sandbox::source::{Source, title};
use crate::sandbox::workspace::Workspace;
use crate::shell::app::{Context, Input, Key, Occasion};
use crate::shell::ui::{Button, Text, Ui, palette};
use crate::siege::kit::LevelFile;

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
    Exported(LevelFile),
    Unsaved(Exit),
}

/// A way to leave the open world.
pub enum Exit {
    Home,
    Siege(LevelFile),
    /// Goes on with another draft.
    Resume(Box<Reopened>),
    /// Unlike the others, this is the end of the open world's draft.
    Open(Box<Source>),
}

#[derive(Clone, Copy)]
enum Command {
    Gallery,
    Restart,
    Open,
    Save,
    ExportScene,
    ExportLevel,
    Screenshot,
    Record,
    Keys,
    Settings,
    Home,
    Back,
}

const MENU: [(&str, Command); 12] = [
    ("Gallery", Command::Gallery),
    ("Restart", Command::Restart),
    ("Open…", Command::Open),
    ("Save", Command::Save),
    ("Export scene", Command::ExportScene),
    ("Export siege level", Command::ExportLevel),
    ("Screenshot", Command::Screenshot),
    ("Record a GIF", Command::Record),
    ("Keys", Command::Keys),
    ("Settings", Command::Settings),
    ("Title screen", Command::Home),
    ("Back", Command::Back),
];

impl Dialog {
    /// Returns the dialog for the next step.
    pub fn show(self, input: &Input, workspace: &mut Workspace, cx: &mut Context) -> Option<Self> {
        match self {
            Self::Menu => show_menu(workspace, cx).map_or(Some(self), |command| obey(command, workspace, cx)),
            Self::Gallery(mut gallery) => match gallery.update(input, cx) {
                Some(Choice::Open(source)) => leave(Exit::Open(source), workspace, cx),
                Some(Choice::Resume(reopened)) => leave(Exit::Resume(reopened), workspace, cx),
                Some(Choice::Back) => None,
                None => Some(Self::Gallery(gallery)),
            },
            Self::Materials { page } => show_materials(page, &mut workspace.bench, cx),
            Self::Keys => (!show_keys(&mut cx.ui)).then_some(self),
            Self::Settings => (!cx.settings_dialog()).then_some(self),
            Self::Exported(level) => match cx.ui.question("Play your level now?", &["Play", "Later"]) {
                Some(0) => leave(Exit::Siege(level), workspace, cx),
                Some(_) => None,
                None => Some(Self::Exported(level)),
            },
            Self::Unsaved(exit) => ask_to_save(exit, workspace, cx),
        }
    }
}

/// Returns a question instead, if work would be lost.
pub fn leave(exit: Exit, workspace: &mut Workspace, cx: &mut Context) -> Option<Dialog> {
    workspace.autosave(Occasion::Leaving, cx);
    let stays_kept = workspace.draft().is_written() && !matches!(exit, Exit::Open(_));
    if workspace.bench.has_unsaved_work() && !stays_kept {
        return Some(Dialog::Unsaved(exit));
    }
    go(exit, workspace, cx);
    None
}

fn ask_to_save(exit: Exit, workspace: &mut Workspace, cx: &mut Context) -> Option<Dialog> {
    let question = match workspace.bench.work().is_some_and(|work| work.is_behind_restart) {
        true => "Save your work from before the restart first?",
        false => "Save your work first?",
    };
    match cx.ui.question(question, &["Save", "Discard", "Stay"]) {
        Some(0) if workspace.save_work(cx) => workspace.autosave(Occasion::Leaving, cx),
        Some(1) => workspace.discard_draft(cx),
        Some(2) => return None,
        _ => return Some(Dialog::Unsaved(exit)),
    }
    go(exit, workspace, cx);
    None
}

fn go(exit: Exit, workspace: &mut Workspace, cx: &mut Context) {
    workspace.close(cx);
    let mut next = match exit {
        Exit::Home => return cx.go_home(),
        Exit::Siege(level) => return level.play(cx),
        Exit::Resume(reopened) => Workspace::resumed(*reopened, cx),
        Exit::Open(source) => {
            workspace.discard_draft(cx);
            Workspace::new(*source, cx)
        }
    };
    next.tools_used = std::mem::take(&mut workspace.tools_used);
    *workspace = next;
}

fn show_menu(workspace: &Workspace, cx: &mut Context) -> Option<Command> {
    let row = cx.bounds().button_height(if cx.bounds().h >= 300 { 28 } else { 22 });
    let inside = cx.ui.dialog("Sandbox", 250, 6 * (row + 2));
    let mut chosen = None;
    for (place, (label, command)) in inside.grid(MENU.len(), 123, row, 2).into_iter().zip(MENU) {
        let button = match command {
            Command::Gallery => Button::new(place, label).primary(),
            Command::Back => Button::new(place, label).key(Key::Escape),
            Command::Record if workspace.recording.is_some() => Button::new(place, "Stop the GIF"),
            _ => Button::new(place, label),
        };
        chosen = cx.ui.press(button).then_some(command).or(chosen);
    }
    chosen
}

/// Returns the dialog that the command leads to.
fn obey(command: Command, workspace: &mut Workspace, cx: &mut Context) -> Option<Dialog> {
    match command {
        Command::Gallery => return Some(Dialog::Gallery(Gallery::new(workspace.draft(), cx))),
        Command::Keys => return Some(Dialog::Keys),
        Command::Settings => return Some(Dialog::Settings),
        Command::Home => return leave(Exit::Home, workspace, cx),
        Command::ExportLevel => return export(true, workspace, cx).map(Dialog::Exported),
        Command::ExportScene => _ = export(false, workspace, cx),
        Command::Restart => workspace.restart(),
        Command::Open => cx.pick_file(),
        Command::Save => workspace.save(cx),
        Command::Screenshot => workspace.take_screenshot(cx),
        Command::Record => workspace.start_or_stop_recording(cx),
        Command::Back => {}
    }
    None
}

/// Returns the file, if the user has it.
fn export(as_level: bool, workspace: &Workspace, cx: &mut Context) -> Option<LevelFile> {
    let (model, name) = (workspace.bench.model(), &workspace.source.name);
    let (text, kind) =
        if as_level { (model.to_level(&title(name)), "level") } else { (model.to_scene(&title(name)), "scene") };
    let bytes = text.map_err(|problem| cx.toast(format!("Not exported: {problem}"))).ok()?.into_bytes();
    let name = format!("{name}-{kind}.toml");
    cx.offer_file(&name, &bytes).then_some(LevelFile { name, bytes })
}

fn show_materials(mut page: usize, bench: &mut Bench, cx: &mut Context) -> Option<Dialog> {
    const WIDTH: i32 = 88;
    let (materials, tool) = (bench.model().world.materials().clone(), bench.kit.tool);
    let mut all: Vec<&Properties> = materials.iter().map(|m| materials.get(m)).filter(|m| suits(tool, m)).collect();
    all.sort_by_key(|material| [Kind::Powder, Kind::Liquid, Kind::Gas, Kind::Solid].map(|kind| material.kind != kind));
    let (bounds, row) = (cx.bounds(), if cx.bounds().h >= 480 { 32 } else { 22 });
    let columns = ((bounds.w - 28) / WIDTH).min(6);
    let rows = ((bounds.h - 84) / row).min((all.len() as i32 + columns - 1) / columns).max(1);
    let pages: Vec<_> = all.chunks((columns * rows) as usize).collect();
    let mut inside = cx.ui.dialog("Materials", columns * WIDTH, rows * row + 28);
    let mut is_done = footer(inside.cut_bottom(22), &mut page, pages.len(), &mut cx.ui);
    let shown = pages.get(page).copied().unwrap_or_default();
    for (place, material) in inside.grid((columns * rows) as usize, WIDTH, row, 0).into_iter().zip(shown) {
        is_done |= material_button(place, material, &mut bench.kit, &mut cx.ui);
    }
    (!is_done).then_some(Dialog::Materials { page })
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
