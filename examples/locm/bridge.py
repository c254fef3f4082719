#!/usr/bin/env python3
"""Lets a bot for Legends of Code and Magic 1.2 play as duelsmith's `exec:` player. See docs/porting.md."""

import argparse
import contextlib
import json
import re
import subprocess
import sys
from collections import Counter, deque
from typing import Any

Json = dict[str, Any]

ABILITIES = ["breakthrough", "charge", "drain", "guard", "lethal", "ward"]
ITEM_TYPES = {"green": 1, "red": 2, "blue": 3}
ACTION = re.compile(r"(SUMMON|ATTACK|USE) ([+-]?[0-9]+) ([+-]?[0-9]+)( .*)?|PASS( .*)?")
PICK = re.compile(r"(PICK [012]|CHOOSE [0-9]+|PASS)( .*)?")


class Failure(Exception):
    """Why the game cannot go on."""


def instance(slot: str) -> int:
    """The first player's cards are odd and the second's even, as the referee numbers them."""
    return 2 * int(slot[1:]) - (slot[0] == "a")


def slot_of(number: int) -> str:
    return f"{'a' if number % 2 else 'b'}{(number + 1) // 2}"


def stacks(player: Json, effect: str) -> int:
    return int(player.get("amounts", {}).get(effect, 0))


class Game:
    """One game, with a process of its own: the protocol has no way to start another."""

    def __init__(self, hello: Json, seat: str, command: list[str], quiet: bool) -> None:
        self.hello = hello
        self.seat, self.other = seat, "b" if seat == "a" else "a"
        self.actions: deque[str] = deque()
        # Cards by when they came to their zone, which is the order in which the referee lists them.
        self.arrivals: dict[tuple[str, str], None] = {}
        # The state at the bot's last move, which is the end of its last turn whenever a new one begins.
        self.last: Json | None = None
        try:
            self.bot = subprocess.Popen(
                command,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL if quiet else None,
                encoding="utf-8",
                errors="replace",
            )
        except OSError as error:
            raise Failure(f"cannot start {command[0]}: {error.strerror}") from None

    def close(self) -> None:
        # The referee kills its bots too, so many never look for the end of their input.
        self.bot.kill()
        with contextlib.suppress(OSError), self.bot:
            pass

    def ask(self, lines: list[str]) -> str:
        assert self.bot.stdin and self.bot.stdout
        with contextlib.suppress(BrokenPipeError):
            self.bot.stdin.write("\n".join(lines) + "\n")
            self.bot.stdin.flush()
            if answer := self.bot.stdout.readline(65536):
                return answer.strip()
        raise Failure("the bot ended without an answer")

    def card_line(self, card: Json, number: int, location: int) -> str:
        printed = self.hello["cards"][card["id"]]
        if not re.fullmatch("c[0-9]+", card["id"]):
            raise Failure(f"card {card['id']} has no number; the bot needs ids like c7")
        numbers = Counter(printed["numbers"])
        attack, defense, own, opponent = (
            numbers[f"{name}_gain"] - numbers[f"{name}_loss"]
            for name in ["attack", "defense", "own", "opponent"]
        )
        abilities = printed["tags"]
        kind = max((ITEM_TYPES.get(tag, 0) for tag in abilities), default=0)
        if printed["kind"] == "monster":
            attack, defense, abilities = card["attack"], card["hp"], card["effects"]
        letters = "".join(it[0].upper() if it in abilities else "-" for it in ABILITIES)
        return (
            f"{card['id'][1:]} {number} {location} {kind} {card['cost']} {attack} {defense} "
            f"{letters} {own} {opponent} {numbers['draw']} {card.get('lane', 0) - 1}"
        )

    def draft(self, state: Json) -> None:
        """The deck is settled already, so each of its cards is offered as all three choices."""
        deck = [card for card in state["cards"].values() if card["holder"] == self.seat]
        life = self.hello["rules"]["life"]
        for picked, card in enumerate(deck):
            sizes = picked, picked + (self.seat == "b")
            lines = [f"{life} 0 {size} 25 0" for size in sizes] + ["0 0", "3"]
            answer = self.ask(lines + 3 * [self.card_line(card, -1, 0)])
            if not PICK.fullmatch(answer):
                raise Failure(f"the bot answered {answer[:80]!r} in the draft")

    def draws_due(self, state: Json) -> int:
        """How many cards this turn was to bring. The state has forgotten that, so it is worked out from the runes."""
        now = state["players"][self.seat]
        was = (
            self.last["players"][self.seat] if self.last else {"amounts": {"runes": 5}}
        )
        due = 1 + stacks(was, "extra-draws")
        lost = stacks(was, "runes") - stacks(now, "runes")
        last_round = self.hello["players"][self.seat]["numbers"]["last_round"]
        if self.last and (now["deck"] == 0 or state["rounds"] >= last_round):
            # A broken rune is one more draw, and each draw that finds no card is one more rune.
            drawn = was["deck"] - now["deck"]
            return int(due + (lost - due + drawn) // 2)
        return due + lost

    def turn_lines(self, state: Json) -> list[str]:
        own, other = (state["players"][seat] for seat in (self.seat, self.other))
        # The referee shows the opponent's mana as their last turn began.
        before = (self.last or state)["players"][self.other]
        other_mana = other["max_mana"] + ("bonus-mana" in before.get("effects", []))
        lines = [
            f"{player['hp']} {mana} {player['deck']} {5 * stacks(player, 'runes')} {draws}"
            for player, mana, draws in [
                (own, own["mana"], self.draws_due(state)),
                (other, other_mana, 1 + stacks(other, "extra-draws")),
            ]
        ]
        places = [
            (self.seat, "hand", 0),
            (self.seat, "field", 1),
            (self.other, "field", -1),
        ]
        listed = [
            (slot, card, location)
            for holder, zone, location in places
            for slot, came_to in self.arrivals
            if (card := state["cards"].get(slot))
            and (card["holder"], card["zone"], came_to) == (holder, zone, zone)
        ]
        # Of the opponent's actions, a state shows for certain only the summons of those that still stand.
        known = self.last["cards"] if self.last else {}
        summons = [
            f"{card['id'][1:]} SUMMON {instance(slot)} {card['lane'] - 1}"
            for slot, card, location in listed
            if location == -1 and known.get(slot, {}).get("zone") != "field"
        ]
        lines += [f"{other['hand']} {len(summons)}", *summons, str(len(listed))]
        return lines + [
            self.card_line(card, instance(slot), at) for slot, card, at in listed
        ]

    def translate(self, action: str) -> str | None:
        if not (parts := ACTION.fullmatch(action)):
            raise Failure(f"the bot answered {action[:80]!r}, which is no action")
        if not parts[1]:
            return None
        card, second = slot_of(int(parts[2])), int(parts[3])
        if parts[1] == "SUMMON":
            return f"summon {card} {second + 1}"
        verb = "attack" if parts[1] == "ATTACK" else "cast"
        return f"{verb} {card} {self.other if second == -1 else slot_of(second)}"

    def move(self, state: Json, legal: list[str], tally: Counter[str]) -> str:
        """The bot gives a whole turn at once, which is handed on move by move."""
        for slot, card in state["cards"].items():
            self.arrivals.setdefault((slot, card["zone"]))
        if self.last is None:
            self.draft(state)
        if self.last is None or self.last["rounds"] != state["rounds"]:
            actions = map(str.strip, self.ask(self.turn_lines(state)).split(";"))
            self.actions = deque(
                filter(None, map(self.translate, filter(None, actions)))
            )
        self.last = state
        while self.actions:
            move = self.actions.popleft()
            tally["made" if move in legal else "skipped"] += 1
            if move in legal:
                return move
        return "end"


def serve(command: list[str], quiet: bool) -> Counter[str]:
    hello: Json = {}
    game: Game | None = None
    tally: Counter[str] = Counter()
    try:
        for message in map(json.loads, sys.stdin):
            if message["type"] == "hello":
                hello = message
                if "last_round" not in hello["players"]["a"]["numbers"]:
                    raise Failure(
                        f"set {hello['set']} is not one that convert.py wrote"
                    )
            elif message["type"] == "move":
                game = game or Game(hello, message["seat"], command, quiet)
                move = game.move(message["state"], message["legal"], tally)
                print(json.dumps({"move": move}), flush=True)
            elif message["type"] == "end" and game:
                game.close()
                game = None
                tally["games"] += 1
    finally:
        if game:
            game.close()
    return tally


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quiet", action="store_true", help="drop the bot's stderr")
    parser.add_argument("BOT", help="the bot's program")
    parser.add_argument("ARGUMENTS", nargs=argparse.REMAINDER, help="its arguments")
    arguments = parser.parse_args()
    try:
        tally = serve([arguments.BOT, *arguments.ARGUMENTS], arguments.quiet)
    except Failure as why:
        sys.exit(f"bridge: {why}")
    except KeyboardInterrupt:
        sys.exit(130)
    counts = (f"{name} {tally[name]}" for name in ["games", "made", "skipped"])
    print("bridge: {}, actions {}, {} as illegal".format(*counts), file=sys.stderr)


if __name__ == "__main__":
    main()
