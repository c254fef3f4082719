// Deals 6 more for each other monster of its race on its field.

// A race has no `amount`, so the bonus is written out.
for monster in allies {
    if monster != me && monster.is_active && monster.race == me.race {
        me.add_damage(6);
    }
}
