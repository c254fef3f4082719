// The target loses `amount` attack and turns to rock, an easy mark for water.
target.set_element("rock");
target.add_attack(-amount);
