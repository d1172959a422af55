//! What the pieces feel of a world that they are no part of.

use sandcastle_engine::{BodyRef, Edges, Kind, Material, Vec2, World};

/// What is at one cell.
#[derive(Clone, Copy)]
pub struct Touch<'a> {
    pub material: Material,
    pub body: Option<BodyRef<'a>>,
    /// Solid, powder, or a wall of the world.
    pub is_firm: bool,
}

impl<'a> Touch<'a> {
    pub fn at(world: &'a World, x: i32, y: i32) -> Self {
        let settings = world.settings();
        let is_beyond = x < 0 || x >= settings.width as i32 || y >= settings.height as i32;
        let (material, body) = if is_beyond || y < 0 { (Material::AIR, None) } else { world.matter_at(x, y) };
        let is_firm =
            matches!(material.kind(), Kind::Solid | Kind::Powder) || (is_beyond && settings.edges != Edges::Open);
        Self { material, body: body.and_then(|id| world.body(id)), is_firm }
    }

    pub fn of(world: &'a World, point: Vec2) -> Self {
        let (x, y) = point.cell();
        Self::at(world, x, y)
    }

    pub fn is(&self, kind: Kind) -> bool {
        self.material.kind() == kind
    }

    /// How the matter here moves.
    pub fn velocity(&self, point: Vec2) -> Vec2 {
        self.body.map_or(Vec2::ZERO, |body| {
            let arm = point - body.position();
            body.velocity() + Vec2::new(-arm.y, arm.x) * body.spin().to_radians()
        })
    }
}
