// Magic ignores defense and elements.
target.add_hp(-amount);
