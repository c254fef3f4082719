//! The moments at which rules run: the steps of a move, and the events that changes set off.

use super::{Bodies, Body, Need, Needs};
use crate::catalog::keyword::table;
use crate::catalog::{Keyword, Kind, ModeKind};

pub struct StepRow {
    /// Of the mode.
    pub needs: Needs,
    pub offers: Needs,
    /// What `it` is: `None` for the player whose turn it is.
    subject: Option<Kind>,
    /// What else it can be, in a mode with mana.
    with_mana: Option<Body>,
    pub summary: &'static str,
    /// How card text opens a rule of the card's own event, and one that hears others. See `report/cards/english`.
    pub openings: [&'static str; 2],
    /// Those where picks are sealed.
    pub sealed_openings: [&'static str; 2],
    /// Those where a turn is any number of moves.
    pub mana_openings: [&'static str; 2],
    /// What card text calls the thing that can be cancelled.
    pub event: &'static str,
}

const fn step(offers: &[Need], summary: &'static str) -> StepRow {
    let [openings, sealed_openings, mana_openings] = [[""; 2]; 3];
    let (needs, offers) = (Needs::NONE, Needs::of(offers));
    StepRow {
        needs,
        offers,
        subject: Some(Kind::Monster),
        with_mana: None,
        summary,
        openings,
        sealed_openings,
        mana_openings,
        event: "",
    }
}

impl StepRow {
    const fn needing(self, need: Need) -> StepRow {
        StepRow { needs: Needs::of(&[need]), ..self }
    }

    const fn of(self, subject: Option<Kind>) -> StepRow {
        StepRow { subject, ..self }
    }

    const fn with_mana(self, body: Body) -> StepRow {
        StepRow { with_mana: Some(body), ..self }
    }

    const fn text(self, own: &'static str, heard: &'static str) -> StepRow {
        StepRow { openings: [own, heard], sealed_openings: [own, heard], mana_openings: [own, heard], ..self }
    }

    const fn mana_text(self, own: &'static str, heard: &'static str) -> StepRow {
        StepRow { mana_openings: [own, heard], ..self }
    }

    const fn sealed(self, own: &'static str, heard: &'static str) -> StepRow {
        StepRow { sealed_openings: [own, heard], ..self }
    }

    const fn event(self, event: &'static str) -> StepRow {
        StepRow { event, ..self }
    }
}

use Need::*;

const MAGIC: Option<Kind> = Some(Kind::Magic);

table! {
    Step: StepRow {
        Reveal = "reveal" => step(&[Moment, It, Foe, Attack, Undecided], "Two cards meet.").with_mana(Body::Player)
            .text("When a fight begins", "Whenever {heard} begins a fight")
            .sealed("When it is revealed", "Whenever {heard} is revealed"),
        Before = "before" => step(&[Moment, It, Foe, Attack, Undecided], "Two cards have met, and their damage is still to come.").with_mana(Body::Player)
            .text("Before damage", "Before damage, whenever {heard} fights"),
        Damage = "damage" => step(&[Moment, It, Foe, Attack, Undecided, DamageKnown, DamageOpen], "The damage of a fight has been worked out.").with_mana(Body::Player)
            .text("As damage is dealt", "As damage is dealt, whenever {heard} fights"),
        After = "after" => step(&[Moment, It, Foe, Attack, DamageKnown, Decided], "A fight has been decided.").with_mana(Body::Player)
            .text("After a fight", "After {heard} fights")
            .sealed("After its round", "After {heard} fights"),
        Summon = "summon" => step(&[Moment, It, Target], "A `summon` move brings a monster in.").needing(Lines)
            .text("When it is summoned", "Whenever {heard} is summoned"),
        TurnEnd = "turn_end" => step(&[Moment, It], "A turn ends.").needing(Lines).of(None)
            .text("After each of {player:moves}", "After each move")
            .mana_text("At the end of {player:turn}", "At the end of each turn"),
        Death = "death" => step(&[Moment, It], "A monster is dying, and can still be saved.").needing(Lines).with_mana(Body::Player)
            .text("When {me} [fall]", "Whenever {heard} [fall]"),
        Enter = "enter" => step(&[Moment, It], "A monster came onto the field, in any way.").needing(Lines)
            .text("When it enters", "Whenever {heard} enters"),
        Hurt = "hurt" => step(&[Moment, It, Cause, Points], "A monster lost hp.").needing(Lines).with_mana(Body::Player)
            .text("Whenever {me} [be] hurt", "Whenever {heard} [be] hurt"),
        Healed = "healed" => step(&[Moment, It, Cause, Points], "A monster gained hp.").needing(Lines).with_mana(Body::Player)
            .text("Whenever {me} [be] healed", "Whenever {heard} [be] healed"),
        Died = "died" => step(&[Moment, It, Cause], "A monster's death is final.").needing(Lines)
            .text("When it dies", "Whenever {heard} dies"),
        Cast = "cast" => step(&[Moment, It, Target], "A magic card is cast. Others hear of it once it has run.").of(MAGIC)
            .text("When it is cast", "Whenever {player} [cast] {another} magic card"),
        Start = "start" => step(&[Moment], "The battle begins.").of(None)
            .text("At the start of the battle", ""),
        TurnStart = "turn_start" => step(&[Moment, It], "A turn begins.").of(None)
            .text("At the start of {player:turn}", "At the start of each turn")
            .sealed("At the start of each round", ""),
        Drawn = "drawn" => step(&[Moment, It], "A card was drawn, after the opening hand.").needing(Lines).of(MAGIC).with_mana(Body::Fighter)
            .text("When it is drawn", "Whenever {player} [draw] a card"),
        Discarded = "discarded" => step(&[Moment, It, Cause], "A card was discarded.").needing(Lines).of(MAGIC).with_mana(Body::Fighter)
            .text("When it is discarded", "Whenever {player} [discard] a card"),
        Captured = "captured" => step(&[Moment, It, Cause], "A card has changed sides.")
            .text("When it is captured", "Whenever {player} [capture] a card"),
        BeforeAttack = "before_attack" => step(&[Moment, It, Target, Cancellable], "A monster is about to attack.").needing(Lines)
            .text("When it is about to attack", "Whenever {heard} is about to attack")
            .event("the attack"),
        BeforeHurt = "before_hurt" => step(&[Moment, It, Cause, Points, PointsOpen, Cancellable], "A monster is about to take damage.").needing(Lines).with_mana(Body::Player)
            .text("When {me} [be] about to take damage", "Whenever {heard} [be] about to take damage")
            .event("the damage"),
        BeforeCast = "before_cast" => step(&[Moment, It, Target, Cancellable], "A magic card is about to be cast.").of(MAGIC)
            .text("When it is about to be cast", "Whenever {player} [be] about to cast {another} magic card")
            .event("the cast"),
        Use = "use" => step(&[Moment, It, Target], "A `use` move starts an ability.").needing(Lines)
            .text("When {me} [use] an ability", "Whenever {heard} uses an ability"),
        EmptyDeck = "empty_deck" => step(&[Moment, It], "A player has to draw, and has no card left.").needing(Mana).of(None)
            .text("Whenever {player} [have] to draw from an empty deck", "Whenever a player has to draw from an empty deck"),
        Aura = "aura" => step(&[], "All the time while the card is in play.")
            .text("All the time", ""),
    }
}

impl Step {
    pub const COUNT: usize = Step::ALL.len();
    /// Those of a fight come first.
    pub const IN_A_FIGHT: usize = 4;

    #[inline]
    pub const fn bit(self) -> u32 {
        1 << self as u32
    }

    /// Whether it is none of the steps that a plain move goes through.
    #[inline]
    pub const fn is_event(self) -> bool {
        self as u8 > Step::Death as u8
    }

    /// Whether two cards meet in this step.
    pub fn has_foe(self) -> bool {
        self.row().offers.has(Need::Foe)
    }

    /// Whether a move starts it, with that move's targets and choice.
    pub fn is_move(self) -> bool {
        matches!(self, Step::Cast | Step::Summon | Step::Use)
    }

    /// Whether it comes to a whole side. Each rule then runs once: `me` and `ally` in its own side's turn.
    pub fn is_of_a_side(self) -> bool {
        self.row().subject.is_none()
    }

    /// Whether a rule may say whose it hears.
    pub fn takes_of(self, mode: ModeKind) -> bool {
        self.row().offers.has(Need::It) && !(self.is_of_a_side() && mode.has_sealed_picks())
    }

    /// The kind of card that it comes to, unless it comes to a side.
    pub fn kind(self) -> Option<Kind> {
        self.row().subject
    }

    /// What `it` can be.
    pub fn subjects(self, mode: ModeKind) -> Bodies {
        let usual = self.row().subject.map_or(Body::Player, |kind| mode.body_of(kind));
        Bodies::in_mode(mode, &[usual, if self == Step::Use { Body::Player } else { usual }], self.row().with_mana)
    }

    /// Whether it is one of a monster's events that a player has too, and that others hear with `of = "player"`.
    pub fn comes_to_players(self, mode: ModeKind) -> bool {
        mode.has_mana() && self.row().with_mana == Some(Body::Player) && !self.has_foe()
    }

    pub fn exists_in(self, mode: ModeKind) -> bool {
        mode.offers().covers(self.row().needs)
    }
}
