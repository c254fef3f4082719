// Kills a target with `amount` hp or less, past any healing, and wounds any other.
if target.hp <= amount {
    target.leave();
} else {
    target.add_hp(-amount / 2);
}
