//! The screen in plain ASCII.

use ratatui::buffer::Buffer;

/// Running text, where a symbol may become a word.
pub fn spell(text: &str) -> String {
    let mut spelt = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            'ε' => spelt.push_str("eps"),
            'δ' => spelt.push_str("delta"),
            'θ' => spelt.push_str("theta"),
            'Σ' => spelt.push_str("sum"),
            '→' => spelt.push_str("->"),
            '←' => spelt.push_str("<-"),
            '≤' => spelt.push_str("<="),
            '≥' => spelt.push_str(">="),
            '‖' => spelt.push_str("||"),
            '…' => spelt.push_str("..."),
            _ => match glyph(character) {
                Some(glyph) => spelt.push(glyph),
                None => spelt.push_str(deunicode::deunicode_char(character).unwrap_or("?")),
            },
        }
    }
    spelt
}

/// Replaces each drawing glyph that is left with one ASCII character.
pub fn flatten(buffer: &mut Buffer) {
    for cell in buffer.content.iter_mut().filter(|cell| !cell.symbol().is_ascii()) {
        let character = cell.symbol().chars().next().unwrap_or(' ');
        let letter = || deunicode::deunicode_char(character)?.chars().find(char::is_ascii_graphic);
        cell.set_char(glyph(character).or_else(letter).unwrap_or('?'));
    }
}

fn glyph(character: char) -> Option<char> {
    Some(match character {
        '─' | '−' => '-',
        '━' => '=',
        '│' | '┃' | '▕' | '▏' => '|',
        '┄' | '·' | '…' | '░' => '.',
        '\u{2500}'..='\u{257f}' => '+',
        '■' | '\u{2580}'..='\u{259f}' => '#',
        '\u{2800}' => ' ',
        '•' | '●' | '◆' | '\u{2801}'..='\u{28ff}' => '*',
        '○' => 'o',
        '‹' | '◂' | '←' => '<',
        '›' | '▸' | '→' => '>',
        '↑' | '▴' => '^',
        '↓' | '▾' => 'v',
        '×' => 'x',
        '≈' => '~',
        '✓' => '/',
        _ => return None,
    })
}
