//! A user with a mouse or a finger, who sees the world and works only through the queue of events.

use std::cell::Ref;

use sandcastle_engine::{Vec2, World};

use crate::routes::ROUTES;
use crate::sandbox::Sandbox;
use crate::sandbox::workspace::Workspace;
use crate::shell::app::{App, Context, Event, Key, Link, MouseButton};
use crate::shell::assets::Assets;
use crate::shell::input::rehearsal::{PHONES, Window};
use crate::shell::storage::MemoryStore;

pub struct Hand {
    pub app: App,
    pub is_finger: bool,
    sandbox: Sandbox,
}

impl Hand {
    pub fn on(scene: &str, window: Window) -> Self {
        Self::following(&Link::to_level("sandbox", scene), &MemoryStore::default(), window)
    }

    pub fn following(link: &Link, store: &MemoryStore, window: Window) -> Self {
        let mut cx = Context::headless(Assets::builtin()).with_routes(ROUTES).with_store(store.clone());
        cx.settings.site = "https://example.org/".into();
        let sandbox = Sandbox::open(link, &mut cx).unwrap();
        let mut app = App::new(cx, Box::new(sandbox.clone()));
        app.fill_window(window);
        Self { app, is_finger: PHONES.contains(&window), sandbox }
    }

    pub fn workspace(&self) -> Ref<'_, Workspace> {
        self.sandbox.workspace()
    }

    pub fn world(&self) -> Ref<'_, World> {
        Ref::map(self.workspace(), |workspace| &workspace.bench.model().world)
    }

    pub fn press(&mut self, labels: &[&str]) {
        for label in labels {
            self.app.step();
            self.app.settle();
            self.trace(&[self.app.place_of(label)], 0);
        }
        self.app.step();
    }

    /// Through places in the world. With one place it is a click.
    pub fn stroke(&mut self, path: &[Vec2]) {
        self.app.settle();
        let camera = self.workspace().camera;
        self.trace(&path.iter().map(|&place| camera.to_canvas(place)).collect::<Vec<_>>(), 0);
    }

    /// Through places on the canvas, with a rest of so many steps before it lets go.
    pub fn trace(&mut self, path: &[Vec2], rest: u32) {
        let (scale, is_finger) = (self.app.viewport().scale as f32, self.is_finger);
        let moves =
            path.iter().map(|&to| if is_finger { Event::FingerMove(1, to * scale) } else { Event::Move(to * scale) });
        let (down, up) = match is_finger {
            true => (vec![Event::FingerDown(1, path[0] * scale)], Event::FingerUp(1)),
            false => (
                vec![Event::Move(path[0] * scale), Event::Button(MouseButton::Left, true)],
                Event::Button(MouseButton::Left, false),
            ),
        };
        super::send(&mut self.app, down.into_iter().chain(moves));
        self.app.run(rest);
        super::send(&mut self.app, [up]);
    }

    /// With two fingers or the right button, on the canvas.
    pub fn pan(&mut self, from: Vec2, by: Vec2) {
        self.app.settle();
        let scale = self.app.viewport().scale as f32;
        let (from, to, gap) = (from * scale, (from + by) * scale, Vec2::new(-60.0, 0.0) * scale);
        let [down, up] = [true, false].map(|is_down| Event::Button(MouseButton::Right, is_down));
        if !self.is_finger {
            return super::send(&mut self.app, [Event::Move(from), down, Event::Move(to), up]);
        }
        super::send(&mut self.app, [Event::FingerDown(1, from), Event::FingerDown(2, from + gap)]);
        self.app.event(Event::FingerMove(1, to));
        super::send(&mut self.app, [Event::FingerMove(2, to + gap), Event::FingerUp(1), Event::FingerUp(2)]);
    }

    /// A finger holds a button, and a desktop's other hand an arrow key.
    pub fn drive(&mut self, key: Key, steps: u32) {
        self.app.step();
        self.app.settle();
        if self.is_finger {
            let way = format!("{key:?}").to_lowercase();
            return self.trace(&[self.app.place_of(&format!("Drive {way}"))], steps);
        }
        self.app.event(Event::KeyDown(key));
        self.app.run(steps);
        super::send(&mut self.app, [Event::KeyUp(key)]);
    }

    pub fn shared_link(&self) -> Link {
        Link::from_address(&self.app.cx.last_copied).unwrap()
    }

    pub fn toasts(&self) -> String {
        self.app.status()["app"]["toasts"].to_string()
    }
}
