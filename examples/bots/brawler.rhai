// A bot for every mode that goes for damage and knows nothing of races or effects.
//
//     duelsmith sim random random --players script:examples/bots/brawler.rhai,random

// What `card` deals to `foe` by attack, carry and element alone.
fn damage(card, foe, carry) {
    let have_elements = "element" in card && "element" in foe;
    let times = if have_elements { factor(card.element, foe.element) } else { 1.0 };
    floor(max(card.attack + carry, 0) * times)
}

// Clash: how many more of the opponent's cards it beats than it loses to.
fn lead(card, foes, own_carry, their_carry) {
    let sum = 0;
    for foe in foes {
        let gap = damage(card, foe, own_carry) - damage(foe, card, their_carry);
        sum += min(max(gap, -1), 1);
    }
    sum
}

// Field and siege: the hp that an attack takes, and much more for a kill.
fn harm(attacker, defender, carry) {
    let dealt = max(damage(attacker, defender, carry) - defender.defense, 0);
    if dealt >= defender.hp { 100 + defender.hp } else { dealt }
}

let other = if seat == "a" { "b" } else { "a" };
let foes = [];
for slot in state.cards.keys() {
    let card = state.cards[slot];
    if card.holder == other && card.zone == "deck" { foes.push(card); }
}

let best = [];
let best_worth = ();
for option in moves {
    let worth = switch option.verb {
        "play" => lead(state.cards[option.card], foes, state.carry[seat], state.carry[other]),
        "attack" if option.target == other => 50,
        "attack" => harm(state.cards[option.card], state.cards[option.target], state.carry[seat]),
        "summon" => state.cards[option.card].attack / 3,
        "end" => -1,
        _ => 20,
    };
    if best.is_empty || worth > best_worth {
        best = [];
        best_worth = worth;
    }
    if worth == best_worth { best.push(option); }
}

// The last value, with no `;` after it, is the move.
best[roll(best.len) - 1]
