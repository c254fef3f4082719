// Gives every foe `amount` Poison, which only ticks on the field.
for monster in foes {
    monster.stack("poison", amount);
}
