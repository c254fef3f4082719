// Heals the rest of its side, in reserve too.
for monster in allies {
    if monster != me {
        monster.add_hp(amount);
    }
}
