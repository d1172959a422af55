//! The scene file: a world described in TOML. `docs/scenes.md` is its manual.

mod action;
mod art;
mod body;
mod export;
mod figure;
mod grains;
mod heap;
mod joint;
mod raster;
mod reader;
mod settings;

use std::io;
use std::path::Path;

use self::action::Timed;
use self::body::Placed;
use self::figure::blame;
use self::grains::Grains;
use self::joint::{BodyNames, PlannedJoint};
use self::reader::Reader;
use crate::document::{Document, Table, read_capped};
use crate::picture::{Art, MAX_PICTURE_BYTES};
use crate::{Area, Error, GameTable, Hills, Material, Materials, Settings, World};

/// The newest version of the format, which is the one that is written.
const VERSION: u32 = 1;
const SECTIONS: &[&str] =
    &["version", "wind", "terrain", "fill", "anchor", "body", "joint", "grains", "action", "game", "siege"];

/// A scene file, read and checked. It builds the same world every time.
///
/// ```
/// use sandcastle_engine::{Materials, Scene};
///
/// let text = r#"
///     version = 1
///     size = [64, 64]
///     body = [{ name = "crate", material = "wood", rect = [8, 8, 16, 16] }]
/// "#;
/// let no_pictures = |_: &str| Err(std::io::ErrorKind::NotFound.into());
/// let scene = Scene::parse("crate.toml", text.as_bytes(), &Materials::builtin(), no_pictures)?;
/// assert!(scene.build()?.find_body("crate").is_some());
/// # Ok::<(), sandcastle_engine::Error>(())
/// ```
#[derive(Clone)]
pub struct Scene {
    document: Document,
    materials: Materials,
    settings: Settings,
    wind: f32,
    game: GameTable,
    terrain: Option<Hills>,
    fills: Vec<Fill>,
    anchors: Vec<Area>,
    bodies: Vec<Placed>,
    joints: Vec<PlannedJoint>,
    grains: Vec<Grains>,
    actions: Vec<Timed>,
    pictures: Vec<String>,
    warnings: Vec<Error>,
}

#[derive(Clone)]
struct Fill {
    areas: Vec<(Area, Material)>,
    art: Option<Art>,
}

impl Scene {
    /// Reads a scene from a file's bytes. `file` is the name that errors give, and `read_picture` fetches each
    /// picture by the name that the scene gives it.
    pub fn parse(
        file: &str,
        bytes: &[u8],
        materials: &Materials,
        mut read_picture: impl FnMut(&str) -> io::Result<Vec<u8>>,
    ) -> Result<Self, Error> {
        Self::read(Document::parse(file, bytes)?, materials, &mut read_picture)
    }

    /// Reads a scene's file, and its pictures from the same folder.
    pub fn load(path: impl AsRef<Path>, materials: &Materials) -> Result<Self, Error> {
        let folder = path.as_ref().parent().unwrap_or(Path::new(""));
        // A scene written on Windows should open anywhere.
        let mut read_picture = |name: &str| read_capped(&folder.join(name.replace('\\', "/")), MAX_PICTURE_BYTES);
        Self::read(Document::load(&path)?, materials, &mut read_picture)
    }

    /// The size and laws of the world that this builds.
    pub fn settings(&self) -> Settings {
        self.settings
    }

    /// Replaces the file's seed, for other hills and other luck.
    pub fn set_seed(&mut self, seed: u64) {
        self.settings.seed = seed;
    }

    /// The file itself, from which a game reads its `[siege]` table.
    pub fn document(&self) -> &Document {
        &self.document
    }

    /// Its `[game]` table, which the world that it builds has too.
    pub fn game(&self) -> &GameTable {
        &self.game
    }

    /// Likely slips in the file, such as a body outside a closed world. Each gives its line, and none stops it.
    pub fn warnings(&self) -> &[Error] {
        &self.warnings
    }

    /// The pictures that it was read with, by the names that it gives them.
    pub fn pictures(&self) -> &[String] {
        &self.pictures
    }

    /// What its materials would be if it had been read with these: its own tables lie over them.
    pub fn materials_over(&self, materials: &Materials) -> Result<Materials, Error> {
        materials.under(self.document.root())
    }

    /// A new world at step 0: terrain, fills, bodies, joints, grains and then actions, each in the file's order.
    pub fn build(&self) -> Result<World, Error> {
        let root = self.document.root();
        let mut world = World::with_settings(self.settings, self.materials.clone()).map_err(|e| blame(root, e))?;
        world.set_wind(self.wind).map_err(|error| blame(root, error))?;
        world.set_game(self.game.clone());
        if let Some((hills, table)) = self.terrain.as_ref().zip(root.table("terrain")?) {
            world.raise_hills(hills).map_err(|error| blame(table, error))?;
        }
        for Fill { areas, art } in &self.fills {
            for (area, material) in areas {
                world.fill(area.clone(), *material).map_err(|error| blame(root, error))?;
            }
            art.iter().for_each(|art| world.sim.paint(art));
        }
        for area in &self.anchors {
            world.set_anchored(area.clone(), true).map_err(|error| blame(root, error))?;
        }
        let bodies = body::spawn_all(&self.bodies, &root.tables("body")?, &mut world)?;
        for (link, table) in self.joints.iter().zip(root.tables("joint")?) {
            world.add_joint(link.joint(&bodies)).map_err(|error| blame(table, error))?;
        }
        for (grains, table) in self.grains.iter().zip(root.tables("grains")?) {
            grains.throw(table, &mut world)?;
        }
        let tables = root.tables("action")?;
        for timed in &self.actions {
            timed.schedule(&mut world).map_err(|error| blame(tables[timed.table], error))?;
        }
        Ok(world)
    }

    fn read(document: Document, materials: &Materials, pictures: reader::Pictures<'_>) -> Result<Self, Error> {
        let root = document.root();
        check_version(root)?;
        root.allow(&[settings::KEYS, SECTIONS, crate::materials::SECTIONS])?;
        let materials = &materials.under(root)?;
        root.table("siege")?;
        let settings = settings::read(root)?;
        let mut reader = Reader::new(materials, &settings, pictures);

        let wind = root.get("wind")?.unwrap_or(0.0);
        let game = GameTable::within(root)?;
        let terrain = root.table("terrain")?.map(|table| settings::read_terrain(table, &reader)).transpose()?;
        let mut fills = Vec::new();
        for table in root.tables("fill")? {
            table.allow(&[&["material"], figure::KEYS, art::KEYS])?;
            let areas = figure::read_in_world(table, reader.material(table)?, &mut reader)?;
            fills.push(Fill { art: art::read(table, &areas, &mut reader)?, areas });
        }
        let mut anchors = Vec::new();
        for table in root.tables("anchor")? {
            table.allow(&[figure::KEYS])?;
            // Given a material, every mark of a map or a picture is part of one area.
            anchors.extend(
                figure::read_in_world(table, Some(Material::AIR), &mut reader)?.into_iter().map(|(area, _)| area),
            );
        }
        let bodies = body::read_all(&root.tables("body")?, &mut reader)?;
        let names = BodyNames::of(&bodies);
        let joints: Vec<PlannedJoint> = root
            .tables("joint")?
            .into_iter()
            .map(|table| PlannedJoint::read(table, &names))
            .collect::<Result<_, _>>()?;
        let motors: Vec<&str> = joints.iter().filter_map(PlannedJoint::motor_name).collect();
        let actions = action::read_all(&root.tables("action")?, &bodies, &motors, &mut reader)?;
        heap::check(root, &bodies, &actions)?;
        let grains =
            root.tables("grains")?.into_iter().map(|table| Grains::read(table, &reader)).collect::<Result<_, _>>()?;
        let (pictures, warnings) = (reader.picture_names, [document.warnings(), reader.warnings].concat());
        let materials = materials.clone();
        Ok(Self {
            document,
            materials,
            settings,
            wind,
            game,
            terrain,
            fills,
            anchors,
            bodies,
            joints,
            grains,
            actions,
            pictures,
            warnings,
        })
    }
}

impl std::fmt::Debug for Scene {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Scene").field("settings", &self.settings).finish_non_exhaustive()
    }
}

/// Comes before all else, because a newer scene's keys would only look like mistakes.
fn check_version(root: Table<'_>) -> Result<(), Error> {
    let problem = match root.get::<u32>("version")? {
        Some(1..=VERSION) => return Ok(()),
        Some(0) => "version: the first version is 1".to_owned(),
        Some(newer) => format!("this scene is of version {newer}, and this release reads up to version {VERSION}"),
        None => format!("a scene begins with \"version = {VERSION}\""),
    };
    Err(root.error("version", problem))
}
