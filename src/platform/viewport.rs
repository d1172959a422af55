//! The one mapping between a window's pixels and the canvas's, shared by the pointer and every renderer.

use sandcastle_engine::Vec2;

const WIDE: [u32; 2] = [640, 360];
/// The CPC's screen, and the least that any screen must cope with. A smaller window shows a part of it.
const SMALLEST: [u32; 2] = [320, 200];
/// A window this close to the next scale gets it, rather than a much wider view.
const ROUND_UP: f32 = 0.3;

/// The canvas that a screen would like. The canvas fills the window, so it is seldom just that size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// About 640×360, but anything from 320×200 up, so that pixels stay large enough to see and touch.
    Wide,
    /// At least the CPC's 320×200.
    Cpc,
    /// At least this width and height, if the window has that many pixels.
    Fit(u32, u32),
}

/// The canvas starts at the window's top left. Its last column and row may be cut short.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Viewport {
    pub window: [u32; 2],
    pub canvas: [u32; 2],
    /// Window pixels across one canvas pixel.
    pub scale: u32,
}

impl Viewport {
    /// `density` is the system's scale factor: window pixels across one that is comfortable to look at.
    pub fn new(window: [u32; 2], density: f32, layout: Layout) -> Self {
        let times = |[w, h]: [u32; 2]| (window[0] as f32 / w.max(1) as f32).min(window[1] as f32 / h.max(1) as f32);
        let scale = match layout {
            Layout::Wide => (times(WIDE) + ROUND_UP).max(density.round()).min(times(SMALLEST)),
            Layout::Cpc => times(SMALLEST),
            Layout::Fit(w, h) => times([w.max(SMALLEST[0]), h.max(SMALLEST[1])]),
        };
        let scale = (scale as u32).max(1);
        Self { window, canvas: [0, 1].map(|axis| window[axis].div_ceil(scale).max(SMALLEST[axis])), scale }
    }

    /// For when there is no window.
    pub fn preferred(layout: Layout) -> Self {
        let size = match layout {
            Layout::Wide => WIDE,
            Layout::Cpc => SMALLEST,
            Layout::Fit(w, h) => [w.max(SMALLEST[0]), h.max(SMALLEST[1])],
        };
        Self { window: size, canvas: size, scale: 1 }
    }

    pub fn to_canvas(self, window: Vec2) -> Vec2 {
        Vec2::new(window.x / self.scale as f32, window.y / self.scale as f32)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn common_screens_get_a_sensible_canvas() {
        for (window, density, layout, scale, canvas) in [
            ([1280, 720], 1.0, Layout::Wide, 2, [640, 360]),
            ([1920, 1080], 1.25, Layout::Wide, 3, [640, 360]),
            ([2560, 1440], 1.0, Layout::Wide, 4, [640, 360]),
            ([1366, 650], 1.0, Layout::Wide, 2, [683, 325]),
            ([1170, 2532], 3.0, Layout::Wide, 3, [390, 844]),
            ([1170, 2532], 3.0, Layout::Cpc, 3, [390, 844]),
            ([1280, 720], 1.0, Layout::Cpc, 3, [427, 240]),
            ([0, 0], 2.0, Layout::Wide, 1, [320, 200]),
            ([1, 1], 1.0, Layout::Fit(0, 0), 1, [320, 200]),
        ] {
            assert_eq!(Viewport::new(window, density, layout), Viewport { window, canvas, scale });
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn each_corner_of_the_window_is_a_corner_of_the_canvas(w in 320..5000_u32, h in 200..3000_u32, quarters in 4..13_u8) {
            for layout in [Layout::Wide, Layout::Cpc] {
                let view = Viewport::new([w, h], f32::from(quarters) / 4.0, layout);
                prop_assert_eq!(view.to_canvas(Vec2::ZERO).cell(), (0, 0));
                let last = view.to_canvas(Vec2::new(w as f32 - 1.0, h as f32 - 1.0)).cell();
                prop_assert_eq!(last, (view.canvas[0] as i32 - 1, view.canvas[1] as i32 - 1));
            }
        }
    }
}
