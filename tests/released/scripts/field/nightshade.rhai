// Adds `amount` to whatever Poison the target has.
target.stack("poison", amount);
