// After the swap, the card that would have dealt less wins.
let gap = foe.damage - me.damage;
me.add_damage(gap);
foe.add_damage(-gap);
