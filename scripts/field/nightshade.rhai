// `stack` adds to any poison that is there already.
target.stack("poison", amount);
