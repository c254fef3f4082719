// A race has no `amount`, so the bonus is written out.
for monster in allies {
    if monster != me && monster.is_active && monster.race == me.race {
        me.add_damage(6);
    }
}
