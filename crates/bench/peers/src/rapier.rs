//! Rapier with its default settings. Ground that can be dug is a polyline for each chunk.

use rapier2d::prelude::{
    ColliderBuilder, ColliderHandle, InteractionGroups, PhysicsWorld, RevoluteJointBuilder, RigidBodyBuilder,
    RigidBodyHandle, Vector,
};

use crate::protocol::{Crater, Engine, FRICTION, GRAVITY, PIXELS_PER_METRE, Piece, Point, Shape, Trial};
use crate::terrain::Terrain;
use crate::{MOTOR_TORQUE, metres, middle, walls};

/// How hard a motor corrects its speed.
const MOTOR_GAIN: f32 = 1e5;

pub struct Rapier {
    world: PhysicsWorld,
    bodies: Vec<RigidBodyHandle>,
    terrain: Terrain,
    chunks: Vec<Option<ColliderHandle>>,
}

impl Rapier {
    pub fn new(trial: &Trial) -> Self {
        let mut world = PhysicsWorld::new();
        world.gravity = Vector::new(0.0, if trial.is_weightless { 0.0 } else { GRAVITY });
        let walls = add_body(&mut world, &walls(trial), false);
        let bodies: Vec<_> = trial.bodies.iter().map(|piece| add_body(&mut world, piece, trial.may_sleep)).collect();
        for hinge in &trial.hinges {
            let ends = [hinge.bodies.1.map_or(walls, |second| bodies[second]), bodies[hinge.bodies.0]];
            let [first, second] =
                ends.map(|body| Vector::from(metres(hinge.at, [0.0; 2])) - world.bodies[body].translation());
            let mut joint = RevoluteJointBuilder::new().local_anchor1(first).local_anchor2(second);
            if let Some(speed) = hinge.speed {
                joint = joint.motor_velocity(speed.to_radians(), MOTOR_GAIN).motor_max_force(MOTOR_TORQUE);
            }
            world.insert_impulse_joint(ends[0], ends[1], joint.contacts_enabled(false));
        }
        let terrain = Terrain::new(trial);
        let mut rapier = Self { world, bodies, chunks: vec![None; terrain.chunk_count()], terrain };
        (0..rapier.chunks.len()).for_each(|chunk| rapier.rebuild(chunk));
        rapier
    }

    fn rebuild(&mut self, chunk: usize) {
        if let Some(old) = self.chunks[chunk].take() {
            self.world.remove_collider(old);
        }
        let (mut points, mut segments) = (Vec::new(), Vec::new());
        for chain in self.terrain.outline(chunk) {
            let first = points.len() as u32;
            segments.extend((first + 1..first + chain.len() as u32).map(|end| [end - 1, end]));
            points.extend(chain.iter().map(|&[x, y]| Vector::new(x as f32, y as f32) / PIXELS_PER_METRE));
        }
        if !segments.is_empty() {
            let polyline = ColliderBuilder::oriented_polyline(points, Some(segments)).friction(FRICTION);
            self.chunks[chunk] = Some(self.world.insert_collider(polyline, None));
        }
    }
}

fn add_body(world: &mut PhysicsWorld, piece: &Piece, may_sleep: bool) -> RigidBodyHandle {
    let origin = middle(piece);
    let body = if piece.is_fixed { RigidBodyBuilder::fixed() } else { RigidBodyBuilder::dynamic() };
    let body = body.translation(metres(origin, [0.0; 2]).into()).linvel(metres(piece.velocity, [0.0; 2]).into());
    let body = world.insert_body(body.can_sleep(may_sleep));
    let groups = if piece.is_ghost { InteractionGroups::none() } else { InteractionGroups::all() };
    for shape in &piece.shapes {
        let collider = collider(shape, origin).friction(FRICTION).density(piece.density).collision_groups(groups);
        world.insert_collider(collider, Some(body));
    }
    body
}

fn collider(shape: &Shape, origin: Point) -> ColliderBuilder {
    let place = |point: &Point| Vector::from(metres(*point, origin));
    match shape {
        Shape::Disc { centre, radius } => ColliderBuilder::ball(radius / PIXELS_PER_METRE).translation(place(centre)),
        Shape::Polygon(corners) => match corners.iter().map(place).collect::<Vec<_>>()[..] {
            // Rapier has a faster path for boxes.
            [a, b, c, d] if a.y == b.y && b.x == c.x && c.y == d.y && d.x == a.x => {
                ColliderBuilder::cuboid((c.x - a.x) / 2.0, (c.y - a.y) / 2.0).translation((a + c) / 2.0)
            }
            ref corners => ColliderBuilder::convex_hull(corners).expect("a trial's polygons have an area"),
        },
    }
}

impl Engine for Rapier {
    fn dig(&mut self, crater: Crater) {
        for chunk in self.terrain.dig(crater) {
            self.rebuild(chunk);
        }
    }

    fn step(&mut self) {
        self.world.step();
    }

    fn positions(&self) -> Vec<Point> {
        self.bodies.iter().map(|&body| (self.world.bodies[body].center_of_mass() * PIXELS_PER_METRE).into()).collect()
    }
}
