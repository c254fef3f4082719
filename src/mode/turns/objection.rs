//! Why a move is not legal, in any mode with lines. Nothing here tells where or what an opponent's hidden card is.

use crate::battle::{Battle, Move, MoveKind, Seat, Slot};
use crate::catalog::{Body, Flag, Step, Target, TargetSide, Zone};
use crate::text::counted;

/// Any reason that does not depend on what the card is. Without one, the move names no card or the player's own.
pub fn to_turn(battle: &Battle, seat: Seat, tried: Move) -> Option<String> {
    let other = seat.other();
    match (battle.choosing, tried.card()) {
        (Some(Move { card, .. }), _) => {
            Some(format!("{seat} has to `choose` one of the cards of {other}'s hand that {card} can aim at"))
        }
        (None, Some(card)) => {
            (battle[card].holder != seat).then(|| format!("{card} is {other}'s card, and it is {seat}'s move"))
        }
        (None, None) => (tried.kind == MoveKind::Choose).then(|| "there is nothing to choose".to_owned()),
    }
}

/// Why the player's own card cannot be cast or used at all.
pub fn to_magic_or_ability(battle: &Battle, seat: Seat, Move { kind, card, .. }: Move) -> Option<String> {
    let (zone, body) = (battle.zone(card), battle[card].body);
    match kind {
        MoveKind::Use if battle.rulebook().printed(battle[card].card()).abilities.is_empty() => {
            Some(format!("{card} has no ability"))
        }
        MoveKind::Use => not_active(battle, card).filter(|_| body != Body::Player),
        _ if body != Body::Spell => Some(format!("{card} is {}, not a magic card", body.noun())),
        _ if zone == Zone::Used => Some(format!("{card} is used up")),
        _ => (zone != Zone::Hand).then(|| format!("{card} is not in {seat}'s hand")),
    }
}

/// Why a slot is no monster on the field.
pub fn not_active(battle: &Battle, slot: Slot) -> Option<String> {
    match (battle[slot].body, battle[slot].zone) {
        _ if battle.has_mana && battle[slot].is_put_away() => Some(format!("{slot} is not on the field")),
        (Body::Spell | Body::Player, _) => Some(format!("{slot} is {}, not a monster", battle[slot].body.noun())),
        (_, Zone::Dead) => Some(format!("{slot} is dead")),
        (_, Zone::Reserve) => Some(format!("{slot} is in reserve, not on the field")),
        _ => None,
    }
}

/// Leaves out guards, and all that only one mode has.
pub fn to_attack(battle: &Battle, card: Slot, target: Slot) -> Option<String> {
    let (seat, defender) = (battle[card].holder, &battle[target]);
    let is_on_a_player = battle.has_mana && target.is_player();
    not_active(battle, card).or_else(|| not_active(battle, target).filter(|_| !is_on_a_player)).or_else(|| {
        Some(match () {
            () if defender.holder == seat && is_on_a_player => format!("{card} cannot attack its own player"),
            () if defender.holder == seat => format!("{target} is {seat}'s own monster"),
            () if battle[card].has_flag(Flag::Stunned) => format!("{card} is stunned"),
            () if defender.has_flag(Flag::Stealth) && !is_on_a_player => {
                format!("{target} has stealth, and cannot be attacked")
            }
            () => return None,
        })
    })
}

/// The card can make the move, but not with this option or these targets.
pub fn to_choice(battle: &Battle, seat: Seat, tried: Move) -> String {
    let step = tried.step().unwrap_or(Step::Cast);
    let (card, rulebook) = (tried.card, battle.rulebook());
    let definition = rulebook.catalog().definition(battle[card].card());
    let (choices, number) = (definition.choices(step), usize::from(tried.choice));
    if choices.len() > 1 && !(1..=choices.len()).contains(&number) {
        let numbered: Vec<String> =
            choices.iter().zip(1..).map(|(choice, number)| format!("{number} ({})", choice.id)).collect();
        let example = Move { choice: 1, targets: [Slot::NONE; _], ..tried };
        return format!("{card} needs a choice, as in `{example}`: {}", numbered.join(" or "));
    } else if choices.len() < 2 && number > 0 {
        return format!("{card} offers no choice, so leave out the {number}");
    }
    let (wanted, given) =
        (definition.targets_of(step, Some(tried.choice_index())), tried.targets().collect::<Vec<_>>());
    match wanted {
        [] => format!("{card} takes no target"),
        [only] if only.is_hidden() => format!("{card} takes no target yet: it shows the hand, and then you `choose`"),
        [only @ Target { position: Some(position), .. }]
            if given.is_empty()
                && let Some(meant) = side_of(only, seat)
                    .and_then(|side| battle.lines[side].at(usize::from(*position) - 1).present())
                && let Some(reason) = misses(battle, card, only, meant) =>
        {
            reason
        }
        [only] if given.is_empty() => format!("{card} needs a target: {}", described(only, seat)),
        _ if given.len() != wanted.len() => {
            let each: Vec<String> = wanted.iter().map(|target| described(target, seat)).collect();
            format!("{card} needs {}: {}", counted(wanted.len() as u64, "target"), each.join(", and then "))
        }
        _ if (1..given.len()).any(|at| given[..at].contains(&given[at])) => {
            format!("the targets of {card} must differ")
        }
        _ => wanted.iter().zip(&given).find_map(|(target, &given)| misses(battle, card, target, given)).unwrap_or_else(
            || {
                format!(
                    "that is no target that {card} allows; `duelsmith card show {}` tells which are",
                    rulebook.catalog().spelling(battle[card].card())
                )
            },
        ),
    }
}

fn side_of(target: &Target, seat: Seat) -> Option<Seat> {
    [(TargetSide::Ally, seat), (TargetSide::Foe, seat.other())]
        .into_iter()
        .find(|it| it.0 == target.side)
        .map(|it| it.1)
}

fn described(target: &Target, seat: Seat) -> String {
    let whose = side_of(target, seat).map_or("the".to_owned(), |side| format!("{side}'s"));
    let cards = match target.zone {
        Zone::Field => "monsters on the field",
        Zone::Reserve => "monsters in reserve",
        Zone::Dead => "dead monsters",
        Zone::Used => "used cards",
        Zone::Hand | Zone::Deck | Zone::Trap | Zone::Gone => "cards in hand",
    };
    let players = side_of(target, seat).map_or(", or a player".to_owned(), |side| format!(", or {side}"));
    format!("one of {whose} {cards}{}", if target.has_players { &players } else { "" })
}

/// Leaves out the target's own tests.
fn misses(battle: &Battle, card: Slot, target: &Target, given: Slot) -> Option<String> {
    let (seat, entity) = (battle[card].holder, &battle[given]);
    let is_on_its_side = side_of(target, seat).is_none_or(|side| side == entity.holder);
    match target.position {
        Some(position) if !is_on_its_side || entity.position + 1 != position => {
            let at = side_of(target, seat)
                .map(|side| battle.lines[side].at(usize::from(position) - 1))
                .and_then(Slot::present);
            Some(format!(
                "{card} can only be cast on {}",
                at.map_or(format!("position {position}"), |at| at.to_string())
            ))
        }
        _ if is_on_its_side && battle.zone(given) == target.zone && (target.has_players || !given.is_player()) => None,
        _ => {
            let elsewhere = not_active(battle, given).filter(|_| is_on_its_side && target.zone == Zone::Field);
            Some(elsewhere.unwrap_or_else(|| format!("{card} must be cast on {}", described(target, seat))))
        }
    }
}
