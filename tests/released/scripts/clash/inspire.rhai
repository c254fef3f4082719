// Every other card on its side gains `amount` attack.
for card in allies {
    if card != me {
        card.add_attack(amount);
    }
}
