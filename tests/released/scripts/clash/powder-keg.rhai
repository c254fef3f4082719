// Deals `amount` more for each round before this one.
me.add_damage((battle.round - 1) * amount);
