let broken = amount - (me.hp - 1) / 5;
me.stack("runes", -broken);
me.stack("extra-draws", broken);
