//! The open world as a scene or a level: for a file, a link or a trial.

use super::source::{MODE, title};
use super::workspace::Workspace;
use crate::shell::app::Context;
use crate::siege::kit::Trial;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Scene,
    Level,
}

/// Returns whether the user has the file.
pub fn export(form: Form, workspace: &Workspace, cx: &mut Context) -> bool {
    let name = format!("{}-{}.toml", workspace.source.name, if form == Form::Level { "level" } else { "scene" });
    text(form, workspace, "Not exported", cx).is_some_and(|text| cx.offer_file(&name, text.as_bytes()))
}

/// A scene packs into a much shorter address than a save does. Returns whether the user has that, or the file.
pub fn share(form: Form, workspace: &Workspace, cx: &mut Context) -> bool {
    let mode = if form == Form::Level { "siege" } else { MODE };
    text(form, workspace, "Not shared", cx).is_some_and(|text| cx.share(mode, &file_name(workspace), text.as_bytes()))
}

/// Returns whether the battle begins. The workspace waits as it is.
pub fn play(workspace: &mut Workspace, cx: &mut Context) -> bool {
    let Some(text) = text(Form::Level, workspace, "Not ready to play", cx) else { return false };
    let trial = Trial::new(file_name(workspace), text.into_bytes(), &cx.assets);
    workspace.trial = trial.map_err(|problem| cx.toast(problem)).ok();
    workspace.trial.is_some()
}

fn file_name(workspace: &Workspace) -> String {
    format!("{}.toml", workspace.source.name)
}

fn text(form: Form, workspace: &Workspace, refusal: &str, cx: &mut Context) -> Option<String> {
    let (model, title) = (workspace.bench.model(), title(&workspace.source.name));
    let text = if form == Form::Level { model.to_level(&title) } else { model.to_scene(&title) };
    text.map_err(|problem| cx.toast(format!("{refusal}: {problem}"))).ok()
}
