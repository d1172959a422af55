//! Box2D through its C interface, with its default settings and its own threads.

use boxdd_sys::ffi::*;

use crate::protocol::{Crater, Engine, FRICTION, GRAVITY, PIXELS_PER_METRE, Piece, Point, Shape, Trial};
use crate::{MOTOR_TORQUE, metres, middle, walls};

pub struct Box2d {
    world: b2WorldId,
    bodies: Vec<b2BodyId>,
}

pub fn version() -> String {
    // SAFETY: it takes nothing and returns plain numbers.
    let b2Version { major, minor, revision } = unsafe { b2GetVersion() };
    format!("{major}.{minor}.{revision}")
}

fn vector(point: Point, origin: Point) -> b2Vec2 {
    let [x, y] = metres(point, origin);
    b2Vec2 { x, y }
}

fn add_body(world: b2WorldId, piece: &Piece) -> b2BodyId {
    let origin = middle(piece);
    // SAFETY: every definition starts as Box2D's default, and every pointer outlives the call that takes it.
    unsafe {
        let type_ = if piece.is_fixed { b2BodyType_b2_staticBody } else { b2BodyType_b2_dynamicBody };
        let mut def = b2BodyDef { type_, position: vector(origin, [0.0; 2]), ..b2DefaultBodyDef() };
        def.linearVelocity = vector(piece.velocity, [0.0; 2]);
        let body = b2CreateBody(world, &def);
        let mut def = b2ShapeDef { density: piece.density, ..b2DefaultShapeDef() };
        def.material.friction = FRICTION;
        if piece.is_ghost {
            def.filter.maskBits = 0;
        }
        for shape in &piece.shapes {
            match shape {
                Shape::Polygon(corners) => {
                    let corners: Vec<b2Vec2> = corners.iter().map(|&corner| vector(corner, origin)).collect();
                    let hull = b2ComputeHull(corners.as_ptr(), corners.len() as i32);
                    assert!(hull.count >= 3, "Box2D takes convex polygons of 3 to 8 corners");
                    b2CreatePolygonShape(body, &def, &b2MakePolygon(&hull, 0.0))
                }
                &Shape::Disc { centre, radius } => {
                    let circle = b2Circle { center: vector(centre, origin), radius: radius / PIXELS_PER_METRE };
                    b2CreateCircleShape(body, &def, &circle)
                }
            };
        }
        body
    }
}

impl Box2d {
    pub fn new(trial: &Trial) -> Self {
        assert!(trial.hills.is_empty(), "Box2D has no ground that can be dug");
        // SAFETY: as in `add_body`.
        unsafe {
            let world = b2CreateWorld(&b2WorldDef {
                gravity: b2Vec2 { x: 0.0, y: if trial.is_weightless { 0.0 } else { GRAVITY } },
                enableSleep: trial.may_sleep,
                workerCount: trial.threads as i32,
                ..b2DefaultWorldDef()
            });
            let walls = add_body(world, &walls(trial));
            let bodies: Vec<b2BodyId> = trial.bodies.iter().map(|piece| add_body(world, piece)).collect();
            for hinge in &trial.hinges {
                let (mut def, at) = (b2DefaultRevoluteJointDef(), vector(hinge.at, [0.0; 2]));
                def.base.bodyIdA = hinge.bodies.1.map_or(walls, |second| bodies[second]);
                def.base.bodyIdB = bodies[hinge.bodies.0];
                def.base.localFrameA.p = b2Body_GetLocalPoint(def.base.bodyIdA, at);
                def.base.localFrameB.p = b2Body_GetLocalPoint(def.base.bodyIdB, at);
                if let Some(speed) = hinge.speed {
                    (def.enableMotor, def.motorSpeed, def.maxMotorTorque) = (true, speed.to_radians(), MOTOR_TORQUE);
                }
                b2CreateRevoluteJoint(world, &def);
            }
            Self { world, bodies }
        }
    }
}

impl Engine for Box2d {
    /// Its trials have no ground that can be dug.
    fn dig(&mut self, _: Crater) {}

    fn step(&mut self) {
        // SAFETY: the world is never destroyed.
        unsafe { b2World_Step(self.world, 1.0 / 60.0, 4) }
    }

    fn positions(&self) -> Vec<Point> {
        // SAFETY: no body is ever destroyed.
        let positions = self.bodies.iter().map(|&body| unsafe { b2Body_GetWorldCenter(body) });
        positions.map(|at| [at.x * PIXELS_PER_METRE, at.y * PIXELS_PER_METRE]).collect()
    }
}
