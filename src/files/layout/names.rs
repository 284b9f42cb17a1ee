//! The headings that mean something.

use crate::problem::Side;

const SUPPLY: &str =
    "supply supplies capacity capacities availability availabilities available avail oferta offre angebot";
const DEMAND: &str = "demand demands requirement requirements required demanda demande nachfrage bedarf";
pub const TOTAL: &str = "total totals sum";
pub const WEIGHT: &str = "weight weights mass masses count counts frequency probability";
pub const IDENTIFIER: &str = "id index name label point no class";
pub const FROM: &str = "from source origin src row i worker agent person supplier plant factory";
pub const TO: &str = "to target destination dest dst sink column col j job task customer market store";
pub const COST: &str = "cost costs value weight distance time hours price profit score c";

/// A heading that speaks of supply or demand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MassName {
    pub side: Side,
    /// "Supply (tons)" and "Total supply" say nothing else; "Supply depot" may be an ordinary label.
    pub is_plain: bool,
}

pub fn mass_name(heading: &str) -> Option<MassName> {
    let words = words(heading);
    let side = match [SUPPLY, DEMAND].map(|names| words.iter().any(|word| is_in(word, names))) {
        _ if words.iter().any(|word| word.contains(char::is_numeric)) => return None,
        [true, false] => Side::Rows,
        [false, true] => Side::Columns,
        _ => return None,
    };
    Some(MassName { side, is_plain: words.iter().filter(|word| !is_in(word, TOTAL)).count() == 1 })
}

/// Whether the heading is one of these names, in any letter case and with any unit in brackets.
pub fn is_named(heading: &str, names: &str) -> bool {
    matches!(&words(heading)[..], [word] if is_in(word, names))
}

/// The label without what a second typing of it may change: case, accents, width and a full stop.
pub fn loosely(label: &str) -> String {
    let mut loose = String::new();
    for character in label.trim_end_matches('.').chars() {
        let is_latin = character < '\u{370}' || ('\u{ff01}'..='\u{ff5e}').contains(&character);
        match deunicode::deunicode_char(character).filter(|_| is_latin) {
            Some(plain) => loose.push_str(plain),
            None => loose.push(character),
        }
    }
    loose.to_lowercase()
}

fn words(heading: &str) -> Vec<String> {
    let without_unit = heading.split(['(', '[']).next().unwrap_or_default();
    without_unit.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
}

fn is_in(word: &str, names: &str) -> bool {
    names.split(' ').any(|name| name == word)
}
