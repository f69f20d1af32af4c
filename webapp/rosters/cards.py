"""How students of one name tell their seat cards apart."""

from collections import Counter
from collections.abc import Sequence

from webapp.storage.roster_lines import Identifier, RosterLine


def namesake_hints(lines: Sequence[RosterLine]) -> dict[int, str]:
    """Return a hint for the card of each student who shares a name, by the id of their line."""
    uses = Counter(line.name for line in lines)
    return {line.id: _hint(line) for line in lines if uses[line.name] > 1}


def _hint(line: RosterLine) -> str:
    """Return part of an ID or address. The whole would tell too much to whoever finds the card."""
    if line.school_id:
        return f"ID ends {line.school_id[-3:]}"
    return line.identifiers.get(Identifier.EMAIL, "").partition("@")[0]
