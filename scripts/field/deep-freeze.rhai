// Stun counts its owner's moves, so this costs the target two attacks.
target.add_hp(-amount);
target.stack("stun", 2);
