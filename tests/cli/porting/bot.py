"""Tries every action that it can think of, and keeps what it is told in the file that its argument names."""

import sys

with open(sys.argv[1], "a", buffering=1) as heard:

    def read() -> list[str]:
        line = input()
        print(line, file=heard)
        return line.split()

    while True:
        mana = read()[1]
        read()
        for _ in range(int(read()[1])):
            read()
        cards = [read() for _ in range(int(read()[0]))]
        own = [card[1] for card in cards if card[2] != "-1"]
        foes = [card[1] for card in cards if card[2] == "-1"]
        actions = [f"SUMMON {card} {lane} hello" for card in own for lane in (1, 0)]
        for verb, targets in ("USE", [*foes, "-1", *own]), ("ATTACK", ["-1", *foes]):
            actions += [f"{verb} {card} {target}" for card in own for target in targets]
        print("PICK 1" if mana == "0" else "PASS; " + ";".join(actions), flush=True)
