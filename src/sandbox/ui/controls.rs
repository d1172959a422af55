//! The pointer on the world, and the keys that have no button.

use sandcastle_engine::{Material, Vec2};

use super::driving::Claims;
use super::help;
use crate::sandbox::camera::Camera;
use crate::sandbox::rules::{Bench, Tool};
use crate::sandbox::workspace::Workspace;
use crate::shell::app::{Context, Input, Key, Press};
use crate::siege::kit::Tuning;

/// Canvas pixels in each step for which an arrow key is held.
const KEY_PAN: f32 = 6.0;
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

impl Controls {
    pub fn follow(&mut self, input: &Input, claims: Claims, workspace: &mut Workspace, cx: &mut Context) {
        self.follow_keys(input, workspace, cx);
        workspace.camera.pan((input.arrows() - claims.part_of(input.arrows())) * -KEY_PAN);
        self.follow_pointer(input, workspace, cx);
    }

    fn follow_pointer(&mut self, input: &Input, workspace: &mut Workspace, cx: &mut Context) {
        let pointer = &input.pointer;
        if input.retracted {
            workspace.bench.take_back(&Tuning::load(&cx.assets));
        }
        // The stroke was cancelled, or its release came while the shell was asking a question of its own.
        if !pointer.left.down && !pointer.left.released {
            workspace.bench.cancel();
        }
        self.move_camera(input, &mut workspace.camera);
        let at = workspace.camera.to_world(pointer.position);
        let is_on_world = pointer.is_inside && !pointer.over_ui && input.pinch.is_none();
        self.hover = (is_on_world || workspace.bench.gesture().is_some()).then_some(at);
        if let Err(problem) = self.use_tool(input, at, workspace, cx) {
            workspace.bench.cancel();
            cx.play("deny");
            cx.toast(problem);
        }
    }

    fn use_tool(&mut self, input: &Input, at: Vec2, workspace: &mut Workspace, cx: &mut Context) -> Result<(), String> {
        let (left, tool) = (input.pointer.left, workspace.bench.kit.tool);
        if left.pressed {
            self.pressed_at_step = cx.steps();
            workspace.bench.press(at).map_err(|error| error.to_string())?;
            self.is_panning = workspace.bench.gesture().is_none();
        } else if workspace.bench.gesture().is_some() {
            // The path's first point is the last step's, which the camera may have left since.
            let path = input.pointer.path.iter().skip(1).map(|&point| workspace.camera.to_world(point)).chain([at]);
            workspace.bench.drag(&path.collect::<Vec<_>>(), workspace.is_paused).map_err(|error| error.to_string())?;
            if matches!(tool, Tool::Paint | Tool::Dig) && (cx.steps() - self.pressed_at_step) % 12 == 1 {
                cx.play_at(if tool == Tool::Dig { "dig" } else { "pour" }, 0.4, 0.0);
            }
        }
        if left.released && workspace.bench.gesture().is_some() {
            workspace.bench.release()?;
            workspace.helps_heeded.insert(help::of(&workspace.bench));
            match tool {
                Tool::Throw => cx.play("launch"),
                Tool::Shape | Tool::Joint | Tool::Piece => cx.play("place"),
                _ => {}
            }
        }
        Ok(())
    }

    fn move_camera(&mut self, input: &Input, camera: &mut Camera) {
        let pointer = &input.pointer;
        self.is_panning &= pointer.left.down || pointer.left.released;
        let is_dragging = |press: Press| (press.down || press.released) && !press.pressed;
        if (self.is_panning && !pointer.left.pressed) || is_dragging(pointer.right) || is_dragging(pointer.middle) {
            camera.pan(pointer.motion);
        }
        if let Some(pinch) = input.pinch {
            camera.pan(pinch.motion);
            camera.zoom_by(pinch.zoom, pinch.centre);
        }
        self.wheel += input.wheel.y;
        if self.wheel.abs() >= 1.0 {
            camera.zoom_a_notch(std::mem::take(&mut self.wheel) > 0.0, pointer.position);
        }
    }

    fn follow_keys(&self, input: &Input, workspace: &mut Workspace, cx: &mut Context) {
        let is = |letter: char| input.pressed(Key::Char(letter));
        let repeats = |letter: char| input.repeated(Key::Char(letter));
        let radius = workspace.bench.kit.radius();
        match input.ctrl {
            true if repeats('y') || (repeats('z') && input.shift) => workspace.bench.redo(),
            true if repeats('z') => workspace.bench.undo(),
            true if is('s') => workspace.save(cx),
            true if is('o') => cx.pick_file(),
            true => {}
            false if repeats('[') => workspace.bench.kit.set_radius((radius / SIZE_NOTCH).floor()),
            false if repeats(']') => workspace.bench.kit.set_radius((radius * SIZE_NOTCH).ceil()),
            false if repeats('.') => workspace.step_once(),
            false if is('=') => workspace.camera.zoom_a_notch_in_place(true),
            false if is('i') => self.pick_material(&mut workspace.bench),
            false if is('r') => workspace.restart(),
            false if is('p') => workspace.take_screenshot(cx),
            false if is('g') => workspace.start_or_stop_recording(cx),
            false => {}
        }
    }

    /// Takes up the brush with whatever is under the pointer.
    fn pick_material(&self, bench: &mut Bench) {
        let Some((x, y)) = self.hover.map(Vec2::cell) else { return };
        let world = &bench.model().world;
        let (material, _) = world.matter_at(x, y);
        if material != Material::AIR {
            let name = world.materials().get(material).name.clone();
            bench.take_up(Tool::Paint);
            bench.kit.set_material(&name);
        }
    }
}
