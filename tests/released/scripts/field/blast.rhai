// Every foe on the field loses `amount` hp.
for monster in foes {
    if monster.is_active {
        monster.add_hp(-amount);
    }
}
