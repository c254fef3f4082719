//! The numbers that `tune` may change, how far, and how large a change counts as.

use crate::catalog::{Action, Body, Card, CardId, Catalog, EffectId, Kind, Quantity, Rule, limits};
use crate::script::lint::Mentions;
use crate::text::{fold, hint};

/// A change counts this much where it brings a number back towards those of the other cards,
const INWARD: f64 = 0.25;
/// and this much where it takes a number beyond all of theirs.
const OUTWARD: f64 = 3.0;
/// A card at another cost is still the card that was designed, so that counts this much.
const REPRICING: f64 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stat {
    Cost,
    Attack,
    Hp,
    Defense,
    Amount,
    /// One of the card's `numbers`, by its index.
    Named(usize),
    /// The amount that the card gives one of its effects.
    Effect(EffectId),
}

impl Stat {
    /// Those that make a difference to a game.
    pub fn all_of(catalog: &Catalog, card: &Card) -> Vec<Stat> {
        let has_hp = catalog.mode().has_lines() && card.kind == Kind::Monster;
        let script = card.script_rule();
        let filters =
            card.options.iter().chain(&card.abilities).flat_map(|choice| &choice.targets).chain(&card.targets);
        let is_read = |number: &Quantity| {
            card.rules.iter().chain(&script).any(|rule| reads(catalog, rule, number))
                || filters.clone().flat_map(|target| &target.filter).any(|test| test.reads(number))
        };
        let own = [
            (Stat::Cost, catalog.mode().has_mana()),
            (Stat::Attack, fights(catalog, card)),
            (Stat::Hp, has_hp),
            (Stat::Defense, has_hp),
            (Stat::Amount, is_read(&Quantity::Amount)),
        ];
        let named = card.numbers.0.iter().enumerate();
        let named = named.map(|(at, (name, _))| (Stat::Named(at), is_read(&Quantity::Named(name.clone()))));
        let rule_reads = |rule: &Rule| reads(catalog, rule, &Quantity::Amount);
        let of_effects = card.effects.iter().map(|&effect| {
            let counts = catalog.amount_of(effect) != 0 || catalog.effects[effect.id].rules.iter().any(rule_reads);
            (Stat::Effect(effect.id), counts)
        });
        own.into_iter().chain(named).chain(of_effects).filter_map(|(stat, counts)| counts.then_some(stat)).collect()
    }

    /// The same for a card or a player, of whom only named numbers may change.
    pub fn all_at(catalog: &Catalog, id: CardId) -> Vec<Stat> {
        let mut stats = Stat::all_of(catalog, catalog.definition(id));
        stats.retain(|stat| catalog.player_of(id).is_none() || matches!(stat, Stat::Named(_)));
        stats
    }

    pub fn read(self, catalog: &Catalog, card: &Card) -> i32 {
        match self {
            Stat::Cost => card.cost,
            Stat::Attack => card.attack,
            Stat::Hp => card.hp,
            Stat::Defense => card.defense,
            Stat::Amount => card.amount,
            Stat::Named(at) => card.numbers.0[at].1,
            Stat::Effect(id) => card.effects.iter().find(|it| it.id == id).map_or(0, |&it| catalog.amount_of(it)),
        }
    }

    pub fn write(self, card: &mut Card, value: i32) {
        match self {
            Stat::Cost => card.cost = value,
            Stat::Attack => card.attack = value,
            Stat::Hp => card.hp = value,
            Stat::Defense => card.defense = value,
            Stat::Amount => card.amount = value,
            Stat::Named(at) => card.numbers.0[at].1 = value,
            Stat::Effect(id) => card.effects.iter_mut().filter(|it| it.id == id).for_each(|it| it.amount = Some(value)),
        }
    }

    /// The card's key, or `numbers.NAME`, or for an effect `effects.ID`.
    pub fn key(self, catalog: &Catalog, card: CardId) -> String {
        match self {
            Stat::Cost => "cost".to_owned(),
            Stat::Attack => "attack".to_owned(),
            Stat::Hp => "hp".to_owned(),
            Stat::Defense => "defense".to_owned(),
            Stat::Amount => "amount".to_owned(),
            Stat::Named(at) => format!("numbers.{}", catalog.definition(card).numbers.0[at].0),
            Stat::Effect(id) => format!("effects.{}", catalog.effects.spelling(id)),
        }
    }

    /// Whether more is better, if that is known. An amount may be a drawback.
    fn is_strength(self) -> Option<bool> {
        match self {
            Stat::Attack | Stat::Hp | Stat::Defense => Some(true),
            Stat::Cost => Some(false),
            Stat::Amount | Stat::Named(_) | Stat::Effect(_) => None,
        }
    }

    /// The lowest and highest values within `bound` of `original`.
    fn bounds(self, catalog: &Catalog, original: i32, bound: f64) -> [i32; 2] {
        // So a number keeps its sign and stays off 0, and the card still does what its text says.
        let size = f64::from(original.abs());
        let ends = [(size / bound).ceil(), (size * bound).floor().min(limits::NUMBER.into())];
        let [near, far] = ends.map(|end| original.signum() * end as i32);
        if self != Stat::Cost {
            return [near.min(far), near.max(far)];
        }
        // A factor means little to a cost of 0 or 1, and one that nobody can pay is no fix.
        let (steps, most) = (bound.min(limits::NUMBER.into()) as i32, catalog.rules.resources.max_mana.max(original));
        [near.min(original - steps).max(0), far.max(original + steps).min(most)]
    }
}

/// A card's id, or a player's table, such as `player.second`.
pub fn owner(catalog: &Catalog, id: CardId) -> &str {
    catalog.player_of(id).map_or(catalog.spelling(id), |player| ["player.first", "player.second"][player])
}

/// A head start may grow from nothing and shrink to nothing.
fn head_start_bounds(original: i32, bound: f64) -> [i32; 2] {
    let far = (f64::from(original.abs().max(1)) * bound).min(limits::NUMBER.into()) as i32;
    let near = (f64::from(original) / bound) as i32;
    if original < 0 { [-far, near] } else { [near, far] }
}

fn fights(catalog: &Catalog, card: &Card) -> bool {
    catalog.mode().body_of(card.kind) == Body::Fighter
}

/// `number` is the amount, or a named one.
fn reads(catalog: &Catalog, rule: &Rule, number: &Quantity) -> bool {
    let Action::Script(script) = rule.action else { return rule.reads(number) };
    let mentions = Mentions::of(&catalog.script(script).source);
    rule.reads(number) || if let Quantity::Named(name) = number { mentions.reads_number(name) } else { mentions.amount }
}

/// How far numbers may move.
#[derive(Clone, Debug)]
pub struct Limits {
    /// Each stays between its own value divided and multiplied by this.
    pub bound: f64,
    locked: Vec<(CardId, Stat)>,
}

impl Limits {
    pub fn new(bound: f64) -> Limits {
        Limits { bound, locked: Vec::new() }
    }

    /// Keeps `CARD.KEY` as it is, or all of `CARD`.
    pub fn lock(&mut self, catalog: &Catalog, text: &str) -> Result<(), String> {
        let splits = text.match_indices('.').map(|(dot, _)| (&text[..dot], Some(&text[dot + 1..])));
        let mut readings = splits.chain([(text, None)]);
        let player = |text| [0, 1].map(|at| catalog.player_id(at)).into_iter().find(|&id| owner(catalog, id) == text);
        let find = |text| catalog.find_card(text).ok().or_else(|| player(text));
        let (card, key) = match readings.find_map(|(card, key)| Some((find(card)?, key))) {
            Some(found) => found,
            None => (catalog.find_card(text.split('.').next().unwrap_or(text)).map_err(|it| it.to_string())?, None),
        };
        let stats = Stat::all_at(catalog, card);
        let keys: Vec<String> = stats.iter().map(|stat| stat.key(catalog, card)).collect();
        let named = stats.iter().zip(&keys).filter(|(_, own)| key.is_none_or(|key| fold(key) == fold(own)));
        let count = self.locked.len();
        self.locked.extend(named.map(|(&stat, _)| (card, stat)));
        match key {
            Some(key) if self.locked.len() == count => Err(format!(
                "`{}` has no number `{key}` that could change; {}",
                owner(catalog, card),
                hint(key, keys.iter().map(String::as_str))
            )),
            _ => Ok(()),
        }
    }
}

/// One number of one card.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Knob {
    pub card: CardId,
    pub stat: Stat,
    pub original: i32,
    /// The lowest and highest values to try.
    bounds: [i32; 2],
    /// The lowest and highest values that the set's other cards have.
    usual: [i32; 2],
}

impl Knob {
    /// Those that the limits let move.
    pub fn all_of(catalog: &Catalog, id: CardId, Limits { bound, locked }: &Limits) -> Vec<Knob> {
        let card = catalog.definition(id);
        let knob = |stat: Stat| {
            let original = stat.read(catalog, card);
            let bounds = match catalog.player_of(id) {
                Some(_) => head_start_bounds(original, *bound),
                None => stat.bounds(catalog, original, *bound),
            };
            let peers = catalog.cards.iter().filter(|(other, peer)| *other != id && fights(catalog, peer));
            let values = peers.map(|(_, peer)| stat.read(catalog, peer));
            let usual = if stat.is_strength() == Some(true) {
                [values.clone().min(), values.max()].map(|end| end.unwrap_or(original))
            } else {
                bounds
            };
            Knob { card: id, stat, original, bounds, usual }
        };
        let free = Stat::all_at(catalog, id).into_iter().filter(|&stat| !locked.contains(&(id, stat)));
        free.map(knob).filter(|knob| knob.bounds[0] < knob.bounds[1]).collect()
    }

    /// The ends that are worth turning it towards.
    pub fn ends(self, to_strengthen: bool) -> Vec<i32> {
        let ends = match self.stat.is_strength() {
            Some(is_strength) => &[self.bounds[usize::from(to_strengthen == is_strength)]][..],
            None => &self.bounds,
        };
        ends.iter().copied().filter(|&end| end != self.original).collect()
    }

    /// The size of a change: about 0.1 for a tenth more or less.
    pub fn cost(self, value: i32) -> f64 {
        let [low, high] = self.usual;
        let within = |least: i32, most: i32| {
            let [from, to] = [self.original, value].map(|end| f64::from(end.clamp(least, most)));
            (to - from).abs() / ((to.abs() + from.abs()) / 2.0 + 1.0)
        };
        let [below, above] = if value > self.original { [INWARD, OUTWARD] } else { [OUTWARD, INWARD] };
        let size = below * within(i32::MIN, low) + within(low, high) + above * within(high, i32::MAX);
        if self.stat == Stat::Cost { REPRICING * size } else { size }
    }
}

/// New values for some knobs.
pub type Settings = Vec<(Knob, i32)>;

pub fn with_settings(catalog: &Catalog, settings: &[(Knob, i32)]) -> Catalog {
    let mut catalog = catalog.clone();
    settings.iter().for_each(|&(knob, value)| knob.stat.write(catalog.definition_mut(knob.card), value));
    catalog
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::testing::{fixture, patched_fixture};

    fn knobs(catalog: &Catalog, card: &str) -> Vec<Knob> {
        Knob::all_of(catalog, catalog.find_card(card).unwrap(), &Limits::new(2.0))
    }

    #[test]
    fn only_numbers_that_play_are_knobs() {
        for (set, card, keys) in [
            ("ref-clash", "goblin-raider", "attack effects.buff"),
            ("ref-clash", "ork-brute", "attack"),
            ("ref-clash", "lucky-dice", "attack amount"),
            ("ref-field", "thorn-ram", "attack hp defense effects.thorns"),
            ("ref-field", "gust", ""),
            ("ref-siege", "archer", "cost attack hp amount"),
            ("ref-siege", "muster", "cost"),
        ] {
            let catalog = fixture(set);
            let found: Vec<String> =
                knobs(&catalog, card).iter().map(|knob| knob.stat.key(&catalog, knob.card)).collect();
            assert_eq!(found.join(" "), keys);
        }
    }

    #[test]
    fn a_named_number_is_a_knob_wherever_it_is_read_and_can_be_locked() {
        let catalog = patched_fixture(
            "ref-field",
            "[card.hex]
            kind = 'magic'
            numbers = { bite = 4, turns = 2, limit = 30, gift = 6, idle = 9 }
            target = { side = 'foe', attack.at_most = 'limit' }
            rules = [{ to = 'target', lasts = 'turns', add_attack = { count = 'foes', times = '-bite' } }]
            code = 'me.carry(numbers.gift); // idle'",
        );
        let (hex, mut limits) = (catalog.find_card("hex").unwrap(), Limits::new(2.0));
        limits.lock(&catalog, "hex.numbers.turns").unwrap();
        let keys = Knob::all_of(&catalog, hex, &limits).into_iter().map(|knob| knob.stat.key(&catalog, hex));
        assert_eq!(keys.collect::<Vec<_>>(), ["numbers.bite", "numbers.limit", "numbers.gift"]);
        assert!(limits.lock(&catalog, "hex.numbers.idle").unwrap_err().contains("no number `numbers.idle`"));
    }

    #[test]
    fn an_amount_keeps_its_sign_and_its_bound() {
        let buff = knobs(&fixture("ref-clash"), "thorn-cannon")[1];
        assert_eq!((buff.original, buff.ends(true)), (-40, vec![-80, -20]));
    }

    #[test]
    fn a_cost_rises_to_weaken_a_card_and_can_leave_and_reach_zero() {
        let catalog = fixture("ref-siege");
        for (card, weaker, stronger) in [("windfall", 2, None), ("squire", 3, Some(0)), ("titan", 10, Some(4))] {
            let cost = knobs(&catalog, card)[0];
            assert_eq!((cost.ends(false), cost.ends(true).pop()), (vec![weaker], stronger), "{card}");
        }
    }

    #[test]
    fn mending_an_odd_number_is_a_smaller_change_than_making_another_odd() {
        let golem = knobs(&patched_fixture("ref-field", "card.cliff-golem.attack = 400"), "cliff-golem");
        assert!(golem[0].cost(60) < golem[1].cost(40));
    }
}
