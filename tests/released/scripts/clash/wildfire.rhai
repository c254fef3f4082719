// On a win, sets the rest of the opponent's cards on fire.

// Spares the foe, which is about to change sides, and fire cards, which would only grow.
if battle.result == "won" {
    for card in foes {
        if card != foe && card.element != "fire" {
            card.grant("on-fire");
        }
    }
}
