// Strips the target of all effects, good and bad, and of `amount` defense and hp.
target.clear_effects();
target.add_defense(-amount);
target.add_hp(-amount);
