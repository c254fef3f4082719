// Takes `amount` percent of the foe's attack.

// Multiplies before it divides, as `amount / 100` alone would be 0.
// A script sees its own changes, so an immune foe yields nothing.
let attack_before = foe.attack;
foe.add_attack(-foe.attack * amount / 100);
me.add_attack(attack_before - foe.attack);
