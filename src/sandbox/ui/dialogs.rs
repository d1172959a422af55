//! The menu and what it leads to. The world stands still behind them.

use sandcastle_engine::{Kind, Properties};

use super::gallery::{Choice, Gallery};
use super::level_form::{Answer, LevelForm};
use super::options::{material_button, suits};
use super::widgets::{HEIGHT_OF_TITLE_AND_RIM, footer};
use crate::sandbox::autosave::Reopened;
use crate::sandbox::publishing::{self, Form};
use crate::sandbox::rules::Bench;
use crate::sandbox::source::Source;
use crate::sandbox::workspace::Workspace;
use crate::shell::app::{Context, Input, Key, Occasion};
use crate::shell::ui::{Button, Text, Ui, palette};

const KEYS: [(&str, &str); 12] = [
    ("1 to 8", "Tools"),
    ("[ and ]", "Smaller, larger"),
    ("I", "Paint with what is under the pointer"),
    ("Space, full stop, S", "Pause, one step, slow motion"),
    ("Arrows, right drag", "Look around (two fingers)"),
    ("Arrows, A and D", "Drive, once there is a motor"),
    ("Wheel, - and +", "Zoom (pinch)"),
    ("Ctrl+Z, Ctrl+Y", "Undo, redo"),
    ("Ctrl+S, Ctrl+O", "Save, open"),
    ("R", "Restart"),
    ("P, G", "Screenshot, start and stop a GIF"),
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
    Exported,
    Level(LevelForm),
    /// Asks whether a world that is a level is to be shared as one.
    Share,
    Unsaved(Exit),
}

/// A way to leave the open world.
pub enum Exit {
    Home,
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
    Share,
    Level,
    ExportScene,
    ExportLevel,
    Screenshot,
    Record,
    Keys,
    Settings,
    Home,
    Back,
}

const MENU: [(&str, Command); 14] = [
    ("Gallery", Command::Gallery),
    ("Restart", Command::Restart),
    ("Open…", Command::Open),
    ("Save", Command::Save),
    ("Share", Command::Share),
    ("Level…", Command::Level),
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
            Self::Keys => (!show_keys(cx.takes_drops(), &mut cx.ui)).then_some(self),
            Self::Settings => (!cx.settings_dialog()).then_some(self),
            Self::Exported => {
                let Some(answer) = cx.ui.question("Play your level now?", &["Play", "Later"]) else {
                    return Some(self);
                };
                if answer == 0 {
                    publishing::play(workspace, cx);
                }
                None
            }
            Self::Level(mut form) => {
                let is_done = form.show(workspace, cx).is_some_and(|answer| match answer {
                    Answer::Play => publishing::play(workspace, cx),
                    Answer::Share => publishing::share(Form::Level, workspace, cx),
                    Answer::Back => true,
                });
                (!is_done).then_some(Self::Level(form))
            }
            Self::Share => {
                let question = "Share it as a level to play, or as a scene to build on?";
                let Some(answer) = cx.ui.question(question, &["Level", "Scene", "Back"]) else { return Some(self) };
                if let Some(&form) = [Form::Level, Form::Scene].get(answer) {
                    publishing::share(form, workspace, cx);
                }
                None
            }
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
        Exit::Resume(reopened) => Workspace::resumed(*reopened, cx),
        Exit::Open(source) => {
            workspace.discard_draft(cx);
            Workspace::new(*source, cx)
        }
    };
    next.helps_heeded = std::mem::take(&mut workspace.helps_heeded);
    *workspace = next;
}

fn show_menu(workspace: &Workspace, cx: &mut Context) -> Option<Command> {
    let row = cx.ui.target_height(if cx.bounds().h >= 300 { 26 } else { 18 });
    let height = |columns: usize| MENU.len().div_ceil(columns) as i32 * (row + 2);
    let columns = if height(2) + HEIGHT_OF_TITLE_AND_RIM <= cx.bounds().h { 2 } else { 4 };
    let inside = cx.ui.dialog("Sandbox", columns as i32 * 125, height(columns));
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
        Command::Level => return Some(Dialog::Level(LevelForm::default())),
        Command::Share if workspace.bench.model().pieces.check_playable().is_ok() => return Some(Dialog::Share),
        Command::Share => _ = publishing::share(Form::Scene, workspace, cx),
        Command::ExportLevel => return publishing::export(Form::Level, workspace, cx).then_some(Dialog::Exported),
        Command::ExportScene => _ = publishing::export(Form::Scene, workspace, cx),
        Command::Restart => workspace.restart(),
        Command::Open => cx.pick_file(),
        Command::Save => workspace.save(cx),
        Command::Screenshot => workspace.take_screenshot(cx),
        Command::Record => workspace.start_or_stop_recording(cx),
        Command::Back => {}
    }
    None
}

fn show_materials(mut page: usize, bench: &mut Bench, cx: &mut Context) -> Option<Dialog> {
    const WIDTH: i32 = 88;
    let (materials, tool) = (bench.model().world.materials().clone(), bench.kit.tool);
    let mut all: Vec<&Properties> = materials.iter().map(|m| materials.get(m)).filter(|m| suits(tool, m)).collect();
    all.sort_by_key(|material| [Kind::Powder, Kind::Liquid, Kind::Gas, Kind::Solid].map(|kind| material.kind != kind));
    let (bounds, row) = (cx.bounds(), cx.ui.target_height(22));
    let columns = ((bounds.w - 28) / WIDTH).min(6);
    let rows =
        ((bounds.h - HEIGHT_OF_TITLE_AND_RIM - row - 6) / row).min((all.len() as i32 + columns - 1) / columns).max(1);
    let pages: Vec<_> = all.chunks((columns * rows) as usize).collect();
    let mut inside = cx.ui.dialog("Materials", columns * WIDTH, (rows + 1) * row + 6);
    let mut is_done = footer(inside.cut_bottom(row), &mut page, pages.len(), &mut cx.ui);
    let shown = pages.get(page).copied().unwrap_or_default();
    for (place, material) in inside.grid((columns * rows) as usize, WIDTH, row, 0).into_iter().zip(shown) {
        is_done |= material_button(place, material, &mut bench.kit, &mut cx.ui);
    }
    (!is_done).then_some(Dialog::Materials { page })
}

/// Returns whether it was closed.
fn show_keys(takes_drops: bool, ui: &mut Ui) -> bool {
    let row = ui.target_height(18);
    let lines: Vec<_> = KEYS.into_iter().chain(takes_drops.then_some(("Drop a file", "Open it"))).collect();
    let mut inside = ui.dialog("Keys", 286, lines.len() as i32 * Text::LINE + row + 2);
    for (keys, effect) in lines {
        let line = inside.cut_top(Text::LINE);
        ui.label(keys, line.x + 96, line.y, Text::new(palette::YELLOW).right());
        ui.label(effect, line.x + 104, line.y, Text::new(palette::WHITE));
    }
    footer(inside.cut_bottom(row), &mut 0, 1, ui)
}
