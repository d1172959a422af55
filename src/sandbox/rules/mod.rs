//! What the sandbox does, with no window: a model, the tools that change it, its history and its files.

mod axle;
mod brush;
mod fastening;
mod files;
mod grip;
mod history;
mod kit;
mod machine;
mod model;
mod motor;
mod placing;
mod shaping;
mod sketch;
#[cfg(test)]
mod tests;
mod throw;

use sandcastle_engine::{Error, JointId, Materials, Phase, STEPS_PER_SECOND, Vec2};

use self::fastening::Plan;
pub use self::fastening::spot;
pub use self::files::{Opened, is_save};
use self::grip::Grip;
pub use self::history::Work;
use self::history::{History, Setting};
pub use self::kit::{Fastening, Kit, Outline, Piece, Tool};
pub use self::machine::{axle_radius, turns};
pub use self::model::Model;
pub use self::motor::{Control, Motor, Mounted, motors};
pub use self::placing::Placed;
pub use self::sketch::Sketch;
pub use self::throw::arc;
use crate::siege::kit::{LevelRules, Tuning};

/// Pixels between the points kept of a drag. Closer ones would add corners to a shape, and nothing else.
const PATH_SPACING: f32 = 2.0;
/// Keeps a drawn shape well within the corners that a polygon may have.
const MOST_PATH_POINTS: usize = 2000;
/// Radii from one blast of a drag to the next.
const BARRAGE_GAP: f32 = 1.5;
/// The most steps that are made up at once when a gesture is taken back. More would stall the window.
const MOST_STEPS_MADE_UP: u64 = STEPS_PER_SECOND as u64;

/// A model and the means to work on it. Places are in the world's pixels.
pub struct Bench {
    history: History,
    pub kit: Kit,
    gesture: Option<Gesture>,
    /// The motor whose settings the user has asked for.
    pub chosen_motor: Option<JointId>,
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
    /// The piece that it began on.
    piece: Option<Placed>,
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

    /// The piece that letting go would move.
    pub fn moved_piece(&self) -> Option<Placed> {
        let removes = self.kit.tool == Tool::Piece && self.kit.piece.is_none();
        self.piece.filter(|_| !removes && Placed::is_moved_by(self.start(), self.pointer))
    }

    fn last_point(&self) -> Vec2 {
        self.path[self.path.len() - 1]
    }
}

impl Bench {
    pub fn new(model: Model, kit: Kit) -> Self {
        Self { history: History::new(model), kit, gesture: None, chosen_motor: None, reloaded: None }
    }

    /// With work from an earlier run.
    pub fn resumed(model: Model, is_saved: bool, kit: Kit) -> Self {
        Self { history: History::resumed(model, is_saved), kit, gesture: None, chosen_motor: None, reloaded: None }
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

    pub fn take_up(&mut self, tool: Tool) {
        (self.kit.tool, self.gesture, self.chosen_motor) = (tool, None, None);
    }

    /// Starts to use the tool. The hand starts nothing where there is nothing to hold.
    pub fn press(&mut self, at: Vec2) -> Result<(), Error> {
        let kit = self.kit.clone();
        let piece = Placed::at(&self.model().pieces, at).filter(|_| matches!(kit.tool, Tool::Grab | Tool::Piece));
        let seeks_body = kit.tool == Tool::Grab && piece.is_none();
        let grip = seeks_body.then(|| Grip::take(&self.model().world, at)).flatten();
        if seeks_body && grip.is_none() {
            self.gesture = None;
            return Ok(());
        }
        let has_edited = matches!(kit.tool, Tool::Paint | Tool::Dig) || grip.is_some();
        if has_edited {
            self.history.try_edit(|model| match kit.tool {
                Tool::Grab => Ok(()),
                _ => brush::stroke(model, &kit, at, at),
            })?;
        }
        self.gesture = Some(Gesture { kit, pointer: at, path: vec![at], grip, piece, has_edited });
        Ok(())
    }

    /// Call it in every step of a gesture, with every place that the pointer has been since the last.
    pub fn drag(&mut self, path: &[Vec2], is_paused: bool) -> Result<(), Error> {
        let Some(gesture) = &mut self.gesture else { return Ok(()) };
        let (tool, radius) = (gesture.kit.tool, gesture.kit.radius());
        // A blast waits until it is let go or dragged into a barrage, since a press may yet become a pinch.
        let start = gesture.start();
        if tool == Tool::Blast
            && !gesture.has_edited
            && path.iter().any(|&to| (to - start).length() >= BARRAGE_GAP * radius)
        {
            self.history.try_edit(|model| model.world.blast(start, radius))?;
            gesture.has_edited = true;
        }
        let model = if gesture.has_edited { self.history.amend() } else { self.history.present_mut() };
        for &point in path {
            let from = std::mem::replace(&mut gesture.pointer, point);
            let gap = (point - gesture.last_point()).length();
            match tool {
                Tool::Paint | Tool::Dig if point != from => brush::stroke(model, &gesture.kit, from, point)?,
                Tool::Blast if gap >= BARRAGE_GAP * radius => {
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
        match kit.tool {
            Tool::Blast => {
                self.history.try_edit(|model| model.world.blast(from, kit.radius())).map_err(|error| error.to_string())
            }
            Tool::Throw => self.history.try_edit(|model| throw::throw(model, kit, from, to)),
            Tool::Shape => self.history.try_edit(|model| shaping::draw(model, &gesture.sketch(), kit.material())),
            Tool::Joint => self.fasten(kit.fastening, from, to),
            Tool::Grab | Tool::Piece => self.arrange(&gesture),
            Tool::Paint | Tool::Dig => Ok(()),
        }
    }

    /// Moves, places or removes a piece.
    fn arrange(&mut self, gesture: &Gesture) -> Result<(), String> {
        let (kit, to) = (&gesture.kit, gesture.pointer);
        match (gesture.moved_piece(), kit.piece) {
            (Some(moved), _) => self.history.try_edit(|model| {
                moved.remove(&mut model.pieces);
                placing::place(model, moved.piece, moved.side, to)
            }),
            _ if kit.tool == Tool::Grab => Ok(()),
            (None, Some(piece)) if placing::is_there_already(self.model(), piece, kit.side, to) => Ok(()),
            (None, Some(piece)) => self.history.try_edit(|model| placing::place(model, piece, kit.side, to)),
            (None, None) => {
                let unwanted = gesture.piece.ok_or("There is no piece there")?;
                self.history.edit(|model| unwanted.remove(&mut model.pieces));
                Ok(())
            }
        }
    }

    fn fasten(&mut self, fastening: Fastening, from: Vec2, to: Vec2) -> Result<(), String> {
        self.chosen_motor = None;
        match fastening::plan(&self.model().world, fastening, from, to)? {
            Plan::Nothing => {}
            Plan::Adjust(motor) => self.chosen_motor = Some(motor),
            Plan::Change(change) => {
                self.history.try_edit(|model| change.apply(&mut model.world)).map_err(|error| error.to_string())?;
            }
        }
        Ok(())
    }

    /// None if undo has taken the chosen motor away.
    pub fn motor_in_settings(&self) -> Option<Mounted> {
        motor::find(&self.model().world, self.chosen_motor?)
    }

    pub fn set_chosen_motor(&mut self, motor: Motor) -> Result<(), Error> {
        let id = self.chosen_motor.ok_or(Error::Gone)?;
        let id = self.history.adjust(Setting::Motor(id), |model| motor::set(&mut model.world, id, motor))?;
        self.chosen_motor = Some(id);
        Ok(())
    }

    /// Works the motors that keys drive, which is no edit. `keys` points right and down, from -1 to 1.
    pub fn drive(&mut self, keys: Vec2) {
        motor::drive(&mut self.history.present_mut().world, keys);
    }

    pub fn set_rules(&mut self, rules: LevelRules) {
        self.history.adjust(Setting::Rules, |model| model.rules = Some(rules));
    }

    /// Stops the gesture where it is: what it painted stays, and what it was aiming or drawing does not happen.
    pub fn cancel(&mut self) {
        self.gesture = None;
    }

    /// Stops the gesture as if it had never begun. The time that it took passes again without it.
    pub fn take_back(&mut self, tuning: &Tuning) {
        if self.gesture.take().is_some_and(|gesture| gesture.has_edited) {
            let now = self.model().world.steps();
            self.history.take_back();
            let lost = now - self.model().world.steps();
            (0..lost.min(MOST_STEPS_MADE_UP)).for_each(|_| self.step(tuning, |_| {}));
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
