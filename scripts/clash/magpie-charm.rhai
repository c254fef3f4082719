// Takes the foe's effects. A Buff that is a penalty is only removed.
for effect in ["on-fire", "set-on-fire", "overwhelm", "silence", "double-power", "spellshield", "undead", "negate-type"] {
    if foe.has_effect(effect) {
        me.grant(effect);
    }
}
if foe.stacks("buff") > 0 {
    me.stack("buff", foe.stacks("buff"));
}
foe.clear_effects();
