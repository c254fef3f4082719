// Its owner has to spend a move to bring it back.
target.add_hp(-amount);
target.withdraw();
