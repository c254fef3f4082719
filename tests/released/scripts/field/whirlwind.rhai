// The target loses `amount` hp, and has to be summoned again.
target.add_hp(-amount);
target.withdraw();
