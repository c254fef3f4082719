// Removes only the harmful effects, where `clear_effects` would take them all.
for ailment in ["poison", "burn", "stun", "doom"] {
    target.remove_effect(ailment);
}
target.add_hp(amount);
