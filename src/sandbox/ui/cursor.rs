//! What the tool in hand is about to do, drawn over the world.

use sandcastle_engine::Vec2;

use crate::sandbox::camera::Camera;
use crate::sandbox::rules::{Bench, Gesture, Model, Piece, Sketch, Tool, arc, spot};
use crate::shell::assets::Assets;
use crate::shell::ui::palette::{INK, ORANGE, WHITE, YELLOW, fade};
use crate::shell::ui::{Canvas, Colour, Stance};
use crate::siege::kit::{Role, Side, team};

/// Steps between the dots of a throw's arc, and how many dots there are.
const ARC_DOTS: (usize, usize) = (3, 16);

struct Pen<'a> {
    canvas: &'a mut Canvas,
    camera: Camera,
}

/// `hover` is the pointer's place in the world.
pub fn draw(canvas: &mut Canvas, bench: &Bench, camera: Camera, hover: Option<Vec2>, assets: &Assets) {
    let (Some(at), kit, mut pen) = (hover, &bench.kit, Pen { canvas, camera }) else { return };
    if let Some(moved) = bench.gesture().and_then(Gesture::moved_piece) {
        return pen.ghost(moved.piece, moved.side, bench.model(), at, assets);
    }
    match (kit.tool, bench.gesture()) {
        (Tool::Throw, Some(gesture)) => pen.sling(gesture, bench.model().world.settings().gravity),
        (Tool::Shape, Some(gesture)) => pen.sketch(&gesture.sketch()),
        (Tool::Blast, _) => pen.ring(at, kit.radius(), ORANGE),
        (Tool::Paint | Tool::Dig | Tool::Throw | Tool::Shape, _) => pen.ring(at, kit.radius(), WHITE),
        (Tool::Grab, Some(Gesture { grip: Some(grip), .. })) => {
            if let Some(point) = grip.point(&bench.model().world) {
                pen.tie(point, at);
            }
        }
        (Tool::Grab, _) => {}
        (Tool::Joint, Some(gesture)) if kit.fastening.has_length() => pen.tie(gesture.start(), at),
        (Tool::Joint, _) => pen.dot(spot(&bench.model().world, kit.fastening, at), YELLOW),
        (Tool::Piece, _) => match kit.piece {
            Some(piece) => pen.ghost(piece, kit.side, bench.model(), at, assets),
            None => pen.ring(at, 5.0, ORANGE),
        },
    }
}

/// Its marks have a dark edge, so that they show on sky and on snow alike.
impl Pen<'_> {
    fn ring(&mut self, centre: Vec2, radius: f32, colour: Colour) {
        let (centre, radius) = (self.camera.to_canvas(centre), (radius * self.camera.zoom()).max(2.0));
        self.canvas.ring(centre, radius + 1.0, fade(INK, 0.5));
        self.canvas.ring(centre, radius, colour);
    }

    fn dot(&mut self, at: Vec2, colour: Colour) {
        self.canvas.disc(self.camera.to_canvas(at), 2.6, fade(INK, f32::from(colour[3]) / 255.0));
        self.canvas.disc(self.camera.to_canvas(at), 1.6, colour);
    }

    fn line(&mut self, from: Vec2, to: Vec2) {
        let ([from, to], below) = ([from, to].map(|point| self.camera.to_canvas(point)), Vec2::new(1.0, 1.0));
        self.canvas.line(from + below, to + below, fade(INK, 0.6));
        self.canvas.line(from, to, WHITE);
    }

    fn tie(&mut self, from: Vec2, to: Vec2) {
        self.line(from, to);
        [from, to].into_iter().for_each(|end| self.dot(end, YELLOW));
    }

    fn sling(&mut self, gesture: &Gesture, gravity: f32) {
        let (from, (gap, count)) = (gesture.start(), ARC_DOTS);
        for (index, point) in arc(from, gesture.pointer, gravity).skip(gap - 1).step_by(gap).take(count).enumerate() {
            self.dot(point, fade(WHITE, 1.3 - index as f32 / count as f32));
        }
        self.tie(from, gesture.pointer);
        self.ring(from, gesture.kit.radius(), WHITE);
    }

    fn sketch(&mut self, sketch: &Sketch) {
        match sketch {
            Sketch::Polygon(corners) => {
                corners.iter().zip(corners.iter().cycle().skip(1)).for_each(|(&from, &to)| self.line(from, to));
            }
            Sketch::Stroke(points, radius) => {
                points.windows(2).for_each(|pair| self.line(pair[0], pair[1]));
                points.first().into_iter().chain(points.last()).for_each(|&end| self.ring(end, *radius, WHITE));
            }
        }
    }

    fn ghost(&mut self, piece: Piece, side: Side, model: &Model, at: Vec2, assets: &Assets) {
        let name = match piece {
            Piece::Figure(role) => format!("{}_stand", role.name()),
            Piece::Guard => format!("{}_stand", Role::Spearman.name()),
            Piece::Catapult => "catapult".to_owned(),
            Piece::Banner => "banner".to_owned(),
        };
        let stance = Stance::default().team(team(side));
        let stance = stance.flip(model.pieces.facing(side) < 0.0).scale(self.camera.zoom() as i32).opacity(0.6);
        let (x, y) = self.camera.to_canvas(model.footing(at) - Vec2::new(0.5, 1.0)).cell();
        self.canvas.sprite(&assets.sprite(&format!("siege/{}_{name}", side.name())), x, y, stance);
    }
}
