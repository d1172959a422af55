//! A world written out as a scene.

mod joint;

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::{Debug, Display};

use super::{Scene, VERSION, art};
use crate::base::area::Figure;
use crate::base::cell::Colour;
use crate::base::math::Rect;
use crate::sim::{BodyMatter, Traits};
use crate::world::Scheduled;
use crate::{
    Action, Area, Body, BodyId, Document, Edges, Error, GameTable, JointState, Layers, Material, Materials, Motion,
    Picture, Vec2, World,
};

/// The grid goes out in maps of about this many cells, each cropped to its matter.
const CELLS_PER_MAP: u32 = 1 << 18;

impl Scene {
    /// The text of a scene that starts where this world is now: its grid, bodies, joints and grains in flight, the
    /// actions still to come, and whatever in its materials differs from the built-in ones.
    ///
    /// Every pixel is kept. Shades and ages start afresh, and broken joints are left out.
    /// It fails if the world is past a scene's limits.
    pub fn export(world: &World) -> Result<String, Error> {
        let joints: Vec<JointState> = world.joints().filter_map(|id| world.joint(id)).filter(|j| !j.broken).collect();
        let mut writer = Writer { world, text: String::new(), names: names(world, &joints) };
        writer.settings();
        writer.text += &world.materials().to_toml_over(&Materials::builtin());
        writer.grid();
        writer.anchors();
        world.matter().bodies.iter().for_each(|body| writer.body(body));
        joints.iter().for_each(|joint| writer.joint(joint));
        writer.grains();
        world.schedule.iter().for_each(|scheduled| writer.action(scheduled));
        // Better to hear now than when the world is gone and the file will not open.
        let no_pictures = |_: &str| Err(std::io::ErrorKind::NotFound.into());
        Self::parse("the exported scene", writer.text.as_bytes(), &Materials::builtin(), no_pictures)?.build()?;
        Ok(writer.text)
    }
}

/// A joint knows its bodies by name, so each joined body gets one that no other has.
fn names(world: &World, joints: &[JointState]) -> BTreeMap<BodyId, String> {
    let mut names: BTreeMap<BodyId, String> =
        world.bodies().filter_map(|body| Some((body.id(), body.name()?.to_owned()))).collect();
    let mut uses: BTreeMap<String, usize> = BTreeMap::new();
    names.values().for_each(|name| *uses.entry(name.clone()).or_default() += 1);
    let joined: BTreeSet<BodyId> =
        joints.iter().flat_map(|joint| [Some(joint.bodies.0), joint.bodies.1]).flatten().collect();
    let mut spare_names = (1..).map(|number| format!("body {number}")).filter(|name| !uses.contains_key(name));
    for id in joined {
        if names.get(&id).is_none_or(|name| uses[name] > 1) {
            names.extend(spare_names.next().map(|name| (id, name)));
        }
    }
    names
}

/// A body's mark in the grid lags it a little. A loose cell in that gap goes out as a grain, or loading would crush it.
fn is_under_a_body(world: &World, x: i32, y: i32) -> bool {
    world.cell(x, y).is_loose() && world.matter_at(x, y).1.is_some()
}

struct Writer<'a> {
    world: &'a World,
    text: String,
    names: BTreeMap<BodyId, String>,
}

impl Writer<'_> {
    fn line(&mut self, line: impl Display) {
        self.text += &format!("{line}\n");
    }

    /// Rust shows numbers, truth values and lists of them as TOML does.
    fn key(&mut self, key: &str, value: impl Debug) {
        self.line(format_args!("{key} = {value:?}"));
    }

    fn unless_default<T: Debug + Default + PartialEq>(&mut self, key: &str, value: T) {
        if value != T::default() {
            self.key(key, value);
        }
    }

    fn optional(&mut self, key: &str, value: Option<impl Debug>) {
        if let Some(value) = value {
            self.key(key, value);
        }
    }

    fn words(&mut self, key: &str, text: &str) {
        self.line(format_args!("{key} = {}", toml::Value::from(text)));
    }

    fn material(&mut self, material: Material) {
        self.words("material", &self.world.materials().get(material).name);
    }

    fn settings(&mut self) {
        let settings = self.world.settings();
        self.key("version", VERSION);
        self.key("size", [settings.width, settings.height]);
        self.key("seed", settings.seed);
        self.key("gravity", settings.gravity);
        self.unless_default("wind", self.world.wind());
        let edges = match settings.edges {
            Edges::Closed => "closed",
            Edges::Open => "open",
            Edges::Sky => "sky",
        };
        self.words("edges", edges);
        self.key("sand_passes", settings.sand_passes);
        self.key("sleep", settings.sleep);
        self.unless_default("collapse", settings.collapse);
        self.game(self.world.game());
    }

    fn game(&mut self, table: &GameTable) {
        if !table.is_empty() {
            self.line(format_args!("game = {table}"));
        }
    }

    fn grid(&mut self) {
        let world = self.world;
        let (bounds, band) = (world.grid().bounds(), (CELLS_PER_MAP / world.settings().width) as i32);
        let material_at = |x: i32, y: i32| if is_under_a_body(world, x, y) { Material::AIR } else { world.cell(x, y) };
        for top in bounds.rows().step_by(band as usize) {
            let rows = top..bounds.bottom.min(top + band);
            let starts =
                rows.filter_map(|y| Some((bounds.columns().find(|&x| material_at(x, y) != Material::AIR)?, y)));
            let used = starts.fold(None, |used, (x, y)| match used {
                None => Some((x, y, y)),
                Some((left, top, _)) => Some((x.min(left), top, y)),
            });
            if let Some((left, top, last)) = used.filter(|_| self.text.len() <= Document::MAX_BYTES) {
                self.line("\n[[fill]]");
                let symbol = |x: i32, y: i32| world.materials().get(material_at(left + x, top + y)).symbol;
                self.map([left, top], bounds.right - left, last + 1 - top, symbol);
                if !world.grid().colours().is_empty() {
                    self.colours(Rect { left, top, bottom: last + 1, ..bounds }, |x, y| {
                        world.grid().colours().get(x, y)
                    });
                }
            }
        }
    }

    fn grains(&mut self) {
        let (world, mut rows) = (self.world, BTreeMap::<Material, String>::new());
        let flying = world.matter().grains().map(|grain| (grain.cell.material, grain.position, grain.velocity));
        let covered = world.grid().bounds().cells().filter(|&(x, y)| is_under_a_body(world, x, y));
        let covered = covered.map(|(x, y)| (world.cell(x, y), Vec2::centre_of(x, y), Vec2::ZERO));
        for (material, Vec2 { x, y }, Vec2 { x: right, y: down }) in flying.chain(covered) {
            *rows.entry(material).or_default() += &format!("{x} {y} {right:.1} {down:.1}\n");
        }
        for (material, rows) in rows {
            self.line("\n[[grains]]");
            self.material(material);
            self.words("rows", &rows);
        }
    }

    /// Runs that lie alike in one row after another make one rectangle.
    fn anchors(&mut self) {
        let mut runs = self.world.matter().anchors.to_record();
        runs.sort_unstable_by_key(|&[y, start, end]| (start, end, y));
        for rows in runs.chunk_by(|&[y, start, end], &next| next == [y + 1, start, end]) {
            let [top, start, end] = rows[0];
            self.line("\n[[anchor]]");
            self.key("rect", [start, top, end - start, rows.len() as i32]);
        }
    }

    fn map(&mut self, at: [i32; 2], width: i32, height: i32, symbol: impl Fn(i32, i32) -> char) {
        let row = |y: i32| {
            let row: String = (0..width).map(|x| symbol(x, y)).collect();
            // An empty first row would be mistaken for the line end after the opening quotes.
            format!("{}\n", Some(row.trim_end_matches('.')).filter(|row| !row.is_empty()).unwrap_or("."))
        };
        self.key("at", at);
        self.words("map", &(0..height).map(row).collect::<String>());
    }

    fn colours(&mut self, cells: Rect, colour: impl FnMut(i32, i32) -> Colour) {
        if let Some(text) = art::to_text(&Picture::of(cells, colour)) {
            self.words("colours", &text);
        }
    }

    fn body(&mut self, body: &BodyMatter) {
        let (world, bitmap) = (self.world, &body.shape.bitmap);
        let now = world.matter().placement(body.id);
        self.line("\n[[body]]");
        let traits = Traits { name: self.names.get(&body.id).cloned(), ..body.traits.clone() };
        let (angle, spin) = (now.pose.rotation.degrees(), now.spin.to_degrees());
        let (velocity, motion, layers) = (now.velocity, now.motion, now.layers);
        self.properties(&Body {
            parts: Vec::new(),
            art: None,
            traits,
            angle,
            velocity,
            spin,
            motion,
            layers,
            surface_speed: now.surface_speed,
        });
        self.key("position", <[f32; 2]>::from(now.pose.position));
        let at = (now.pose.position - body.shape.centre + Vec2::new(0.5, 0.5)).cell();
        self.map(at.into(), bitmap.width(), bitmap.height(), |x, y| {
            world.materials().get(bitmap.get(x, y).material).symbol
        });
        self.colours(bitmap.bounds(), |x, y| bitmap.colour(x, y));
    }

    fn properties(&mut self, body: &Body) {
        if let Some(name) = &body.traits.name {
            self.words("name", name);
        }
        self.unless_default("tag", body.traits.tag);
        self.unless_default("angle", body.angle);
        self.unless_default("velocity", <[f32; 2]>::from(body.velocity));
        self.unless_default("spin", body.spin);
        self.unless_default("fixed", body.motion == Motion::Fixed);
        self.unless_default("kinematic", body.motion == Motion::Kinematic);
        self.unless_default("narrow", body.traits.is_narrow);
        let options = body.traits.options;
        self.unless_default("lock_rotation", options.is_rotation_locked);
        self.unless_default("undiggable", options.is_undiggable);
        self.unless_default("sensor", options.is_sensor);
        self.unless_default("contact_events", options.has_contact_events);
        self.optional("gravity_scale", Some(options.gravity_scale).filter(|&scale| scale != 1.0));
        self.unless_default("linear_damping", options.linear_damping);
        self.unless_default("angular_damping", options.angular_damping);
        self.game(&body.traits.game);
        self.optional("density", body.traits.density);
        self.optional("friction", body.traits.friction);
        self.optional("restitution", body.traits.restitution);
        self.unless_default("surface_speed", body.surface_speed);
        if body.layers != Layers::default() {
            self.line(format_args!(
                "layers = {{ member = {:#x}, mask = {:#x} }}",
                body.layers.member, body.layers.mask
            ));
        }
    }

    fn action(&mut self, Scheduled { action, step, every, until }: &Scheduled) {
        if matches!(action, Action::Attach { body, .. } if !self.will_exist(body)) {
            return;
        }
        if matches!(action, Action::Drive { joint, .. } if !self.has_motor(joint)) {
            return;
        }
        self.line("\n[[action]]");
        self.key("step", step - self.world.steps());
        if *every > 0 && until > step {
            self.key("every", every);
            self.optional("until", (*until < u64::MAX).then(|| until - self.world.steps()));
        }
        match action {
            Action::Pour { area, material } => {
                self.words("do", "pour");
                self.material(*material);
                self.area(area);
            }
            Action::Drive { joint, speed } => {
                self.words("do", "drive");
                self.words("joint", joint);
                self.key("speed", speed);
            }
            Action::Dig { area } => {
                self.words("do", "dig");
                self.area(area);
            }
            Action::Blast { centre, radius } => {
                self.words("do", "blast");
                self.key("disc", [centre.x, centre.y, *radius]);
            }
            Action::Spawn { body } => {
                self.words("do", "spawn");
                self.properties(body);
                if let Some(art) = &body.art {
                    let Rect { left, top, .. } = art::box_round(&body.parts);
                    self.colours(Rect { left, top, ..body.bounds() }, |x, y| art.get(x, y));
                }
                for (area, material) in &body.parts {
                    self.line("[[action.parts]]");
                    self.material(*material);
                    self.area(area);
                }
            }
            Action::Attach { body, area, material } => {
                self.words("do", "attach");
                self.words("body", body);
                self.material(*material);
                self.area(area);
            }
        }
    }

    fn has_motor(&self, name: &str) -> bool {
        let mut joints = self.world.joints().filter_map(|id| self.world.joint(id));
        joints.any(|joint| joint.name.as_deref() == Some(name) && joint.motor.is_some() && !joint.broken)
    }

    fn will_exist(&self, name: &str) -> bool {
        let spawns = |entry: &Scheduled| matches!(&entry.action, Action::Spawn { body } if body.traits.name.as_deref() == Some(name));
        self.names.values().any(|known| known == name) || self.world.schedule.iter().any(spawns)
    }

    fn area(&mut self, area: &Area) {
        match &area.0 {
            Figure::Rect { x, y, width, height } => self.key("rect", [x, y, width, height]),
            Figure::Line { from, to, radius } if from == to => self.key("disc", [from[0], from[1], *radius]),
            Figure::Line { from, to, radius } => self.key("line", [from[0], from[1], to[0], to[1], *radius]),
            Figure::Polygon(corners) => self.key("polygon", corners),
            Figure::Mask { x, y, width, cells } => {
                let is_set = |x: i32, y: i32| cells.get(y as usize * width + x as usize) == Some(&true);
                self.map([*x, *y], *width as i32, area.bounds().height(), |x, y| if is_set(x, y) { 'x' } else { '.' });
            }
        }
    }
}
