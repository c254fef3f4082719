// A drake's greeting to every foe on the field.
for monster in foes {
    if monster.is_active {
        monster.add_hp(-8);
    }
}
