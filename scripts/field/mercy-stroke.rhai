// No healing saves a monster from `leave`.
if target.hp <= amount {
    target.leave();
} else {
    target.add_hp(-amount / 2);
}
