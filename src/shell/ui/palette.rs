//! DawnBringer's 32 colours, which serve for everything but the CPC's screens.

/// Red, green, blue and opacity.
pub type Colour = [u8; 4];

pub const BLACK: Colour = rgb(0x000000);
pub const INK: Colour = rgb(0x222034);
pub const PLUM: Colour = rgb(0x45283c);
pub const BARK: Colour = rgb(0x663931);
pub const BROWN: Colour = rgb(0x8f563b);
pub const ORANGE: Colour = rgb(0xdf7126);
pub const TAN: Colour = rgb(0xd9a066);
pub const SKIN: Colour = rgb(0xeec39a);
pub const YELLOW: Colour = rgb(0xfbf236);
pub const LIME: Colour = rgb(0x99e550);
pub const GREEN: Colour = rgb(0x6abe30);
pub const TEAL: Colour = rgb(0x37946e);
pub const MOSS: Colour = rgb(0x4b692f);
pub const OLIVE: Colour = rgb(0x524b24);
pub const CHARCOAL: Colour = rgb(0x323c39);
pub const NAVY: Colour = rgb(0x3f3f74);
pub const SEA: Colour = rgb(0x306082);
pub const BLUE: Colour = rgb(0x5b6ee1);
pub const SKY: Colour = rgb(0x639bff);
pub const CYAN: Colour = rgb(0x5fcde4);
pub const MIST: Colour = rgb(0xcbdbfc);
pub const WHITE: Colour = rgb(0xffffff);
pub const SILVER: Colour = rgb(0x9badb7);
pub const GREY: Colour = rgb(0x847e87);
pub const ASH: Colour = rgb(0x696a6a);
pub const SLATE: Colour = rgb(0x595652);
pub const PURPLE: Colour = rgb(0x76428a);
pub const RED: Colour = rgb(0xac3232);
pub const ROSE: Colour = rgb(0xd95763);
pub const PINK: Colour = rgb(0xd77bba);
pub const KHAKI: Colour = rgb(0x8f974a);
pub const BRASS: Colour = rgb(0x8a6f30);
pub const CLEAR: Colour = [0; 4];

/// The letter that stands for each colour in a sprite's art.
#[rustfmt::skip]
pub const LETTERS: [(char, Colour); 32] = [
    ('K', BLACK), ('k', INK), ('p', PLUM), ('D', BARK), ('d', BROWN), ('o', ORANGE), ('t', TAN), ('s', SKIN),
    ('y', YELLOW), ('l', LIME), ('g', GREEN), ('e', TEAL), ('G', MOSS), ('O', OLIVE), ('c', CHARCOAL), ('n', NAVY),
    ('B', SEA), ('b', BLUE), ('u', SKY), ('a', CYAN), ('m', MIST), ('w', WHITE), ('i', SILVER), ('x', GREY),
    ('X', ASH), ('z', SLATE), ('P', PURPLE), ('R', RED), ('r', ROSE), ('q', PINK), ('h', KHAKI), ('Y', BRASS),
];

const fn rgb(hex: u32) -> Colour {
    (hex << 8 | 0xff).to_be_bytes()
}

/// The colour with its opacity multiplied by `opacity`, from 0 to 1.
pub fn fade([red, green, blue, alpha]: Colour, opacity: f32) -> Colour {
    [red, green, blue, (f32::from(alpha) * opacity.clamp(0.0, 1.0)).round() as u8]
}

/// `from` at a `share` of 0, and `to` at 1.
pub fn mix(from: Colour, to: Colour, share: f32) -> Colour {
    let share = share.clamp(0.0, 1.0);
    std::array::from_fn(|i| (f32::from(from[i]) * (1.0 - share) + f32::from(to[i]) * share + 0.5) as u8)
}
