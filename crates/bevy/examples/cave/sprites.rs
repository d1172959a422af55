//! The small pictures, as rows of letters.

use bevy::asset::RenderAssetUsages;
use bevy::image::ImageSampler;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use sandcastle_bevy::prelude::*;

#[rustfmt::skip]
const COLOURS: [(char, u32); 19] = [
    ('#', 0x1a1426), ('w', 0xffffff), ('Y', 0xffd93b), ('y', 0xdf8f26), ('f', 0xf5c9a0), ('R', 0xe8524a), ('r', 0xa02f3c),
    ('B', 0x4f86e8), ('b', 0x34489c), ('N', 0xb97a48), ('n', 0x70432e), ('S', 0xc2d2dc), ('s', 0x66738a), ('C', 0x8ff5ee),
    ('c', 0x2fb0c9), ('G', 0x7cc74e), ('g', 0x3a7d48), ('P', 0xf5a3e8), ('p', 0xa957c9),
];

pub const MINER: &str = "
    ....####....
    ...#YYYY#...
    ..#YYYYY##..
    ..#yYYYYww#.
    .#yyyyyyyy#.
    ..#nff#f#...
    ..#nff#ff#..
    ..#nnffff#..
    .#RRRRRR#...
    #Rr#BBBr#...
    .##fBBBBf#..
    ..##bBBB##..
    ...#nnYn#...";
/// Standing, four of running, and in the air.
pub const LEGS: [&str; 6] = [
    "...#bb#b#... ...#b##b#... ...#nn#nn#..",
    "..#bbbbbb#.. .#nb###bb#.. .#n#...#nn#.",
    "...#bbbb#... ..#nn#b#.... ...###nn#...",
    "..#bbbbb#... ..#b###bb#.. .#nn#..#nn#.",
    "...#bbbb#... ...#b#nn#... ...#nn##....",
    "..#bbbbbb#.. .#nb####nn#. .#n#....##..",
];
pub const PICK: &str = "
    .......#S#...
    ........#S#..
    .........#S#.
    ##########S#.
    nNNNNNNNNNSs#
    ##########S#.
    .........#s#.
    ........#s#..
    .......#s#...";
pub const GEM: &str = "
    ..#####..
    .#wwYYy#.
    #wYYYYyy#
    #YYwYYyy#
    .#yYYyy#.
    ..#yYy#..
    ...#y#...
    ....#....";
pub const HEART: &str = "
    .......###.......
    ......#wRR#......
    .....#wwRRr#.....
    ....#wwRRRrr#....
    ...#wwRRRRRrr#...
    ..#wwRRwwRRRrr#..
    .#PPRRwwRRRRrrr#.
    #PPPRRwRRRRRrrrr#
    #RRRRRRRRRRRrrrr#
    .#RRRrRRRRRrrrr#.
    ..#RRRrRRRrrrr#..
    ...#RRrRRRrrr#...
    ....#RRrRrrr#....
    .....#RrRrr#.....
    ......#rrr#......
    .......###.......";
pub const BOMB: &str = "
    ..#Yw#.
    .##N##.
    #sSsss#
    #Sssss#
    #sssbb#
    ##sbb##
    .#####.";
pub const LANTERN: &str = "
    ..###..
    .#sss#.
    #######
    #yYwYy#
    #YwwwY#
    #YwwwY#
    #yYYYy#
    #######
    .#sss#.";
pub const CRATE: &str = "
    ##############
    #SNNNNNNNNNNS#
    #NnnnnnnnnnnN#
    #NnNNnyNyNNnN#
    #NnnNNnyNNnnN#
    #NnynNNNNnynN#
    #NnNynNNnyNnN#
    #NnNynNNnyNnN#
    #NnynNNNNnynN#
    #NnnNNnyNNnnN#
    #NnNNnyNyNNnN#
    #NnnnnnnnnnnN#
    #SNNNNNNNNNNS#
    ##############";
pub const FERRY: &str = "
    ########################################
    #SSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSS#
    #sYYssYYssYYssYYssYYssYYssYYssYYssYYsss#
    ##ssssssssssssssssssssssssssssssssssss##
    .###bbbb########################bbbb###.
    ...#CwwC#......................#CwwC#...";
pub const FERN: &str = "
    .....G.....
    .G...G..G..
    ..G.Gg.G...
    G.gGg.Gg..G
    .G.gg.g..G.
    ..gg.ggggg.
    ...ggggg...";
pub const MUSHROOMS: &str = "
    ..CCCC......
    .CwCCCc.....
    CCCCwCcc....
    .cccccc.....
    ...Ss...CCc.
    ...Ss..Cwccc
    ...Ss....S..
    ..SSs....S..";
pub const CRYSTALS: &str = "
    .....w.......
    ....wPp......
    ....wPp......
    ....PPp....w.
    w...PPp...wPp
    PP..PPp...PPp
    PPp.PPpp.PPp.
    .PPpPPpp.PPp.
    .PPpPPppPPp..
    ..PpPPppPpp..
    ..ppppppppp..";
pub const CINDERS: &str = "..y...... .nRn...Y. nnrnn.nrn";

pub fn picture(rows: &str) -> Picture {
    let colour = |letter| COLOURS.iter().find(|colour| colour.0 == letter).map_or(0, |colour| colour.1 << 8 | 255);
    let rgba: Vec<u8> = rows.split_whitespace().flat_map(str::chars).map(colour).flat_map(u32::to_be_bytes).collect();
    let height = rows.split_whitespace().count();
    Picture::new((rgba.len() / 4 / height) as u32, height as u32, rgba).expect("all rows are as long")
}

pub fn image(rows: &str) -> Image {
    let picture = picture(rows);
    let (width, pixels) = (picture.width() as i32, picture.rgba().as_chunks().0);
    image_of(ivec2(width, picture.height() as i32), |x, y| pixels[(y * width + x) as usize])
}

pub fn image_of(size: IVec2, pixel: impl Fn(i32, i32) -> [u8; 4]) -> Image {
    let rgba = (0..size.x * size.y).flat_map(|at| pixel(at % size.x, at / size.x)).collect();
    let size = Extent3d { width: size.x as u32, height: size.y as u32, ..default() };
    let image =
        Image::new(size, TextureDimension::D2, rgba, TextureFormat::Rgba8UnormSrgb, RenderAssetUsages::default());
    Image { sampler: ImageSampler::nearest(), ..image }
}
