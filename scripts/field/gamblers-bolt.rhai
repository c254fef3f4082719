// Two dice, and a double counts twice.
let first = battle.roll(6);
let second = battle.roll(6);
let pips = if first == second { 2 * (first + second) } else { first + second };
target.add_hp(-pips * amount);
