// Takes good and bad effects alike.
target.clear_effects();
target.add_defense(-amount);
target.add_hp(-amount);
