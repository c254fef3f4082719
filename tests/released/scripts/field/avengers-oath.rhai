// The target gains `amount` attack, and as much again for each dead ally.
target.add_attack(amount);
for monster in allies {
    if monster.is_dead {
        target.add_attack(amount);
    }
}
