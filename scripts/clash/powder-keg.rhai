// Grows for as long as the battle lasts.
me.add_damage((battle.round - 1) * amount);
