for monster in target.neighbours {
    monster.add_hp(-numbers.fork);
}
target.add_hp(-amount);
