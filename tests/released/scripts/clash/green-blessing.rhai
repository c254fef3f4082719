// The weakest other card on its side gains `amount` attack; of equals, the first.
let weakest = me;
for card in allies {
    if card != me && (weakest == me || card.attack < weakest.attack) {
        weakest = card;
    }
}
if weakest != me {
    weakest.add_attack(amount);
}
