//! The headings that mean something.

use crate::problem::Side;

const SUPPLY: &str =
    "supply supplies capacity capacities availability availabilities available avail oferta offre angebot";
const DEMAND: &str = "demand demands requirement requirements required demanda demande nachfrage bedarf";
/// These are ordinary labels too, so they head masses only where the table's corner bears them out.
const QUANTITY: &str = "production output stock stocks inventory order orders need needs needed demanded supplied \
    quantity qty amount units consumption req ai bj";
pub const TOTAL: &str = "total totals sum";
pub const WEIGHT: &str = "weight weights wt mass masses count counts frequency frequencies freq \
    probability probabilities prob probs pmf pdf density";
const IDENTIFIER: &str = "id idx index name label point no class";
pub const FROM: &str = "from source origin src row i var1 worker agent person supplier plant factory";
pub const TO: &str = "to target destination dest dst sink column col j var2 job task customer market store";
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
    // "Supply 2" is one of several places, but a year or a unit may follow the name of masses.
    let is_serial = |word: &String| word.contains(char::is_numeric) && word.matches(char::is_numeric).count() < 3;
    let side = match [SUPPLY, DEMAND].map(|names| words.iter().any(|word| is_in(word, names))) {
        _ if words.iter().any(is_serial) => return None,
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

/// Whether the heading is one of these names, perhaps as in "source_id".
pub fn identifies(heading: &str, names: &str) -> bool {
    match &words(heading)[..] {
        [word] => is_in(word, names) || word.strip_suffix("id").is_some_and(|stem| is_in(stem, names)),
        [word, suffix] => is_in(word, names) && is_in(suffix, IDENTIFIER),
        _ => false,
    }
}

/// Whether the heading is over names or serial numbers, as "id" and "point_id" are.
pub fn is_identifier(heading: &str) -> bool {
    identifies(heading, IDENTIFIER)
        || heading.ends_with("Id")
        || heading == "Unnamed: 0"
        || words(heading).last().is_some_and(|word| is_in(word, "id idx"))
}

/// Whether any word of the heading is one of these names.
pub fn mentions(heading: &str, names: &str) -> bool {
    words(heading).iter().any(|word| is_in(word, names))
}

/// Whether the heading could be that of masses, as "Orders" and "Plant capacity" could.
pub fn may_name_masses(heading: &str) -> bool {
    let words = words(heading);
    let is_quantity = mentions(heading, QUANTITY) && !words.iter().any(|word| word.contains(char::is_numeric));
    is_quantity || is_in(&words.concat(), QUANTITY) || mass_name(heading).is_some()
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
