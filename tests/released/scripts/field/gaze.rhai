// Stuns the foe, with a chance of `amount` percent.
if battle.roll(100) <= amount {
    foe.stack("stun", 1);
}
