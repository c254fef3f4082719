// The rest of its side gains 4 attack, in reserve too.

// Changes to the dead are dropped, so they need no test.
for monster in allies {
    if monster != me {
        monster.add_attack(4);
    }
}
