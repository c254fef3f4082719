// Draws the attacks, and stands up to them.
target.grant("guard");
target.add_defense(amount);
