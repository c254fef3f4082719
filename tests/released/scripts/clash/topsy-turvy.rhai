// Swaps damage with the foe, so that the weaker card wins.
let gap = foe.damage - me.damage;
me.add_damage(gap);
foe.add_damage(-gap);
