"""From the lexemes of a line to the sides of its equations."""

import re
from collections.abc import Callable
from functools import cached_property

from gmpy2 import mpq

from mathaudit.arithmetic import vocabulary
from mathaudit.arithmetic.expression import MAX_TOKENS
from mathaudit.arithmetic.lexemes import LEXEME, OPERATORS, joined_value
from mathaudit.arithmetic.measures import MEASURES
from mathaudit.arithmetic.numbers import Unreadable, value_of
from mathaudit.arithmetic.sides import Operand, Side

Lexeme = re.Match[str]

_VERBS = [*vocabulary.OPERATOR_WORDS, *vocabulary.RELATION_WORDS, *vocabulary.FACTOR_WORDS]
_VERB_ENDINGS = frozenset(verb.split()[-1] for verb in _VERBS)
_VERB = re.compile(rf"(?i)\b(?:{'|'.join(_VERBS)})$")
_OPERAND_AHEAD = re.compile(r" *(?:[$€£(\[]|\.?[0-9]|[¼-¾]|-[0-9]|[b-z]\b)")
_FACTOR_AHEAD = re.compile(r"\s*(?:[$€£(\[¼-¾]|\.?[0-9])|(?<= .) -[0-9]")
_LABEL_AHEAD = re.compile(
    r" #?[0-9]{1,4}(?:(?:[-–]| through | to )[0-9]{1,4}(?= *[=:]| [a-z]))?(?![0-9%/(*]|[.,][0-9])"
)
_OF = re.compile(r"of(?: (?:the|his|her|their|those|these))?")
_BARE_LETTER = re.compile(r"(?<![\w'’/.])(?<![0-9] )(?<![0-9]  )[A-Za-z](?= *[-+*/=)]| be\b| is\b)")


class Scanner:
    """Reads one solution, a stretch at a time."""

    def __init__(self, text: str) -> None:
        self.text = text

    def equations(self, start: int, end: int) -> list[Side]:
        """The right side of each equation. Its `left` is the other."""
        self._found: list[Side] = []
        self._side: Side | None = None
        self._joining: tuple[Side, str] | None = None
        self._open: list[int] = []
        self._expecting = True
        self._lead = ""
        self._neighbour: Side | None = None
        self._skip_to = start
        for lexeme in LEXEME.finditer(self.text, start, end):
            if lexeme.end() > self._skip_to:
                _HANDLERS[lexeme.lastgroup](self, lexeme)
        self._close()
        return self._found

    @cached_property
    def _unknowns(self) -> frozenset[str]:
        """Letters that stand alone somewhere, so that `5m` is a product and not five metres."""
        return frozenset(_BARE_LETTER.findall(self.text))

    def _amount(self, lexeme: Lexeme) -> None:
        start, end = lexeme.span("amount")
        side = self._operand_side(start)
        _, money, _, clock, joined, number, ellipsis, percent = lexeme.groups()[:8]
        halves = None
        try:
            if number:
                value = value_of(number)
            elif joined:
                value, *parts = joined_value(joined)
                halves = parts[0], parts[1]
            elif clock:
                value = value_of(clock[:-3]) * 60 + value_of(clock[-2:])
            else:
                raise Unreadable("a number in another notation")
        except Unreadable:
            value, side.broken = mpq(0), True
        if percent:
            value /= 100
        if ellipsis:
            side.approximate = True
        digits = number or joined or ""
        side.operands.append(
            Operand(len(side.tokens), value, digits, bool(money), bool(percent), bool(clock), "", halves)
        )
        side.tokens.append(value)
        side.end, self._expecting = end, False

    def _operand_side(self, start: int) -> Side:
        """The side to which an operand that starts here belongs."""
        side = self._side
        if side is None:
            return self._begin(start)
        if self._expecting:
            return side
        if side.end == start and side.tokens[-1] == ")":
            self._multiply(side)
            return side
        lead = side.operands[-1].words if side.operands else ""
        self._close()
        self._lead, self._neighbour = lead, side
        return self._begin(start)

    def _begin(self, start: int) -> Side:
        side = self._side = Side(start, self._lead)
        if self._joining:
            side.left, side.relation = self._joining
            self._found.append(side)
            self._joining = None
            if self._lead:
                side.approximate = bool(vocabulary.ABOUT.search(self._lead))
                side.loose = not side.approximate
        side.neighbour = self._neighbour
        if self._neighbour:
            self._neighbour.follower = side
        self._lead, self._neighbour, self._expecting = "", None, True
        return side

    def _close(self) -> None:
        if side := self._side:
            if self._open:
                self._unwind(side)
            if self._expecting:
                side.broken = True
        self._side, self._expecting = None, True

    def _unwind(self, side: Side) -> None:
        """Drop a bracket that opens around the whole equation, or the start of a remark after it."""
        if self._open == list(range(len(self._open))):
            side.tokens[: len(self._open)] = ["+"] * len(self._open)
        else:
            side.broken = True
        self._open.clear()

    def _multiply(self, side: Side) -> None:
        if len(side.tokens) > 1 and side.tokens[-2] == "/" and side.tokens[-1] != ")":
            side.loose = True  # 100/2(5) is read both ways.
        side.tokens.append("*")
        side.operations += 1
        self._expecting = True

    def _operator(self, lexeme: Lexeme) -> None:
        start, end = lexeme.span("operator")
        self._operate(OPERATORS[lexeme["operator"]], start, end)

    def _operate(self, operator: str, start: int, end: int) -> None:
        side, text = self._side, self.text
        if side is None:
            spaced = text[end : end + 1].isspace()
            if not self._lead and not self._joining and spaced and self._opens_clause(start):
                if operator in "-*":
                    return  # a bullet or a dash
            lead = self._lead
            side = self._begin(start)
            if operator == "-" and not (lead and (spaced or text[start - 1].isalpha())):
                side.restarts = (1,)
            else:
                side.loose, side.restarts = True, (1,)
                side.broken = operator != "-"
        elif not self._expecting:
            side.operations += 1
            if operator == "-" and side.operands and side.operands[-1].words:
                side.restarts += (len(side.tokens) + 1,)
            elif (
                operator == "/" and len(side.tokens) > 1 and side.tokens[-2] == "/" and self._is_tight(start)
            ):
                side.divided_fractions += (len(side.tokens),)
        elif operator == "+":
            side.loose = True
        if len(side.tokens) <= MAX_TOKENS:
            side.tokens.append(operator)
        self._expecting = True

    def _opens_clause(self, start: int) -> bool:
        before = self.text[max(0, start - 40) : start].rstrip(" \t")
        return not before or before[-1] in "\n:.;"

    def _is_tight(self, slash: int) -> bool:
        return (
            self.text[slash] == "/"
            and self.text[slash - 1].isdigit()
            and self.text[slash + 1 : slash + 2].isdigit()
        )

    def _relation(self, lexeme: Lexeme) -> None:
        self._relate("=" if lexeme["relation"][0] == "=" else "≈")

    def _relate(self, relation: str) -> None:
        side = self._side
        self._close()
        self._joining = side and (side, relation)
        self._lead, self._neighbour = "", None

    def _stop(self, lexeme: Lexeme) -> None:
        self._close()
        self._joining, self._neighbour, self._lead = None, None, ""

    def _words(self, lexeme: Lexeme) -> None:
        words = lexeme["words"]
        start, end = lexeme.span("words")
        last = words[words.rfind(" ") + 1 :].lower()
        if last in _VERB_ENDINGS and _OPERAND_AHEAD.match(self.text, end):
            if self._is_share(words):
                return self._operate_softly("*", start, end)
            if verb := _VERB.search(words, max(0, len(words) - 20)):
                if rest := words[: verb.start()].rstrip():
                    self._attach(rest, start, start + len(rest))
                return self._act_on(verb[0].lower(), start + verb.start(), end)
        elif last.removesuffix("s") in vocabulary.LABELS and (label := self._label(words, last, end)):
            self._skip_to = end = label.end()
            if self._side:
                self._side.loose = True
        elif len(words) < 12 and self._is_share(words) and _OPERAND_AHEAD.match(self.text, end):
            return self._operate_softly("*", start, end)
        return self._attach(words, start, end)

    def _label(self, words: str, last: str, end: int) -> Lexeme | None:
        """The number that names a day, a step or a range of weeks."""
        label = _LABEL_AHEAD.match(self.text, end)
        before = words.lower().split()[-2:-1]
        if not label or (before and before[0] in vocabulary.DETERMINERS):
            return None
        is_range = not label[0].strip(" #").isdigit()
        return (
            label if is_range or (last in vocabulary.LABELS and self.text[label.end() :][:1] != "-") else None
        )

    def _is_share(self, words: str) -> bool:
        """Whether the words are the `of` in `15% of 80` or `2/5 of 45`."""
        side = self._side
        if not side or self._expecting or not side.operands or not _OF.fullmatch(words):
            return False
        last = side.operands[-1]
        return not last.words and (last.percent or last.value.denominator > 1 or "/" in side.tokens[-4:-1])

    def _act_on(self, verb: str, start: int, end: int) -> None:
        side = self._side
        if verb in vocabulary.FACTOR_WORDS:
            side = self._operand_side(start)
            side.tokens.append(vocabulary.FACTOR_WORDS[verb])
            side.loose, self._expecting = True, False
            self._operate_softly("*", start, end)
        elif side is None or self._expecting:
            self._attach(verb, start, end)
        elif verb in vocabulary.OPERATOR_WORDS:
            side.loose |= verb == "out of"
            self._operate_softly(vocabulary.OPERATOR_WORDS[verb], start, end)
        elif side.operations and not side.left:
            self._relate(vocabulary.RELATION_WORDS[verb])
        else:
            self._attach(verb, start, end)

    def _operate_softly(self, operator: str, start: int, end: int) -> None:
        """An operator that may be mere prose, so that the side may begin after it."""
        assert self._side
        self._operate(operator, start, end)
        self._side.worded = True
        self._side.restarts += (len(self._side.tokens),)

    def _attach(self, words: str, start: int, end: int) -> None:
        """Words are the unit of the operand before them, or else lead up to the next."""
        side = self._side
        if side is None:
            self._lead = words
        elif self._expecting:
            if len(side.tokens) == len(self._open) or words[0] == "/":
                side.broken = True
                if not side.left:
                    self._open.clear()
                    self._side, self._lead = None, words
            side.loose = True
        elif side.operands:
            operand = side.operands[-1]
            if side.end == start and not operand.words and _may_be_symbols(words, operand):
                side.loose = True
            operand.words = f"{operand.words} {words}" if operand.words else words
            operand.words = operand.words[-200:]
            side.worded = True
        else:
            self._close()
            self._lead = words

    def _letter(self, lexeme: Lexeme) -> None:
        letter, (start, end), side = lexeme["letter"], lexeme.span("letter"), self._side
        if side and not self._expecting:
            words = side.operands[-1].words if side.operands else ""
            if letter in "xX" and _FACTOR_AHEAD.match(self.text, end):
                side.loose |= side.end == start and self.text[end] == "("
                return self._operate("*", start, end)
            is_measure = (
                letter.lower() in MEASURES and letter not in self._unknowns and side.tokens[-1] != ")"
            )
            if side.operands and (is_measure or (words and letter not in self._unknowns)):
                side.operands[-1].words = f"{words} {letter}".lstrip()[-200:]
                side.worded = side.lettered = True
                return None
            if not words and (side.end == start or letter not in "aAI"):
                side.tokens.append("*")
                self._expecting = True
        side = self._operand_side(start)
        side.broken |= self.text[end : end + 1].isdigit()
        side.tokens.append(letter)
        side.unknowns |= {letter}
        side.end, self._expecting = end, False
        return None

    def _aside(self, lexeme: Lexeme) -> None:
        start, end = lexeme.span("aside")
        side = self._side
        if side and not self._expecting and side.operands:
            side.loose |= side.end == start or any(map(str.isdigit, lexeme["aside"])) and not side.left
            self._attach(lexeme["aside"], start, end)
        elif side:
            side.broken, self._expecting = True, False
        else:
            self._lead = lexeme["aside"]

    def _opening(self, lexeme: Lexeme) -> None:
        start, side = lexeme.start("opening"), self._side
        if side and not self._expecting and not (side.operands and side.operands[-1].words):
            if side.end != start:
                side.restarts += (len(side.tokens) + 1,)
            self._multiply(side)
        side = self._operand_side(start)
        side.loose |= self.text[start - 1 : start].isalpha() and not side.tokens
        self._open.append(len(side.tokens))
        side.tokens.append("(")

    def _closing(self, lexeme: Lexeme) -> None:
        if self._side and self._open:
            self._open.pop()
            self._side.tokens.append(")")
            self._side.end, self._expecting = lexeme.end(), False
        else:
            self._stop(lexeme)

    def _sign(self, lexeme: Lexeme) -> None:
        sign, (start, end), side = lexeme["sign"], lexeme.span("sign"), self._side
        follows_operand = side is not None and not self._expecting
        if sign == ":":
            spacing = self.text[start - 1 : start].isspace(), self.text[end : end + 1].isspace()
            if side and follows_operand and spacing[0] == spacing[1] and not side.worded:
                side.loose = True
                self._operate_softly("/", start, end)
            else:
                self._stop(lexeme)
        elif sign == "~":
            self._lead = "about"
        elif sign == "√":
            if side and follows_operand and side.end == start:
                self._multiply(side)
            side = self._operand_side(start)
            side.tokens.append(sign)
            side.operations += 1
            side.loose = True
        elif side and follows_operand and sign in "²³":
            side.tokens += ["^", mpq(2 if sign == "²" else 3)]
            side.operations += 1
            side.end = end
        elif side and follows_operand and side.end >= start - 1:
            self._attach(sign, start, end)
            side.loose |= sign in "'’"

    def _foreign(self, lexeme: Lexeme) -> None:
        start = lexeme.start("foreign")
        side = self._side or self._begin(start)
        if side.tokens or lexeme["foreign"][0] not in "#✅✓":
            side.broken = True
        side.end = lexeme.end()


def _may_be_symbols(words: str, operand: Operand) -> bool:
    """Whether letters glued to a number may be unknowns, as in `2xy`, `2x-y` or `20/total`."""
    first = re.split(r"[^\w]+", words.lstrip("-/ "))[0].lower()
    if first in MEASURES or first in ("am", "pm") or words in "°¢$€£":
        return False
    return len(first) < 4 or (words[0] == "/" and not operand.money)


_HANDLERS: dict[str | None, Callable[[Scanner, Lexeme], None]] = {
    "amount": Scanner._amount,
    "relation": Scanner._relation,
    "words": Scanner._words,
    "stop": Scanner._stop,
    "operator": Scanner._operator,
    "letter": Scanner._letter,
    "aside": Scanner._aside,
    "opening": Scanner._opening,
    "closing": Scanner._closing,
    "sign": Scanner._sign,
    "foreign": Scanner._foreign,
}
