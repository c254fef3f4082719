// `foes` holds the other side's monsters on the field. duelsmith.d.rhai lists all that a script can use.
for monster in foes {
    monster.add_hp(-amount);
    if monster.is_dead {
        opponent.add_hp(-1);
    }
}
