//! `docs/rules.md` written down sentence by sentence, with no thought of speed. It runs no scripts, and draws each
//! deck in order.

mod play;
mod reading;
mod siege;
mod steps;
mod verbs;

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet, VecDeque};

use crate::battle::{BySeat, Move, Seat, Slot};
use crate::catalog::{
    Body, Card, CardId, Catalog, Change, EffectId, ElementId, Flag, Keyword, Role, Step, Verdict, Zone, limits,
};
use crate::game::{CardState, LastExchange, State, Traits, Winner};
use crate::rng::Rng;

/// All that a copy takes over, but hp.
#[derive(Clone)]
struct Looks {
    id: CardId,
    element: Option<ElementId>,
    attack: i32,
    max_hp: i32,
    defense: i32,
    cost: i32,
    effects: Vec<(EffectId, i32)>,
    added_flags: BTreeSet<Flag>,
}

/// A card or a player.
#[derive(Clone)]
pub struct Piece {
    base: Looks,
    body: Body,
    holder: Seat,
    /// A card that a side holds in clash is in its deck.
    zone: Zone,
    /// From 1, through all the lanes.
    position: Option<usize>,
    /// From 0. One that has lost its position keeps it until the move is over.
    lane: usize,
    /// Those left in this turn.
    attacks: u8,
    is_new: bool,
    has_used: bool,
    hp: i32,
    is_revealed: bool,
    leaves: bool,
    /// What last hurt it, or marked it to leave.
    cause: Option<Slot>,
}

/// Something that rules can hear.
#[derive(Clone, Copy)]
struct Event {
    step: Step,
    it: Slot,
    /// Its targets, its cause, or the card that `it` meets.
    others: [Option<Slot>; limits::TARGETS],
    choice: u8,
    /// Or the excess.
    points: i32,
    role: Option<Role>,
    verdict: Option<Verdict>,
}

impl Event {
    fn new(step: Step, it: Slot, other: Option<Slot>) -> Event {
        Event { step, it, others: [other, None, None], choice: 0, points: 0, role: None, verdict: None }
    }

    fn of_move(step: Step, made: Move) -> Event {
        let others = made.targets.map(Slot::present);
        Event { others, choice: made.choice_index(), ..Event::new(step, made.card, None) }
    }
}

/// A change that a rule has decided on.
#[derive(Clone)]
struct Deed {
    change: Change,
    target: Slot,
    maker: Slot,
    /// The table and id of what has the rule.
    source: (&'static str, u16),
    step: Step,
    /// The target's and the maker's, as it was decided.
    sides: [Seat; 2],
    /// 0 is for good.
    turns: i64,
    /// The card that it names, with its base and hp as it was decided.
    other: Option<(Slot, Looks, i32)>,
}

/// A chain of events, or the auras, came to no end.
#[derive(Debug)]
pub struct Endless;

type Flow<T = ()> = Result<T, Endless>;

#[derive(Clone)]
pub struct Model<'a> {
    catalog: &'a Catalog,
    has_lines: bool,
    has_mana: bool,
    pieces: BTreeMap<Slot, Piece>,
    lasting: Vec<Deed>,
    auras: Vec<Deed>,
    carry: BySeat<i32>,
    mana: BySeat<i32>,
    max_mana: BySeat<i32>,
    /// Those of this turn.
    moves: u8,
    /// Who had to draw from an empty deck, with no rule for that.
    has_run_out: BySeat<bool>,
    dice: BySeat<Rng>,
    rounds: u32,
    mover: Seat,
    extra_turns: BySeat<u8>,
    claims: BySeat<bool>,
    choosing: Option<Move>,
    last: Option<LastExchange>,
    winner: Option<Winner>,
    // The rest only counts within a move or a turn.
    events: VecDeque<Event>,
    strikes: VecDeque<[Slot; 2]>,
    chain: u32,
    damage: BTreeMap<Slot, i32>,
    losing: BTreeSet<Slot>,
    cancelled: BTreeSet<(Step, Slot)>,
    mourned: BTreeSet<Slot>,
    /// The hp that a monster is about to lose.
    points: Option<i32>,
}

impl<'a> Model<'a> {
    pub fn new(catalog: &'a Catalog, decks: &BySeat<Vec<CardId>>, dice: BySeat<Rng>) -> Model<'a> {
        let mut model = Model {
            catalog,
            has_lines: catalog.mode().has_lines(),
            has_mana: catalog.mode().has_mana(),
            pieces: BTreeMap::new(),
            lasting: Vec::new(),
            auras: Vec::new(),
            carry: BySeat::default(),
            mana: BySeat::default(),
            max_mana: BySeat([catalog.rules.resources.start_mana; 2]),
            moves: 0,
            has_run_out: BySeat::default(),
            dice,
            rounds: 0,
            mover: Seat::A,
            extra_turns: BySeat::default(),
            claims: BySeat::default(),
            choosing: None,
            last: None,
            winner: None,
            events: VecDeque::new(),
            strikes: VecDeque::new(),
            chain: 0,
            damage: BTreeMap::new(),
            losing: BTreeSet::new(),
            cancelled: BTreeSet::new(),
            mourned: BTreeSet::new(),
            points: None,
        };
        for seat in Seat::BOTH {
            let player = model.piece(seat, catalog.player_id(seat as usize));
            model.pieces.insert(Slot::player(seat), Piece { body: Body::Player, zone: Zone::Field, ..player });
            let mut pieces: Vec<Piece> = decks[seat].iter().map(|&id| model.piece(seat, id)).collect();
            if model.has_mana {
                model.seat_with_mana(seat, pieces);
                continue;
            }
            pieces.sort_by_key(|piece| piece.body == Body::Spell);
            let fighters = pieces.iter().filter(|piece| piece.body == Body::Fighter).count();
            for (place, mut piece) in pieces.into_iter().enumerate() {
                if model.has_lines && place < fighters {
                    (piece.zone, piece.position) = (Zone::Reserve, Some(place + 1));
                } else if model.has_lines && place < fighters + catalog.rules.hand {
                    piece.zone = Zone::Hand;
                }
                model.pieces.insert(Slot::new(seat, place), piece);
            }
        }
        model
    }

    fn printed(&self, id: CardId) -> Looks {
        let card = self.catalog.definition(id);
        let effects = card.effects.iter().map(|&effect| (effect.id, self.catalog.amount_of(effect))).collect();
        let (element, attack, max_hp, defense) = (card.element, card.attack, card.hp, card.defense);
        Looks { id, element, attack, max_hp, defense, cost: card.cost, effects, added_flags: BTreeSet::new() }
    }

    fn piece(&self, holder: Seat, id: CardId) -> Piece {
        let (base, body) = (self.printed(id), self.catalog.mode().body_of(self.catalog.definition(id).kind));
        let (hp, zone) = (base.max_hp, Zone::Deck);
        let (position, lane, attacks, cause) = (None, 0, 0, None);
        let [is_new, has_used, is_revealed, leaves] = [false; 4];
        Piece { base, body, holder, zone, position, lane, attacks, is_new, has_used, hp, is_revealed, leaves, cause }
    }

    fn at(&mut self, slot: Slot) -> &mut Piece {
        self.pieces.get_mut(&slot).unwrap()
    }

    fn card(&self, slot: Slot) -> &'a Card {
        self.catalog.definition(self[slot].base.id)
    }

    /// The base, then the changes that last, then the auras.
    fn looks(&self, slot: Slot) -> Cow<'_, Looks> {
        let mut looks = Cow::Borrowed(&self[slot].base);
        for deed in self.lasting.iter().chain(&self.auras).filter(|deed| deed.target == slot) {
            looks.to_mut().alter(self.catalog, deed.change);
        }
        looks
    }

    fn has_flag(&self, slot: Slot, flag: Flag) -> bool {
        let (card, looks) = (self.card(slot), self.looks(slot));
        card.flags.contains(&flag)
            || looks.added_flags.contains(&flag)
            || card.race.is_some_and(|race| self.catalog.races[race].flags.contains(&flag))
            || looks.effects.iter().any(|&(effect, _)| self.catalog.effects[effect].flags.contains(&flag))
    }

    fn is_spell(&self, slot: Slot) -> bool {
        self[slot].body == Body::Spell
    }

    fn is_out(&self, slot: Slot) -> bool {
        matches!(self[slot].zone, Zone::Dead | Zone::Gone)
    }

    /// In a hand, a deck or among the used cards, where no event of hp comes to it and it cannot die.
    fn is_put_away(&self, slot: Slot) -> bool {
        self.has_lines && matches!(self[slot].zone, Zone::Deck | Zone::Hand | Zone::Used | Zone::Trap)
    }

    fn is_dying(&self, slot: Slot) -> bool {
        let has_fallen = self.has_lines && self[slot].body == Body::Fighter && self[slot].hp == 0;
        !self.is_out(slot) && !self.is_put_away(slot) && (self[slot].leaves || has_fallen)
    }

    fn is_in_play(&self, slot: Slot) -> bool {
        if self.has_lines { matches!(self[slot].zone, Zone::Field | Zone::Trap) } else { !self.is_out(slot) }
    }

    /// Those of `seat` that `fit`: by position, then the cards that began on `first`'s side, and the player last.
    fn held(&self, seat: Seat, first: Seat, fit: impl Fn(Slot) -> bool) -> Vec<Slot> {
        let mut held: Vec<Slot> =
            self.pieces.iter().filter(|(slot, it)| it.holder == seat && fit(**slot)).map(|(slot, _)| *slot).collect();
        held.sort_by_cached_key(|&slot| {
            (self[slot].position.unwrap_or(usize::MAX), slot.is_player(), slot.relative_to(first))
        });
        held
    }

    fn cards_in(&self, seat: Seat, zone: Zone) -> Vec<Slot> {
        self.held(seat, seat, |slot| !slot.is_player() && self[slot].zone == zone)
    }

    fn traits(&self, slot: Slot) -> Traits {
        let (catalog, looks, fights) = (self.catalog, self.looks(slot), self[slot].body == Body::Fighter);
        let effects = looks.effects.iter().map(|&(id, amount)| (catalog.effects.spelling(id).to_owned(), amount));
        let has_effects = fights || !looks.effects.is_empty();
        let of_monster = |number| (fights && self.has_lines).then_some(number);
        let of_living = |number| of_monster(number).or((self.has_mana && slot.is_player()).then_some(number));
        let is_own = |flag: &Flag| looks.added_flags.contains(flag) || self.card(slot).flags.contains(flag);
        Traits {
            cost: (self.has_mana && !slot.is_player()).then_some(looks.cost),
            element: looks.element.map(|element| catalog.elements.spelling(element).to_owned()),
            attack: fights.then_some(looks.attack),
            effects: has_effects.then(|| effects.clone().map(|(id, _)| id).collect()),
            amounts: has_effects.then(|| effects.collect()),
            hp: of_living(self[slot].hp),
            max_hp: of_living(looks.max_hp),
            defense: of_monster(looks.defense),
            flags: Flag::ALL.iter().copied().filter(is_own).collect(),
        }
    }

    /// The first fact in which `state` differs, as it has it and as the model does.
    pub fn difference(&self, state: &State) -> Option<String> {
        let card = |(&slot, card): (&Slot, &CardState)| {
            let (piece, zone) = (&self[slot], if self.has_lines { card.zone } else { card.zone.in_public() });
            let usual = card.hp.filter(|_| !self.has_mana).map(|_| slot.place() + 1);
            let position = card.position.map(usize::from).or(usual).filter(|&at| at > 0);
            let is_revealed = piece.is_revealed && piece.zone == Zone::Hand;
            let id = self.catalog.spelling(piece.base.id);
            let engine = (&card.id[..], card.holder, zone, position, card.revealed, &card.traits);
            differ(
                slot,
                engine,
                (id, piece.holder, piece.zone, self.place_in_lane(slot), is_revealed, &self.traits(slot)),
            )
        };
        let player = |seat| differ(seat, &state.players[seat].traits, &self.traits(Slot::player(seat)));
        let mover = if self.has_lines { state.mover() } else { Seat::A };
        let course = (state.rounds, mover, state.winner, state.carry, state.last);
        differ(
            "the slots",
            Vec::from_iter(state.cards.keys()),
            self.pieces.keys().filter(|it| !it.is_player()).collect(),
        )
        .or_else(|| state.cards.iter().find_map(card))
        .or_else(|| Seat::BOTH.into_iter().find_map(player))
        .or_else(|| self.has_mana.then(|| self.difference_with_mana(state)).flatten())
        .or_else(|| differ("the course", course, (self.rounds, self.mover, self.winner, self.carry, self.last)))
    }
}

fn differ<T: PartialEq + std::fmt::Debug>(what: impl std::fmt::Display, engine: T, model: T) -> Option<String> {
    (engine != model).then(|| format!("{what} is\n{engine:?}, and in the model\n{model:?}"))
}

impl std::ops::Index<Slot> for Model<'_> {
    type Output = Piece;

    fn index(&self, slot: Slot) -> &Piece {
        &self.pieces[&slot]
    }
}
