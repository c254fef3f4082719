// Trades 3 hp for `amount` attack, up to six times.

// Each payment shows in `target.hp` at once.
for payment in 0..6 {
    if target.hp <= 30 {
        break;
    }
    target.add_hp(-3);
    target.add_attack(amount);
}
