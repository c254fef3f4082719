// `foes` holds the other side's monsters. duelsmith.d.rhai lists all that a script can use.
for monster in foes {
    if monster.is_active {
        monster.add_hp(-amount);
    }
}
