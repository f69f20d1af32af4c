"""Reading who won from a program's own words.

Words mislead, so the judges read only the lines that change with the outcome, and a claim that is
not `sure` never fails a program on its own.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from webapp.engine.game import Result
from webapp.grading.checker.probing import HOUSE, NAME

PLAYER = rf"you|u|{NAME.lower()}|player(?: ?#| one)?|user|human"
SIDE = re.compile(rf"\b(?:({PLAYER})|(?:{HOUSE}))\b(?!'s (?:#|total|score))")
VERB = re.compile(
    r"\b(?:(wins?|won|winner|beats?|victory|victorious|defeats)"
    r"|(loses?|looses?|lost|loss|looser|loser|beaten|defeat|defeated))\b"
)
FILLER = re.compile(r"(?:\W|\b(?:s|ve|re|has|have|is|are|was|the|a|just|also|both|been)\b)*")
NAMED_AFTER = re.compile(
    rf"(?: of \w+ \w+| \w+ (?:game|round|time))?\s*(?:is|was|:|=|->|-|goes to|for| )\W*(?:the )?"
    rf"(?:({PLAYER})|{HOUSE})\b\s*(?:$|\(|with\b|\W*(?:loser|winner)\W*(?:is\b|:)|[*=~<-]+$)"
)
AWARDED = re.compile(
    rf"\b(?:this one|game|win|victory) goes to (?:the )?(?:({PLAYER})|{HOUSE})\W*$"
)
TIE = re.compile(
    r"\b(?:tie|tied|ties|stalemate|standoff|dead heat|all square|same (?:score|total))\b"
    r"|(?<!to )(?<!will )\b(?:draw|push)\b(?! (?:#|an?|again|one|two|the|enter)\b| #)"
)
TALLY = re.compile(
    r"\b(?:wins|ties|draws|losses|won|lost|tied) ?[:=] ?#(?! ?(?:to|vs?|against|over|-)\W)"
    r"|# (?:ties|losses|games?|times?)\b|\bgames (?:won|lost|tied)"
)
NOBODY = re.compile(
    r"\b(?:nobody|no one|no-one|noone|neither|no winners?|winner\W+(?:none|tie|draw))\b"
)
NOT_NEWS = re.compile(r"\?|\b(?:if|unless|must|needs?|would|can|could|to (?:win|lose)|hope)\b")
NEGATION = re.compile(r"n't\b|\b(?:not|never|almost|nearly)\b")
BUST = re.compile(r"\bbust|\b(?:went|gone|is|are|re) over\b|\bexceed|\bcrapped\b")
OTHER = {Result.WIN: Result.LOSS, Result.LOSS: Result.WIN}


@dataclass(frozen=True)
class Claim:
    """A result that a line of output states."""

    result: Result  # for the player
    sure: bool  # it can hardly mean anything else, as in "The house wins"
    names_winner: bool = True  # "The house loses" leaves room for both to lose


@cache
def claims(line: str) -> tuple[Claim, ...]:
    """Return the results that a line states. Its numbers must have been replaced by #."""
    text = line.lower().replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")
    text = re.sub(r"\b(is|was)\W*\.\.+", r"\1", text)
    if TALLY.search(text):
        return ()
    sentences = re.findall(r"[^.!?;|]+\??", text)
    news = [each.strip() for each in sentences if not NOT_NEWS.search(each)]
    return tuple(claim for sentence in news for claim in read(sentence))


def read(sentence: str) -> Iterator[Claim]:
    """Yield the results that one sentence states."""
    if awarded := AWARDED.search(sentence):
        yield Claim(Result.WIN if awarded[1] else Result.LOSS, sure=False)
        return
    if TIE.search(sentence):
        # "The house wins ties" is a loss.
        alone = not VERB.search(sentence) or bool(NOBODY.search(sentence))
        if alone and not re.search(r"goes? to|favou?r", sentence):
            yield Claim(Result.TIE, sure=not NEGATION.search(sentence))
            return
    elif NOBODY.search(sentence):
        if VERB.search(sentence):
            yield Claim(Result.TIE, sure=False)
        return
    for verb in VERB.finditer(sentence):
        before, after = sentence[: verb.start()], sentence[verb.end() :]
        result = Result.WIN if verb[1] else Result.LOSS
        noun = verb[0].endswith(("er", "ory"))
        sides = list(SIDE.finditer(before))
        if noun and (named := NAMED_AFTER.match(after)):
            player, sure = bool(named[1]), True
        elif sides and FILLER.fullmatch(before[sides[-1].end() :]):
            # In "House: loser" and "Sam 18, house 20: loser" it may be either.
            player = bool(sides[-1][1])
            sure = player or not noun or bool(re.search(r"\b(?:is|was)\b", before))
        elif sides and not noun:
            player, sure = bool(sides[-1][1]), False
        elif verb[0].endswith(("ns", "es", "ts")) or re.match(r" (?:is|was)\b", after):
            continue  # somebody with a name of their own
        else:
            player, sure = True, not re.search(r"[a-z]", re.sub("result", "", before) + after)
        if NEGATION.search(before[-12:]):
            result, sure = OTHER[result], False
        yield Claim(result if player else OTHER[result], sure, names_winner=result == Result.WIN)


def hint(line: str) -> Result | None:
    """What a line suggests without saying it: "Bust!", or "Congratulations!"."""
    text = line.lower()
    if bust := BUST.search(text):
        rest = re.split(r"[.!?]", text[bust.start() :])[0]
        sides = list(SIDE.finditer(text[: bust.start()])) or list(SIDE.finditer(rest))[:1]
        return Result.WIN if sides and not sides[-1][1] else Result.LOSS
    if nearer := re.search(rf"\b(?:({PLAYER})|{HOUSE}) \w+ (?:clos|near)e(?:r|st)\b", text):
        return Result.WIN if nearer[1] else Result.LOSS
    if re.search(r"congrat|well done|good job|great job", text):
        return Result.WIN
    if re.search(r"sorry|better luck|too bad|unlucky", text):
        return Result.LOSS
    return None


def results_said(lines: list[str]) -> set[Result]:
    """Return the results that the lines state, or else those that they hint at."""
    said = {claim.result for line in lines for claim in claims(line)}
    return said or {result for line in lines if (result := hint(line))}
