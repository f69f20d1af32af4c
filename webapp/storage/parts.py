"""A game's own part of a seat's state."""

from dataclasses import dataclass, replace
from typing import Generic, Protocol, Self, TypeVar

from webapp.storage.records import Json
from webapp.storage.state import State


class GameRecord(Protocol):
    @property
    def at_stake(self) -> int: ...

    def to_json(self) -> Json: ...

    @classmethod
    def from_json(cls, data: Json) -> Self: ...


AnyRecord = TypeVar("AnyRecord", bound=GameRecord)


@dataclass(frozen=True)
class Part(Generic[AnyRecord]):
    """Reads and writes one game's record in a seat's state.

    The record is stored with what it has at stake, so that a state can be read, and its free
    balance known, without any game's code. A seat that never played the game has no record.
    """

    name: str
    kind: type[AnyRecord]

    def read(self, state: State) -> AnyRecord | None:
        stored = state.parts.get(self.name)
        return self.kind.from_json(stored["record"]) if stored else None

    def write(self, state: State, record: AnyRecord) -> State:
        stored = {"record": record.to_json(), "at_stake": record.at_stake}
        return replace(state, parts={**state.parts, self.name: stored})

    def at_stake(self, state: State) -> int:
        record = self.read(state)
        return record.at_stake if record else 0

    def clear(self, state: State) -> State:
        others = {name: part for name, part in state.parts.items() if name != self.name}
        return replace(state, parts=others)
