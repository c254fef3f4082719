// Counts itself, and every card captured so far.
me.add_damage(allies.len * amount);
