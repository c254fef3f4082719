// Heals the target by `amount`, up to its max_hp.
target.add_hp(amount);
