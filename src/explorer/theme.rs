//! Colours and glyph sets. Every mark has a glyph of its own, so colour only ever adds.

use std::borrow::Cow;

use ratatui::style::{Color, Modifier, Style};

use super::ascii;
use crate::files::visible;

const RAMP_STEPS: usize = 48;

type Rgb = (u8, u8, u8);

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Palette {
    Dark,
    Light,
    /// No colour at all.
    #[value(alias = "monochrome")]
    Mono,
}

/// How many colours the terminal has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    None,
    Basic,
    Indexed,
    Full,
}

/// What a piece of the screen means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Text,
    Faint,
    Border,
    Title,
    Accent,
    /// Chosen cells, and whatever is as it should be.
    Good,
    /// The entry that the next move turns on.
    Key,
    /// Covering lines and loops.
    Line,
    Raised,
    Lowered,
    Alert,
    /// The rows, or the source measure.
    Source,
    /// The columns, or the target measure.
    Target,
}

impl Role {
    /// On a dark background, on a light one, and among the 16 colours that read on both.
    fn colours(self) -> (Rgb, Rgb, Color) {
        match self {
            Role::Text | Role::Title => ((222, 226, 235), (20, 24, 32), Color::Reset),
            Role::Faint => ((135, 143, 163), (96, 103, 118), Color::DarkGray),
            Role::Border => ((72, 80, 102), (160, 167, 181), Color::DarkGray),
            Role::Accent => ((122, 178, 255), (18, 82, 190), Color::Blue),
            Role::Line => ((98, 150, 235), (40, 100, 210), Color::Blue),
            Role::Good => ((126, 220, 140), (10, 112, 50), Color::Green),
            Role::Key => ((255, 200, 87), (170, 85, 0), Color::Magenta),
            Role::Raised => ((226, 150, 255), (140, 40, 170), Color::Magenta),
            Role::Lowered => ((100, 214, 222), (0, 110, 128), Color::Cyan),
            Role::Alert => ((255, 115, 120), (196, 22, 38), Color::Red),
            Role::Source => ((96, 190, 255), (0, 100, 190), Color::Blue),
            Role::Target => ((255, 160, 100), (190, 75, 0), Color::Red),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Theme {
    palette: Palette,
    depth: Depth,
    ascii: bool,
    /// Heavier text with nothing faint, for a projector.
    strong: bool,
    roles: Vec<Color>,
    background: Color,
    /// From nothing to most: a fill, and the text colour that reads on it. Empty without enough colours.
    ramp: Vec<(Color, Color)>,
}

impl Theme {
    const ROLES: [Role; 13] = {
        use Role::*;
        [Text, Faint, Border, Title, Accent, Good, Key, Line, Raised, Lowered, Alert, Source, Target]
    };

    pub fn new(palette: Palette, depth: Depth, ascii: bool) -> Self {
        let palette = if depth == Depth::None { Palette::Mono } else { palette };
        let reduce = |(red, green, blue): Rgb| match depth {
            Depth::Full => Color::Rgb(red, green, blue),
            _ => Color::Indexed(anstyle_lossy::rgb_to_xterm(anstyle::RgbColor(red, green, blue)).0),
        };
        let role_colour = |role: Role| match (palette, depth, role.colours()) {
            (Palette::Mono, ..) => Color::Reset,
            (Palette::Light, Depth::Basic, (_, _, Color::Reset)) => Color::Black,
            (_, Depth::Basic, (_, _, basic)) => basic,
            (Palette::Dark, _, (dark, _, _)) => reduce(dark),
            (Palette::Light, _, (_, light, _)) => reduce(light),
        };
        let background = match (palette, depth) {
            (Palette::Mono, _) | (Palette::Dark, Depth::Basic) => Color::Reset,
            (Palette::Light, Depth::Basic) => Color::White,
            (Palette::Dark, _) => reduce((20, 22, 30)),
            (Palette::Light, _) => reduce((255, 255, 255)),
        };
        let steps = if palette == Palette::Mono || depth == Depth::Basic { 0 } else { RAMP_STEPS };
        let ramp = (0..steps).map(|step| ramp_colours(palette, step)).map(|(fill, ink)| (reduce(fill), reduce(ink)));
        let roles = Self::ROLES.map(role_colour).to_vec();
        Theme { palette, depth, ascii, strong: false, roles, background, ramp: ramp.collect() }
    }

    pub fn next(&self) -> Theme {
        let palette = match self.palette {
            Palette::Dark => Palette::Light,
            Palette::Light => Palette::Mono,
            Palette::Mono => Palette::Dark,
        };
        Theme::new(palette, self.depth, self.ascii)
    }

    pub fn strengthened(&self, strong: bool) -> Theme {
        Theme { strong, ..self.clone() }
    }

    pub fn is_ascii(&self) -> bool {
        self.ascii
    }

    /// The style that the whole screen is cleared to.
    pub fn base(&self) -> Style {
        Style::new().fg(self.colour(Role::Text)).bg(self.background)
    }

    pub fn colour(&self, role: Role) -> Color {
        self.roles[role as usize]
    }

    pub fn style(&self, role: Role) -> Style {
        let role = if self.strong && role == Role::Faint { Role::Text } else { role };
        let style = Style::new().fg(self.colour(role));
        match role {
            Role::Title | Role::Good | Role::Key | Role::Alert => style.add_modifier(Modifier::BOLD),
            Role::Border => style,
            _ if self.strong => style.add_modifier(Modifier::BOLD),
            _ => style,
        }
    }

    /// The style of the cursor and of the selected item.
    pub fn selected(&self) -> Style {
        self.style(Role::Accent).bg(self.background).add_modifier(Modifier::REVERSED | Modifier::BOLD)
    }

    /// A fill for `level` in [0, 1] with text that reads on it, or `None` where [`Self::shade`] must serve.
    pub fn heat(&self, level: f64) -> Option<Style> {
        let (fill, ink) = self.ramp.get((level.clamp(0.0, 1.0) * (RAMP_STEPS - 1) as f64).round() as usize)?;
        Some(Style::new().fg(*ink).bg(*fill))
    }

    /// A glyph as dense as `level` in [0, 1].
    pub fn shade(&self, level: f64) -> &'static str {
        let shades: &[&str] =
            if self.ascii { &[" ", ".", ":", "+", "#", "@"] } else { &[" ", "·", "░", "▒", "▓", "█"] };
        shades[(level.clamp(0.0, 1.0) * (shades.len() - 1) as f64).round() as usize]
    }

    /// `text` as it may be shown: control characters made visible, and spelt out in ASCII if need be.
    /// Call it before measuring, since it can change the width.
    pub fn text<'a>(&self, text: &'a str) -> Cow<'a, str> {
        let safe = visible(text);
        if self.ascii && !safe.is_ascii() { ascii::spell(&safe).into() } else { safe }
    }
}

fn ramp_colours(palette: Palette, step: usize) -> (Rgb, Rgb) {
    let level = step as f64 / (RAMP_STEPS - 1) as f64;
    let (red, green, blue) = match palette {
        Palette::Light => colorous::BLUES.eval_continuous(0.95 * level),
        _ => colorous::MAGMA.eval_continuous(0.08 + 0.87 * level),
    }
    .into_tuple();
    let luma = 0.299 * f64::from(red) + 0.587 * f64::from(green) + 0.114 * f64::from(blue);
    ((red, green, blue), if luma > 135.0 { (10, 12, 18) } else { (245, 246, 250) })
}
