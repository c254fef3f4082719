// Sacrifices the weakest other card on its side, for `amount` percent of its attack.
let victim = me;
for card in allies {
    if card != me && (victim == me || card.attack < victim.attack) {
        victim = card;
    }
}
if victim != me {
    me.add_attack(victim.attack * amount / 100);
    victim.leave();
}
