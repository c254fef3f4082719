//! What people mean by words that the format does not have, where no spelling is close.

use crate::battle::Slot;
use crate::catalog::{Bodies, Body, Flag, Keyword, ModeKind, Property, Selector, Type};
use crate::content::format::Part;
use crate::text::fold;

/// Folded words, and what may be meant by each, the likeliest first.
const SLIPS: &[(&[&str], &[&str])] = &[
    (&["self", "this", "itself"], &["me"]),
    (&["enemy"], &["foe"]),
    (&["enemies", "allenemies", "allfoes", "opponents", "foes", "opponent"], &["foes", "foe"]),
    (&["ally", "allies", "friend", "friends", "friendly", "allallies"], &["allies", "ally"]),
    (&["others", "other"], &["other-allies", "any"]),
    (&["all", "both", "anyone"], &["any"]),
    (&["randomenemy"], &["random-foe"]),
    (&["adjacent"], &["neighbours"]),
    (&["owner", "controller", "you"], &["player"]),
    (&["source", "killer"], &["cause"]),
    (&["target1"], &["target"]),
    (&["target", "targets"], &["to", "target"]),
    (&["when", "trigger", "event"], &["on"]),
    (&["filter"], &["where"]),
    (&["duration", "turns", "until"], &["lasts"]),
    (&["min"], &["at_least"]),
    (&["max"], &["at_most"]),
    (&["morethan", "greaterthan", "over"], &["above"]),
    (&["lessthan", "under"], &["below"]),
    (&["equals", "is"], &["exactly"]),
    (&["health", "life"], &["hp"]),
    (&["heal"], &["add_hp"]),
    (&["graveyard"], &["dead"]),
    (&["discard", "discarded"], &["used", "discarded"]),
    (&["taunt"], &["guard"]),
    (&["always", "passive", "static"], &["aura"]),
    (&["damaged"], &["hurt"]),
    (&["dies"], &["died"]),
    (&["roundstart", "startofturn", "upkeep"], &["turn_start"]),
    (&["endofturn"], &["turn_end"]),
    (&["battlecry", "play", "played"], &["summon"]),
    (&["deathrattle", "lastwords"], &["died"]),
    (&["fatigue", "deckout"], &["empty_deck"]),
    (&["charge", "haste", "rush"], &["ready"]),
    (&["provoke", "blocker"], &["guard"]),
    (&["frozen", "freeze"], &["stunned"]),
    (&["minion", "creature", "unit", "follower"], &["monster"]),
    (&["sorcery", "instant", "item"], &["magic"]),
    (&["mana", "manacost", "cmc", "energy"], &["cost", "max_mana", "add_mana"]),
    (&["gainmana"], &["add_mana"]),
    (&["toughness"], &["hp"]),
    (&["power"], &["attack"]),
    (&["keywords"], &["effects"]),
    (&["text"], &["description"]),
    (&["type"], &["kind"]),
    (&["hero", "heroes", "player", "face"], &["players", "player"]),
    (&["enemyhero", "enemyplayer"], &["opponent"]),
    (&["hp", "health", "startinglife", "playerhp", "herohp"], &["life"]),
    (&["maxhp", "maxhealth"], &["max_life", "max_hp"]),
    (&["decksize"], &["deck"]),
    (&["openinghand", "startinghand"], &["hand"]),
    (&["handsize", "handlimit"], &["max_hand"]),
    (&["boardsize", "fieldsize", "monsters"], &["lane_size"]),
    (&["manaperturn"], &["mana_growth"]),
    (&["board", "battlefield", "inplay"], &["field"]),
    (&["library"], &["deck"]),
];

/// The one of `words` that a folded word stands for.
pub fn meant(folded: &str, words: &[&str]) -> Option<&'static str> {
    let rows = SLIPS.iter().filter(|(slips, _)| slips.contains(&folded));
    rows.flat_map(|(_, candidates)| candidates.iter().copied()).find(|word| words.contains(word))
}

/// The flag of `mode` that `text` is, or that other games call so.
pub fn flag(text: &str, mode: ModeKind) -> Option<Flag> {
    Flag::parse(meant(&fold(text), Flag::WORDS).unwrap_or(text)).filter(|flag| flag.exists_in(mode))
}

pub fn is_a_player(text: &str) -> bool {
    let players = [Selector::Player.word(), Selector::Opponent.word()];
    players.contains(&fold(text).as_str()) || meant(&fold(text), &players).is_some()
}

/// The fix for another game's keyword that is no flag here.
pub fn keyword(text: &str) -> Option<String> {
    const KEYWORDS: &str = "lifesteal lifelink drain trample breakthrough overwhelm deathtouch lethal poisonous \
                            divineshield shield ward windfury doublestrike firststrike flying regenerate";
    let is_known = KEYWORDS.split_whitespace().any(|keyword| keyword == fold(text));
    let id = text.trim().to_lowercase().replace(' ', "-");
    is_known.then(|| format!("define `[effect.{id}]` with rules that do it, and list it under the card's `effects`"))
}

/// The fix for a key that belongs somewhere else than among `keys`.
pub fn misplaced_key(name: &str, keys: &[&str], mode: ModeKind) -> Option<String> {
    let is_a_condition = keys.contains(&Selector::Me.word());
    let is_a_card_test = Part::CardTests.keys().iter().any(|key| key.name == name);
    match Selector::parse(name) {
        _ if name == "remove" => Some("`remove = true` only works in a patch".to_owned()),
        _ if keys.contains(&"legal") => Slot::parse(name)
            .map(|slot| format!("write `{}.{slot}`", if slot.is_player() { "players" } else { "cards" })),
        _ if keys.contains(&"flags") => {
            flag(name, mode).map(|flag| format!("write `flags = [\"{flag}\"]`")).or_else(|| keyword(name))
        }
        _ if keys.contains(&"flag") && Property::parse(name).is_some_and(|it| it.row().gives == Type::Truth) => {
            Some(format!("only a script can read `{name}`; use `code`"))
        }
        _ if !is_a_condition => None,
        Some(group) if !group.is_single() => Some(format!(
            "a group is tested by counting: `count = {{ of = \"{group}\", where = {{ … }}, at_least = 1 }}`"
        )),
        _ => {
            let is_a_players = Property::parse(name).is_some_and(|it| it.bodies(mode) == Bodies::of(&[Body::Player]));
            let whose = if is_a_players { Selector::Player } else { Selector::Me };
            is_a_card_test.then(|| format!("say whose, as in `{whose}.{name}`"))
        }
    }
}

/// How to write a sum, a product or a comparison that was given as text.
pub fn arithmetic(text: &str) -> Option<String> {
    let term = |term: &str| match term.trim() {
        number if number.parse::<i64>().is_ok() => number.to_owned(),
        word => format!("\"{word}\""),
    };
    let text = text.trim();
    let signs =
        [(">=", "at_least"), ("<=", "at_most"), (">", "above"), ("<", "below"), ("==", "exactly"), ("=", "exactly")];
    if let Some((rest, word)) = signs.iter().find_map(|(sign, word)| Some((text.strip_prefix(sign)?, word))) {
        return Some(format!("in a test, write `{{ {word} = {} }}`", term(rest)));
    }
    if text.contains(['+', '(']) || text.contains(" - ") || text.matches(['*', '/']).count() > 1 {
        return Some("write one rule for each term, or use `code`".to_owned());
    }
    if let Some((left, right)) = text.split_once('*') {
        let (value, times) = if left.trim().parse::<f64>().is_ok() { (right, left) } else { (left, right) };
        return Some(match times.contains('.') && times.trim().parse::<f64>().is_ok() {
            true => format!("use whole numbers, as in `{{ value = {}, times = 3, divided_by = 2 }}`", term(value)),
            false => format!("write `{{ value = {}, times = {} }}`", term(value), term(times)),
        });
    }
    let (value, divisor) = text.split_once('/')?;
    let divisor = divisor.trim().parse::<u32>().unwrap_or(2);
    Some(format!("write `{{ value = {}, divided_by = {divisor} }}`", term(value)))
}
