"""Questions at the keyboard, asked again until the answer makes sense."""

from collections.abc import Iterator
from contextlib import contextmanager

from webapp.text import listed


def ask(question: str) -> str:
    while True:
        try:
            return input(question)
        except UnicodeDecodeError:
            print("Some of those characters could not be read. Please type it again.")


def ask_choice(question: str, *choices: str) -> str:
    """Return the choice that was typed, in full or by its first letter, in any case."""
    while True:
        answer = ask(question).strip().lower().rstrip(".")
        for choice in choices:
            if answer in (choice, choice[0]):
                return choice
        print(f"Please answer {listed(choices, 'or')}.")


@contextmanager
def polite_exit() -> Iterator[None]:
    """Turn Ctrl-C and the end of input into a good-bye."""
    try:
        yield
    except (KeyboardInterrupt, EOFError):
        print("\nGoodbye!")
