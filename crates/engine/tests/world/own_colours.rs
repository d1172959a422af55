//! Terrain and bodies that are painted from a picture.

use std::collections::BTreeSet;

use crate::{Lab, seeded, with_floor};
use proptest::prelude::*;
use sandcastle_engine::{Action, Area, Body, DrawLayers, Error, Materials, Picture, Save, Scene, Timing, View, World};

/// No two pixels are alike, and no material has this much blue with so little else.
fn picture(width: u32, height: u32, blue: u8) -> Picture {
    let colours = (0..height).flat_map(|y| (0..width).flat_map(move |x| [x as u8, y as u8, blue, 255]));
    Picture::new(width, height, colours.collect()).unwrap()
}

/// The colour of every solid pixel, in the grid and in bodies.
fn solid_colours(world: &World) -> Vec<[u8; 4]> {
    let solids =
        world.read_cells(View::of(world)).filter(|cell| cell.material.kind() == sandcastle_engine::Kind::Solid);
    let mut colours: Vec<[u8; 4]> = solids.map(|cell| cell.colour).collect();
    world.bodies().for_each(|body| colours.extend(body.bitmap().rgba().as_chunks::<4>().0));
    colours.retain(|colour| colour[3] > 0);
    colours.sort_unstable();
    colours
}

fn exported(world: &World) -> World {
    let text = Scene::export(world).unwrap();
    let scene = Scene::parse("export", text.as_bytes(), &Materials::builtin(), |_| unreachable!());
    scene.unwrap().build().unwrap()
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn every_pixel_that_stays_solid_keeps_its_colour_through_cuts_blasts_saves_and_exports(
        blows in prop::collection::vec((any::<bool>(), prop::array::uniform4(10.0_f32..150.0)), 1..6),
    ) {
        let mut world = with_floor(160, 160, "stone", 70);
        world.paint(0, 0, &picture(160, 160, 251));
        let brick = world.material("brick").unwrap();
        world.spawn(Body::from_picture(50, 20, &picture(50, 30, 253), brick).angle(20.0)).unwrap();
        let later = Body::from_picture(10, 2, &picture(9, 9, 255), brick);
        world.schedule(Action::spawn(later), Timing::at(1000)).unwrap();
        for (is_blast, [x, y, to_x, to_y]) in blows {
            match is_blast {
                true => world.blast([x, y], to_x / 6.0).unwrap(),
                false => _ = world.dig(Area::line([x, y], [to_x, to_y], 2)).unwrap(),
            }
            world.run(12);
        }
        let colours = solid_colours(&world);
        prop_assert_eq!(colours.len() as u64, world.amount("stone") + world.amount("brick"));
        prop_assert_eq!(colours.iter().collect::<BTreeSet<_>>().len(), colours.len());
        prop_assert!(colours.iter().all(|colour| colour[2] > 250));

        let saved = Save::from_bytes("save", &Save { world: world.clone(), game: vec![] }.to_bytes().unwrap());
        let saved = saved.unwrap().world;
        prop_assert!(saved.hash() == world.hash() && solid_colours(&saved) == colours);
        prop_assert!(solid_colours(&exported(&world)) == colours);
    }
}

#[test]
fn a_body_that_is_still_to_come_keeps_its_colours_in_a_save_and_an_export() {
    let mut world = World::new(64, 64).unwrap();
    let body = world.made_of("wood", Area::disc(20, 20, 6)).paint(10, 12, &picture(30, 30, 255));
    world.schedule(Action::spawn(body), Timing::at(2)).unwrap();
    let mut worlds = [World::restore(&world.snapshot()).unwrap(), exported(&world), world];
    worlds.iter_mut().for_each(|world| world.run(3));
    let [saved, exported, colours] = worlds.each_ref().map(solid_colours);
    assert!(colours.contains(&[10, 8, 255, 255]) && saved == colours && exported == colours);
}

#[test]
fn art_is_drawn_exactly_and_goes_with_the_cell_that_had_it() {
    let (mut world, art) = (World::new(100, 100).unwrap(), picture(30, 20, 255));
    world.put("stone", art.area(50, 80));
    world.paint(50, 80, &art);
    let body = world.spawn(Body::from_picture(5, 5, &art, world.material("wood").unwrap())).unwrap();
    let drawn = |world: &World, x: i32, y: i32, layers: DrawLayers| {
        let mut frame = vec![0; 30 * 20 * 4];
        world.draw_layers(&mut frame, View { x, y, width: 30, height: 20 }, layers);
        frame
    };
    assert!(drawn(&world, 50, 80, DrawLayers::ALL) == art.rgba() && drawn(&world, 5, 5, DrawLayers::ALL) == art.rgba());
    assert!(drawn(&world, 50, 80, DrawLayers { terrain: false, ..DrawLayers::ALL }).iter().all(|&byte| byte == 0));
    assert!(drawn(&world, 5, 5, DrawLayers { bodies: false, ..DrawLayers::ALL }).iter().all(|&byte| byte == 0));

    let revision = world.body(body).unwrap().revision();
    world.set_materials(Materials::builtin()).unwrap();
    world.step();
    assert!(drawn(&world, 50, 80, DrawLayers::ALL) == art.rgba());
    assert_eq!((world.body(body).unwrap().bitmap(), world.body(body).unwrap().revision()), (art, revision));
    world.dig(Area::disc(20, 15, 2)).unwrap();
    assert_ne!(world.body(body).unwrap().revision(), revision);

    world.dig(Area::rect(50, 80, 10, 20)).unwrap();
    world.pour(Area::rect(50, 80, 10, 20), world.material("stone").unwrap()).unwrap();
    world.put("stone", Area::rect(60, 80, 10, 20));
    let painted = world.read_cells(View::of(&world)).filter(|cell| cell.colour[2] == 255);
    assert_eq!(painted.count(), 10 * 20);
}

#[test]
fn rubble_takes_its_nearest_shade() {
    for (colour, shade) in [([0, 0, 0, 255], 0), ([255; 4], 7)] {
        let mut world = with_floor(64, 64, "stone", 20);
        world.paint(0, 0, &Picture::new(64, 64, colour.repeat(64 * 64)).unwrap());
        world.blast([32.0, 20.0], 8.0).unwrap();
        world.run(200);
        let gravel = world.material("gravel").unwrap();
        let rubble = world.read_cells(View::of(&world)).filter(|cell| cell.material == gravel);
        let colours: BTreeSet<[u8; 4]> = rubble.map(|cell| cell.colour).collect();
        assert_eq!(colours, BTreeSet::from([world.materials().get(gravel).colours[shade]]));
    }
}

#[test]
fn bad_pictures_and_colours_are_refused_with_their_cause() {
    assert!(matches!(Picture::new(2, 2, vec![0; 15]), Err(Error::Invalid { what: "picture", .. })));
    assert!(Picture::new(u32::MAX, 0, vec![]).is_err() && Picture::new(1 << 16, 1 << 16, vec![]).is_err());
    assert!(Picture::decode("cave.png", b"not one").unwrap_err().to_string().contains("cave.png"));
    let mut world = World::new(8, 8).unwrap();
    world.paint(i32::MAX, i32::MIN, &picture(4, 4, 0));
    let empty = Picture::new(0, 0, vec![]).unwrap();
    assert!(world.spawn(Body::from_picture(0, 0, &empty, world.material("wood").unwrap())).is_err());
    for (colours, cause) in
        [("ff80", "\"ff80\" in row 1"), (".*4000000000 .*4000000000", "limit"), ("ff8000*", "row 1")]
    {
        let text = format!(
            "version = 1\nsize = [8, 8]\n[[fill]]\nmaterial = 'stone'\nrect = [0, 0, 4, 4]\ncolours = '{colours}'"
        );
        let scene = Scene::parse("a.toml", text.as_bytes(), &Materials::builtin(), |_| unreachable!());
        let error = scene.err().unwrap().to_string();
        assert!(error.contains("a.toml") && error.contains('6') && error.contains(cause), "{error}");
    }
}

#[test]
fn a_scenes_art_starts_at_the_corner_of_any_area() {
    for area in ["rect = [4, 12, 16, 16]", "disc = [12, 20, 8]", "line = [10, 18, 14, 22, 6]"] {
        for table in ["fill", "body"] {
            let colours = "0000ff*16\\n".repeat(16);
            let text = format!(
                "version = 1\nsize = [40, 40]\n[[{table}]]\nmaterial = 'brick'\n{area}\ncolours = \"{colours}\""
            );
            let scene = Scene::parse("a.toml", text.as_bytes(), &Materials::builtin(), |_| unreachable!()).unwrap();
            let colours = BTreeSet::from_iter(solid_colours(&scene.build().unwrap()));
            assert_eq!(colours, BTreeSet::from([[0, 0, 255, 255]]), "{table} {area}");
        }
    }
}

#[test]
fn the_kept_save_with_own_colours_opens_whole() {
    let mut world = Save::from_bytes("kept", include_bytes!("../fixtures/save-v1-colours.sand")).unwrap().world;
    world.run(10);
    let colours = solid_colours(&world);
    let count = |own: [u8; 4]| colours.iter().filter(|&&colour| colour == own).count();
    assert_eq!([[1, 2, 3, 255], [4, 5, 6, 255], [7, 8, 9, 255]].map(count), [32; 3]);
}
