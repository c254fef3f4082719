// Rolls two dice and takes `amount` hp for each pip. A double counts twice.
let first = battle.roll(6);
let second = battle.roll(6);
let pips = if first == second { 2 * (first + second) } else { first + second };
target.add_hp(-pips * amount);
