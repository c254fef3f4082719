// Chills the opponent's whole deck, the played card included.
for card in foes {
    card.add_attack(-amount);
}
