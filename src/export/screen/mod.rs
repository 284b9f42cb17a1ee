//! One screen of the explorer as text, as text with colours, or as a picture.

mod svg;

use std::fmt::Write;

use ratatui::buffer::Buffer;
use ratatui::style::{Color, Modifier};
use unicode_width::UnicodeWidthStr;

pub use svg::svg;

/// Neighbouring characters of one row in one style.
pub struct Run {
    pub column: u16,
    pub width: u16,
    pub text: String,
    pub foreground: Color,
    pub background: Color,
    pub modifier: Modifier,
}

/// Each row's runs. `stands_alone` names the characters that must have a run to themselves.
pub fn runs(buffer: &Buffer, stands_alone: impl Fn(&str) -> bool) -> Vec<Vec<Run>> {
    let row_runs = |y: u16| {
        let (mut runs, mut column, mut may_join) = (Vec::<Run>::new(), 0, false);
        while let Some(cell) = buffer.cell((column, y)) {
            let (text, width) = (cell.symbol(), cell.symbol().width().max(1) as u16);
            let is_like =
                |run: &&mut Run| (run.foreground, run.background, run.modifier) == (cell.fg, cell.bg, cell.modifier);
            match runs.last_mut().filter(is_like).filter(|_| may_join && !stands_alone(text)) {
                Some(run) => {
                    run.text.push_str(text);
                    run.width += width;
                }
                None => runs.push(Run {
                    column,
                    width,
                    text: text.to_owned(),
                    foreground: cell.fg,
                    background: cell.bg,
                    modifier: cell.modifier,
                }),
            }
            (column, may_join) = (column + width, !stands_alone(text));
        }
        runs
    };
    (0..buffer.area.height).map(row_runs).collect()
}

pub fn text(buffer: &Buffer) -> String {
    let line = |runs: Vec<Run>| format!("{}\n", runs.into_iter().map(|run| run.text).collect::<String>().trim_end());
    runs(buffer, |_| false).into_iter().map(line).collect()
}

pub fn ansi(buffer: &Buffer) -> String {
    let effects = [
        (Modifier::BOLD, anstyle::Effects::BOLD),
        (Modifier::UNDERLINED, anstyle::Effects::UNDERLINE),
        (Modifier::REVERSED, anstyle::Effects::INVERT),
    ];
    let mut out = String::new();
    for row in runs(buffer, |_| false) {
        for run in row {
            let colours =
                anstyle::Style::new().fg_color(ansi_colour(run.foreground)).bg_color(ansi_colour(run.background));
            let style = effects
                .iter()
                .filter(|(modifier, _)| run.modifier.contains(*modifier))
                .fold(colours, |style, (_, effect)| style | *effect);
            write!(out, "{style}{}{style:#}", run.text).expect("a string takes any text");
        }
        out.push('\n');
    }
    out
}

fn ansi_colour(colour: Color) -> Option<anstyle::Color> {
    use anstyle::AnsiColor as Basic;
    Some(match colour {
        Color::Rgb(red, green, blue) => (red, green, blue).into(),
        Color::Indexed(index) => index.into(),
        Color::Black => Basic::Black.into(),
        Color::Red => Basic::Red.into(),
        Color::Green => Basic::Green.into(),
        Color::Blue => Basic::Blue.into(),
        Color::Magenta => Basic::Magenta.into(),
        Color::Cyan => Basic::Cyan.into(),
        Color::DarkGray => Basic::BrightBlack.into(),
        Color::White => Basic::BrightWhite.into(),
        _ => return None,
    })
}

impl Run {
    /// The text and fill colours as `#rrggbb`, black on white where the terminal's own would be used.
    pub fn colours(&self) -> (String, String) {
        let hex = |colour: Color, default: &str| match ansi_colour(colour) {
            Some(colour) => {
                let anstyle::RgbColor(red, green, blue) =
                    anstyle_lossy::color_to_rgb(colour, anstyle_lossy::palette::VGA);
                format!("#{red:02x}{green:02x}{blue:02x}")
            }
            None => default.to_owned(),
        };
        let (ink, fill) = (hex(self.foreground, "#000000"), hex(self.background, "#ffffff"));
        if self.modifier.contains(Modifier::REVERSED) { (fill, ink) } else { (ink, fill) }
    }
}

/// Text that stays text in XML and HTML.
pub fn escape_markup(text: &str) -> String {
    let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;");
    // XML has no way to write these two.
    text.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}
