//! A screen as SVG. Lines, blocks and dots are drawn as shapes, since fonts leave gaps between them.

use std::collections::BTreeMap;

use ratatui::buffer::Buffer;
use ratatui::style::Modifier;

use super::{Run, escape_markup, runs};

const CELL_WIDTH: f64 = 9.0;
const CELL_HEIGHT: f64 = 18.0;
const BASELINE: f64 = 13.5;
const PADDING: f64 = 9.0;

/// Path data, grouped by the attributes that it is drawn with.
type Paths = BTreeMap<String, String>;

pub fn svg(buffer: &Buffer) -> String {
    let rows = runs(buffer, |symbol| !symbol.is_ascii());
    let page = rows.iter().flatten().next().map_or("#ffffff".to_owned(), |run| run.colours().1);
    let (mut fills, mut shapes, mut texts) = (Paths::new(), Paths::new(), String::new());
    for (row, runs) in rows.iter().enumerate() {
        for run in runs {
            let (x, y) = (PADDING + f64::from(run.column) * CELL_WIDTH, PADDING + row as f64 * CELL_HEIGHT);
            let (ink, fill) = run.colours();
            if fill != page {
                let length = f64::from(run.width) * CELL_WIDTH;
                *fills.entry(solid(&fill)).or_default() += &format!("M{x} {y}h{length}v{CELL_HEIGHT}h-{length}z");
            }
            match run.text.parse().ok().and_then(|glyph| shape(glyph, x, y, &ink)) {
                Some((attributes, data)) => *shapes.entry(attributes).or_default() += &data,
                None => texts += &text(run, x, y, &ink),
            }
        }
    }
    let paths: String =
        fills.iter().chain(&shapes).map(|(attributes, data)| format!("<path {attributes} d=\"{data}\"/>\n")).collect();
    let width = f64::from(buffer.area.width) * CELL_WIDTH + 2.0 * PADDING;
    let height = f64::from(buffer.area.height) * CELL_HEIGHT + 2.0 * PADDING;
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
         font-family=\"'DejaVu Sans Mono',Menlo,Consolas,monospace\" font-size=\"14.95\" xml:space=\"preserve\">\n\
         <rect width=\"{width}\" height=\"{height}\" rx=\"8\" fill=\"{page}\"/>\n{paths}{texts}</svg>\n"
    )
}

fn solid(colour: &str) -> String {
    format!("fill=\"{colour}\" shape-rendering=\"crispEdges\"")
}

fn text(run: &Run, x: f64, y: f64, ink: &str) -> String {
    let words = run.text.trim();
    if words.is_empty() {
        return String::new();
    }
    let x = x + (run.text.len() - run.text.trim_start().len()) as f64 * CELL_WIDTH;
    // Holding each run to its columns keeps a table aligned in a font of another width.
    let length = if words.len() > 1 && words.is_ascii() {
        format!(" textLength=\"{}\"", words.len() as f64 * CELL_WIDTH)
    } else {
        String::new()
    };
    let bold = if run.modifier.contains(Modifier::BOLD) { " font-weight=\"bold\"" } else { "" };
    let underline = if run.modifier.contains(Modifier::UNDERLINED) { " text-decoration=\"underline\"" } else { "" };
    format!(
        "<text x=\"{x}\" y=\"{}\" fill=\"{ink}\"{length}{bold}{underline}>{}</text>\n",
        y + BASELINE,
        escape_markup(words)
    )
}

/// The attributes and path data of a drawing character whose cell has its top left corner at `(x, y)`.
fn shape(glyph: char, x: f64, y: f64, ink: &str) -> Option<(String, String)> {
    let (middle, centre, right, bottom) =
        (x + CELL_WIDTH / 2.0, y + CELL_HEIGHT / 2.0, x + CELL_WIDTH, y + CELL_HEIGHT);
    let stroke = |width: f64, data: String| (format!("fill=\"none\" stroke=\"{ink}\" stroke-width=\"{width}\""), data);
    let block = |top: f64, height: f64| (solid(ink), format!("M{x} {top}h{CELL_WIDTH}v{height}h-{CELL_WIDTH}z"));
    let corner = |from_y: f64, to_x: f64| {
        stroke(1.2, format!("M{middle} {from_y}V{}Q{middle} {centre} {to_x} {centre}", (from_y + centre) / 2.0))
    };
    let (across, down) = (format!("M{x} {centre}H{right}"), format!("M{middle} {y}V{bottom}"));
    Some(match glyph {
        '─' => stroke(1.2, across),
        '│' => stroke(1.2, down),
        '━' => stroke(2.6, across),
        '┃' => stroke(2.6, down),
        '╋' => stroke(2.6, across + &down),
        '╭' => corner(bottom, right),
        '╮' => corner(bottom, x),
        '╰' => corner(y, right),
        '╯' => corner(y, x),
        '▀' => block(y, CELL_HEIGHT / 2.0),
        '▁'..='█' => {
            let height = f64::from(u32::from(glyph) - u32::from('▀')) * CELL_HEIGHT / 8.0;
            block(bottom - height, height)
        }
        '\u{2800}'..='\u{28ff}' => {
            const DOTS: [(f64, f64); 8] =
                [(0., 0.), (0., 1.), (0., 2.), (1., 0.), (1., 1.), (1., 2.), (0., 3.), (1., 3.)];
            let raised = DOTS.iter().enumerate().filter(|(bit, _)| u32::from(glyph) >> bit & 1 == 1);
            let dots =
                raised.map(|(_, (column, row))| format!("M{} {}h0", x + 2.25 + 4.5 * column, y + 2.25 + 4.5 * row));
            (format!("stroke=\"{ink}\" stroke-width=\"2.6\" stroke-linecap=\"round\""), dots.collect())
        }
        _ => return None,
    })
}
