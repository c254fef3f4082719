// Quenches fire, wears down rock, and passes under anything that flies.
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
