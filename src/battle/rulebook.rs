//! A catalog compiled for play: each rule as an [`Op`], and each card as a ready [`Piece`].

use std::sync::Arc;

use super::conditions::{Condition, Traits};
use super::piece::{FIRST_EFFECT, OWN, RACE};
use super::{Piece, Positions, Stat, Zone};
use crate::catalog::{
    Action, Card, CardId, Catalog, Change, EffectId, ElementsRule, Factor, Flag, Id, Keyword, Kind, MagicAction,
    ModeKind, RaceId, Rule, Rules, ScriptId, Step, TargetSide, VariableSource, Verb, Who,
};
use crate::rng::derive;

/// The rules of one effect, race or card. An effect's book has the effect's own number, plus one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct BookId(u16);

impl BookId {
    pub const EMPTY: BookId = BookId(0);

    #[inline]
    pub fn of_effect(effect: EffectId) -> BookId {
        BookId(effect.0 + 1)
    }

    #[inline]
    pub fn effect(self) -> EffectId {
        EffectId(self.0 - 1)
    }
}

/// Whose rule something is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    Race(RaceId),
    Effect(EffectId),
    /// The card's own rules, or its script.
    Card,
}

struct Book {
    source: Source,
    /// Where each step's ops start, and where the last one's end.
    starts: [u32; Step::COUNT + 1],
    wakes: [u32; 4],
    flags: u8,
}

pub(super) struct Op {
    pub condition: Condition,
    pub change: Change,
    /// The change's number also gets the amount, and the excess, this many times: -1, 0 or 1.
    pub per_amount: i8,
    pub per_excess: i8,
    pub at_foe: bool,
    /// A script to run instead of the change.
    pub site: Option<SiteId>,
}

/// One use of a script. What is fixed for it is no read, so each has a memo of its own.
#[derive(Clone, Copy, Debug)]
pub(super) struct Site {
    pub script: ScriptId,
    pub source: Source,
    /// `None` in a field cast.
    pub step: Option<Step>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct SiteId(pub u32);

/// Where a field magic card may be cast, were every monster active.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Aim {
    pub allies: Positions,
    pub foes: Positions,
}

impl Aim {
    /// The place that stands for "no target" among `allies`. No monster has it.
    pub const NOWHERE: usize = 7;
}

pub struct Rulebook {
    catalog: Arc<Catalog>,
    pub rules: Rules,
    traits: Traits,
    books: Vec<Book>,
    ops: Vec<Op>,
    sites: Vec<Site>,
    pieces: Vec<Piece>,
    casts: Vec<(Aim, SiteId)>,
    /// Row by attacking element.
    factors: Vec<Factor>,
    elements: usize,
}

impl Rulebook {
    pub fn new(catalog: &Arc<Catalog>) -> Rulebook {
        let elements = catalog.elements.len();
        let mut factors = vec![Factor::ONE; elements * elements];
        for (from, element) in catalog.elements.iter() {
            for &against in element.strong.iter().chain(&element.weak) {
                factors[from.index() * elements + against.index()] = catalog.element_factor(from, against);
            }
        }
        let mut rulebook = Rulebook {
            catalog: Arc::clone(catalog),
            rules: catalog.rules,
            traits: Traits::new(catalog),
            books: Vec::new(),
            ops: Vec::new(),
            sites: Vec::new(),
            pieces: Vec::with_capacity(catalog.cards.len()),
            casts: Vec::with_capacity(catalog.cards.len()),
            factors,
            elements,
        };
        rulebook.add_book(Source::Card, &[], &[]);
        for (id, effect) in catalog.effects.iter() {
            rulebook.add_book(Source::Effect(id), &effect.rules, &effect.flags);
        }
        let races = catalog.races.iter();
        let races: Vec<_> =
            races.map(|(id, race)| rulebook.add_book(Source::Race(id), &race.rules, &race.flags)).collect();
        for (id, card) in catalog.cards.iter() {
            rulebook.add_card(id, card, card.race.map_or(BookId::EMPTY, |race| races[race.index()]));
        }
        rulebook
    }

    fn add_card(&mut self, id: CardId, card: &Card, race: BookId) {
        let mut own_rules = card.rules.clone();
        let mut cast = (Aim::default(), SiteId(0));
        match card.action {
            Some(MagicAction::Clash { script, step }) => {
                own_rules.push(Rule { step, when: vec![], unless: vec![], action: Action::Script(script) });
            }
            Some(MagicAction::Field { script, target, position }) => {
                cast = (aim(target, position), self.add_site(Site { script, source: Source::Card, step: None }));
            }
            None => {}
        }
        let is_field_monster = self.rules.mode() == ModeKind::Field && card.kind == Kind::Monster;
        let zone = if is_field_monster { Zone::Reserve } else { Zone::Deck };
        let mut piece = Piece { kind: card.kind, race: card.race, zone, ..Piece::BLANK };
        piece[Stat::Card] = id.0.into();
        piece[Stat::Element] = card.element.unwrap_or_default().0.into();
        piece[Stat::Attack] = card.attack;
        piece[Stat::Hp] = card.hp;
        piece[Stat::MaxHp] = card.hp;
        piece[Stat::Defense] = card.defense;
        piece.books[RACE] = race;
        piece.books[OWN] =
            if own_rules.is_empty() { BookId::EMPTY } else { self.add_book(Source::Card, &own_rules, &[]) };
        piece.amounts[OWN] = card.amount;
        for (source, &effect) in (FIRST_EFFECT..).zip(&card.effects) {
            piece.books[source] = BookId::of_effect(effect.id);
            piece.amounts[source] = self.catalog.amount_of(effect);
            piece.effect_count += 1;
        }
        self.reindex(&mut piece);
        self.pieces.push(piece);
        self.casts.push(cast);
    }

    fn add_book(&mut self, source: Source, rules: &[Rule], flags: &[Flag]) -> BookId {
        let flags = flags.iter().fold(0, |all, &flag| all | 1 << flag as u8);
        let mut book = Book { source, starts: [self.ops.len() as u32; Step::COUNT + 1], wakes: [0; 4], flags };
        for &step in Step::ALL {
            for rule in rules.iter().filter(|rule| rule.step == step) {
                let op = self.compile(rule, source);
                if step.has_foe() {
                    book.wakes[step as usize] |= op.condition.wake_bit();
                }
                self.ops.push(op);
            }
            book.starts[step as usize + 1] = self.ops.len() as u32;
        }
        self.books.push(book);
        BookId(self.books.len() as u16 - 1)
    }

    fn compile(&mut self, rule: &Rule, source: Source) -> Op {
        let condition = self.traits.condition(rule);
        let (to, change, variable, site) = match rule.action {
            Action::Change { to, change, variable } => (to, change, variable, None),
            Action::Script(script) => {
                let site = self.add_site(Site { script, source, step: Some(rule.step) });
                (Who::Me, Change::bare(Verb::Carry), None, Some(site))
            }
        };
        let times = |source| match variable {
            Some(variable) if variable.source == source => 1 - 2 * i8::from(variable.negated),
            _ => 0,
        };
        let (per_amount, per_excess) = (times(VariableSource::Amount), times(VariableSource::Excess));
        Op { condition, change, per_amount, per_excess, at_foe: to == Who::Foe, site }
    }

    fn add_site(&mut self, site: Site) -> SiteId {
        self.sites.push(site);
        SiteId(self.sites.len() as u32 - 1)
    }

    /// Works out again all that a piece derives from its element and its effects.
    pub(super) fn reindex(&self, piece: &mut Piece) {
        let mut traits = self.traits.of_card[piece.card().index()] | self.traits.of_element[piece.element().index()];
        let mut signature = derive(piece[Stat::Card] as u64, piece[Stat::Element] as u64);
        let (mut wakes, mut sources, mut flags) = ([0; 4], [0; Step::COUNT], 0);
        let mut include = |source: usize| {
            let book = &self.books[usize::from(piece.books[source].0)];
            flags |= book.flags;
            wakes = std::array::from_fn(|step| wakes[step] | book.wakes[step]);
            for (step, sources) in sources.iter_mut().enumerate() {
                *sources |= u32::from(book.starts[step] != book.starts[step + 1]) << source;
            }
        };
        include(RACE);
        include(OWN);
        for source in piece.effect_sources() {
            include(source);
            let effect = piece.books[source].effect();
            traits |= self.traits.of_effect[effect.index()];
            signature = derive(signature, u64::from(effect.0) << 32 | u64::from(piece.amounts[source] as u32));
        }
        (piece.traits, piece.signature, piece.wakes, piece.sources, piece.flags) =
            (traits, signature, wakes, sources, flags);
    }

    #[inline]
    pub fn catalog(&self) -> &Arc<Catalog> {
        &self.catalog
    }

    /// A card as it enters a battle.
    #[inline]
    pub fn piece(&self, card: CardId) -> &Piece {
        &self.pieces[card.index()]
    }

    #[inline]
    pub fn aim(&self, magic: CardId) -> Aim {
        self.casts[magic.index()].0
    }

    #[inline]
    pub fn factor(&self, from: &Piece, against: &Piece) -> Factor {
        if self.rules.elements == ElementsRule::WithMagic && from.kind == Kind::Monster && against.kind == Kind::Monster
        {
            return Factor::ONE;
        }
        self.factors[from.element().index() * self.elements + against.element().index()]
    }

    #[inline]
    pub(super) fn ops(&self, book: BookId, step: Step) -> &[Op] {
        let starts = &self.books[usize::from(book.0)].starts;
        &self.ops[starts[step as usize] as usize..starts[step as usize + 1] as usize]
    }

    pub(super) fn source(&self, book: BookId) -> Source {
        self.books[usize::from(book.0)].source
    }

    #[inline]
    pub(super) fn cast_site(&self, magic: CardId) -> SiteId {
        self.casts[magic.index()].1
    }

    pub(super) fn site(&self, id: SiteId) -> Site {
        self.sites[id.0 as usize]
    }

    /// Where the script starts that a book runs in a step, or a magic card in its cast, if there is one.
    pub(super) fn place_of_script(&self, card: CardId, book: BookId, step: Option<Step>) -> Option<(String, u32)> {
        let site = match step {
            Some(step) => self.ops(book, step).iter().find_map(|op| op.site)?,
            None => self.cast_site(card),
        };
        let script = self.catalog.script(self.site(site).script);
        Some((script.file.clone(), script.first_line))
    }

    pub(super) fn site_count(&self) -> usize {
        self.sites.len()
    }
}

fn aim(target: TargetSide, position: Option<u8>) -> Aim {
    let places = position.map_or(Positions::first(Aim::NOWHERE), |position| Positions::only(usize::from(position) - 1));
    match target {
        TargetSide::Ally => Aim { allies: places, foes: Positions::NONE },
        TargetSide::Foe => Aim { allies: Positions::NONE, foes: places },
        TargetSide::None => Aim { allies: Positions::only(Aim::NOWHERE), foes: Positions::NONE },
    }
}
