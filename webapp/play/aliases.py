"""Generated names, for classes that would rather not type their own."""

import re

_LOOKS = re.findall(
    r"\w+",
    """Amber Bold Brave Bright Calm Clever Coral Cosmic Daring Eager Electric Fair Gentle Golden
    Happy Honest Indigo Jolly Keen Kind Lively Lucky Lunar Merry Mighty Nimble Noble Patient Polar
    Quick Quiet Royal Silver Solar Steady Sunny Swift Tidy Vivid Wise""",
)
_ANIMALS = re.findall(
    r"\w+",
    """Alpaca Badger Bison Condor Crane Dolphin Eagle Falcon Finch Fox Gazelle Gecko Hare Heron Ibis
    Jaguar Kestrel Koala Lark Lemur Lynx Marten Meerkat Narwhal Newt Ocelot Orca Otter Owl Panda
    Penguin Puffin Quail Raven Robin Seal Tiger Toucan Turtle Wren Zebra""",
)


def alias(class_id: int, number: int) -> str:
    """Return a seat's alias. The lists' lengths share no factor, so no pair repeats early."""
    turn = class_id * 97 + number
    return f"{_LOOKS[turn * 7 % len(_LOOKS)]} {_ANIMALS[turn * 11 % len(_ANIMALS)]}"
