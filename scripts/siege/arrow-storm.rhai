// No arrow is wasted on a monster that is already falling.
for arrow in 0..amount {
    let marks = [];
    for monster in foes {
        if !monster.is_dead { marks.push(monster); }
    }
    let pick = battle.roll(marks.len + 1) - 1;
    if pick < marks.len { marks[pick].add_hp(-1); } else { opponent.add_hp(-1); }
}
