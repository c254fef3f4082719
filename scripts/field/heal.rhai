// Hp stops at max_hp by itself.
target.add_hp(amount);
