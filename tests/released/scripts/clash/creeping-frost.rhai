// The opponent's whole deck loses `amount` attack, the played card included.
for card in foes {
    card.add_attack(-amount);
}
