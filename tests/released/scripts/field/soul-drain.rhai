// Moves up to `amount` hp from the target to the most wounded active ally.

// A script sees its own changes, so an immune or nearly dead target yields less.
let hp_before = target.hp;
target.add_hp(-amount);
let drained = hp_before - target.hp;

let patient = me;
let deepest = 0;
for monster in allies {
    if monster.is_active && monster.max_hp - monster.hp > deepest {
        patient = monster;
        deepest = monster.max_hp - monster.hp;
    }
}
if patient != me {
    patient.add_hp(drained);
}
