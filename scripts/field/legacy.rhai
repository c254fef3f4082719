// The reserve inherits too. Changes to the dead are dropped, so they need no test.
for monster in allies {
    if monster != me {
        monster.add_attack(4);
    }
}
