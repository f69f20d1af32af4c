"""Finding the line of the roster that each student in a file already has."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from webapp.rosters import comparing
from webapp.rosters.comparing import nothing_disagrees
from webapp.storage.roster_lines import Identifier, RosterLine, StudentDetails
from webapp.text import folded

Key = Callable[[StudentDetails], Hashable]
Test = Callable[[StudentDetails, StudentDetails], bool]

_MAX_NAMESAKES = 20  # tried for each student, so that a column of one value cannot take minutes


class Pair(NamedTuple):
    row: int  # in the file
    line: RosterLine
    is_one_of_several: bool = False


class Pairing:
    """Pairs a file's students with lines, in passes from the surest evidence to the weakest."""

    def __init__(self, lines: Sequence[RosterLine], by_row: Mapping[int, StudentDetails]) -> None:
        self.free_lines = {line.id: line for line in lines}
        self.free_rows = dict(by_row)
        self.pairs: dict[int, Pair] = {}  # by row

    def pair_the_sure(self) -> None:
        passes: list[tuple[Key, Test]] = [
            (comparing.own_id, _always),
            (partial(comparing.identifier, Identifier.CANVAS_ID), _always),
            (_without_zeros, comparing.share_a_name),
            *((partial(comparing.identifier, kind), _same_name_or_id) for kind in comparing.LOGINS),
            (lambda each: (each.name, each.sections), nothing_disagrees),
            (lambda each: (folded(each.name), each.sections), nothing_disagrees),
            (lambda each: each.name, _could_share_a_section),
            (lambda each: folded(each.name), _could_share_a_section),
        ]
        for key, fits in passes:
            self.accept(self._find(key, fits))

    def in_other_sections(self) -> list[Pair]:
        """Return the pairs that have one name, and nothing against them but their sections."""
        return self._find(lambda each: folded(each.name), nothing_disagrees)

    def likely(self) -> list[Pair]:
        """Return the pairs whose names are alike, whatever their IDs and addresses."""
        with_word = defaultdict(list)
        for line in self.free_lines.values():
            words = comparing.name_words(line.name)
            for word in words:
                with_word[word].append((line, words))
        found: dict[int, Pair] = {}  # by the line's id
        for row, new in self.free_rows.items():
            own = comparing.name_words(new.name)
            sharing = sorted((with_word[word] for word in own), key=len)
            tried = (each for lines in sharing for each in lines[:_MAX_NAMESAKES])
            for line, words in tried:
                if line.id not in found and comparing.are_alike(own, words):
                    found[line.id] = Pair(row, line)
                    break
        return list(found.values())

    def accept(self, pairs: Sequence[Pair]) -> None:
        for pair in pairs:
            self.pairs[pair.row] = pair
            del self.free_rows[pair.row], self.free_lines[pair.line.id]

    def _find(self, key: Key, fits: Test) -> list[Pair]:
        if not (self.free_lines and self.free_rows):
            return []
        waiting = defaultdict(list)
        for line in self.free_lines.values():
            waiting[key(line)].append(line)
        found = []
        for row, new in self.free_rows.items():
            if (value := key(new)) and (lines := waiting.get(value)):
                fitting = (line for line in lines[:_MAX_NAMESAKES] if fits(line, new))
                if first := next(fitting, None):
                    found.append(Pair(row, first, next(fitting, None) is not None))
                    lines.remove(first)
        return found


def _always(old: StudentDetails, new: StudentDetails) -> bool:
    return True


def _without_zeros(details: StudentDetails) -> str:
    return (comparing.own_id(details) or "").lstrip("0")


def _same_name_or_id(old: StudentDetails, new: StudentDetails) -> bool:
    return not comparing.ids_differ(old, new) or folded(old.name) == folded(new.name)


def _could_share_a_section(old: StudentDetails, new: StudentDetails) -> bool:
    are_apart = old.sections and new.sections and old.sections.isdisjoint(new.sections)
    return not are_apart and nothing_disagrees(old, new)
