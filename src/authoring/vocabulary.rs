//! The words that designers' spreadsheets use for ours.

use calamine::CellErrorType;
use unicode_normalization::UnicodeNormalization;

use super::Key;
use crate::catalog::{Keyword, Kind};
use crate::text::fold;

/// As [`plain_title`] gives them. `cost` is no `price`: it is paid in a battle, not in the shop.
const TITLES: [(Key, &str); 12] = [
    (Key::Id, "identifier slug"),
    (Key::Name, "card title nom nombre nome naam nazwa название имя 名前 名称"),
    (Key::Kind, "type typ tipo тип"),
    (
        Key::Cost,
        "mana manacost manavalue mv cmc convertedmanacost energy energycost castingcost playcost summoncost elixir \
         kosten manakosten coût coste costo custo maná стоимость мана コスト 费用",
    ),
    (Key::Element, "attribute affinity color colour elemento élément"),
    (Key::Race, "tribe species subtype creaturetype monstertype rasse raza"),
    (Key::Attack, "atk att attk dmg power pow attackpower attackpoints angriff attaque ataque attacco атака"),
    (Key::Hp, "health life hitpoints healthpoints lifepoints maxhp toughness leben vie vida pv здоровье"),
    (Key::Defense, "def defence armor armour défense defensa verteidigung защита"),
    (
        Key::Description,
        "text desc rulestext ruletext abilitytext effecttext oracletext beschreibung descripción описание",
    ),
    (Key::Image, "art artwork picture img illustration imagefile imagename imagepath"),
    (Key::Effects, "keywords keyword"),
];

/// Such a column holds effects in one sheet, and sentences in the next.
const EFFECTS_OR_TEXT: &str = "effect ability";

const KINDS: [(Kind, &str); 2] = [
    (
        Kind::Monster,
        "monster creature minion unit character hero champion ally follower troop fighter kreatur créature monstre \
         criatura monstruo существо",
    ),
    (
        Kind::Magic,
        "magic spell sorcery instant action event trap tactic trick skill item equipment weapon artifact relic \
         enchantment upgrade aura curse potion building location zauber sort magie hechizo magia заклинание",
    ),
];

/// With what spreadsheet programs write for TRUE and FALSE in their languages.
const SWITCHES: [(bool, &str); 2] = [
    (
        true,
        "true t yes y x on 1 1.0 ✓ ✔ ☑ ✅ wahr vrai verdadero verdadeiro vero waar sant sand sann tosi prawda pravda \
         igaz doğru истина ja oui si sí sì sim tak да",
    ),
    (
        false,
        "false f no n off 0 0.0 ✗ ✘ ☐ ❌ falsch faux falso onwaar falskt falsk usann epätosi fałsz nepravda hamis \
         yanliş yanlış ложь nein non não nee nej nie нет",
    ),
];

fn meaning<T: Copy>(table: &[(T, &str)], word: &str) -> Option<T> {
    table.iter().find(|(_, words)| words.split(' ').any(|known| known == word)).map(|&(meant, _)| meant)
}

/// "Card ATK (base):" as `atk`.
pub fn plain_title(title: &str) -> String {
    let title = title.split(['(', '[']).find(|part| !part.is_empty()).unwrap_or_default().to_lowercase();
    let title: String = title.nfkc().filter(|&c| c.is_alphanumeric() || "%#/".contains(c)).collect();
    title.strip_prefix("card").filter(|rest| rest.len() > 1).unwrap_or(&title).to_owned()
}

pub fn key(plain_title: &str) -> Option<Key> {
    meaning(&TITLES, plain_title)
}

pub fn is_effects_or_text(plain_title: &str) -> bool {
    EFFECTS_OR_TEXT.split(' ').any(|known| known == plain_title)
}

/// The user's word for a kind, or `*` for all unknown ones. `None` leaves those rows out.
pub type ToldKind = (String, Option<Kind>);

/// Of a whole type line, such as "Artifact Creature — Golem", the last known word before the dash counts.
pub fn kind(text: &str, told: &[ToldKind]) -> Option<Option<Kind>> {
    let as_told = |word: &str| told.iter().find(|(known, _)| fold(known) == fold(word)).map(|&(_, kind)| kind);
    let usual = |word: &str| {
        Kind::parse(word).or_else(|| meaning(&KINDS, word)).or_else(|| meaning(&KINDS, word.strip_suffix('s')?))
    };
    let types = text.split(['—', '–', '(', ':']).next()?.split(" - ").next()?.to_lowercase();
    let mut words = std::iter::once(text).chain(types.rsplit(|c: char| !c.is_alphanumeric()));
    words.find_map(|word| as_told(word).or_else(|| usual(word).map(Some))).or_else(|| as_told("*"))
}

pub fn switch(text: &str) -> Option<bool> {
    meaning(&SWITCHES, &text.to_lowercase())
}

/// What people type to show that a cell is empty on purpose.
pub fn is_placeholder(text: &str) -> bool {
    text.chars().all(|c| "-–—−~_".contains(c)) || ["n/a", "n.a.", "null"].contains(&text.to_lowercase().as_str())
}

/// These stand for nothing only where they are no value: `none` is a target, and may be a name.
pub fn is_nothing(text: &str) -> bool {
    ["none", "(none)", "na", "nan", "nil"].contains(&text.to_lowercase().as_str())
}

/// A number that the card's text works out, such as `X` or `1+*`, or that is still to be decided.
pub fn is_open_number(text: &str) -> bool {
    let open = text.to_lowercase().replace(|c: char| c.is_ascii_digit() || "+- ".contains(c), "");
    ["x", "*", "?", "??", "???", "tbd"].contains(&open.as_str())
}

/// A cost in coloured mana, such as `{2}{R}` or `1WU`.
pub fn is_mana_symbols(text: &str) -> bool {
    let is_a_colour = |letter: char| "WUBRG".contains(letter);
    text.contains(|c| c == '{' || is_a_colour(c))
        && text.chars().all(|c| c.is_ascii_digit() || is_a_colour(c) || "{}/XCP ".contains(c))
}

/// `#REF!` and its kin as a CSV file has them, in any language, or the `####` of a column that was too narrow.
pub fn is_formula_error(text: &str) -> bool {
    let is_translated = text.strip_prefix('#').is_some_and(|word| {
        let is_shouted = word.contains(char::is_uppercase) && !word.contains(|c: char| c.is_lowercase() || c == ' ');
        (is_shouted && word.ends_with(['!', '?'])) || ["NV", "N/D", "N/B", "Н/Д"].contains(&word)
    });
    let is_libreoffice = text.strip_prefix("Err:5").is_some_and(|code| code.len() == 2 && code.parse::<u8>().is_ok());
    let is_too_narrow = text.len() > 3 && text.bytes().all(|byte| byte == b'#');
    text.parse::<CellErrorType>().is_ok() || is_translated || is_libreoffice || is_too_narrow
}
