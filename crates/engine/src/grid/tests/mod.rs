mod chemistry;
mod files;
mod looks;
mod motion;
mod paths;
mod records;

use fearless_simd::Level;
use xxhash_rust::xxh3::Xxh3;

use super::{Automaton, Grid, GridEvents, GridStep, Liquids};
use crate::base::cell::{Cell, Material};
use crate::base::math::Rect;
use crate::base::settings::Settings;
use crate::base::workers::Workers;
use crate::materials::{Ledger, Materials};

/// A grid with its books.
#[derive(Clone)]
struct Tray {
    grid: Grid,
    automaton: Automaton,
    liquids: Liquids,
    materials: Materials,
    ledger: Ledger,
    events: GridEvents,
    sprays_landed: usize,
    steps: u64,
    level: Option<Level>,
    workers: Workers,
}

impl Tray {
    fn new(width: u32, height: u32) -> Self {
        Self::with(Settings::new(width, height))
    }

    fn with(settings: Settings) -> Self {
        let (grid, materials) = (Grid::new(&settings), Materials::builtin());
        let (automaton, liquids, ledger, events) = Default::default();
        Self {
            grid,
            automaton,
            liquids,
            materials,
            ledger,
            events,
            sprays_landed: 0,
            steps: 0,
            level: Some(Level::new()),
            workers: Workers::new(1),
        }
    }

    /// Rows of symbols.
    fn of(map: &str) -> Self {
        let rows: Vec<&str> = map.split_whitespace().collect();
        let mut tray = Self::new(rows[0].len() as u32, rows.len() as u32);
        for (y, row) in (0..).zip(rows) {
            for (x, symbol) in (0..).zip(row.chars()) {
                tray.paint(tray.materials.by_symbol(symbol).unwrap(), [x, y, 1, 1], |_| true);
            }
        }
        tray
    }

    fn map(&self) -> String {
        let symbol = |&byte: &u8| self.materials.get(Material::from_byte(byte)).symbol;
        self.grid.bounds().rows().flat_map(|y| self.grid.row(y).iter().map(symbol).chain(['\n'])).collect()
    }

    fn material(&self, name: &str) -> Material {
        self.materials.find(name).unwrap()
    }

    fn paint(&mut self, material: Material, [x, y, width, height]: [i32; 4], replaces: fn(Cell) -> bool) {
        for y in y..y + height {
            self.grid.fill_span(y, x..x + width, |x, old| {
                let new = if replaces(old) { self.materials.poured(material, x, y, self.steps) } else { old };
                self.ledger.convert(old.material, new.material);
                new
            });
        }
    }

    fn fill(&mut self, name: &str, rect: [i32; 4]) -> &mut Self {
        self.paint(self.material(name), rect, |_| true);
        self
    }

    fn pour(&mut self, name: &str, rect: [i32; 4]) -> &mut Self {
        self.paint(self.material(name), rect, |old| old == Cell::AIR);
        self
    }

    fn step(&mut self) {
        let (materials, ledger, events) = (&self.materials, &mut self.ledger, &mut self.events);
        let step = &mut GridStep { number: self.steps, materials, ledger, events };
        self.automaton.step_on(self.level, &mut self.grid, &mut self.liquids, step, &mut self.workers);
        self.land_sprays();
        self.steps += 1;
    }

    /// Steps, and then checks the books.
    fn run(&mut self, steps: u64) -> &mut Self {
        (0..steps).for_each(|_| self.step());
        let mut counts = [0; 256];
        self.grid.count_into(&mut counts);
        for material in self.materials.iter() {
            assert_eq!(counts[material.index()], self.ledger.added(material) - self.ledger.removed(material));
        }
        self
    }

    /// Nothing flies here, so a drop goes into the nearest empty cell.
    fn land_sprays(&mut self) {
        for spray in &self.events.sprays[self.sprays_landed..] {
            // One that is thrown off a crest has risen out of the cell that it left.
            let row = spray.at.1 - i32::from(spray.velocity.y < -5.0);
            let around = (0..).flat_map(|reach| Rect::new(spray.at.0, row, 1, 1).grown(reach).cells());
            let (x, y) = { around }.find(|&(x, y)| self.grid.get_or_wall(x, y) == Cell::AIR).unwrap();
            self.grid.set(x, y, spray.cell);
        }
        self.sprays_landed = self.events.sprays.len();
    }

    #[track_caller]
    fn sleeps_within(&mut self, steps: u64) -> &mut Self {
        self.run(steps);
        assert!(self.grid.awake_chunks().is_empty(), "still awake:\n{}", self.map());
        self
    }

    fn cells(&self, name: &str) -> Vec<(i32, i32)> {
        let material = self.material(name);
        self.grid.bounds().cells().filter(|&(x, y)| self.grid.material(x, y) == material).collect()
    }

    fn count(&self, name: &str) -> usize {
        self.cells(name).len()
    }

    fn bounds_of(&self, name: &str) -> Rect {
        self.cells(name).into_iter().fold(Rect::EMPTY, |all, (x, y)| all.union(Rect::new(x, y, 1, 1)))
    }

    /// The highest row of a column that holds the material.
    fn surface(&self, name: &str, x: i32) -> Option<i32> {
        let material = self.material(name);
        self.grid.bounds().rows().find(|&y| self.grid.material(x, y) == material)
    }

    fn hash(&self) -> u64 {
        let mut hasher = Xxh3::new();
        self.grid.hash_into(&mut hasher);
        self.ledger.hash_into(&mut hasher);
        hasher.digest()
    }
}
