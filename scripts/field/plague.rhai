// Poison waits in the reserve: it only ticks on the field.
for monster in foes {
    monster.stack("poison", amount);
}
