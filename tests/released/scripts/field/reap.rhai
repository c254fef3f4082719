// Finishes a foe that barely survived. One at 0 hp falls in the usual way.
if foe.hp > 0 && foe.hp <= amount {
    foe.leave();
}
