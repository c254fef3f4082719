//! The numbers that `tune` may change, how far, and how large a change counts as.

use crate::catalog::{Action, Card, CardId, Catalog, EffectId, Kind, ModeKind, Rule, ScriptId, VariableSource, limits};

/// A change counts this much where it brings a number back towards those of the other cards,
const INWARD: f64 = 0.25;
/// and this much where it takes a number beyond all of theirs.
const OUTWARD: f64 = 3.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stat {
    Attack,
    Hp,
    Defense,
    Amount,
    /// The amount that the card gives one of its effects.
    Effect(EffectId),
}

impl Stat {
    /// Those that make a difference to a game.
    pub fn all_of(catalog: &Catalog, card: &Card) -> Vec<Stat> {
        let is_field_monster = catalog.mode() == ModeKind::Field && card.kind == Kind::Monster;
        let script_reads = |script: ScriptId| catalog.script(script).source.contains("amount");
        let rule_reads = |rule: &Rule| match rule.action {
            Action::Script(script) => script_reads(script),
            Action::Change { variable, .. } => variable.is_some_and(|word| word.source == VariableSource::Amount),
        };
        let reads_amount = card.rules.iter().any(rule_reads) || card.action.is_some_and(|it| script_reads(it.script()));
        let own = [
            (Stat::Attack, card.element.is_some()),
            (Stat::Hp, is_field_monster),
            (Stat::Defense, is_field_monster),
            (Stat::Amount, reads_amount),
        ];
        let of_effects = card.effects.iter().map(|&effect| {
            let counts = catalog.amount_of(effect) != 0 || catalog.effects[effect.id].rules.iter().any(rule_reads);
            (Stat::Effect(effect.id), counts)
        });
        own.into_iter().chain(of_effects).filter_map(|(stat, counts)| counts.then_some(stat)).collect()
    }

    pub fn read(self, catalog: &Catalog, card: &Card) -> i32 {
        match self {
            Stat::Attack => card.attack,
            Stat::Hp => card.hp,
            Stat::Defense => card.defense,
            Stat::Amount => card.amount,
            Stat::Effect(id) => card.effects.iter().find(|it| it.id == id).map_or(0, |&it| catalog.amount_of(it)),
        }
    }

    pub fn write(self, card: &mut Card, value: i32) {
        match self {
            Stat::Attack => card.attack = value,
            Stat::Hp => card.hp = value,
            Stat::Defense => card.defense = value,
            Stat::Amount => card.amount = value,
            Stat::Effect(id) => card.effects.iter_mut().filter(|it| it.id == id).for_each(|it| it.amount = Some(value)),
        }
    }

    /// The card's key, or for an effect `effects.ID`.
    pub fn key(self, catalog: &Catalog) -> String {
        match self {
            Stat::Attack => "attack".to_owned(),
            Stat::Hp => "hp".to_owned(),
            Stat::Defense => "defense".to_owned(),
            Stat::Amount => "amount".to_owned(),
            Stat::Effect(id) => format!("effects.{}", catalog.effects.spelling(id)),
        }
    }

    /// Whether more is known to be better. An amount may be a cost.
    fn is_strength(self) -> bool {
        matches!(self, Stat::Attack | Stat::Hp | Stat::Defense)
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
    pub fn all_of(catalog: &Catalog, id: CardId) -> Vec<Knob> {
        let card = &catalog.cards[id];
        let others = || catalog.cards.iter().filter(|(other, _)| *other != id).map(|(_, card)| card);
        let knob = |stat: Stat| {
            let original = stat.read(catalog, card);
            let (bounds, usual) = if stat.is_strength() {
                let peers = others().filter(|peer| peer.element.is_some()).map(|peer| stat.read(catalog, peer));
                let usual = peers.fold(None, |span, value| {
                    Some(span.map_or([value; 2], |[low, high]: [i32; 2]| [low.min(value), high.max(value)]))
                });
                let usual = usual.unwrap_or([original; 2]);
                ([i32::from(stat == Stat::Hp), (3 * usual[1]).max(2 * original).max(10)], usual)
            } else {
                // An amount keeps its sign and stays off 0, so that the card still does what its text says.
                let most = others().map(|peer| peer.attack.max(peer.hp)).fold(4 * original.abs(), i32::max).max(10);
                let bounds = [if original > 0 { 1 } else { -most }, if original < 0 { -1 } else { most }];
                (bounds, bounds)
            };
            Knob {
                card: id,
                stat,
                original,
                bounds: bounds.map(|end| end.clamp(-limits::NUMBER, limits::NUMBER)),
                usual,
            }
        };
        Stat::all_of(catalog, card).into_iter().map(knob).collect()
    }

    /// The ends that are worth turning it towards.
    pub fn ends(self, to_strengthen: bool) -> Vec<i32> {
        let ends = if self.stat.is_strength() { &[self.bounds[usize::from(to_strengthen)]][..] } else { &self.bounds };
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
        below * within(i32::MIN, low) + within(low, high) + above * within(high, i32::MAX)
    }
}

/// New values for some knobs.
pub type Settings = Vec<(Knob, i32)>;

pub fn with_settings(catalog: &Catalog, settings: &[(Knob, i32)]) -> Catalog {
    let mut catalog = catalog.clone();
    settings.iter().for_each(|&(knob, value)| knob.stat.write(&mut catalog.cards[knob.card], value));
    catalog
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::testing::{fixture, patched_fixture};

    fn knobs(catalog: &Catalog, card: &str) -> Vec<Knob> {
        Knob::all_of(catalog, catalog.find_card(card).unwrap())
    }

    #[test]
    fn only_numbers_that_play_are_knobs() {
        for (set, card, keys) in [
            ("ref-clash", "goblin-raider", "attack effects.buff"),
            ("ref-clash", "ork-brute", "attack"),
            ("ref-clash", "lucky-dice", "attack amount"),
            ("ref-field", "thorn-ram", "attack hp defense effects.thorns"),
            ("ref-field", "gust", ""),
        ] {
            let catalog = fixture(set);
            let found: Vec<String> = knobs(&catalog, card).iter().map(|knob| knob.stat.key(&catalog)).collect();
            assert_eq!(found.join(" "), keys);
        }
    }

    #[test]
    fn an_amount_keeps_its_sign() {
        let buff = knobs(&fixture("ref-clash"), "thorn-cannon")[1];
        assert_eq!((buff.original, buff.ends(true)), (-40, vec![-160, -1]));
    }

    #[test]
    fn mending_an_odd_number_is_a_smaller_change_than_making_another_odd() {
        let golem = knobs(&patched_fixture("ref-field", "card.cliff-golem.attack = 400"), "cliff-golem");
        assert!(golem[0].cost(60) < golem[1].cost(40));
    }
}
