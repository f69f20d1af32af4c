"""The `structure` check, from the source alone."""

import ast
import io
import re
import tokenize
from contextlib import suppress

from webapp.grading.checker.findings import Advised, Failed, Finding, Passed
from webapp.grading.checker.program import Program
from webapp.text import listed

FEWEST_FUNCTIONS = 3
FEWEST_COMMENTS = 2  # below the header


def notes(program: Program) -> list[tuple[int, str]]:
    """Every comment and docstring, with its line."""
    found = [
        (node.lineno, node.value.value)
        for node in program.nodes
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
        if isinstance(node.value.value, str)
    ]
    with suppress(tokenize.TokenError, SyntaxError):
        for token in tokenize.generate_tokens(io.StringIO(program.text).readline):
            if token.type == tokenize.COMMENT:
                found.append((token.start[0], token.string))
    return sorted(found)


def missing_notes(program: Program) -> list[str]:
    code = [
        node.lineno
        for node in program.tree.body
        if not isinstance(node, ast.Import | ast.ImportFrom | ast.Assign)
        if not (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant))
    ]
    start, written = min(code, default=0), notes(program)
    header = "\n".join(text for line, text in written if line < start)
    everything = "\n".join(text for _, text in written).lower()
    signed = re.search(r"(?i)author|\bname\b|\bby\b|programmer|student|developer", header)
    # A line of two or three capitalised words is taken for a name.
    named = re.search(r"(?m)^[#\s*]*[A-Z][\w'-]+( [A-Z][\w'.-]*){1,2}\s*$", header)
    charted = all(word in everything for word in ("input", "process", "output"))
    has = {
        "the author": signed or named or "__author__" in program.text,
        "a summary": len(header.split()) >= 12 or re.search(r"(?i)summary|purpose|descr", header),
        "an IPO chart": charted or re.search(r"\bipo\b", everything),
    }
    missing = []
    if lacking := [part for part, found in has.items() if not found]:
        missing.append(f"The header at the top of the file should have {listed(lacking)}.")
    if sum(line >= start for line, _ in written) < FEWEST_COMMENTS:
        missing.append("Add comments that explain the code.")
    return missing


def judge(program: Program, entry: str) -> Finding:
    functions = [each for each in program.functions if each.name != "main"]
    faults = []
    if len(functions) < FEWEST_FUNCTIONS:
        faults.append(
            f"There should be {FEWEST_FUNCTIONS} or more functions besides main, and the program "
            f"has {len(functions) or 'none'}."
        )
    parameters = [node.arg for node in program.nodes if isinstance(node, ast.arg)]
    if functions and not parameters:
        faults.append("No function takes a parameter.")
    returns = [node for node in program.nodes if isinstance(node, ast.Return) and node.value]
    if functions and not returns:
        faults.append("No function returns a value.")
    remarks = missing_notes(program)
    if entry:
        remarks.append(f"Nothing starts the game: add {entry}() at the end of the file.")
    if faults:
        return Failed(" ".join(faults + remarks), bug=faults[0])
    if remarks:
        return Advised(" ".join(remarks))
    return Passed(
        f"There are {len(functions)} functions besides main, with parameters and returned values, "
        "a header and comments."
    )
