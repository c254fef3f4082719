// Rises to `amount` percent of the strongest monster on its side, and never falls back.
let attack = me.attack;
for card in allies {
    if card.kind == "monster" {
        attack = max(attack, card.attack * amount / 100);
    }
}
me.add_attack(attack - me.attack);
