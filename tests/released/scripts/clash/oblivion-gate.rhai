// Drags a strong winner out of the battle with it.
if battle.result == "lost" && foe.attack >= amount {
    me.leave();
    foe.leave();
}
