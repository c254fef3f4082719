// Heals the target by `amount`, and removes only its harmful effects.
for ailment in ["poison", "burn", "stun", "doom"] {
    target.remove_effect(ailment);
}
target.add_hp(amount);
