// Once for the oath, and once more for each of the fallen.
target.add_attack(amount);
for monster in allies {
    if monster.is_dead {
        target.add_attack(amount);
    }
}
