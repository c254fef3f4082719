// Deals `amount` more for each different race on its side. Magic has no race.
let races = [];
for card in allies {
    if card.race != "" && card.race !in races {
        races.push(card.race);
    }
}
me.add_damage(races.len * amount);
