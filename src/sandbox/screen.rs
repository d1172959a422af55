//! The sandbox as a screen.

use serde_json::Value;

use super::autosave::{KeptWorld, Reopened};
use super::config::Config;
use super::source::Source;
use super::ui::bars::{Bars, Request};
use super::ui::controls::Controls;
use super::ui::cursor;
use super::ui::dialogs::{self, Dialog, Exit};
use super::workspace::Workspace;
use crate::shell::app::{Context, Input, Occasion, Screen};
use crate::shell::storage::Found;
use crate::shell::ui::Canvas;

pub struct Sandbox {
    workspace: Workspace,
    controls: Controls,
    dialog: Option<Dialog>,
}

impl Sandbox {
    /// On a scene of the gallery. With no name, on the user's latest work, or else on the opening scene.
    pub fn example(name: Option<&str>, cx: &mut Context) -> Result<Self, String> {
        if let Some(name) = name {
            return Ok(Self::new(Source::example(name, &cx.assets)?, cx));
        }
        let drafts = cx.storage.drafts();
        Ok(Self::on(match drafts.iter().find_map(|found| reopen(found, cx)) {
            Some(reopened) => Workspace::resumed(reopened, cx),
            None => Workspace::new(Source::example(&Config::load(&cx.assets).opening, &cx.assets)?, cx),
        }))
    }

    /// With the work that the user left on it. A tab that is reloaded has its own work back, whatever that began as.
    pub fn new(source: Source, cx: &mut Context) -> Self {
        let drafts = cx.storage.drafts::<KeptWorld>();
        let found = drafts.iter().find(|found| found.is_ours || found.work.began_as(&source, &cx.assets));
        Self::on(match found.and_then(|found| reopen(found, cx)) {
            // Unlike the draft's copy, this source follows its file.
            Some(reopened) if reopened.source.name == source.name => {
                Workspace::resumed(Reopened { source, ..reopened }, cx)
            }
            Some(reopened) => Workspace::resumed(reopened, cx),
            None => Workspace::new(source, cx),
        })
    }

    fn on(workspace: Workspace) -> Self {
        Self { workspace, controls: Controls::default(), dialog: None }
    }
}

fn reopen(found: &Found<KeptWorld>, cx: &mut Context) -> Option<Reopened> {
    Reopened::new(found, &cx.assets).map_err(|problem| cx.toast(problem)).ok()
}

impl Screen for Sandbox {
    fn update(&mut self, input: &Input, cx: &mut Context) {
        let (workspace, bars) = (&mut self.workspace, Bars::new(cx.bounds()));
        workspace.reload(cx);
        workspace.fit(bars.stage);
        if self.dialog.is_none() {
            self.controls.follow(input, workspace, cx);
        }
        match bars.show(workspace, cx) {
            Some(Request::Menu) => self.dialog = Some(Dialog::Menu),
            Some(Request::Materials) => self.dialog = Some(Dialog::Materials { page: 0 }),
            None => {}
        }
        workspace.inspector.update(&workspace.bench.model().world, bars.stage, input, cx);
        for file in &input.files {
            match Source::file(file, &cx.assets) {
                Ok(source) => self.dialog = dialogs::leave(Exit::Open(Box::new(source)), workspace, cx),
                Err(problem) => cx.toast(problem),
            }
        }
        if let Some(dialog) = self.dialog.take() {
            workspace.bench.cancel();
            self.controls.hover = None;
            self.dialog = dialog.show(input, workspace, cx);
        } else {
            workspace.advance(cx);
        }
        workspace.fit(bars.stage);
    }

    fn draw(&mut self, canvas: &mut Canvas, cx: &Context) {
        self.workspace.draw(canvas, cx);
        cursor::draw(canvas, &self.workspace.bench, self.workspace.camera, self.controls.hover, &cx.assets);
    }

    fn draw_over(&mut self, canvas: &mut Canvas, _: &Context) {
        if let Some(Dialog::Gallery(gallery)) = &self.dialog {
            gallery.draw(canvas);
        }
    }

    fn autosave(&mut self, occasion: Occasion, cx: &mut Context) {
        self.workspace.autosave(occasion, cx);
    }

    fn has_unsaved_work(&self) -> bool {
        self.workspace.bench.has_unsaved_work()
    }

    fn save(&mut self, cx: &mut Context) -> bool {
        self.workspace.save_work(cx)
    }

    fn status(&self) -> Value {
        self.workspace.status()
    }
}
