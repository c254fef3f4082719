// Deals `amount` more for each card on its side, itself included.
me.add_damage(allies.len * amount);
