// Loses on a 1, wins on a 5 or 6, and otherwise leaves it to damage.
switch battle.roll(6) {
    1 => me.lose(),
    5 | 6 => foe.lose(),
}
