// The target loses `amount` hp, whatever its defense and element.
target.add_hp(-amount);
