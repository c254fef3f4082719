// One more than promised, as the timer also ticks after this cast.
target.stack("stoneskin", amount + 1);
