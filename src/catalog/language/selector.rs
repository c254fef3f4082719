//! The words by which a rule names cards and players.

use super::{Need, Needs};
use crate::catalog::keyword::table;
use crate::catalog::keywords;

keywords! {
    /// Whose event a rule hears. `ally`, `foe` and `any` are other cards. The last two are for the steps that
    /// [come to players](super::Step::comes_to_players) as they do to monsters.
    Whose { Me = "me", Ally = "ally", Foe = "foe", Any = "any", Player = "player", Opponent = "opponent" }
}

pub struct SelectorRow {
    pub needs: Needs,
    /// `None` if it names one card or player, which scripts know by the same name.
    pub group: Option<Group>,
    pub summary: &'static str,
    /// What card text calls it: as one at a time, and as all at once. `{one}` and `{many}` stand for the noun.
    pub phrases: [&'static str; 2],
}

impl SelectorRow {
    const fn called(self, phrase: &'static str) -> SelectorRow {
        SelectorRow { phrases: [phrase; 2], ..self }
    }

    const fn together(self, phrase: &'static str) -> SelectorRow {
        SelectorRow { phrases: [self.phrases[0], phrase], ..self }
    }
}

/// Some of the cards that one side has in play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Group {
    pub is_own: bool,
    pub has_me: bool,
    /// Only those at the positions beside `me`.
    pub is_adjacent: bool,
    /// Only one of them, by chance, and none that is dying.
    pub is_random: bool,
}

const ALLIES: Group = Group { is_own: true, has_me: true, is_adjacent: false, is_random: false };
const OTHERS: Group = Group { has_me: false, ..ALLIES };
const FOES: Group = Group { is_own: false, ..OTHERS };

const fn one(needs: &[Need], summary: &'static str) -> SelectorRow {
    SelectorRow { needs: Needs::of(needs), group: None, summary, phrases: [""; 2] }
}

const fn all(group: Group, summary: &'static str) -> SelectorRow {
    SelectorRow { group: Some(group), ..one(if group.is_adjacent { &[Need::Lines] } else { &[] }, summary) }
}

const fn any(group: Group, summary: &'static str) -> SelectorRow {
    SelectorRow { group: Some(Group { is_random: true, ..group }), ..one(&[Need::Moment], summary) }
}

table! {
    Selector: SelectorRow {
        Me = "me" => one(&[], "The card or player whose rule runs.")
            .called("this card"),
        Foe = "foe" => one(&[Need::Foe], "The card that it meets.")
            .called("the foe"),
        Target = "target" => one(&[Need::Target], "The move's first target, or the card that `it` attacks or meets.")
            .called("the target"),
        SecondTarget = "target2" => one(&[Need::SecondTarget], "The move's second target.")
            .called("the second target"),
        ThirdTarget = "target3" => one(&[Need::ThirdTarget], "The move's third target.")
            .called("the third target"),
        It = "it" => one(&[Need::It], "The card that the event happened to, or the player whose turn it is.")
            .called("that {one}"),
        Cause = "cause" => one(&[Need::Cause], "The card or player that brought the event about.")
            .called("the source"),
        Player = "player" => one(&[], "The player of its own side.")
            .called("you"),
        Opponent = "opponent" => one(&[], "The other player.")
            .called("the opponent"),
        Allies = "allies" => all(ALLIES, "Its side's cards in play, itself included.")
            .called("each of your {many}").together("your {many}"),
        OtherAllies = "other-allies" => all(OTHERS, "Its side's other cards in play.")
            .called("each of your other {many}").together("your other {many}"),
        Foes = "foes" => all(FOES, "The other side's cards in play.")
            .called("each enemy {one}").together("enemy {many}"),
        Neighbours = "neighbours" => all(Group { is_adjacent: true, ..OTHERS }, "The monsters in play at the positions beside it.")
            .called("each adjacent {one}").together("adjacent {many}"),
        RandomAlly = "random-ally" => any(ALLIES, "One of `allies`, by chance.")
            .called("a random allied {one}"),
        RandomOtherAlly = "random-other-ally" => any(OTHERS, "One of `other-allies`, by chance.")
            .called("another random allied {one}"),
        RandomFoe = "random-foe" => any(FOES, "One of `foes`, by chance.")
            .called("a random enemy {one}"),
    }
}

impl Selector {
    /// Whether it names one card or player, and the same one each time.
    pub fn is_single(self) -> bool {
        self.row().group.is_none()
    }
}
