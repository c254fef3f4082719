// Takes the foe's effects. A Buff that is a penalty is only removed.
let loot = [];
for effect in ["on-fire", "set-on-fire", "overwhelm", "silence", "double-power", "spellshield", "undead", "negate-type"] {
    if foe.has_effect(effect) {
        loot.push(effect);
    }
}
let buff = foe.stacks("buff");
foe.clear_effects();

// An immune foe still has its effects, and so yields nothing.
for effect in loot {
    if !foe.has_effect(effect) {
        me.grant(effect);
    }
}
if buff > 0 && !foe.has_effect("buff") {
    me.stack("buff", buff);
}
