// Only what the monster really loses comes back as life.
let taken = min(amount, target.hp);
target.add_hp(-amount);
player.add_hp(taken);
