//! A model from a scene, a save or a picture, and back into a file.

use std::io::{self, Cursor};

use image::{ImageFormat, RgbaImage};
use sandcastle_engine::{Error, Materials, Save, Scene, World};

use super::{Model, motor};
use crate::siege::kit::SavedSiege;

/// The world in which a picture is set, and the most of it that the picture may take.
const PICTURE_WORLD: [u32; 2] = [640, 360];
const PICTURE_ROOM: [u32; 2] = [600, 290];

/// What a file gave.
pub struct Opened {
    pub model: Model,
    /// Unless the file was a save or a picture.
    pub scene: Option<Scene>,
    pub warnings: Vec<String>,
}

pub fn is_save(name: &str, bytes: &[u8]) -> bool {
    Save::is_save(bytes) || name.to_lowercase().ends_with(".sand")
}

impl Model {
    /// Opens a file of any kind that the sandbox takes. `read_beside` fetches the pictures that a scene names.
    pub fn open(
        name: &str,
        bytes: &[u8],
        materials: &Materials,
        read_beside: impl Fn(&str) -> Result<Vec<u8>, String>,
    ) -> Result<Opened, String> {
        let alone = |model: Self| Opened { model, scene: None, warnings: Vec::new() };
        if is_save(name, bytes) {
            Self::from_save(name, bytes).map(alone)
        } else if Self::is_picture(name, bytes) {
            Self::from_picture(bytes, materials).map(alone).map_err(|error| format!("{name}: {error}"))
        } else {
            let read_picture = |picture: &str| read_beside(&picture.replace('\\', "/")).map_err(io::Error::other);
            let scene = Scene::parse(name, bytes, materials, read_picture);
            scene.and_then(Self::from_scene).map_err(|error| error.to_string())
        }
    }

    pub fn is_picture(name: &str, bytes: &[u8]) -> bool {
        let is_readable = |format: ImageFormat| format.reading_enabled();
        ImageFormat::from_path(name).is_ok() || image::guess_format(bytes).is_ok_and(is_readable)
    }

    pub fn to_save(&self) -> Result<Vec<u8>, String> {
        Save { world: self.world.clone(), game: self.siege().to_bytes() }.to_bytes().map_err(|error| error.to_string())
    }

    /// With its pieces, and its rules. `title` serves if they have none.
    pub fn to_scene(&self, title: &str) -> Result<String, String> {
        let mut siege = self.siege();
        siege.rules.iter_mut().for_each(|rules| _ = rules.title.take_if(|own| own.trim().is_empty()));
        siege.export(&self.world, title)
    }

    /// The error says what a level needs and this lacks.
    pub fn to_level(&self, title: &str) -> Result<String, String> {
        self.pieces.check_playable().and_then(|()| self.to_scene(title))
    }

    fn siege(&self) -> SavedSiege {
        SavedSiege::new(self.pieces.clone(), self.fires_at_will, self.rules.clone())
    }

    fn of(world: World, SavedSiege { pieces, fires_at_will, rules, .. }: SavedSiege) -> Self {
        Self { world, pieces, fires_at_will, rules }
    }

    fn from_scene(scene: Scene) -> Result<Opened, Error> {
        let (world, siege, warnings) = SavedSiege::build(&scene)?;
        let warnings = warnings.iter().map(Error::to_string).chain(motor::check(&world).err()).collect();
        Ok(Opened { model: Self::of(world, siege), scene: Some(scene), warnings })
    }

    pub fn from_save(name: &str, bytes: &[u8]) -> Result<Self, String> {
        let Save { world, game, .. } = Save::from_bytes(name, bytes).map_err(|error| error.to_string())?;
        let siege =
            SavedSiege::from_bytes(&game).map_err(|error| format!("{name}: cannot read its pieces: {error}"))?;
        Ok(Self::of(world, siege))
    }

    /// Each pixel but the background becomes the material nearest in colour, as in a scene.
    fn from_picture(bytes: &[u8], materials: &Materials) -> Result<Self, Box<dyn std::error::Error>> {
        let picture = fitted(crate::picture::read(bytes, |_, _| Ok(()))?);
        let mut png = Vec::new();
        picture.write_to(&mut Cursor::new(&mut png), ImageFormat::Png)?;
        let [width, height] = PICTURE_WORLD;
        let (x, y) = ((width - picture.width()) / 2, height - 4 - (PICTURE_ROOM[1] + picture.height()) / 2);
        let text = format!(
            "version = 1\nsize = [{width}, {height}]\nedges = 'sky'\n\
             fill = [{{ material = 'bedrock', rect = [0, {}, {width}, 4] }}, {{ picture = 'picture', at = [{x}, {y}] }}]",
            height - 4
        );
        Ok(Self::from_scene(Scene::parse("picture", text.as_bytes(), materials, |_| Ok(png.clone()))?)?.model)
    }
}

fn fitted(picture: RgbaImage) -> RgbaImage {
    let ([room_w, room_h], width, height) = (PICTURE_ROOM, picture.width(), picture.height());
    let shrink = (width as f32 / room_w as f32).max(height as f32 / room_h as f32);
    let [width, height] = [width, height].map(|side| ((side as f32 / shrink) as u32).max(1));
    if shrink > 1.0 { image::imageops::thumbnail(&picture, width, height) } else { picture }
}
