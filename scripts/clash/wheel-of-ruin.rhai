// On 2 to 4, damage decides the round as usual.
switch battle.roll(6) {
    1 => me.lose(),
    5 | 6 => foe.lose(),
}
