// Adds `amount` Burn. The dark burns best, and water worst.
let heat = switch target.element {
    "dark" => amount + 10,
    "water" => amount / 2,
    _ => amount,
};
target.stack("burn", heat);
