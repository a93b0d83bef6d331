//! Colours are roles, which a theme turns into paint.

use crate::support::{Result, choice::lookup};
use crate::{bail, choice};

pub type Rgb = [u8; 3];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Colour {
    role: Role,
    /// Of 255; the rest is paper.
    strength: u8,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Role {
    Ink,
    Paper,
    Muted,
    Grid,
    Series(u8),
    Ramp(u8),
    Exact(Rgb),
}

/// The palette of Okabe and Ito (2008), which colour-blind readers can tell apart.
const ON_LIGHT: [u32; 8] =
    [0x0072b2, 0xe69f00, 0x009e73, 0xd5400a, 0xb8609b, 0x56b4e9, 0x8c6d31, 0xd9c400];
const ON_DARK: [u32; 8] =
    [0x5aa9f0, 0xf2b134, 0x2fc79a, 0xff7a4d, 0xe08fc4, 0x9fdcff, 0xc2a36b, 0xf0e442];
/// Lines stay dark enough to copy; dashes and markers tell them apart.
const PRINTED_LINES: [u8; 4] = [0, 70, 35, 0];
const PRINTED_AREAS: [u8; 8] = [70, 200, 135, 0, 235, 165, 100, 40];
/// Nine stops of viridis (van der Walt and Smith, CC0).
const VIRIDIS: [u32; 9] =
    [0x440154, 0x472d7b, 0x3b528b, 0x2c728e, 0x21918c, 0x28ae80, 0x5ec962, 0xaddc30, 0xfde725];

impl Colour {
    pub const INK: Self = Self::of(Role::Ink);
    pub const PAPER: Self = Self::of(Role::Paper);
    /// For text and lines that matter less.
    pub const MUTED: Self = Self::of(Role::Muted);
    /// For faint lines. A terminal leaves out those that are horizontal or vertical.
    pub const GRID: Self = Self::of(Role::Grid);
    pub const BLUE: Self = Self::series(0);
    pub const ORANGE: Self = Self::series(1);
    pub const GREEN: Self = Self::series(2);
    pub const RED: Self = Self::series(3);
    pub const PURPLE: Self = Self::series(4);

    const NAMES: &[(&str, Self)] = &[
        ("ink", Self::INK),
        ("paper", Self::PAPER),
        ("muted", Self::MUTED),
        ("grid", Self::GRID),
        ("blue", Self::BLUE),
        ("orange", Self::ORANGE),
        ("green", Self::GREEN),
        ("red", Self::RED),
        ("purple", Self::PURPLE),
        ("sky", Self::series(5)),
        ("brown", Self::series(6)),
        ("yellow", Self::series(7)),
        ("grey", Self::MUTED),
        ("black", Self::of(Role::Exact([0; 3]))),
        ("white", Self::of(Role::Exact([255; 3]))),
    ];

    const fn of(role: Role) -> Self {
        Self { role, strength: u8::MAX }
    }

    /// The palette's colours in turn. There are eight, and then they repeat.
    pub const fn series(index: usize) -> Self {
        Self::of(Role::Series((index % ON_LIGHT.len()) as u8))
    }

    /// The colour for a value from 0 to 1 in a heatmap.
    pub fn ramp(share: f64) -> Self {
        Self::of(Role::Ramp((share * 255.0 + 0.5) as u8))
    }

    /// Mixed with paper: at a strength of 0.25, ink is easy to read on it.
    pub const fn tint(self, strength: f64) -> Self {
        Self { strength: (self.strength as f64 * strength + 0.5) as u8, ..self }
    }

    pub(super) fn is_hue(self) -> bool {
        matches!(self.role, Role::Series(_))
    }

    /// A name, `light` and a name, `#rgb` or `#rrggbb`.
    pub fn named(name: &str) -> Result<Self> {
        if let Some(digits) = name.strip_prefix('#') {
            let digits: Option<Vec<u8>> =
                digits.chars().map(|c| c.to_digit(16).map(|d| d as u8)).collect();
            return Ok(Self::of(Role::Exact(match digits.as_deref() {
                Some(&[r, g, b]) => [r, g, b].map(|digit| digit * 17),
                Some(&[r, r2, g, g2, b, b2]) => [r * 16 + r2, g * 16 + g2, b * 16 + b2],
                _ => bail!("a colour in hex has three or six digits"; "write it like \"#0072b2\""),
            })));
        }
        match name.strip_prefix("light") {
            Some(base) => {
                Ok(lookup("colour", base.trim_start_matches([' ', '-', '_']), Self::NAMES)?
                    .tint(0.25))
            }
            None => lookup("colour", name, Self::NAMES).copied(),
        }
    }
}

choice! {
    #[derive(Default)]
    pub enum Theme as "theme" {
        #[default]
        Light = "light",
        Dark = "dark",
        Print = "print",
    }
}

impl Theme {
    /// The paint for lines and text.
    pub fn line(self, colour: Colour) -> Rgb {
        let pick = |light, dark, print| rgb([light, dark, print][self as usize]);
        let paper = pick(0xffffff, 0x16181d, 0xffffff);
        let full = match (colour.role, self) {
            (Role::Ink, _) => pick(0x1c1e24, 0xe8eaee, 0x000000),
            (Role::Paper, _) => paper,
            (Role::Muted, _) => pick(0x6b7280, 0x9aa1ad, 0x484848),
            (Role::Grid, _) => pick(0xd5d9e0, 0x3a3f4a, 0x909090),
            (Role::Series(i), Self::Light) => rgb(ON_LIGHT[i as usize]),
            (Role::Series(i), Self::Dark) => rgb(ON_DARK[i as usize]),
            (Role::Series(i), Self::Print) => [PRINTED_LINES[i as usize % PRINTED_LINES.len()]; 3],
            (Role::Ramp(level), Self::Print) => mix([250; 3], [20; 3], level),
            (Role::Ramp(level), _) => {
                let (stop, rest) = (level as usize * 8 / 255, level as usize * 8 % 255);
                mix(rgb(VIRIDIS[stop]), rgb(VIRIDIS[(stop + 1).min(8)]), rest as u8)
            }
            (Role::Exact(exact), Self::Print) => [brightness(exact); 3],
            (Role::Exact(exact), _) => exact,
        };
        mix(paper, full, colour.strength)
    }

    /// The paint for an area. In print these are greys far enough apart to survive copying.
    pub fn area(self, colour: Colour) -> Rgb {
        match (colour.role, self) {
            (Role::Series(i), Self::Print) => {
                mix([255; 3], [PRINTED_AREAS[i as usize]; 3], colour.strength.saturating_add(50))
            }
            _ => self.line(colour),
        }
    }
}

/// Black or white, whichever reads better on a background.
pub fn contrast(background: Rgb) -> Rgb {
    if brightness(background) > 135 { [0; 3] } else { [255; 3] }
}

fn rgb(hex: u32) -> Rgb {
    let [_, rgb @ ..] = hex.to_be_bytes();
    rgb
}

pub fn brightness([r, g, b]: Rgb) -> u8 {
    ((r as u32 * 77 + g as u32 * 150 + b as u32 * 29) >> 8) as u8
}

/// `share` of 255 parts are `to`.
pub fn mix(from: Rgb, to: Rgb, share: u8) -> Rgb {
    let share = share as u32;
    [0, 1, 2].map(|i| ((from[i] as u32 * (255 - share) + to[i] as u32 * share + 127) / 255) as u8)
}
