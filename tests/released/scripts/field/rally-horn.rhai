// Brings in the reserve, and makes every ally `amount` hp larger.

// More max_hp does not heal, so the hp is added too. The verb `summon` starts no summon step.
for monster in allies {
    monster.summon();
    monster.add_max_hp(amount);
    monster.add_hp(amount);
}
