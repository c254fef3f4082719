// Deals `amount` more for each pip. A six earns another die, up to three.
for die in 0..3 {
    let pips = battle.roll(6);
    me.add_damage(pips * amount);
    if pips < 6 {
        break;
    }
}
