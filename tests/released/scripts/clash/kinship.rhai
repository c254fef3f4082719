// Deals `amount` more for each other card of its race on its side.
for card in allies {
    if card != me && card.race == me.race {
        me.add_damage(amount);
    }
}
