// The target loses `amount` hp, and cannot attack in its owner's next two moves.
target.add_hp(-amount);
target.stack("stun", 2);
