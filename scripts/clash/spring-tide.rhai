// The tide is in every second round.
if battle.round % 2 == 0 {
    me.add_damage(amount);
}
