//! The pointer on the world, and the keys that have no button.

use sandcastle_engine::{Material, Vec2};

use super::Sandbox;
use super::rules::Tool;
use crate::shell::app::{Context, Input, Key, Press, Screen};

/// Canvas pixels in each step for which an arrow key is held.
const KEY_PAN: f32 = 6.0;
/// A second finger that lands within this many steps of the first began a pinch, and the first meant no edit.
const PINCH_STEPS: u64 = 20;
/// What `[` and `]` do to a tool's size.
const SIZE_NOTCH: f32 = 1.25;

#[derive(Default)]
pub struct Controls {
    /// Where in the world the tool would act.
    pub hover: Option<Vec2>,
    /// The hand has hold of the world itself.
    is_panning: bool,
    pressed_at_step: u64,
    /// Parts of a notch, as a touchpad gives them.
    wheel: f32,
}

impl Sandbox {
    pub(super) fn follow_pointer(&mut self, input: &Input, cx: &mut Context) {
        let pointer = &input.pointer;
        if input.cancelled {
            let was_pinch = !input.lost_focus && cx.steps() - self.controls.pressed_at_step < PINCH_STEPS;
            if was_pinch { self.bench.take_back() } else { self.bench.cancel() }
        }
        // The release may have come while the frame was asking a question of its own.
        if !pointer.left.down && !pointer.left.released {
            self.bench.cancel();
        }
        self.move_camera(input);
        let at = self.camera.to_world(pointer.position);
        let is_on_world = pointer.is_inside && !pointer.over_ui && input.pinch.is_none();
        self.controls.hover = (is_on_world || self.bench.gesture().is_some()).then_some(at);
        if let Err(problem) = self.use_tool(input, at, cx) {
            self.bench.cancel();
            cx.play("deny");
            cx.toast(problem);
        }
    }

    fn use_tool(&mut self, input: &Input, at: Vec2, cx: &mut Context) -> Result<(), String> {
        let (left, tool) = (input.pointer.left, self.bench.kit.tool);
        if left.pressed {
            self.controls.pressed_at_step = cx.steps();
            self.bench.press(at).map_err(|error| error.to_string())?;
            self.controls.is_panning = self.bench.gesture().is_none();
        } else if self.bench.gesture().is_some() {
            // The path's first point is the last step's, which the camera may have left since.
            let path = input.pointer.path.iter().skip(1).map(|&point| self.camera.to_world(point)).chain([at]);
            self.bench.drag(&path.collect::<Vec<_>>(), self.is_paused).map_err(|error| error.to_string())?;
            if matches!(tool, Tool::Paint | Tool::Dig) && (cx.steps() - self.controls.pressed_at_step) % 12 == 1 {
                cx.play_at(if tool == Tool::Dig { "dig" } else { "pour" }, 0.4, 0.0);
            }
        }
        if left.released && self.bench.gesture().is_some() {
            self.bench.release()?;
            self.tools_used.extend((!self.tools_used.contains(&tool)).then_some(tool));
            match tool {
                Tool::Throw => cx.play("launch"),
                Tool::Shape | Tool::Joint | Tool::Piece => cx.play("place"),
                _ => {}
            }
        }
        Ok(())
    }

    fn move_camera(&mut self, input: &Input) {
        let (pointer, controls) = (&input.pointer, &mut self.controls);
        controls.is_panning &= pointer.left.down || pointer.left.released;
        let is_dragging = |press: Press| (press.down || press.released) && !press.pressed;
        if (controls.is_panning && !pointer.left.pressed) || is_dragging(pointer.right) || is_dragging(pointer.middle) {
            self.camera.pan(pointer.motion);
        }
        self.camera.pan(input.arrows() * -KEY_PAN);
        if let Some(pinch) = input.pinch {
            self.camera.pan(pinch.motion);
            self.camera.zoom_by(pinch.zoom, pinch.centre);
        }
        controls.wheel += input.wheel.y;
        if controls.wheel.abs() >= 1.0 {
            self.camera.zoom_a_notch(std::mem::take(&mut controls.wheel) > 0.0, pointer.position);
        }
    }

    pub(super) fn follow_keys(&mut self, input: &Input, cx: &mut Context) {
        let is = |letter: char| input.pressed(Key::Char(letter));
        let repeats = |letter: char| input.repeated(Key::Char(letter));
        let radius = self.bench.kit.radius();
        match input.ctrl {
            true if repeats('y') || (repeats('z') && input.shift) => self.bench.redo(),
            true if repeats('z') => self.bench.undo(),
            true if is('s') => _ = self.save(cx),
            true if is('o') => cx.pick_file(),
            true => {}
            false if repeats('[') => self.bench.kit.set_radius((radius / SIZE_NOTCH).floor()),
            false if repeats(']') => self.bench.kit.set_radius((radius * SIZE_NOTCH).ceil()),
            false if repeats('.') => (self.is_paused, self.is_nudged) = (true, true),
            false if is('=') => self.camera.zoom_a_notch(true, self.camera.centre()),
            false if is('i') => self.pick_material(),
            false if is('r') => self.restart(),
            false if is('p') => self.take_screenshot(cx),
            false if is('g') => self.start_or_stop_recording(cx),
            false => {}
        }
    }

    pub(super) fn restart(&mut self) {
        self.bench.replace(self.source.start.clone());
    }

    /// Takes up the brush with whatever is under the pointer.
    fn pick_material(&mut self) {
        let Some((x, y)) = self.controls.hover.map(Vec2::cell) else { return };
        let world = &self.bench.model().world;
        let (material, _) = world.matter_at(x, y);
        if material != Material::AIR {
            let name = world.materials().get(material).name.clone();
            self.bench.kit.tool = Tool::Paint;
            self.bench.kit.set_material(&name);
        }
    }
}
