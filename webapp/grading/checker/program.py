"""Reading a student's file, and compiling it with the checker's hooks in it."""

import ast
import codecs
import re
import sys
import warnings
from collections.abc import Iterator
from functools import cached_property
from types import CodeType

from webapp.grading.checker import hand_out
from webapp.grading.checker.results import ProgramError

FILE = "<program>"  # what tracebacks call it, so that no message holds a path
STEP, WATCH, CONVERT, LOOK_UP = "__step__", "__watch__", "__convert__", "__look_up__"
LONGEST_ANSWER = 20


def decode(source: bytes) -> str:
    if source.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = source.decode("utf-16", errors="replace")
    else:
        try:
            text = source.decode("utf-8-sig")
        except UnicodeDecodeError:
            text = source.removeprefix(codecs.BOM_UTF8).decode("cp1252", errors="replace")
    if "\0" in text or text.startswith(("{\\rtf", "%PDF")):
        raise ProgramError("This is not a plain text file. Save the program as a .py file.")
    return re.sub(r"\r\n?", "\n", text).rstrip("\x1a")


def explain_syntax(error: SyntaxError, text: str) -> str:
    message = (
        f"There is a syntax error on line {error.lineno or 1}: {error.msg.rstrip('.?')}. "
        f"It was checked with Python {sys.version_info.major}.{sys.version_info.minor}."
    )
    if "Missing parentheses in call" in error.msg:
        return f"{message} This looks like Python 2."
    if re.match(r"Python \d\.\d+.*\n.*\n?.*>>>", text):
        return f"{message} This looks like a saved shell session, not the program itself."
    if "f-string" in error.msg and sys.version_info < (3, 12):
        return f"{message} Python 3.12 allows more in an f-string, so check it with a newer one."
    return message


class Hooks(ast.NodeTransformer):
    """Adds a call to the start of every block, which records the path taken and can stop the run.

    `except:` blocks get one too, so a program cannot catch its own stopping. `int(die)` and
    look-ups such as `table[die]` also go through the checker, so that it can follow the die.
    """

    def __init__(self, watch_calls: bool) -> None:
        self.watch_calls = watch_calls

    def generic_visit(self, node: ast.AST) -> ast.AST:
        super().generic_visit(node)
        match node:
            case ast.FunctionDef():
                has_docstring = ast.get_docstring(node) is not None
                node.body.insert(has_docstring, self.step(node, node.lineno))
                if self.watch_calls:
                    node.decorator_list.append(ast.Name(WATCH, ast.Load()))
            case ast.While() | ast.For() | ast.ExceptHandler():
                node.body.insert(0, self.step(node, node.lineno))
            case ast.If() | ast.match_case():
                # Negative, so that a branch is never taken for the loop on the same line.
                node.body.insert(0, self.step(node.body[0], -node.body[0].lineno))
            case ast.Call(func=ast.Name("int") as convert, args=[value], keywords=[]):
                node.func, node.args = ast.Name(CONVERT, ast.Load()), [convert, value]
            case ast.Call(func=ast.Attribute(attr="index" | "get"), args=[value], keywords=[]):
                node.func, node.args = ast.Name(CONVERT, ast.Load()), [node.func, value]
            case ast.Subscript(table, ast.Name() | ast.Call() | ast.BinOp() as key, ast.Load()):
                call = ast.Call(ast.Name(LOOK_UP, ast.Load()), [table, key], [])
                return ast.copy_location(call, node)
        return node

    def step(self, place: ast.AST, line: int) -> ast.stmt:
        call = ast.Call(ast.Name(STEP, ast.Load()), [ast.Constant(line)], [])
        return ast.copy_location(ast.Expr(call), place)


def drop_trial_calls(tree: ast.Module) -> list[int]:
    """Beside the first `craps()`, leave out other calls of the three functions. Return their lines.

    They would use up the dice, or make a program that stops rightly seem to go on.
    """
    blocks = [tree.body, *(each.body for each in tree.body if isinstance(each, ast.If))]
    start, lines = f"{hand_out.CRAPS}()", []
    for block in blocks:
        calls = {each: ast.unparse(each) for each in block if isinstance(each, ast.Expr)}
        first = next((each for each, text in calls.items() if text == start), None)
        for call, text in calls.items():
            if first and call is not first and any(f"{f}()" in text for f in hand_out.FUNCTIONS):
                block.remove(call)
                lines.append(call.lineno)
    return lines


class Program:
    """A student's source, parsed and compiled with hooks, and facts from its syntax tree."""

    def __init__(self, source: bytes, file_name: str, watch_calls: bool = False) -> None:
        self.text = decode(source)
        self.file_name = re.split(r"[/\\]", file_name)[-1]
        warnings.simplefilter("ignore")
        try:
            self.tree = ast.parse(self.text, FILE)
            copy = ast.parse(self.text, FILE)
            self.trial_calls = drop_trial_calls(copy)
            hooked = Hooks(watch_calls).visit(copy)
            self.hooked: ast.Module = ast.fix_missing_locations(hooked)
            self.code = compile(self.hooked, FILE, "exec")
        except SyntaxError as error:
            raise ProgramError(explain_syntax(error, self.text), error.lineno or 1) from None
        except (RecursionError, MemoryError):
            raise ProgramError("The program is nested too deeply to be checked.") from None
        if len(self.tree.body) == (ast.get_docstring(self.tree) is not None):
            raise ProgramError("The file has no code in it.")
        self.nodes = list(ast.walk(self.tree))
        self.functions = [node for node in self.nodes if isinstance(node, ast.FunctionDef)]

    @cached_property
    def statements(self) -> list[CodeType]:
        """The top-level statements, compiled singly so that functions load without the game."""
        return [compile(ast.Module([each], []), FILE, "exec") for each in self.hooked.body]

    @cached_property
    def while_lines(self) -> set[int]:
        return {node.lineno for node in self.nodes if isinstance(node, ast.While)}

    @cached_property
    def guarded_lines(self) -> set[int]:
        """The lines directly inside a `try`."""
        tries = [node for node in self.nodes if isinstance(node, ast.Try)]
        return {statement.lineno for node in tries for statement in node.body}

    @cached_property
    def names_used(self) -> set[str]:
        names = [node for node in self.nodes if isinstance(node, ast.Name)]
        return {name.id for name in names if isinstance(name.ctx, ast.Load)}

    @cached_property
    def pause_lines(self) -> set[int]:
        """The lines on which the answer to every `input` is thrown away."""
        asks: list[ast.Call] = []
        dropped: list[ast.AST] = []
        for node in self.nodes:
            match node:
                case ast.Call(ast.Name("input")):
                    asks.append(node)
                case ast.Expr(ast.Call(ast.Attribute(ast.Call() as call)) | (ast.Call() as call)):
                    dropped.append(call)
                case ast.Assign([ast.Name(name)], call) if name not in self.names_used:
                    dropped.append(call)
        heard = {each.lineno for each in asks if each not in dropped}
        return {each.lineno for each in asks} - heard

    @cached_property
    def possible_answers(self) -> list[str]:
        """The short constants that the program might compare an answer with."""

        def constants(node: ast.AST) -> Iterator[object]:
            if isinstance(node, ast.Constant):
                yield node.value
            elif isinstance(node, ast.Compare | ast.MatchValue | ast.List | ast.Tuple | ast.Set):
                for child in ast.iter_child_nodes(node):
                    yield from constants(child)

        found: list[object] = []
        for node in self.nodes:
            match node:
                case ast.Dict(keys=keys):
                    found += [key.value for key in keys if isinstance(key, ast.Constant)]
                case ast.Assign(value=ast.Constant(str(word))):
                    found.append(word)
                case ast.Call(func=ast.Attribute(attr="startswith"), args=[ast.Constant(word)]):
                    found.append(word)
                case ast.Compare() | ast.MatchValue() | ast.List() | ast.Tuple() | ast.Set():
                    found += constants(node)
        words = [each for each in found if isinstance(each, str) and each != "__main__"]
        pattern = rf"\w[\w -]{{0,{LONGEST_ANSWER}}}"
        return list(dict.fromkeys(word for word in words if re.fullmatch(pattern, word)))

    @cached_property
    def numbers(self) -> set[float]:
        constants = [node.value for node in self.nodes if isinstance(node, ast.Constant)]
        return {each for each in constants if isinstance(each, int | float)}

    def function(self, name: str) -> ast.FunctionDef | None:
        """Find a function by name, ignoring capitals and underscores."""
        wanted = name.replace("_", "").lower()
        alike = [each for each in self.functions if each.name.replace("_", "").lower() == wanted]
        return max(reversed(alike), key=lambda each: each.name == name, default=None)

    @cached_property
    def callable_alone(self) -> list[str]:
        """The top-level functions that need no arguments."""
        return [
            each.name
            for each in self.functions
            if each in self.tree.body and len(each.args.args) == len(each.args.defaults)
        ]
