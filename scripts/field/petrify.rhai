// Rock is an easy mark for water.
target.set_element("rock");
target.add_attack(-amount);
