//! Plain text as LaTeX source that prints that text and does nothing else.

use std::collections::BTreeSet;

use crate::files::visible;

/// From α to ω. LaTeX has no name for omicron.
const GREEK: [&str; 25] = [
    "\\alpha",
    "\\beta",
    "\\gamma",
    "\\delta",
    "\\varepsilon",
    "\\zeta",
    "\\eta",
    "\\theta",
    "\\iota",
    "\\kappa",
    "\\lambda",
    "\\mu",
    "\\nu",
    "\\xi",
    "o",
    "\\pi",
    "\\rho",
    "\\varsigma",
    "\\sigma",
    "\\tau",
    "\\upsilon",
    "\\varphi",
    "\\chi",
    "\\psi",
    "\\omega",
];
/// The letters that the explanations use as variables.
const VARIABLES: [&str; 6] = ["c", "f", "g", "n", "u", "v"];

pub fn escape(text: &str) -> String {
    let (mut source, mut previous) = (String::new(), None);
    for character in visible(text).chars() {
        // A doubled dash, comma or quotation mark would be set as a ligature.
        if previous == Some(character) && matches!(character, '-' | ',' | '\'') {
            source += "{}";
        }
        match (character, symbol(character), command(character)) {
            ('#' | '$' | '%' | '&' | '_' | '{' | '}', ..) => source.extend(['\\', character]),
            (_, Some(symbol), _) => source += &format!("\\ensuremath{{{symbol}}}"),
            (.., Some(command)) => source += &format!("\\{command}{{}}"),
            _ => source.push(character),
        }
        previous = Some(character);
    }
    source
}

/// An explanation, with its variables, signs and ringed numbers set as mathematics.
pub fn prose(text: &str) -> String {
    let word = |word: &str| {
        let core = word.trim_start_matches('(').trim_end_matches([',', '.', ':', ';', ')']);
        let Some((before, after)) = word.split_once(core).filter(|_| !core.is_empty()) else { return escape(word) };
        let set = match core.strip_prefix('‹').and_then(|core| core.strip_suffix('›')) {
            Some(ringed) if is_numeric(ringed) => format!("\\sample{{key}}{{{}}}", number(ringed)),
            _ if VARIABLES.contains(&core) || core == "=" => format!("${core}$"),
            _ if core.starts_with(['-', '+']) || core.contains('e') => number(core),
            _ => escape(core),
        };
        format!("{before}{set}{after}")
    };
    let source = text.split(' ').map(word).collect::<Vec<_>>().join(" ");
    // A difference such as c - f - g stays on one line.
    source.replace("$ $-$ $", "$~$-$~$")
}

/// An entry of a table, as mathematics if it is a number.
pub fn number(text: &str) -> String {
    match text.split_once('e') {
        _ if !is_numeric(text) => escape(text),
        Some((mantissa, exponent)) if text.parse::<f64>().is_ok() => {
            format!("${mantissa}{{\\times}}10^{{{exponent}}}$")
        }
        Some(_) => escape(text),
        None => format!("${text}$"),
    }
}

fn is_numeric(text: &str) -> bool {
    !text.is_empty()
        && !text.contains("--")
        && text.chars().all(|character| character.is_ascii_digit() || "+-./eM()".contains(character))
}

/// Declares what pdflatex is to print for each character of `source` that its fonts may lack: the nearest Latin
/// letters, or else the character's code. The source itself keeps the user's own text.
pub fn stand_ins(source: &str) -> String {
    let declare = |character: char| {
        let code = format!("{:04X}", u32::from(character));
        let spelling = deunicode::deunicode_char(character).filter(|spelling| *spelling != "[?]");
        let spelling = spelling.map_or_else(|| format!("[U+{code}]"), escape);
        format!("\\standin{{{character}}}{{{code}}}{{{spelling}}}\n")
    };
    BTreeSet::from_iter(source.chars().filter(|character| !character.is_ascii())).into_iter().map(declare).collect()
}

fn symbol(character: char) -> Option<&'static str> {
    Some(match character {
        'α'..='ω' => GREEK[character as usize - 'α' as usize],
        'Σ' => "\\Sigma",
        '×' => "\\times",
        '·' => "\\cdot",
        '→' => "\\to",
        '≤' => "\\le",
        '≥' => "\\ge",
        '≈' => "\\approx",
        '‖' => "\\|",
        '✓' => "\\checkmark",
        _ => return None,
    })
}

fn command(character: char) -> Option<&'static str> {
    Some(match character {
        '\\' => "textbackslash",
        '^' => "textasciicircum",
        '~' => "textasciitilde",
        '`' => "textasciigrave",
        '"' => "textquotedbl",
        '<' => "textless",
        '>' => "textgreater",
        '|' => "textbar",
        '…' => "dots",
        _ => return None,
    })
}
