//! Turns a window's events into one `Input` for each step.

use std::collections::VecDeque;

use sandcastle_engine::Vec2;

use super::state::{Input, Pinch, Press};
use super::stroke::Stroke;
use crate::platform::{Event, MouseButton, Viewport};

#[derive(Default)]
pub struct EventQueue {
    queue: VecDeque<Event>,
    input: Input,
    /// In the window's pixels, so that it stays right when the scale changes.
    position: Vec2,
    fingers: Vec<(u64, Vec2)>,
    /// From a second finger's landing until the last one lifts, no finger is the pointer.
    is_pinching: bool,
    stroke: Stroke,
}

impl EventQueue {
    pub fn push(&mut self, event: Event) {
        self.queue.push_back(event);
    }

    pub fn is_empty(&self) -> bool {
        self.queue.is_empty()
    }

    pub fn position(&self, viewport: Viewport) -> Vec2 {
        viewport.to_canvas(self.position)
    }

    /// Takes events up to the first press or release, and leaves the rest for later steps.
    pub fn next_input(&mut self, viewport: Viewport) -> Input {
        let Input { pointer, held, shift, ctrl, .. } = std::mem::take(&mut self.input);
        self.input = Input { pointer, held, shift, ctrl, ..Input::default() };
        self.input.pointer.path = vec![self.position];
        for press in self.presses() {
            *press = Press { down: press.down, ..Press::default() };
        }
        let span_before = self.span();
        while let Some(event) = self.queue.pop_front() {
            let ends_step = !matches!(
                event,
                Event::Move(_)
                    | Event::FingerMove(..)
                    | Event::Wheel(_)
                    | Event::Text(_)
                    | Event::KeyUp(_)
                    | Event::Modifiers { .. }
            );
            self.apply(event);
            if ends_step {
                break;
            }
        }

        let mut input = self.input.clone();
        let pointer = &mut input.pointer;
        pointer.path.iter_mut().for_each(|point| *point = viewport.to_canvas(*point));
        pointer.position = self.position(viewport);
        pointer.motion = pointer.position - pointer.path[0];
        input.pinch = span_before.zip(self.span()).map(|((from, old_gap), (to, gap))| Pinch {
            centre: viewport.to_canvas(to),
            motion: viewport.to_canvas(to - from),
            zoom: gap / old_gap,
        });
        self.stroke.judge(&mut input);
        input
    }

    fn apply(&mut self, event: Event) {
        match event {
            Event::Move(position) => self.move_pointer(position, false),
            Event::Leave => self.input.pointer.is_inside = false,
            Event::Button(button, is_down) => self.set_button(button, is_down),
            Event::Wheel(notches) => self.input.wheel += notches,
            Event::FingerDown(id, position) => self.land_finger(id, position),
            Event::FingerMove(id, position) => self.move_finger(id, position),
            Event::FingerUp(id) => self.lift_finger(id),
            Event::FingersCancelled => self.forget_fingers(),
            Event::KeyDown(key) => {
                (self.input.struck, self.input.is_repeat) = (Some(key), self.input.held.contains(&key));
                if !self.input.is_repeat {
                    self.input.held.push(key);
                }
            }
            Event::KeyUp(key) => self.input.held.retain(|&held| held != key),
            Event::Text(text) => self.input.text += &as_typed(&text),
            Event::Modifiers { shift, ctrl } => (self.input.shift, self.input.ctrl) = (shift, ctrl),
            Event::LostFocus => {
                self.forget_fingers();
                self.input.held.clear();
                (self.input.lost_focus, self.input.shift, self.input.ctrl) = (true, false, false);
            }
            Event::File(file) => self.input.files.extend(file),
        }
    }

    fn move_pointer(&mut self, position: Vec2, is_touch: bool) {
        self.position = position;
        self.input.pointer.path.push(position);
        (self.input.pointer.is_touch, self.input.pointer.is_inside) = (is_touch, true);
    }

    fn set_button(&mut self, button: MouseButton, is_down: bool) {
        let press = &mut *self.presses()[button as usize];
        *press = Press { down: is_down, pressed: is_down && !press.down, released: press.down && !is_down };
    }

    fn land_finger(&mut self, id: u64, position: Vec2) {
        self.fingers.retain(|&(other, _)| other != id);
        self.fingers.push((id, position));
        self.is_pinching = self.fingers.len() > 1;
        if self.is_pinching {
            self.cancel();
        } else {
            self.input.pointer.path.clear();
            self.move_pointer(position, true);
            self.set_button(MouseButton::Left, true);
        }
    }

    fn move_finger(&mut self, id: u64, position: Vec2) {
        let Some(finger) = self.fingers.iter_mut().find(|finger| finger.0 == id) else { return };
        finger.1 = position;
        if !self.is_pinching {
            self.move_pointer(position, true);
        }
    }

    fn lift_finger(&mut self, id: u64) {
        self.fingers.retain(|&(other, _)| other != id);
        if self.fingers.is_empty() {
            self.set_button(MouseButton::Left, false);
            self.input.pointer.is_inside = false;
        }
    }

    fn forget_fingers(&mut self) {
        self.fingers.clear();
        self.input.pointer.is_inside &= !self.input.pointer.is_touch;
        self.cancel();
    }

    fn cancel(&mut self) {
        self.presses().into_iter().for_each(|press| *press = Press::default());
        self.input.cancelled = true;
    }

    fn presses(&mut self) -> [&mut Press; 3] {
        let pointer = &mut self.input.pointer;
        [&mut pointer.left, &mut pointer.right, &mut pointer.middle]
    }

    /// The point between two fingers, and how far apart they are.
    fn span(&self) -> Option<(Vec2, f32)> {
        let [(_, a), (_, b)] = self.fingers[..] else { return None };
        Some(((a + b) * 0.5, (a - b).length().max(1.0)))
    }
}

/// With `\n` for each line break, and no other control character.
fn as_typed(text: &str) -> String {
    let text = text.replace("\r\n", "\n").replace('\r', "\n").replace('\t', " ");
    text.replace(|character: char| character.is_control() && character != '\n', "")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::platform::{Key, Layout};

    /// The inputs that these events make at a scale of 2.
    fn inputs(queue: Vec<Event>) -> Vec<Input> {
        let mut events = EventQueue { queue: queue.into(), ..EventQueue::default() };
        let viewport = Viewport::new([1280, 720], 1.0, Layout::Wide);
        std::iter::from_fn(|| (!events.queue.is_empty()).then(|| events.next_input(viewport))).collect()
    }

    fn at(x: f32) -> Vec2 {
        Vec2::new(x, 0.0)
    }

    #[test]
    fn a_swipe_within_one_frame_keeps_its_press_its_path_and_its_release() {
        let steps = inputs(vec![
            Event::FingerDown(7, at(20.0)),
            Event::FingerMove(7, at(40.0)),
            Event::FingerMove(7, at(90.0)),
            Event::FingerUp(7),
        ]);
        assert!(steps[0].pointer.left.pressed && steps[1].pointer.left.released);
        assert_eq!(steps[0].pointer.path, [at(10.0)]);
        assert_eq!(steps[1].pointer.path, [at(10.0), at(20.0), at(45.0)]);
    }

    #[test]
    fn a_lost_focus_cancels_a_drag_and_its_late_release() {
        let [down, up] = [true, false].map(|is_down| Event::Button(MouseButton::Left, is_down));
        let steps = inputs(vec![Event::KeyDown(Key::Left), down, Event::LostFocus, up]);
        assert!(steps[2].cancelled && !steps[2].pointer.left.down && !steps[2].held(Key::Left));
        assert!(steps.iter().all(|input| !input.pointer.left.released));
    }

    #[test]
    fn a_second_finger_turns_a_stroke_into_a_pinch() {
        let steps = inputs(vec![
            Event::FingerDown(1, at(0.0)),
            Event::FingerDown(2, at(100.0)),
            Event::FingerMove(2, at(200.0)),
            Event::Leave,
            Event::FingerUp(1),
            Event::FingerUp(2),
        ]);
        assert!(steps[1].cancelled);
        assert_eq!(steps[2].pinch, Some(Pinch { centre: at(50.0), motion: at(25.0), zoom: 2.0 }));
        assert!(steps.iter().all(|input| !input.pointer.left.released));
    }

    #[test]
    fn pasted_text_keeps_only_its_line_breaks() {
        assert_eq!(inputs(vec![Event::Text("é\r\nb\rc\td\0\u{1b}".into())])[0].text, "é\nb\nc d");
    }

    #[test]
    fn a_held_key_repeats_but_is_pressed_once() {
        let steps = inputs(vec![Event::KeyDown(Key::Up); 2]);
        assert!(steps[0].pressed(Key::Up) && steps[1].repeated(Key::Up) && !steps[1].pressed(Key::Up));
    }
}
