//! What the sandbox does, with no window: a model, the tools that change it, its history and its files.

mod brush;
mod fastening;
mod files;
mod grip;
mod history;
mod kit;
mod model;
mod sketch;
#[cfg(test)]
mod tests;
mod throw;

use sandcastle_engine::{Error, Materials, Phase, Vec2};

pub use self::files::{Opened, is_save};
use self::grip::Grip;
use self::history::History;
pub use self::history::Work;
pub use self::kit::{Fastening, Kit, Outline, Piece, Tool};
pub use self::model::Model;
pub use self::sketch::Sketch;
pub use self::throw::arc;
use crate::siege::kit::Tuning;

/// Pixels between the points kept of a drag. Closer ones would add corners to a shape, and nothing else.
const PATH_SPACING: f32 = 2.0;
/// Keeps a drawn shape well within the corners that a polygon may have.
const MOST_PATH_POINTS: usize = 2000;

/// A model and the means to work on it. Places are in the world's pixels.
pub struct Bench {
    history: History,
    pub kit: Kit,
    gesture: Option<Gesture>,
    /// The materials as last reloaded, which a model that comes back from the history has to catch up with.
    reloaded: Option<Materials>,
}

/// One use of a tool, from the press to the release. It is undone as one edit.
pub struct Gesture {
    /// As it was at the press.
    pub kit: Kit,
    pub pointer: Vec2,
    /// Never empty.
    path: Vec<Vec2>,
    pub grip: Option<Grip>,
    /// Whether it has changed the model already.
    has_edited: bool,
}

impl Gesture {
    pub fn start(&self) -> Vec2 {
        self.path[0]
    }

    pub fn sketch(&self) -> Sketch {
        Sketch::new(self.kit.outline, &self.path, self.pointer, self.kit.radius())
    }

    fn last_point(&self) -> Vec2 {
        self.path[self.path.len() - 1]
    }
}

impl Bench {
    pub fn new(model: Model, kit: Kit) -> Self {
        Self { history: History::new(model), kit, gesture: None, reloaded: None }
    }

    /// With work from an earlier run.
    pub fn resumed(model: Model, is_saved: bool, kit: Kit) -> Self {
        Self { history: History::resumed(model, is_saved), kit, gesture: None, reloaded: None }
    }

    pub fn model(&self) -> &Model {
        self.history.present()
    }

    pub fn gesture(&self) -> Option<&Gesture> {
        self.gesture.as_ref()
    }

    pub fn step(&mut self, tuning: &Tuning, ended: impl FnMut(Phase)) {
        let model = self.history.present_mut();
        if let Some(Gesture { grip: Some(grip), pointer, .. }) = &self.gesture {
            grip.pull(&mut model.world, *pointer);
        }
        model.step(tuning, ended);
    }

    /// Starts to use the tool. The hand starts nothing where there is nothing to hold.
    pub fn press(&mut self, at: Vec2) -> Result<(), Error> {
        let kit = self.kit.clone();
        let grip = (kit.tool == Tool::Grab).then(|| Grip::take(&self.model().world, at)).flatten();
        if kit.tool == Tool::Grab && grip.is_none() {
            self.gesture = None;
            return Ok(());
        }
        let has_edited = matches!(kit.tool, Tool::Paint | Tool::Dig | Tool::Blast | Tool::Grab);
        if has_edited {
            self.history.try_edit(|model| match kit.tool {
                Tool::Blast => model.world.blast(at, kit.radius()),
                Tool::Grab => Ok(()),
                _ => brush::stroke(model, &kit, at, at),
            })?;
        }
        self.gesture = Some(Gesture { kit, pointer: at, path: vec![at], grip, has_edited });
        Ok(())
    }

    /// Call it in every step of a gesture, with every place that the pointer has been since the last.
    pub fn drag(&mut self, path: &[Vec2], is_paused: bool) -> Result<(), Error> {
        let Some(gesture) = &mut self.gesture else { return Ok(()) };
        let model = self.history.amend();
        let (tool, radius) = (gesture.kit.tool, gesture.kit.radius());
        for &point in path {
            let from = std::mem::replace(&mut gesture.pointer, point);
            let gap = (point - gesture.last_point()).length();
            match tool {
                Tool::Paint | Tool::Dig if point != from => brush::stroke(model, &gesture.kit, from, point)?,
                Tool::Blast if gap >= 1.5 * radius => {
                    model.world.blast(point, radius)?;
                    gesture.path.push(point);
                }
                Tool::Shape if gap >= PATH_SPACING && gesture.path.len() < MOST_PATH_POINTS => gesture.path.push(point),
                _ => {}
            }
        }
        if let Some(grip) = &gesture.grip {
            grip.carry(&mut model.world, gesture.pointer, is_paused);
        }
        match tool {
            Tool::Paint | Tool::Dig if !is_paused => brush::linger(model, &gesture.kit, gesture.pointer),
            _ => Ok(()),
        }
    }

    /// Ends the gesture. An error says why it came to nothing.
    pub fn release(&mut self) -> Result<(), String> {
        let Some(gesture) = self.gesture.take().filter(|gesture| !gesture.has_edited) else { return Ok(()) };
        let (kit, from, to) = (&gesture.kit, gesture.start(), gesture.pointer);
        self.history.try_edit(|model| match kit.tool {
            Tool::Throw => throw::throw(model, kit, from, to),
            Tool::Shape => model.add_body(&gesture.sketch(), kit.material(), Vec2::ZERO),
            Tool::Joint => fastening::fasten(&mut model.world, kit.fastening, from, to),
            _ => model.place(kit.piece, kit.side, to),
        })
    }

    /// Stops the gesture where it is: what it painted stays, and what it was aiming or drawing does not happen.
    pub fn cancel(&mut self) {
        self.gesture = None;
    }

    /// Stops the gesture as if it had never begun.
    pub fn take_back(&mut self) {
        if self.gesture.take().is_some_and(|gesture| gesture.has_edited) {
            self.history.take_back();
        }
    }

    pub fn undo(&mut self) {
        self.history.undo();
        self.catch_up();
    }

    pub fn redo(&mut self) {
        self.history.redo();
        self.catch_up();
    }

    /// How many edits can be undone, and how many redone.
    pub fn depths(&self) -> (usize, usize) {
        self.history.depths()
    }

    /// Puts another model in place of this one, which undo brings back.
    pub fn replace(&mut self, model: Model) {
        self.history.replace(model);
        self.catch_up();
    }

    /// Has the catapults open fire, or hold it. Undo brings back what they then knock down.
    pub fn set_fires_at_will(&mut self, fires_at_will: bool) {
        self.history.edit(|model| model.fires_at_will = fires_at_will);
    }

    pub fn set_materials(&mut self, materials: Materials) -> Result<(), Error> {
        self.history.present_mut().world.set_materials(materials.clone())?;
        self.reloaded = Some(materials);
        Ok(())
    }

    pub fn work(&self) -> Option<Work<'_>> {
        self.history.work()
    }

    pub fn revision(&self) -> u64 {
        self.history.revision()
    }

    pub fn has_unsaved_work(&self) -> bool {
        self.work().is_some_and(|work| !work.is_saved)
    }

    /// Also ends the gesture, since more of it would be work that the file lacks.
    pub fn mark_saved(&mut self) {
        self.gesture = None;
        self.history.mark_saved();
    }

    fn catch_up(&mut self) {
        self.gesture = None;
        if let Some(materials) = self.reloaded.clone() {
            // A model that cannot take them keeps the ones that it has.
            _ = self.history.present_mut().world.set_materials(materials);
        }
    }
}
