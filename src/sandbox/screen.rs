//! The sandbox as a screen.

use std::cell::RefCell;
use std::rc::Rc;

use sandcastle_engine::Vec2;
use serde_json::Value;

use super::autosave::{KeptWorld, Reopened};
use super::config::Config;
use super::publishing;
use super::source::Source;
use super::ui::bars::Bars;
use super::ui::controls::Controls;
use super::ui::dialogs::{self, Dialog, Exit};
use super::ui::driving::{self, Claims};
use super::ui::options::Request;
use super::ui::{cursor, motor_marks};
use super::workspace::Workspace;
use crate::shell::app::{Context, Input, Link, Occasion, Screen};
use crate::shell::storage::Found;
use crate::shell::ui::Canvas;

/// The trial of a level holds a second handle, and hands the same editor back when it ends.
#[derive(Clone)]
pub struct Sandbox(Rc<RefCell<Editor>>);

struct Editor {
    workspace: Workspace,
    controls: Controls,
    dialog: Option<Dialog>,
}

impl Sandbox {
    pub fn open(link: &Link, cx: &mut Context) -> Result<Self, String> {
        match &link.file {
            Some(file) => Ok(Self::new(Source::file(file, &cx.assets)?, cx)),
            None => Self::example(link.level.as_deref(), cx),
        }
    }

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

    #[cfg(test)]
    pub(super) fn workspace(&self) -> std::cell::Ref<'_, Workspace> {
        std::cell::Ref::map(self.0.borrow(), |editor| &editor.workspace)
    }

    fn on(workspace: Workspace) -> Self {
        Self(Rc::new(RefCell::new(Editor { workspace, controls: Controls::default(), dialog: None })))
    }
}

fn reopen(found: &Found<KeptWorld>, cx: &mut Context) -> Option<Reopened> {
    Reopened::new(found, &cx.assets).map_err(|problem| cx.toast(problem)).ok()
}

impl Editor {
    fn update(&mut self, input: &Input, cx: &mut Context) {
        let (workspace, bars) = (&mut self.workspace, Bars::new(cx.bounds(), &cx.ui));
        workspace.reload(cx);
        workspace.fit(bars.stage);
        let claims = Claims::of(workspace);
        let keys = driving::steer(bars.stage, claims, input, cx);
        if self.dialog.is_none() {
            self.controls.follow(input, claims, workspace, cx);
        }
        match bars.show(claims, workspace, cx) {
            Some(Request::Menu) => self.dialog = Some(Dialog::Menu),
            Some(Request::Materials) => self.dialog = Some(Dialog::Materials { page: 0 }),
            Some(Request::Level) => self.dialog = Some(Dialog::Level(Default::default())),
            Some(Request::Trial) => _ = publishing::play(workspace, cx),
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
            workspace.drive(Vec2::ZERO);
            self.controls.hover = None;
            self.dialog = dialog.show(input, workspace, cx);
        } else {
            workspace.helps_heeded.extend((keys != Vec2::ZERO).then_some(driving::HELP));
            workspace.drive(keys);
            workspace.advance(cx);
        }
        workspace.fit(bars.stage);
    }
}

impl Screen for Sandbox {
    fn update(&mut self, input: &Input, cx: &mut Context) {
        let mut editor = self.0.borrow_mut();
        editor.update(input, cx);
        if let Some(trial) = editor.workspace.trial.take() {
            editor.workspace.close(cx);
            trial.play(self.clone(), cx);
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, cx: &Context) {
        let Editor { workspace, controls, .. } = &*self.0.borrow();
        workspace.draw(canvas, cx);
        motor_marks::draw(canvas, &workspace.bench, workspace.camera);
        cursor::draw(canvas, &workspace.bench, workspace.camera, controls.hover, &cx.assets);
    }

    fn draw_over(&mut self, canvas: &mut Canvas, _: &Context) {
        if let Some(Dialog::Gallery(gallery)) = &self.0.borrow().dialog {
            gallery.draw(canvas);
        }
    }

    fn autosave(&mut self, occasion: Occasion, cx: &mut Context) {
        self.0.borrow_mut().workspace.autosave(occasion, cx);
    }

    fn has_unsaved_work(&self) -> bool {
        self.0.borrow().workspace.bench.has_unsaved_work()
    }

    fn save(&mut self, cx: &mut Context) -> bool {
        self.0.borrow_mut().workspace.save_work(cx)
    }

    fn link(&self) -> Option<Link> {
        Some(self.0.borrow().workspace.source.link.clone())
    }

    fn status(&self) -> Value {
        self.0.borrow().workspace.status()
    }
}
