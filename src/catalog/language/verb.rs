//! What a rule or a script can do. `battle/verbs.rs` does each.

use super::{Bodies, Body, Need, Needs, Property, Step, Topic};
use crate::catalog::keyword::table;
use crate::catalog::{CardId, EffectId, ElementId, Factor, Flag, Keyword, ModeKind, limits};

/// What a verb takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Argument {
    /// Written `= true` in TOML.
    Nothing,
    Number,
    Factor,
    /// The id of an element, an effect or a card, or a flag.
    Named(Topic),
    EffectAndNumber,
    /// Another fighter of the battle.
    Other,
}

impl Argument {
    /// What its id or word names.
    pub fn topic(self) -> Option<Topic> {
        match self {
            Argument::Named(topic) => Some(topic),
            Argument::EffectAndNumber => Some(Topic::Effect),
            Argument::Nothing | Argument::Number | Argument::Factor | Argument::Other => None,
        }
    }
}

/// What a verb acts on, given what it is aimed at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    /// That card or player, which must be one of these.
    Body(&'static [Body]),
    /// One of the two cards that meet.
    Meeting,
    /// Its side.
    Side,
    /// The event that is about to happen, whatever it is aimed at.
    Event,
}

/// How it changes a number, for those who weigh or tell a change without knowing the verb.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Add(Property),
    Scale(Property),
    Set(Property),
    /// It gives, takes or counts the effect that it names.
    Effect,
    Other,
}

/// What an aura, or a change that `lasts`, can alter. Auras see the traits that auras give, and not the numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layer {
    Trait,
    Number,
}

pub struct VerbRow {
    pub argument: Argument,
    pub reach: Reach,
    /// What else it works on, in a mode with mana.
    with_mana: Option<Body>,
    pub form: Form,
    /// `None` if it cannot be undone.
    pub layer: Option<Layer>,
    needs: Needs,
    pub works_on_the_dead: bool,
    is_local: bool,
    /// Whether the card loses what the verb names, and does not get it.
    pub takes_away: bool,
    /// An event that it brings about, and that in some sets nothing else does.
    pub raises: Option<Step>,
    /// One line for editors and help.
    pub summary: &'static str,
    /// How `explain` tells it where the form does not: when it did something, and when it did not. `{it}` is the
    /// card, `{side}` its player, `{what}` the argument, and `{event}` what is about to happen.
    pub told: [&'static str; 2],
    /// Its card text, and that in an aura if it has a layer. `report/cards/english` lists what they can hold.
    pub text: [&'static str; 2],
    /// What `duelsmith rules` says of it, if a set uses it.
    pub reminder: &'static str,
}

const fn verb(reach: Reach, argument: Argument, summary: &'static str) -> VerbRow {
    let (form, needs) = (Form::Other, Needs::NONE);
    VerbRow {
        argument,
        reach,
        with_mana: None,
        form,
        layer: None,
        needs,
        works_on_the_dead: false,
        is_local: false,
        takes_away: false,
        raises: None,
        summary,
        told: ["", ""],
        text: ["", ""],
        reminder: "",
    }
}

const fn numeric(reach: Reach, form: Form, summary: &'static str) -> VerbRow {
    let argument = if matches!(form, Form::Scale(_)) { Argument::Factor } else { Argument::Number };
    VerbRow { form, ..verb(reach, argument, summary) }
}

const fn of_an_effect(argument: Argument, summary: &'static str) -> VerbRow {
    VerbRow { form: Form::Effect, ..verb(HOLDER, argument, summary).layer(Layer::Trait) }
}

impl VerbRow {
    const fn is_among_known_cards(&self) -> bool {
        !matches!(self.argument, Argument::Other | Argument::Named(Topic::Card))
            && !matches!(self.raises, Some(Step::Captured))
    }

    const fn needing(self, needs: &[Need]) -> VerbRow {
        VerbRow { needs: Needs::of(needs), ..self }
    }

    const fn with_mana(self, body: Body) -> VerbRow {
        VerbRow { with_mana: Some(body), ..self }
    }

    const fn layer(self, layer: Layer) -> VerbRow {
        VerbRow { layer: Some(layer), ..self }
    }

    const fn local(self) -> VerbRow {
        VerbRow { is_local: true, ..self }
    }

    const fn even_dead(self) -> VerbRow {
        VerbRow { works_on_the_dead: true, ..self }
    }

    const fn taking_away(self) -> VerbRow {
        VerbRow { takes_away: true, ..self }
    }

    const fn raising(self, event: Step) -> VerbRow {
        VerbRow { raises: Some(event), ..self }
    }

    const fn told(self, done: &'static str, idle: &'static str) -> VerbRow {
        VerbRow { told: [done, idle], ..self }
    }

    const fn text(self, text: &'static str) -> VerbRow {
        VerbRow { text: [text, self.text[1]], ..self }
    }

    const fn aura(self, text: &'static str) -> VerbRow {
        VerbRow { text: [self.text[0], text], ..self }
    }

    const fn reminder(self, reminder: &'static str) -> VerbRow {
        VerbRow { reminder, ..self }
    }
}

use Argument::{Named, Nothing, Other};
use Form::{Add, Scale, Set};
use Need::{Lines, Mana};
use Reach::{Event, Meeting, Side};

const FIGHTER: Reach = Reach::Body(&[Body::Fighter]);
const HOLDER: Reach = Reach::Body(&[Body::Fighter, Body::Player]);
const SPELL: Reach = Reach::Body(&[Body::Spell]);
const CARD: Reach = Reach::Body(&[Body::Fighter, Body::Spell]);

table! {
    Verb: VerbRow {
        AddAttack = "add_attack" => numeric(FIGHTER, Add(Property::Attack), "Adds to the card's attack.")
            .layer(Layer::Number)
            .text("{who} [gain|lose] {number:attack}")
            .aura("{who} [have] {more:attack}"),
        ScaleAttack = "scale_attack" => numeric(FIGHTER, Scale(Property::Attack), "Multiplies the card's attack, rounding down.")
            .layer(Layer::Number)
            .text("{who:attack} {scaled}")
            .aura("{who} [have] {times:attack}"),
        SetAttack = "set_attack" => numeric(FIGHTER, Set(Property::Attack), "Sets the card's attack.")
            .layer(Layer::Number)
            .text("{who:attack} becomes {value}")
            .aura("{who:attack} is {value}"),
        AddDamage = "add_damage" => numeric(Meeting, Add(Property::Damage), "Adds to the damage that the card deals.")
            .needing(&[Need::DamageOpen])
            .text("{who} [deal] {more:damage}"),
        ScaleDamage = "scale_damage" => numeric(Meeting, Scale(Property::Damage), "Multiplies the damage that the card deals, rounding down.")
            .needing(&[Need::DamageOpen])
            .text("{who} [deal] {times:damage}"),
        SetElement = "set_element" => verb(FIGHTER, Named(Topic::Element), "Changes the card's element.")
            .layer(Layer::Trait)
            .told("{it} turns from {was} to {what}", "{it} stays {what}")
            .text("{who} [become] {what}")
            .aura("{who} [be] {what}"),
        Grant = "grant" => of_an_effect(Named(Topic::Effect), "Adds an effect with its default amount, unless the card has it.")
            .told("", "{it} already has {what}")
            .text("{who} [gain] {what}")
            .aura("{who} [have] {what}"),
        Stack = "stack" => of_an_effect(Argument::EffectAndNumber, "Adds to an effect's amount on the card, and removes the effect at 0 or less.")
            .text("{who} [gain|lose] {number}")
            .aura("{who} [have] {more}"),
        RemoveEffect = "remove_effect" => of_an_effect(Named(Topic::Effect), "Removes one effect.")
            .taking_away()
            .text("{who} [lose] {what}")
            .aura("{who} [do] not have {what}"),
        ClearEffects = "clear_effects" => verb(HOLDER, Nothing, "Removes every effect.")
            .layer(Layer::Trait)
            .told("{it} loses all its effects", "{it} has no effects to lose")
            .text("{who} [lose] all [its] effects")
            .aura("{who} [have] no effects"),
        AddFlag = "add_flag" => verb(HOLDER, Named(Topic::Flag), "Gives the card a flag.")
            .layer(Layer::Trait)
            .told("{it} gains {what}", "{it} already has {what}")
            .text("{who} {what}")
            .aura("{who} {what}"),
        Carry = "carry" => numeric(Side, Add(Property::Carry), "Adds to the carry of the card's holder.")
            .text("{side:next card} deals {more:damage}"),
        Leave = "leave" => verb(FIGHTER, Nothing, "Marks the card to leave the battle.")
            .local()
            .told("{it} will leave the battle", "{it} will leave the battle")
            .text("{who} [leave] the battle"),
        Lose = "lose" => verb(Meeting, Nothing, "Marks the card to lose the round.")
            .local()
            .needing(&[Need::SealedPicks, Need::Undecided])
            .told("{it} will lose this round", "{it} will lose this round")
            .text("{who} [lose] the round"),
        AddHp = "add_hp" => numeric(FIGHTER, Add(Property::Hp), "Heals the monster, or hurts it.")
            .with_mana(Body::Player)
            .raising(Step::Healed)
            .needing(&[Lines])
            .text("{who} [heal|lose] {number:hp}"),
        SetHp = "set_hp" => numeric(FIGHTER, Set(Property::Hp), "Sets the monster's hp.")
            .with_mana(Body::Player)
            .raising(Step::Healed)
            .needing(&[Lines])
            .text("{who:hp} becomes {value}"),
        AddDefense = "add_defense" => numeric(FIGHTER, Add(Property::Defense), "Adds to the monster's defense.")
            .needing(&[Lines])
            .layer(Layer::Number)
            .text("{who} [gain|lose] {number:defense}")
            .aura("{who} [have] {more:defense}"),
        ScaleDefense = "scale_defense" => numeric(FIGHTER, Scale(Property::Defense), "Multiplies the monster's defense, rounding down.")
            .needing(&[Lines])
            .layer(Layer::Number)
            .text("{who:defense} {scaled}")
            .aura("{who} [have] {times:defense}"),
        SetDefense = "set_defense" => numeric(FIGHTER, Set(Property::Defense), "Sets the monster's defense.")
            .needing(&[Lines])
            .layer(Layer::Number)
            .text("{who:defense} becomes {value}")
            .aura("{who:defense} is {value}"),
        AddMaxHp = "add_max_hp" => numeric(FIGHTER, Add(Property::MaxHp), "Adds to the monster's max_hp, without healing it.")
            .with_mana(Body::Player)
            .needing(&[Lines])
            .layer(Layer::Number)
            .text("{who} [gain|lose] {number:max hp}")
            .aura("{who} [have] {more:max hp}"),
        SetMaxHp = "set_max_hp" => numeric(FIGHTER, Set(Property::MaxHp), "Sets the monster's max_hp, without healing it.")
            .with_mana(Body::Player)
            .needing(&[Lines])
            .layer(Layer::Number)
            .text("{who:max hp} becomes {value}")
            .aura("{who:max hp} is {value}"),
        AddCost = "add_cost" => numeric(CARD, Add(Property::Cost), "Adds to the card's cost.")
            .needing(&[Mana])
            .layer(Layer::Number)
            .text("{who} [cost] {more:mana}")
            .aura("{who} [cost] {more:mana}"),
        SetCost = "set_cost" => numeric(CARD, Set(Property::Cost), "Sets the card's cost.")
            .needing(&[Mana])
            .layer(Layer::Number)
            .text("{who:cost} becomes {value}")
            .aura("{who} [cost] {value}"),
        AddMana = "add_mana" => numeric(Side, Add(Property::Mana), "Adds to the mana that the card's holder has until the next refill.")
            .needing(&[Mana])
            .even_dead()
            .text("{side} [gain|lose] {number:mana}"),
        AddMaxMana = "add_max_mana" => numeric(Side, Add(Property::MaxMana), "Adds to what the mana of the card's holder is refilled to.")
            .needing(&[Mana])
            .even_dead()
            .text("{side} [gain|lose] {number:max mana}"),
        ExtraAttack = "extra_attack" => verb(FIGHTER, Nothing, "Lets the monster attack once more in this turn.")
            .local()
            .needing(&[Mana])
            .told("{it} can attack once more", "{it} is not on the field")
            .text("{who} can attack once more this turn"),
        Summon = "summon" => verb(FIGHTER, Nothing, "Moves the monster to the field, from its reserve, hand or deck.")
            .needing(&[Lines])
            .told("{it} moves to the field", "{it} is already on the field, or has no room there")
            .text("{who} [enter] the field"),
        Withdraw = "withdraw" => verb(FIGHTER, Nothing, "Moves the monster back to reserve.")
            .needing(&[Need::Reserve])
            .told("{it} goes back to reserve", "{it} is already in reserve")
            .text("{who} [go] back to reserve"),
        Spawn = "spawn" => verb(Side, Named(Topic::Card), "Makes a new card on the card's side.")
            .even_dead()
            .told("{what} joins {side}'s side", "{side} has no room for {what}")
            .text("{side} [create] {a}")
            .reminder("A card that is created joins its side until the battle ends."),
        SpawnCopy = "spawn_copy" => verb(Side, Other, "Makes a copy of another card, as it is now, on the card's side.")
            .even_dead()
            .told("a copy of {what} joins {side}'s side", "{side} has no room for a copy of {what}")
            .text("{side} [create] a copy of {other}")
            .reminder("A card that is created joins its side until the battle ends."),
        SpawnInHand = "spawn_in_hand" => verb(Side, Named(Topic::Card), "Makes a new card in the hand of the card's holder.")
            .needing(&[Mana])
            .even_dead()
            .told("{side} gets {what} in hand", "{side} has no room for {what}")
            .text("{side} [get] {a} in hand")
            .reminder("Both players see a card that is created in a hand."),
        Transform = "transform" => verb(FIGHTER, Named(Topic::Card), "Turns the card into another, as printed.")
            .told("{it} becomes {what}", "")
            .text("{who} [turn] into {a}")
            .reminder("A card that turns into another keeps its place, and is then as that card is printed."),
        Copy = "copy" => verb(FIGHTER, Other, "Turns the card into a copy of another, as that is now.")
            .told("{it} becomes a copy of {what}", "")
            .text("{who} [become] a copy of {other}"),
        CopyEffects = "copy_effects" => verb(FIGHTER, Other, "Gives the card the effects of another that it lacks.")
            .told("{it} gains the effects of {what}", "{what} has no effect that {it} lacks")
            .text("{who} [gain] {other:effects}"),
        Revive = "revive" => verb(FIGHTER, Nothing, "Returns a dead monster to the field, as printed.")
            .needing(&[Lines])
            .even_dead()
            .told("{it} returns to the field", "{it} is not dead, or has no room to return")
            .text("{who} [return] to the field")
            .reminder("A dead monster that returns to the field is as printed."),
        TakeControl = "take_control" => verb(FIGHTER, Nothing, "Moves the card to the side of the card whose rule this is.")
            .raising(Step::Captured)
            .told("{it} changes sides", "{it} stays on its side")
            .text("{you} [take] control of {object}"),
        Strike = "strike" => verb(FIGHTER, Other, "Makes the monster attack another, whatever guards it.")
            .needing(&[Lines])
            .told("{it} will attack {what}", "")
            .text("{who} [attack] {other}")
            .reminder("An attack that a card orders is no move, and no guard stops it."),
        Draw = "draw" => verb(Side, Argument::Number, "Makes the card's holder draw so many cards.")
            .raising(Step::Drawn)
            .needing(&[Lines])
            .even_dead()
            .told("{side}'s hand grows from {was} to {is} cards", "{side}'s hand does not grow")
            .text("{side} [draw] {count:card}"),
        Discard = "discard" => verb(SPELL, Nothing, "Takes the card out of its hand, unused.")
            .with_mana(Body::Fighter)
            .raising(Step::Discarded)
            .needing(&[Lines])
            .told("{side} discards {it}", "{it} is not in a hand")
            .text("{who} [be] discarded"),
        Reveal = "reveal" => verb(SPELL, Nothing, "Shows a card in a hand to both players, for as long as it stays there.")
            .with_mana(Body::Fighter)
            .needing(&[Lines])
            .told("{side} shows {it}", "{it} is not a hidden card of a hand")
            .text("{who} [be] shown"),
        ReturnToHand = "return_to_hand" => verb(CARD, Nothing, "Puts a card back in its hand, or where there is a reserve a monster in that, as printed.")
            .needing(&[Lines])
            .even_dead()
            .told("{side} takes {it} back", "{it} cannot be taken back")
            .text("{who} [go] back to {home}"),
        ExtraTurn = "extra_turn" => verb(Side, Nothing, "Gives the card's holder another turn after their present or next one.")
            .needing(&[Lines])
            .even_dead()
            .told("{side} gets another turn", "")
            .text("{side} [take] another turn")
            .reminder("An extra turn counts towards the limit at which it is a draw."),
        Win = "win" => verb(Side, Nothing, "Makes the card's holder win when the move or round is over.")
            .even_dead()
            .told("{side} will win the battle", "{side} will win the battle")
            .text("{side} [win] the battle")
            .reminder("A card can win the battle. If both players win at once, it is a draw."),
        Cancel = "cancel" => verb(Event, Nothing, "Stops what is about to happen.")
            .needing(&[Need::Cancellable])
            .told("cancels {event}", "{event} is cancelled already")
            .text("{event} is cancelled"),
        AddPoints = "add_points" => numeric(Event, Add(Property::Points), "Adds to the hp that `it` is about to lose.")
            .needing(&[Lines, Need::PointsOpen])
            .text("{it} [take] {more:damage}"),
        ScalePoints = "scale_points" => numeric(Event, Scale(Property::Points), "Multiplies the hp that `it` is about to lose, rounding down.")
            .needing(&[Lines, Need::PointsOpen])
            .text("{it} [take] {times:damage}"),
    }
}

/// Tests a verb's row, with one bit that is worked out at compile time.
macro_rules! holds_for {
    ($verb:expr, |$row:ident| $test:expr) => {{
        const ALL: u64 = {
            let (mut all, mut at) = (0, 0);
            while at < Verb::ROWS.len() {
                let $row = &Verb::ROWS[at];
                all |= ($test as u64) << at;
                at += 1;
            }
            all
        };
        ALL >> $verb as u8 & 1 == 1
    }};
}

impl Verb {
    pub fn argument(self) -> Argument {
        self.row().argument
    }

    /// An aura can only hold what can be undone.
    pub fn needs(self) -> Needs {
        self.row().needs.and(Needs::of(if self.row().layer.is_some() { &[] } else { &[Need::Moment] }))
    }

    /// Whether it only asks for the right sort of card, and neither names a card nor moves one to another side.
    #[inline]
    pub fn is_simple(self) -> bool {
        holds_for!(self, |row| matches!(row.reach, Reach::Body(_) | Reach::Side) && row.is_among_known_cards())
    }

    /// Whether nothing about a fighter, or about the verb's argument, can stand in its way.
    #[inline]
    pub fn is_for_any_fighter(self) -> bool {
        holds_for!(self, |row| {
            matches!(row.reach, Reach::Body([Body::Fighter, ..]) | Reach::Side) && row.is_among_known_cards()
        })
    }

    /// The same, or nothing about a fighter that is in the fight.
    pub fn is_usual(self) -> bool {
        self.is_for_any_fighter() || self.row().reach == Reach::Meeting
    }

    /// False if it may change more than the card that it is aimed at, or who is where.
    #[inline]
    pub fn is_local(self) -> bool {
        holds_for!(self, |row| row.is_local || row.layer.is_some() || !matches!(row.form, Form::Other))
    }

    /// What it can be aimed at.
    #[inline]
    pub fn bodies(self, mode: ModeKind) -> Bodies {
        const ALL: [[Bodies; 2]; Verb::ROWS.len()] = {
            let (mut all, mut at) = ([[Bodies::of(&[]); 2]; Verb::ROWS.len()], 0);
            while at < all.len() {
                let usual = match Verb::ROWS[at].reach {
                    Reach::Body(bodies) => bodies,
                    Reach::Meeting => &[Body::Fighter],
                    Reach::Side | Reach::Event => Body::ALL,
                };
                all[at] = Bodies::by_mana(usual, Verb::ROWS[at].with_mana);
                at += 1;
            }
            all
        };
        ALL[self as usize][usize::from(mode.has_mana())]
    }

    #[inline]
    pub fn works_on(self, mode: ModeKind, body: Body) -> bool {
        self.bodies(mode).has(body)
    }
}

/// A verb with its arguments. It is one flat word, not an enum, so that the hot loop can fill in the
/// number without asking which verb it holds; [`Verb::argument`] says which parts count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C, align(8))]
pub struct Change {
    pub number: i32,
    /// The index of what it names.
    pub subject: u16,
    pub verb: Verb,
}

impl Change {
    /// The subject that stands for no element.
    pub const NOTHING: u16 = u16::MAX;
    /// Twice the range of a battle number reaches either end of it from anywhere.
    pub const REACH: i64 = 2 * limits::NUMBER as i64;

    pub fn bare(verb: Verb) -> Change {
        Change { verb, subject: 0, number: 0 }
    }

    #[inline]
    pub fn with_number(self, number: i64) -> Change {
        Change { number: number.clamp(-Change::REACH, Change::REACH) as i32, ..self }
    }

    pub fn with_factor(self, factor: Factor) -> Change {
        Change { number: factor.thousandths() as i32, ..self }
    }

    #[inline]
    pub fn naming(self, index: usize) -> Change {
        Change { subject: index as u16, ..self }
    }

    #[inline]
    pub fn factor(self) -> Factor {
        Factor::from_thousandths(self.number as u32)
    }

    #[inline]
    pub fn element(self) -> Option<ElementId> {
        (self.subject != Change::NOTHING).then_some(ElementId(self.subject))
    }

    /// The index of what it names, for [`Topic::spelling`].
    pub fn index(self) -> i64 {
        if self.subject == Change::NOTHING { Topic::NONE } else { self.subject.into() }
    }

    #[inline]
    pub fn effect(self) -> EffectId {
        EffectId(self.subject)
    }

    pub fn card(self) -> CardId {
        CardId(self.subject)
    }

    pub fn flag(self) -> Flag {
        Flag::ALL[usize::from(self.subject)]
    }
}
