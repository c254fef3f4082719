// Takes `amount` hp from every active foe: double from fire and rock, none from flying.
for monster in foes {
    if monster.is_active {
        let hit = switch monster.element {
            "fire" | "rock" => 2 * amount,
            "flying" => 0,
            _ => amount,
        };
        monster.add_hp(-hit);
    }
}
