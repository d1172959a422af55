//! Which part of the world is on the canvas, and how large.

use sandcastle_engine::Vec2;

use crate::shell::ui::Rect;

/// Canvas pixels to a cell. Whole numbers keep cells square and sharp.
const ZOOMS: [f32; 7] = [0.5, 1.0, 2.0, 3.0, 4.0, 6.0, 8.0];
/// The share of its lag that a camera makes up in each step of following.
const CATCHING_UP: f32 = 0.1;

#[derive(Clone, Copy)]
pub struct Camera {
    /// The point of the world at the middle of the area's bottom edge, which stays put when the window changes shape.
    foot: Vec2,
    /// What a pinch has asked for so far. The zoom is the nearest of `ZOOMS`.
    wish: f32,
    /// The part of the canvas between the bars.
    area: Rect,
    world: Vec2,
}

impl Camera {
    /// On the middle of the ground, and enlarged if the whole world then still fits.
    pub fn new(world: Vec2, area: Rect) -> Self {
        let fits = |zoom: &f32| world.x * zoom <= area.w as f32 && world.y * zoom <= area.h as f32;
        let wish = ZOOMS.into_iter().rfind(fits).unwrap_or(1.0).max(1.0);
        Self { foot: Vec2::new(world.x / 2.0, world.y), wish, area, world }
    }

    /// Call it in every step. A world of another size is looked at afresh, with `subject` in sight if it has one.
    pub fn fit(&mut self, world: Vec2, area: Rect, subject: impl FnOnce() -> Option<Vec2>) {
        if world != self.world {
            *self = Self::new(world, area);
            subject().into_iter().for_each(|subject| self.pan(self.centre() - self.to_canvas(subject)));
        }
        self.area = area;
        self.pan(Vec2::ZERO);
    }

    pub fn zoom(&self) -> f32 {
        let miss = |zoom: &f32| (zoom / self.wish).max(self.wish / zoom);
        ZOOMS.into_iter().min_by(|a, b| miss(a).total_cmp(&miss(b))).unwrap_or(1.0)
    }

    /// The point of the world at the canvas's top left, on a whole canvas pixel.
    pub fn origin(&self) -> Vec2 {
        let corner = self.foot * self.zoom() - self.foot_on_canvas();
        Vec2::new(corner.x.round(), corner.y.round()) / self.zoom()
    }

    pub fn to_world(self, canvas: Vec2) -> Vec2 {
        self.origin() + canvas / self.zoom()
    }

    pub fn to_canvas(self, world: Vec2) -> Vec2 {
        (world - self.origin()) * self.zoom()
    }

    /// Drags the world by so many canvas pixels, as far as its edges allow.
    pub fn pan(&mut self, by: Vec2) {
        let seen = Vec2::new(self.area.w as f32, self.area.h as f32) / self.zoom();
        let (foot, half) = (self.foot - by / self.zoom(), seen.x.min(self.world.x) / 2.0);
        self.foot =
            Vec2::new(foot.x.clamp(half, self.world.x - half), foot.y.clamp(seen.y.min(self.world.y), self.world.y));
    }

    /// Pans a part of the way toward a point that has left the middle of the area. Call it in every step.
    pub fn follow(&mut self, point: Vec2) {
        let (off, slack) =
            (self.to_canvas(point) - self.centre(), Vec2::new(self.area.w as f32 / 8.0, self.area.h as f32 / 4.0));
        self.pan((Vec2::new(off.x.clamp(-slack.x, slack.x), off.y.clamp(-slack.y, slack.y)) - off) * CATCHING_UP);
    }

    /// What is under `about`, on the canvas, stays there.
    pub fn zoom_by(&mut self, factor: f32, about: Vec2) {
        let (lever, before) = (about - self.foot_on_canvas(), self.zoom());
        self.wish = (self.wish * factor).clamp(ZOOMS[0], ZOOMS[ZOOMS.len() - 1]);
        self.foot += lever / before - lever / self.zoom();
        self.pan(Vec2::ZERO);
    }

    /// To the next zoom in, or out.
    pub fn zoom_a_notch(&mut self, is_in: bool, about: Vec2) {
        let now = self.zoom();
        let next = if is_in {
            ZOOMS.into_iter().find(|&zoom| zoom > now)
        } else {
            ZOOMS.into_iter().rfind(|&zoom| zoom < now)
        };
        self.zoom_by(next.unwrap_or(now) / self.wish, about);
    }

    /// For a key or a button, which points at nothing. It keeps to the middle, or to the floor if that is in sight.
    pub fn zoom_a_notch_in_place(&mut self, is_in: bool) {
        self.zoom_a_notch(is_in, if self.foot.y >= self.world.y { self.foot_on_canvas() } else { self.centre() });
    }

    pub fn centre(&self) -> Vec2 {
        self.foot_on_canvas() - Vec2::new(0.0, self.area.h as f32 / 2.0)
    }

    fn foot_on_canvas(&self) -> Vec2 {
        Vec2::new(self.area.x as f32 + self.area.w as f32 / 2.0, self.area.bottom() as f32)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const AREA: Rect = Rect::new(0, 20, 640, 300);

    #[test]
    fn zooming_keeps_what_is_under_the_pointer_there() {
        let (mut camera, pointer) = (Camera::new(Vec2::new(960.0, 720.0), AREA), Vec2::new(200.0, 100.0));
        let under = camera.to_world(pointer);
        for zoom in [2.0, 3.0, 4.0, 6.0, 8.0, 8.0] {
            camera.zoom_a_notch(true, pointer);
            assert_eq!(camera.zoom(), zoom);
            assert!((camera.to_canvas(under) - pointer).length() < 1.0);
        }
    }

    #[test]
    fn zooming_by_a_button_keeps_the_floor_in_sight() {
        let mut camera = Camera::new(Vec2::new(960.0, 720.0), AREA);
        camera.zoom_a_notch_in_place(true);
        assert_eq!((camera.zoom(), camera.to_canvas(Vec2::new(480.0, 720.0))), (2.0, Vec2::new(320.0, 320.0)));
    }

    #[test]
    fn panning_reaches_each_corner_and_stops_there() {
        let mut camera = Camera::new(Vec2::new(960.0, 720.0), AREA);
        camera.pan(Vec2::new(1e6, 1e6));
        assert_eq!(camera.to_world(Vec2::new(0.0, 20.0)), Vec2::ZERO);
        camera.pan(Vec2::new(-1e6, -1e6));
        assert_eq!(camera.to_world(Vec2::new(640.0, 320.0)), Vec2::new(960.0, 720.0));
    }
}
