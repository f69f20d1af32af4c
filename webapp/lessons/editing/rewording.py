"""Keeping a text's blanks through an edit. The teacher sees only the figures that fill them."""

import re
from collections.abc import Callable
from difflib import SequenceMatcher
from itertools import product

from webapp.lessons.files.links import BLANK

# Numbers stay whole, so that the 20 in 20.5 or 20/36 is never taken for a blank's 20.
_TOKEN = re.compile(r"\d+(?:[.,/]\d+)*%?|\w+|.", re.DOTALL)
MAX_TOKENS = 2_000  # comparing takes time that grows with their square


def with_blanks_kept(source: str, typed: str, fill: Callable[[str], str]) -> str:
    """Return the typed text, with the source's blanks wherever their figures were left alone.

    >>> fill = lambda text: text.replace("[[length of try]]", "20")
    >>> with_blanks_kept("Play [[length of try]] games.", "Now play 20 quick games!", fill)
    'Now play [[length of try]] quick games!'
    >>> with_blanks_kept("Play [[length of try]] games.", "Play 200 games.", fill)
    'Play 200 games.'
    """
    if typed == fill(source):
        return source
    before: list[str] = []
    blanks, end = [], 0
    for blank in BLANK.finditer(source):
        before += _TOKEN.findall(source[end : blank.start()])
        figure = _TOKEN.findall(fill(blank[0]))
        blanks.append((len(before), len(figure), blank[0]))
        before, end = before + figure, blank.end()
    before += _TOKEN.findall(source[end:])
    after = _TOKEN.findall(typed)
    kept: dict[int, tuple[int, str]] = {}  # each blank's end and name, by its start
    if blanks and max(len(before), len(after)) <= MAX_TOKENS:
        unchanged = SequenceMatcher(None, before, after, autojunk=False).get_matching_blocks()
        for (start, length, name), (old, new, size) in product(blanks, unchanged):
            if old <= start and start + length <= old + size:
                kept[new + start - old] = (new + start - old + length, name)
    pieces, done = [], 0
    for start, (end, name) in sorted(kept.items()):
        pieces += [as_plain_text("".join(after[done:start])), name]
        done = end
    return "".join([*pieces, as_plain_text("".join(after[done:]))])


def as_plain_text(typed: str) -> str:
    """Write a text so that nothing in it is taken for a blank.

    >>> as_plain_text("Is [[x]] whole?")
    'Is [[open-brackets]]x]] whole?'
    """
    return BLANK.sub(lambda found: f"[[open-brackets]]{found[0][2:]}", typed)
