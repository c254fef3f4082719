// Frees its side of Undead and On Fire.

// Fire cards like to burn, so they keep On Fire.
for card in allies {
    card.remove_effect("undead");
    if card.element != "fire" {
        card.remove_effect("on-fire");
    }
}
