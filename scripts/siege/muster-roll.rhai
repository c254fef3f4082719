player.draw(max(1, amount - player.hand_size));
