// The target draws the attacks, and gains `amount` defense to stand up to them.
target.grant("guard");
target.add_defense(amount);
