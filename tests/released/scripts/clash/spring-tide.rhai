// Deals `amount` more in even rounds.
if battle.round % 2 == 0 {
    me.add_damage(amount);
}
