// Every active ally has Fury for the next `amount` moves.

// One more than promised, as the timer also ticks after this cast.
for monster in allies {
    if monster.is_active {
        monster.stack("fury", amount + 1);
    }
}
