// Takes `amount` hp from the target, half that from its neighbours, a quarter beyond them.
for monster in foes {
    let distance = abs(monster.position - target.position);
    monster.add_hp(-amount / 2 ** distance);
}
