//! Where a level's cells are on the canvas. The wheel or two fingers zoom in, where one cell matters.

use sandcastle_engine::Vec2;

use crate::sandfall::stroke::Cell;
use crate::shell::app::Input;
use crate::shell::ui::Rect;

/// A cell of this many pixels is as wide as a fingertip.
const LARGEST_CELL: f32 = 32.0;
const ZOOM_PER_NOTCH: f32 = 1.25;

#[derive(Default)]
pub struct Camera {
    room: Rect,
    size: (i32, i32),
    /// Pixels across a cell. Cells are drawn at the whole number below it.
    zoom: f32,
    /// The level's top left corner on the canvas.
    corner: Vec2,
}

impl Camera {
    pub fn update(&mut self, room: Rect, size: (i32, i32), input: &Input) {
        let whole = (room.w / size.0).min(room.h / size.1).max(1) as f32;
        if (room, size) != (self.room, self.size) {
            *self = Self { room, size, zoom: whole, corner: Vec2::ZERO };
        }
        let pointer = &input.pointer;
        let drag = if pointer.middle.down { pointer.motion } else { Vec2::ZERO };
        let by_mouse = (pointer.position, drag, ZOOM_PER_NOTCH.powf(input.wheel.y));
        let (centre, motion, factor) = input.pinch.map_or(by_mouse, |pinch| (pinch.centre, pinch.motion, pinch.zoom));
        let before = self.side() as f32;
        self.zoom = (self.zoom * factor).clamp(whole, LARGEST_CELL.max(whole));
        self.corner = centre + (self.corner - centre) * (self.side() as f32 / before) + motion;
        self.keep_in_view();
    }

    /// Scrolls as little as will show the cell.
    pub fn show(&mut self, cell: Cell) {
        let (rect, room) = (self.rect(cell), self.room);
        let dx = (room.x - rect.x).max(0) + (room.right() - rect.right()).min(0);
        let dy = (room.y - rect.y).max(0) + (room.bottom() - rect.bottom()).min(0);
        self.corner += Vec2::new(dx as f32, dy as f32);
        self.keep_in_view();
    }

    /// Along each axis, centres a level that fits and leaves no gap beside one that does not.
    fn keep_in_view(&mut self) {
        let keep = |corner: f32, start: i32, spare: i32| match spare {
            0.. => (start + spare / 2) as f32,
            _ => corner.clamp((start + spare) as f32, start as f32),
        };
        let (room, level) = (self.room, self.level_rect());
        self.corner =
            Vec2::new(keep(self.corner.x, room.x, room.w - level.w), keep(self.corner.y, room.y, room.h - level.h));
    }

    pub fn side(&self) -> i32 {
        self.zoom as i32
    }

    pub fn room(&self) -> Rect {
        self.room
    }

    pub fn level_rect(&self) -> Rect {
        Rect { w: self.size.0 * self.side(), h: self.size.1 * self.side(), ..self.rect((0, 0)) }
    }

    pub fn rect(&self, (x, y): Cell) -> Rect {
        let ((left, top), side) = (self.corner.cell(), self.side());
        Rect::new(left + x * side, top + y * side, side, side)
    }

    /// May be outside the level.
    pub fn cell_at(&self, point: Vec2) -> Cell {
        let ((x, y), first) = (point.cell(), self.rect((0, 0)));
        ((x - first.x).div_euclid(first.w), (y - first.y).div_euclid(first.h))
    }
}
