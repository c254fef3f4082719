// The target has Stoneskin for the opponent's next `amount` moves.

// One more than promised, as the timer also ticks after this cast.
target.stack("stoneskin", amount + 1);
