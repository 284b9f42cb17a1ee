//! A document as LaTeX: an article, or Beamer slides. Both compile with pdflatex, TikZ and the base packages.

mod escape;
mod picture;

use super::{Document, Section};
use escape::{escape, prose};
use picture::Picture;

const PREAMBLE: &str = include_str!("preamble.tex");
const ARTICLE: &str = include_str!("article.tex");
const SLIDES: &str = include_str!("slides.tex");
/// Tables wider than this together, in ems, go one under the other in an article, and each on a slide of its own.
const WIDEST_PAIR: f64 = 64.0;

pub fn article(document: &Document) -> String {
    let mut blocks = vec![format!("\\opening{{{}}}{{{}}}", escape(&document.title), escape(&document.subtitle))];
    blocks.extend(notes(document));
    blocks.extend(document.sections.iter().map(article_section));
    file(ARTICLE, blocks)
}

pub fn slides(document: &Document) -> String {
    let mut blocks = vec![format!("\\opening{{{}}}{{{}}}", escape(&document.title), escape(&document.subtitle))];
    let notes = notes(document).join("\n\n");
    if !notes.is_empty() {
        blocks.push(format!("\\begin{{frame}}[allowframebreaks]{{Notes}}\n\\parskip=0.6em\n{notes}\n\\end{{frame}}"));
    }
    blocks.extend(document.sections.iter().flat_map(frames));
    file(SLIDES, blocks)
}

fn file(class: &str, blocks: Vec<String>) -> String {
    let body = blocks.join("\n\n");
    format!("{class}\n{PREAMBLE}{}\n\\begin{{document}}\n\n{body}\n\n\\end{{document}}\n", escape::stand_ins(&body))
}

fn notes(document: &Document) -> Vec<String> {
    let key = document.key(|cell| format!("\\sample{{{}}}{{{}}}", picture::style(cell.mark), picture::entry(cell)));
    let notes = document.notes.iter().map(|note| wrapped(&escape(note)));
    notes.chain((!key.is_empty()).then(|| format!("{{\\small {key}\\par}}"))).collect()
}

/// A heading stays on one page with its text and its first tables.
fn article_section(section: &Section) -> String {
    let size = if section.is_minor { "normalsize" } else { "large" };
    let mut rows = table_rows(section).into_iter();
    let heading = format!("\\step{{\\{size}}}{{{}}}", escape(&section.heading));
    let mut blocks = vec![vec![heading, wrapped(&prose(&section.text)), rows.next().unwrap_or_default()]];
    blocks.extend(rows.map(|row| vec![row]));
    blocks.last_mut().expect("it has a heading").push(figures(section));
    let together = |block| format!("\\begin{{together}}\n{}\n\\end{{together}}", lines(block));
    lines(blocks.into_iter().map(together).chain([wrapped(&prose(&section.remarks.join(" ")))]).collect())
}

fn frames(section: &Section) -> Vec<String> {
    let begin = format!("\\begin{{frame}}\n\\frametitle{{{}}}", escape(&section.heading));
    let words = lines(vec![figures(section), wrapped(&prose(&section.text))]);
    let remarks = wrapped(&prose(&section.remarks.join(" ")));
    let note = if remarks.is_empty() { remarks } else { format!("\\note{{{remarks}}}") };
    let frame = |tables: String| {
        lines(vec![
            begin.clone(),
            format!("\\share{{{tables}}}{{%\n{words}}}"),
            note.clone(),
            "\\end{frame}".to_owned(),
        ])
    };
    let mut rows = table_rows(section).into_iter();
    [rows.next().unwrap_or_default()].into_iter().chain(rows).map(frame).collect()
}

/// The tables side by side, or each by itself if that would shrink them too far.
fn table_rows(section: &Section) -> Vec<String> {
    let pictures: Vec<_> = section.tables.iter().map(Picture::new).collect();
    let fit_together = pictures.iter().map(Picture::width).sum::<f64>() <= WIDEST_PAIR;
    pictures.chunks(if fit_together { pictures.len().max(1) } else { 1 }).map(tables).collect()
}

fn tables(pictures: &[Picture<'_>]) -> String {
    let pictures: Vec<_> = pictures.iter().map(Picture::tikz).collect();
    format!("\\tables{{%\n{}}}", pictures.join("\\qquad\n"))
}

fn figures(section: &Section) -> String {
    let figure = |(name, value): &(String, String)| {
        let value = if value.is_empty() { "\\blank".to_owned() } else { escape::number(value) };
        format!("\\mbox{{{} $=$ {value}}}", escape(name))
    };
    let figures: Vec<_> = section.figures.iter().map(figure).collect();
    if figures.is_empty() { String::new() } else { format!("\\figures{{{}}}", figures.join(" \\qquad ")) }
}

fn lines(mut parts: Vec<String>) -> String {
    parts.retain(|part| !part.is_empty());
    parts.join("\n")
}

/// TeX reads a line of limited length.
fn wrapped(source: &str) -> String {
    textwrap::fill(
        source,
        textwrap::Options::new(110).break_words(false).word_splitter(textwrap::WordSplitter::NoHyphenation),
    )
}
