//! Which widget the keyboard is on.

use super::Rect;
use super::item::Item;
use crate::platform::Key;
use crate::shell::input::Input;

#[derive(Default)]
pub struct Focus {
    pub on: Option<Rect>,
    /// From the first use of the keyboard until the next click.
    pub is_shown: bool,
    pub is_pressed: bool,
}

impl Focus {
    /// Moves among `items`, and takes the key that presses one out of `input`.
    pub fn follow(&mut self, input: &mut Input, items: &[Item], is_menu: bool) {
        let controls: Vec<Rect> = items.iter().filter_map(Item::control).map(|(rect, _)| rect).collect();
        let mut index = controls.iter().position(|&rect| Some(rect) == self.on);
        if !is_menu && (!self.is_shown || input.pressed(Key::Escape)) {
            index = None;
        } else if index.is_none() && is_menu && !controls.is_empty() {
            let primary = items.iter().find(|item| matches!(item, Item::Button(b, _) if b.primary && b.enabled));
            index = controls.iter().position(|&rect| Some(rect) == primary.and_then(Item::widget)).or(Some(0));
        }
        if input.repeated(Key::Tab) && !controls.is_empty() {
            let turn = if input.shift { controls.len() - 1 } else { 1 };
            index = Some(index.map_or(0, |index| (index + turn) % controls.len()));
            self.is_shown = true;
        }
        self.on = index.map(|index| controls[index]);
        self.is_pressed = false;
        let Some(focused) = self.on else { return };

        let on_slider = items.iter().any(|item| matches!(item, Item::Slider(rect, ..) if *rect == focused));
        for (key, dx, dy) in [(Key::Left, -1, 0), (Key::Right, 1, 0), (Key::Up, 0, -1), (Key::Down, 0, 1)] {
            if is_menu && input.repeated(key) {
                self.is_shown = true;
                if !(on_slider && dy == 0) {
                    self.on = neighbour(focused, &controls, dx, dy).or(self.on);
                }
            }
        }
        // Never Space, which games fire with: a player who goes on tapping it would skip the verdict.
        self.is_pressed = input.pressed(Key::Enter);
        if self.is_pressed {
            input.forget_key();
        }
    }
}

/// The nearest control in a direction. Going sideways counts for more than going far.
fn neighbour(from: Rect, controls: &[Rect], dx: i32, dy: i32) -> Option<Rect> {
    let cost = |to: Rect| {
        let (x, y) = (to.centre().0 - from.centre().0, to.centre().1 - from.centre().1);
        let gap_x = (to.x - from.right()).max(from.x - to.right());
        let gap_y = (to.y - from.bottom()).max(from.y - to.bottom());
        let (gap_ahead, gap_aside) = if dx == 0 { (gap_y, gap_x) } else { (gap_x, gap_y) };
        (x * dx + y * dy > 0 && gap_ahead >= 0)
            .then_some(4 * gap_ahead + 12 * gap_aside.max(0) + (x * dy + y * dx).abs() / 4)
    };
    controls.iter().filter_map(|&to| Some((cost(to)?, to))).min_by_key(|&(cost, _)| cost).map(|(_, to)| to)
}
