for monster in foe.neighbours {
    monster.add_hp(-me.damage);
}
