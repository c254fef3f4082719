// Every foe on the field loses 8 hp.
for monster in foes {
    if monster.is_active {
        monster.add_hp(-8);
    }
}
