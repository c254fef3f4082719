// `amount` is the chance, in percent.
if battle.roll(100) <= amount {
    foe.stack("stun", 1);
}
