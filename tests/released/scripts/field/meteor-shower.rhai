// Four times, a random living foe loses `amount` hp.

// Looks again before each meteor, so that none is wasted on a foe that has just fallen.
for meteor in 0..4 {
    let standing = [];
    for monster in foes {
        if !monster.is_dead {
            standing.push(monster);
        }
    }
    if standing.is_empty {
        break;
    }
    standing[battle.roll(standing.len) - 1].add_hp(-amount);
}
