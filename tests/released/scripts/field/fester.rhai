// Poisons every active foe, and then hurts it by twice its Poison.

// `stacks` already counts the dose that this run has just added.
for monster in foes {
    if monster.is_active {
        monster.stack("poison", amount);
        monster.add_hp(-2 * monster.stacks("poison"));
    }
}
