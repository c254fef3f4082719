#!/usr/bin/env python3
"""Writes a game folder from a card list of Legends of Code and Magic 1.2. See docs/porting.md."""

import argparse
import hashlib
import json
import os
import re
import sys
from dataclasses import dataclass
from pathlib import Path

ABILITIES = {
    "B": "breakthrough",
    "C": "charge",
    "D": "drain",
    "G": "guard",
    "L": "lethal",
    "W": "ward",
}
TAGS = {
    "creature": "creature",
    "itemGreen": "green",
    "itemRed": "red",
    "itemBlue": "blue",
}
TARGETS = {
    "green": ('"ally"', "an allied creature"),
    "red": ('"foe"', "an enemy creature"),
    "blue": ('{ side = "foe", players = true }', "an enemy creature or the opponent"),
}
COLUMNS = "number; name; type; cost; attack; defense; abilities; own hp; opponent's hp; draw; text"
LARGEST = 1000


class Refusal(Exception):
    """Why nothing is written."""


@dataclass(frozen=True)
class Card:
    number: int
    name: str
    tag: str
    cost: int
    attack: int
    defense: int
    abilities: list[str]
    own: int
    opponent: int
    draw: int

    @property
    def removes_all_abilities(self) -> bool:
        return self.tag in ("red", "blue") and len(self.abilities) == len(ABILITIES)


@dataclass(frozen=True)
class Part:
    """One thing that a card does when it is played."""

    sentence: str
    rules: list[str]
    number: str | None = None


def whole(text: str, column: str, least: int, most: int = LARGEST) -> int:
    if not re.fullmatch(r"[+-]?[0-9]{1,9}", text) or not least <= int(text) <= most:
        raise Refusal(f"{column} is {text!r}; write a number from {least} to {most}")
    return int(text)


def read_card(line: str) -> Card:
    cells = [cell.strip() for cell in line.split(";")]
    if len(cells) < 10:
        raise Refusal(f"this has {len(cells)} of the columns `{COLUMNS}`")
    number, name, kind, cost, attack, defense, letters, own, opponent, draw = cells[:10]
    if not any(letter.isalnum() for letter in name) or not name.isprintable():
        raise Refusal(f"the name is {name!r}; write one of printable letters")
    if kind not in TAGS:
        raise Refusal(f"the type is {kind!r}; write one of {', '.join(TAGS)}")
    if not re.fullmatch("".join(f"[{letter}-]" for letter in ABILITIES), letters):
        raise Refusal(
            f"the abilities are {letters!r}; write BCDGLW, with - for each that it lacks"
        )
    tag = TAGS[kind]
    least_defense = {"creature": 1, "green": 0}.get(tag, -LARGEST)
    return Card(
        number=whole(number, "the number", 0, 1_000_000),
        name=name,
        tag=tag,
        cost=whole(cost, "the cost", 0),
        attack=whole(attack, "the attack", 0 if tag == "creature" else -LARGEST),
        defense=whole(defense, "the defense", least_defense),
        abilities=[ABILITIES[letter] for letter in letters if letter != "-"],
        own=whole(own, "the own hp", -LARGEST),
        opponent=whole(opponent, "the opponent's hp", -LARGEST),
        draw=whole(draw, "the draw", 0),
    )


def read_cards(path: Path) -> list[Card]:
    try:
        lines = path.read_text(encoding="utf-8-sig").split("\n")
    except UnicodeDecodeError:
        raise Refusal(f"{path} is not UTF-8 text") from None
    cards: list[Card] = []
    problems: list[str] = []
    taken: dict[str, int] = {}
    for place, line in enumerate(lines, 1):
        if not (line := line.partition("//")[0].strip()):
            continue
        try:
            card = read_card(line)
            if card.tag != "creature" and not parts_of(card):
                raise Refusal("this item does nothing; give it a number or an ability")
            # duelsmith finds a card by its id or its name, whatever the case and spacing.
            for what, word in ("number", f"c{card.number}"), ("name", card.name):
                first = taken.setdefault(re.sub(r"[\s_-]", "", word.lower()), place)
                if first != place:
                    raise Refusal(f"the {what} is taken by the card in line {first}")
            cards.append(card)
        except Refusal as why:
            problems.append(f"{path}:{place}: {why}")
    if len(problems) > 10:
        problems[10:] = [f"and {len(problems) - 10} more lines are wrong"]
    if problems or not cards:
        raise Refusal("\nerror: ".join(problems) or f"{path} has no cards")
    return cards


def change(name: str, value: int, aim: str, verbs: list[str], words: str) -> Part:
    """Keeps the size in `numbers`, where `tune` can change it and the text follows."""
    number, sign = (f"{name}_gain", "") if value > 0 else (f"{name}_loss", "-")
    return Part(
        words.format(verb="gain" if value > 0 else "lose", size=f"{{{number}}}"),
        [f'{aim}, {verb} = "{sign}{number}"' for verb in verbs],
        f"{number} = {abs(value)}",
    )


def changes_to_the_target(card: Card) -> list[Part]:
    anyone = 'to = "target"'
    creature = anyone + (', where.kind = "monster"' if card.tag == "blue" else "")
    it = "A creature" if card.tag == "blue" else "It"
    names = ", ".join(ability.capitalize() for ability in card.abilities)
    parts = []
    if card.abilities and card.tag == "green":
        rules = [f'{creature}, grant = "{ability}"' for ability in card.abilities]
        parts.append(Part(f"It gains {names}.", rules))
    elif card.removes_all_abilities:
        rules = [f"{creature}, clear_effects = true"]
        parts.append(Part(f"{it} loses all abilities.", rules))
    elif card.abilities:
        rules = [f'{creature}, remove_effect = "{id}"' for id in card.abilities]
        parts.append(Part(f"{it} loses {names}.", rules))
    if card.attack:
        words = it + " {verb}s {size} attack."
        parts.append(change("attack", card.attack, creature, ["add_attack"], words))
    if card.defense:
        # This game's defense has no maximum.
        verbs = ["add_max_hp", "add_hp"] if card.defense > 0 else ["add_hp"]
        words = "It {verb}s {size} hp."
        parts.append(change("defense", card.defense, anyone, verbs, words))
    return parts


def parts_of(card: Card) -> list[Part]:
    parts = [] if card.tag == "creature" else changes_to_the_target(card)
    if card.own:
        words = "You {verb} {size} hp."
        parts.append(change("own", card.own, 'to = "player"', ["add_hp"], words))
    if card.opponent:
        words = "The opponent {verb}s {size} hp."
        part = change("opponent", card.opponent, 'to = "opponent"', ["add_hp"], words)
        # The original sums a blue item's two changes to the opponent. Here hp stops at 0, so gains go first.
        parts.insert(0 if card.opponent > 0 else len(parts), part)
    if card.draw:
        rules = ['to = "player", stack = { extra-draws = "draw" }']
        parts.append(Part("Draw {draw} more next turn.", rules, f"draw = {card.draw}"))
    return parts


def table(card: Card) -> str:
    parts = parts_of(card)
    sentences = [part.sentence for part in parts]
    rules = [rule for part in parts for rule in part.rules]
    lines = [
        f"[card.c{card.number}]",
        f"name = {json.dumps(card.name, ensure_ascii=False)}",
    ]
    if card.tag == "creature":
        lines += ['kind = "monster"', f"attack = {card.attack}", f"hp = {card.defense}"]
        if card.abilities:
            lines.append(f"effects = {json.dumps(card.abilities)}")
        opening = "Summon:"
        rules = [f'on = "summon", {rule}' for rule in rules]
    else:
        target, words = TARGETS[card.tag]
        # bridge.py reads an item's colour and abilities from its tags.
        tags = json.dumps([card.tag, *card.abilities])
        lines += ['kind = "magic"', f"tags = {tags}", f"target = {target}"]
        opening = f"Choose {words}."
    lines.append(f"cost = {card.cost}")
    if numbers := ", ".join(part.number for part in parts if part.number):
        lines.append(f"numbers = {{ {numbers} }}")
    if rules:
        lines.append(f'description = "{" ".join([opening, *sentences])}"')
        lines += ["rules = [", *(f"  {{ {rule} }}," for rule in rules), "]"]
    return "\n".join(lines) + "\n"


def signed(path: Path, text: str) -> str:
    """The text under a first line by which a later run knows that nobody has edited it."""
    digest = hashlib.sha256(text.encode()).hexdigest()[:12]
    comment = "//" if path.suffix == ".rhai" else "#"
    return f"{comment} From convert.py, which replaces this file only while it is unedited ({digest}).\n{text}"


def is_own(path: Path) -> bool:
    if path.is_symlink() or not path.is_file():
        return False
    text = path.read_text(encoding="utf-8", errors="replace")
    return text == signed(path, text.partition("\n")[2])


def without(abilities: set[str], text: str) -> str:
    """Leaves out the tables that define or test these, since `check` warns of an effect that no card has."""
    words = [word for it in abilities for word in (f"[effect.{it}]", f'"{it}"')]
    tables = text.split("\n\n")
    kept = [it for it in tables if not any(word in it for word in words)]
    return "\n\n".join(kept)


def convert(card_list: Path, folder: Path) -> int:
    cards = read_cards(card_list)
    here = Path(__file__).resolve().parent
    rules = sorted([*here.glob("cards/locm/*.toml"), *here.glob("scripts/locm/*.rhai")])
    if not rules:
        raise Refusal(f"the folders cards and scripts are missing from {here}")
    # An item that removes all abilities names none of them.
    named = [it for it in cards if not it.removes_all_abilities]
    unused = set(ABILITIES.values()).difference(*(it.abilities for it in named))
    files = {
        folder / path.relative_to(here): without(unused, path.read_text("utf-8"))
        for path in rules
    }
    files[folder / "cards/locm/cards.toml"] = "\n".join(map(table, cards))
    for path in files:
        if (path.exists() or path.is_symlink()) and not is_own(path):
            raise Refusal(
                f"{path} is not as convert.py wrote it; move it, or name another folder"
            )
    for path in files:
        path.parent.mkdir(parents=True, exist_ok=True)
    for path, text in files.items():
        # A command that runs meanwhile, as with --watch, never meets half a file.
        draft = path.with_name(f".{path.name}.{os.getpid()}")
        with draft.open("x", encoding="utf-8") as file:
            file.write(signed(path, text))
        draft.replace(path)
    return len(cards)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("CARDLIST", type=Path, help="the game's cardlist.txt")
    parser.add_argument("DIR", type=Path, help="the game folder to write")
    arguments = parser.parse_args()
    try:
        count = convert(arguments.CARDLIST, arguments.DIR)
    except Refusal as why:
        sys.exit(f"error: {why}")
    except OSError as error:
        sys.exit(f"error: {error.filename}: {error.strerror}")
    print(f"Wrote the set locm to {arguments.DIR}. Cards: {count}")


if __name__ == "__main__":
    main()
