// Takes `amount` percent of the foe's attack.

// Multiplies before it divides, as `amount / 100` alone would be 0.
let taken = foe.attack * amount / 100;
foe.add_attack(-taken);
me.add_attack(taken);
