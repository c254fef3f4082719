"""A bot for every mode that goes for damage and knows nothing of races or effects.

duelsmith sim random random --players 'exec:python3 examples/bots/brawler.py,random'
"""

from __future__ import annotations

import json
import random
import sys
from typing import TypedDict


class Element(TypedDict):
    strong: list[str]
    weak: list[str]


class Rules(TypedDict):
    strong: float
    weak: float


class Hello(TypedDict):
    rules: Rules
    elements: dict[str, Element]


class Card(TypedDict, total=False):
    """Outside clash, magic has only the first two, and monsters have the last two.

    A card may have no element.
    """

    holder: str
    zone: str
    element: str
    attack: int
    hp: int
    defense: int


class State(TypedDict):
    carry: dict[str, int]
    cards: dict[str, Card]


class Question(TypedDict):
    seat: str
    seed: str
    state: State
    legal: list[str]


class Brawler:
    def __init__(self, hello: Hello) -> None:
        self.rules = hello["rules"]
        self.elements = hello["elements"]

    def choose(self, question: Question) -> str:
        worths = {
            move: self.worth(question["state"], question["seat"], move)
            for move in question["legal"]
        }
        top = max(worths.values())
        best = [move for move, worth in worths.items() if worth == top]
        # Chance comes only from the seed that was sent, so every game can be replayed.
        return random.Random(int(question["seed"])).choice(best)

    def worth(self, state: State, seat: str, move: str) -> int:
        # A word may also be a player, or the number of a lane, an option or an ability.
        verb, *words = move.split()
        cards = [state["cards"][word] for word in words if word in state["cards"]]
        if verb == "play":
            return self.lead(state, seat, cards[0])
        if verb == "end":
            return -1
        if verb == "attack" and len(cards) == 1:
            return 50
        if verb == "attack":
            return self.harm(state, cards[0], cards[1])
        if verb == "summon":
            return cards[0]["attack"] // 3
        return 20

    def lead(self, state: State, seat: str, card: Card) -> int:
        """Clash: how many more of the opponent's cards it beats than it loses to."""
        gaps = [
            self.damage(state, card, foe) - self.damage(state, foe, card)
            for foe in state["cards"].values()
            if foe["holder"] != seat and foe["zone"] == "deck"
        ]
        return sum((gap > 0) - (gap < 0) for gap in gaps)

    def harm(self, state: State, attacker: Card, defender: Card) -> int:
        """Field and siege: the hp that an attack takes, and much more for a kill."""
        dealt = max(self.damage(state, attacker, defender) - defender["defense"], 0)
        return 100 + defender["hp"] if dealt >= defender["hp"] else dealt

    def damage(self, state: State, card: Card, foe: Card) -> int:
        """What `card` deals to `foe` by attack, carry and element alone."""
        chart = self.elements.get(card.get("element", ""))
        factor = 1.0
        if chart and foe.get("element") in chart["strong"]:
            factor = self.rules["strong"]
        elif chart and foe.get("element") in chart["weak"]:
            factor = self.rules["weak"]
        attack = max(card["attack"] + state["carry"][card["holder"]], 0)
        return attack * round(factor * 1000) // 1000


def main() -> None:
    messages = (json.loads(line) for line in sys.stdin.buffer)
    bot = Brawler(next(messages))
    for message in messages:
        if message["type"] == "move":
            print(json.dumps({"move": bot.choose(message)}), flush=True)


if __name__ == "__main__":
    main()
