// Stuns the foe on the field with the most attack; of equals, the first.
let strongest = me;
for monster in foes {
    if monster.is_active && (strongest == me || monster.attack > strongest.attack) {
        strongest = monster;
    }
}
if strongest != me {
    strongest.stack("stun", amount);
}
