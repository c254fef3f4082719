// `me` is this card, and `foe` the one that it meets. duelsmith.d.rhai lists all that a script can use.
if foe.attack > me.attack {
    foe.add_attack(-amount);
}
