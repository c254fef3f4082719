//! The `state` of the JSON contract. The keys that only some cards bring about are left out at their usual value.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::battle::{Battle, BySeat, Hands, Likeness, Move, MoveKind, Positions, Seat, Slot, Stat};
use crate::catalog::{Argument, Body, Catalog, Flag, Keyword, Property, Topic, Verb, Zone, keywords};
use crate::order::Inserted;

keywords! {
    Winner { A = "a", B = "b", Draw = "draw" }
}

keywords! {
    RoundResult { A = "a", B = "b", Tie = "tie" }
}

impl Winner {
    pub fn of(seat: Option<Seat>) -> Winner {
        seat.map_or(Winner::Draw, |seat| BySeat([Winner::A, Winner::B])[seat])
    }

    pub fn seat(self) -> Option<Seat> {
        Seat::BOTH.into_iter().find(|&seat| Winner::of(Some(seat)) == self)
    }
}

impl RoundResult {
    pub fn of(seat: Option<Seat>) -> RoundResult {
        seat.map_or(RoundResult::Tie, |seat| BySeat([RoundResult::A, RoundResult::B])[seat])
    }

    pub fn seat(self) -> Option<Seat> {
        Seat::BOTH.into_iter().find(|&seat| RoundResult::of(Some(seat)) == self)
    }
}

fn is_usual<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct State {
    /// Those completed.
    pub rounds: u32,
    pub over: bool,
    pub winner: Option<Winner>,
    pub carry: BySeat<i32>,
    pub last: Option<LastExchange>,
    /// A view has only those that the player knows.
    pub cards: BTreeMap<Slot, CardState>,
    /// Without mana, only once an extra turn has put the seats out of step with the rounds.
    #[serde(default, skip_serializing_if = "is_usual")]
    pub turn: Option<Seat>,
    /// Those made in this turn, where it can have several.
    #[serde(default, skip_serializing_if = "is_usual")]
    pub moves: u8,
    #[serde(default, skip_serializing_if = "is_usual")]
    pub choosing: Option<Choosing>,
    #[serde(default, skip_serializing_if = "is_usual")]
    pub players: BySeat<PlayerState>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct LastExchange {
    pub result: RoundResult,
    pub damage: BySeat<i32>,
}

/// The move that awaits a `choose`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Choosing {
    pub kind: MoveKind,
    pub card: Slot,
    #[serde(default, skip_serializing_if = "is_usual")]
    pub lane: u8,
    pub choice: u8,
}

/// Magic in a hand has only `id`, `holder`, `zone` and any `cost`, and only monsters in a line have hp and defense.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct CardState {
    pub id: String,
    pub holder: Seat,
    pub zone: Zone,
    #[serde(flatten)]
    pub traits: Traits,
    /// Where it is not the slot's number; 0 for a dead monster whose position a newcomer has taken. With
    /// mana it is the place in the lane, and only monsters on the field have it and the next five.
    #[serde(default, skip_serializing_if = "is_usual")]
    pub position: Option<u8>,
    #[serde(default, skip_serializing_if = "is_usual")]
    pub lane: Option<u8>,
    #[serde(default, skip_serializing_if = "is_usual")]
    pub can_attack: Option<bool>,
    /// Those left in its side's present or last turn.
    #[serde(default, skip_serializing_if = "is_usual")]
    pub attacks: Option<u8>,
    /// It has come since its side's turn last began.
    #[serde(default, skip_serializing_if = "is_usual")]
    pub new: bool,
    /// An ability, in that turn.
    #[serde(default, skip_serializing_if = "is_usual")]
    pub has_used: bool,
    /// The opponent knows that it is in the hand.
    #[serde(default, skip_serializing_if = "is_usual")]
    pub revealed: bool,
    #[serde(flatten)]
    pub modifiers: Modifiers,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct PlayerState {
    #[serde(flatten)]
    pub traits: Traits,
    #[serde(default, skip_serializing_if = "is_usual")]
    pub mana: Option<i32>,
    #[serde(default, skip_serializing_if = "is_usual")]
    pub max_mana: Option<i32>,
    /// How many cards. Without mana, only where that is not what the rules deal.
    #[serde(default, skip_serializing_if = "is_usual")]
    pub hand: Option<usize>,
    #[serde(default, skip_serializing_if = "is_usual")]
    pub deck: Option<usize>,
    #[serde(default, skip_serializing_if = "is_usual")]
    pub has_used: bool,
    #[serde(default, skip_serializing_if = "is_usual")]
    pub traps: usize,
    #[serde(default, skip_serializing_if = "is_usual")]
    pub extra_turns: u8,
    #[serde(flatten)]
    pub modifiers: Modifiers,
}

/// What verbs can change of a card or a player.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Traits {
    #[serde(default, skip_serializing_if = "is_usual")]
    pub cost: Option<i32>,
    #[serde(default, skip_serializing_if = "is_usual")]
    pub element: Option<String>,
    #[serde(default, skip_serializing_if = "is_usual")]
    pub attack: Option<i32>,
    /// Oldest first.
    #[serde(default, skip_serializing_if = "is_usual")]
    pub effects: Option<Vec<String>>,
    #[serde(default, skip_serializing_if = "is_usual")]
    pub amounts: Option<BTreeMap<String, i32>>,
    #[serde(default, skip_serializing_if = "is_usual")]
    pub hp: Option<i32>,
    #[serde(default, skip_serializing_if = "is_usual")]
    pub max_hp: Option<i32>,
    #[serde(default, skip_serializing_if = "is_usual")]
    pub defense: Option<i32>,
    /// Its own, printed or given by `add_flag`, and not those of its race and effects.
    #[serde(default, skip_serializing_if = "is_usual")]
    pub flags: Vec<Flag>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Modifiers {
    /// What it is without auras and the changes that last, while any hold.
    #[serde(default, skip_serializing_if = "is_usual")]
    pub base: Option<Box<Traits>>,
    /// Oldest first.
    #[serde(default, skip_serializing_if = "is_usual")]
    pub lasting: Vec<Lasting>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Lasting {
    pub verb: Verb,
    /// A factor is in thousandths.
    #[serde(default, skip_serializing_if = "is_usual")]
    pub number: i32,
    /// The id or flag that the verb takes.
    #[serde(default, skip_serializing_if = "is_usual")]
    pub names: Option<String>,
    /// Those that it has left.
    pub turns: u16,
}

/// What a verb's argument names, if it names anything of the set.
pub(super) fn topic_of(verb: Verb) -> Option<Topic> {
    match verb.argument() {
        Argument::Named(topic) => Some(topic),
        Argument::EffectAndNumber => Some(Topic::Effect),
        Argument::Nothing | Argument::Number | Argument::Factor | Argument::Other => None,
    }
}

impl Traits {
    /// Each effect's id with its amount, oldest first.
    pub fn effect_amounts(&self) -> impl Iterator<Item = (&str, i32)> {
        let amount = |id: &String| self.amounts.as_ref().and_then(|amounts| amounts.get(id).copied()).unwrap_or(0);
        self.effects.iter().flatten().map(move |id| (id.as_str(), amount(id)))
    }
}

impl std::ops::Deref for CardState {
    type Target = Traits;

    fn deref(&self) -> &Traits {
        &self.traits
    }
}

/// Describes a battle to one viewer, or with `None` whole.
struct Describer<'a> {
    catalog: &'a Catalog,
    battle: &'a Battle,
    viewer: Option<Seat>,
}

impl Describer<'_> {
    fn shows(&self, effect: crate::catalog::EffectId) -> bool {
        self.viewer.is_none() || !self.catalog.effects[effect].is_hidden
    }

    fn traits(&self, body: Body, likeness: &Likeness) -> Traits {
        let (catalog, fights) = (self.catalog, body == Body::Fighter);
        let has = |property: Property, number| {
            (property.row().needs.exist_in(catalog.mode()) && property.is_of(catalog.mode(), body)).then_some(number)
        };
        let shown = likeness.effects().iter().filter(|held| self.shows(held.effect));
        let effects: Vec<_> =
            shown.map(|held| (catalog.effects.spelling(held.effect).to_owned(), held.amount)).collect();
        let has_effects = fights || !effects.is_empty();
        let is_own =
            |flag: &Flag| likeness.flags & flag.bit() != 0 || catalog.definition(likeness.card).flags.contains(flag);
        Traits {
            cost: has(Property::Cost, likeness.cost),
            element: likeness.element.map(|element| catalog.elements.spelling(element).to_owned()),
            attack: fights.then_some(likeness.attack),
            effects: has_effects.then(|| effects.iter().map(|(id, _)| id.clone()).collect()),
            amounts: has_effects.then(|| effects.into_iter().inserted()),
            hp: has(Property::Hp, likeness.hp),
            max_hp: has(Property::MaxHp, likeness.max_hp),
            defense: has(Property::Defense, likeness.defense),
            flags: Flag::ALL.iter().copied().filter(is_own).collect(),
        }
    }

    fn present(&self, slot: Slot) -> (Traits, Modifiers) {
        let (battle, body) = (self.battle, self.battle[slot].body);
        let (traits, mut base) = (self.traits(body, &battle.likeness(slot)), self.traits(body, &battle.base(slot)));
        base.hp = traits.hp.map(|_| battle[slot][Stat::Hp]);
        let lasting = battle.lasting.iter().filter(|it| it.target == slot).filter_map(|it| {
            let (change, topic) = (it.change, topic_of(it.change.verb));
            let names = topic.map(|topic| topic.spelling(self.catalog, change.index()).to_owned());
            (topic != Some(Topic::Effect) || self.shows(change.effect())).then_some(Lasting {
                verb: change.verb,
                number: change.number,
                names,
                turns: it.lasts,
            })
        });
        let base = (base != traits).then(|| Box::new(Traits { hp: None, ..base }));
        (traits, Modifiers { base, lasting: lasting.collect() })
    }

    fn card(&self, slot: Slot) -> CardState {
        let (entity, (traits, modifiers)) = (&self.battle[slot], self.present(slot));
        let has_lane = self.battle.has_mana && entity.zone == Zone::Field;
        let position = match entity.position {
            _ if self.battle.has_mana => has_lane.then(|| self.battle.place_in_lane(entity) + 1),
            _ if traits.hp.is_none() => None,
            Positions::NOWHERE => Some(0),
            position => (usize::from(position) != slot.place()).then_some(position + 1),
        };
        CardState {
            id: self.catalog.cards.spelling(entity.card()).to_owned(),
            holder: entity.holder,
            zone: self.battle.zone_seen_by(self.viewer, slot),
            traits,
            position,
            lane: has_lane.then_some(entity.lane + 1),
            can_attack: has_lane.then(|| self.battle.can_attack(slot)),
            attacks: has_lane.then_some(entity.attacks),
            new: has_lane && entity.is_new,
            has_used: has_lane && entity.has_used,
            revealed: entity.is_revealed && entity.zone == Zone::Deck,
            modifiers,
        }
    }

    fn player(&self, seat: Seat) -> PlayerState {
        let (battle, stock, (traits, modifiers)) =
            (self.battle, &self.battle.stocks[seat], self.present(Slot::player(seat)));
        let (hand, deck) = (stock.hand.len(), stock.deck.len());
        let is_unusual =
            battle.has_lines && battle.hands != Hands::Open && hand != self.catalog.rules.hand.min(hand + deck);
        PlayerState {
            traits,
            mana: battle.has_mana.then_some(battle.mana[seat]),
            max_mana: battle.has_mana.then_some(battle.max_mana[seat]),
            hand: (battle.has_mana || is_unusual).then_some(hand),
            deck: battle.has_mana.then_some(deck),
            has_used: battle[Slot::player(seat)].has_used,
            traps: stock.traps.len(),
            extra_turns: battle.extra_turns[seat],
            modifiers,
        }
    }
}

impl State {
    pub fn whole(catalog: &Catalog, battle: &Battle) -> State {
        State::new(Describer { catalog, battle, viewer: None })
    }

    pub fn seen(catalog: &Catalog, view: crate::mode::View) -> State {
        // What is told of an imagined battle cannot give the real one away.
        let mut imagined = Battle::default();
        view.imagine(&mut imagined, &mut crate::rng::Rng::new(0));
        State::new(Describer { catalog, battle: &imagined, viewer: Some(view.seat()) })
    }

    fn new(describer: Describer) -> State {
        let battle = describer.battle;
        let is_known = |&slot: &Slot| describer.viewer.is_none_or(|viewer| battle.is_known_to(viewer, slot));
        State {
            rounds: battle.rounds,
            over: battle.ending.is_some(),
            winner: battle.ending.map(|ending| Winner::of(ending.winner)),
            carry: battle.carry,
            last: battle.last.map(|last| LastExchange { result: RoundResult::of(last.winner), damage: last.damage }),
            cards: battle.slots().filter(is_known).map(|slot| (slot, describer.card(slot))).inserted(),
            turn: Some(battle.mover).filter(|&mover| {
                battle.has_mana || battle.has_lines && mover != Seat::from_parity(battle.rounds as usize)
            }),
            moves: battle.moves,
            choosing: battle.choosing.map(|Move { kind, card, lane, choice, .. }| Choosing {
                kind,
                card,
                lane,
                choice,
            }),
            players: BySeat::new(|seat| describer.player(seat)),
        }
    }

    /// Whose turn it is, where players take turns.
    pub fn mover(&self) -> Seat {
        self.turn.unwrap_or(Seat::from_parity(self.rounds as usize))
    }
}
