let extra = me.stacks("extra-draws");
let wanted = 1 + extra;
// From a player's 51st turn on, the deck counts as empty.
let left = if battle.round > numbers.last_round { 0 } else { me.deck_size };
// Draws past a full hand are skipped, and their cards stay in the deck.
let drawn = min(wanted, min(left, numbers.largest_hand - me.hand_size));

if drawn == left && wanted > drawn {
    // Each draw from the empty deck takes the player down to the next rune, and that rune away.
    let missed = wanted - drawn;
    let runes = me.stacks("runes");
    me.set_hp(5 * (runes - missed + 1));
    me.stack("runes", -missed);
}
if extra > 0 { me.remove_effect("extra-draws"); }
me.draw(drawn);
