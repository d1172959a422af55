//! Every place where a pixel can be, and the book that counts them. A body comes, changes and goes here, so that its
//! pixels, its motion and its stamp stay in step.

use super::anchors::Anchors;
use super::bodies::{BodyMatter, BodyMatters, Placement, Traits};
use super::conditions::Conditions;
use super::event::Event;
use super::particles::{Grain, crumbled};
use super::stamps::{StampSite, Stamps};
use crate::BodyId;
use crate::base::math::{Rect, Vec2};
use crate::grid::{Grid, Liquids};
use crate::materials::Ledger;
use crate::physics::{BodyDef, Physics};
use crate::shape::{Bitmap, Shape};

#[derive(Clone)]
pub(crate) struct Matter {
    pub conditions: Conditions,
    pub grid: Grid,
    pub liquids: Liquids,
    pub anchors: Anchors,
    /// Where solids have come or gone since stress was last told. A world without collapse keeps none.
    pub changed_ground: Vec<Rect>,
    pub bodies: BodyMatters,
    pub physics: Physics,
    pub stamps: Stamps,
    pub flying: Vec<Grain>,
    pub ledger: Ledger,
    pub events: Vec<Event>,
}

impl Matter {
    pub fn new(conditions: Conditions, grid: Grid) -> Self {
        Self {
            anchors: Anchors::default(),
            changed_ground: Vec::new(),
            bodies: BodyMatters::default(),
            physics: Physics::new(&conditions.settings),
            stamps: Stamps::new(grid.bounds()),
            liquids: Liquids::default(),
            flying: Vec::new(),
            ledger: Ledger::default(),
            events: Vec::new(),
            conditions,
            grid,
        }
    }

    /// The stamps, and what they work on.
    pub fn stamping(&mut self) -> (&mut Stamps, StampSite<'_>) {
        let Self { conditions, grid, liquids, bodies, physics, stamps, flying, ledger, events, .. } = self;
        (stamps, StampSite { conditions, bodies, physics, grid, liquids, flying, ledger, events })
    }

    /// Has the colliders, stamps and stress follow an edit of the grid's solids.
    pub fn ground_changed(&mut self, cells: Rect) {
        self.physics.ground_changed(cells);
        if self.conditions.settings.collapses() {
            self.changed_ground.push(cells.intersection(self.grid.bounds()));
        }
        let (stamps, mut site) = self.stamping();
        stamps.mend(&mut site, cells);
    }

    /// Stamps the bodies around cells that are about to get loose matter.
    pub fn expect_loose_matter(&mut self, cells: Rect) {
        let (stamps, mut site) = self.stamping();
        stamps.expect_loose_matter(&mut site, cells);
    }

    pub fn placement(&self, id: BodyId) -> Placement {
        Placement::of(id, &self.physics)
    }

    /// Every cell that is neither in the grid nor in a body: those in flight, and then those that wait for room.
    pub fn grains(&self) -> impl Iterator<Item = Grain> {
        self.flying.iter().copied().chain(self.stamps.stowaways.grains(&self.physics))
    }

    /// Makes a body of pixels that are already booked.
    pub fn add_body(&mut self, shape: Shape, traits: Traits, placement: Placement) -> BodyId {
        let body = BodyMatter::new(BodyId::from_bits(0), shape, traits);
        let solid = body.solid(&self.conditions.materials);
        let Placement { pose, velocity, spin, motion, layers, surface_speed } = placement;
        let id = self.physics.add(BodyDef { solid, pose, velocity, spin, motion, layers, surface_speed });
        self.physics.give_options(id, body.traits.options);
        self.bodies.insert(BodyMatter { id, ..body });
        self.take_in_shape(id);
        id
    }

    /// Gives a body a new shape, whose centre of mass lies at `centre` in its old frame.
    pub fn reshape_body(&mut self, id: BodyId, shape: Shape, centre: Vec2) {
        self.bodies[id].set_shape(shape);
        self.physics.reshape(id, self.bodies[id].solid(&self.conditions.materials), centre);
        self.stamps.recentre(id, centre);
        self.events.push(Event::Reshaped { body: id, shift: centre });
        self.take_in_shape(id);
    }

    fn take_in_shape(&mut self, id: BodyId) {
        let (stamps, mut site) = self.stamping();
        stamps.place(&mut site, id);
        self.bodies.watch_if_burning(id, &self.conditions.materials);
    }

    /// Forgets a body whose pixels have gone elsewhere.
    pub fn drop_body(&mut self, id: BodyId) {
        let (stamps, mut site) = self.stamping();
        stamps.lift(&mut site, id);
        self.stamps.stowaways.release(id, &self.physics, &mut self.flying);
        self.physics.remove(id);
        self.bodies.remove(id);
        self.events.push(Event::BodyGone { body: id });
    }

    /// Takes a body and its matter out of the world.
    pub fn remove_body(&mut self, id: BodyId) {
        self.bodies[id].shape.bitmap.pixels().for_each(|(_, _, cell)| self.ledger.remove(cell.material, 1));
        self.drop_body(id);
    }

    /// Puts a bitmap's pixels in flight as rubble. Its corner lies at `corner` in the frame of `whole`.
    pub fn crumble(&mut self, bitmap: &Bitmap, corner: Vec2, whole: Placement) {
        for (x, y, cell) in bitmap.pixels() {
            let position = whole.pose.to_world(corner + Vec2::centre_of(x, y));
            let cell = crumbled(cell, &self.conditions.materials, &mut self.ledger);
            self.flying.push(Grain { position, velocity: whole.velocity_at(position), cell });
        }
    }
}
