"""Split a line into lexemes, and read them into the sides of its equations."""

import re
import unicodedata
from collections.abc import Callable
from functools import cached_property, lru_cache

from gmpy2 import mpq

from mathaudit.text.arithmetic.expression import MAX_TOKENS
from mathaudit.text.arithmetic.markup import FOREIGN
from mathaudit.text.arithmetic.sides import Builder, Operand, Side, attach, read_phrase
from mathaudit.text.numbers import GROUPED, Unreadable, value_of
from mathaudit.text.units import MEASURES

_BLANK = r"[ \t\r\xa0\u2009\u200b\u202f]"
_CURRENCY = r"(?:(?:US|[ACR])?\$|[€£¥₹₩₽₱₦]|(?:USD|EUR|GBP|Rs\.?)(?= ?[0-9]))"
_VULGAR = "[¼-¾⅐-⅞]"
_LETTER = r"[^\W\d_¼-¾⅐-⅞²³¹⁰-₉Α-ω]"
_ABBREVIATION = (
    r"(?:[apAP]\.[mM]|sq|ft|lbs?|oz|hrs?|mins?|in|Mrs?|Ms|Dr)\." + r"(?!\s+[A-Z][a-z]* [a-z]|\s*$| *[0-9$(])"
)
_WORD = (
    # The first form is the common case of the others, and several times quicker.
    rf"(?:[A-Za-z]{{2,}}+(?=[ ,\n])|{_ABBREVIATION}|[apAP]\.[mM]\b"
    rf"|(?:{_LETTER}{{2,}}+|{_LETTER}(?=['’&]{_LETTER}|-{_LETTER}{{2}})"
    rf"|(?<![0-9)])[aAI](?= +[$0-9]| +{_LETTER}{{2}}))(?:['’&-]{_LETTER}++)*+(?:(?<=s)['’])?)"
)
_RATE = rf"(?:{_BLANK}*/{_BLANK}*(?:{_WORD}|(?<=/)[hsmgL]\b))"
_SQUARED = r"(?:[²³]| *\^(?:[23]|\([23]\))(?![0-9]))"
_ASIDE = rf"\({_BLANK}*{_LETTER}{{2}}[^()=\n]{{0,80}}\)"

_NUMERALS = {
    # Decimal commas, exponents, misplaced separators, `7 C 2` and `0.(3)`, which are left unread.
    "odd": r"[0-9]++(?:,[0-9]{3}(?![0-9]))*+"
    r"(?:,[0-9]|, 0[0-9]|\.[0-9]++[.,][0-9]|(?:\.[0-9]++)?[eE][-+]?[0-9])[0-9.,]*+|0[0-9]{3}\b"
    r"|[0-9]++(?: [CP] [0-9]++|\.\([0-9]++\))",
    "angle": r"[0-9]{1,3}(?: ?°| degrees?) *+[0-9]{1,2}(?:['′’]| minutes?)"
    r"(?: ?[0-9]{1,2}(?:''|[\"″]| seconds?))?",
    "clock": r"(?:[01]?[0-9]|2[0-4]):[0-5][0-9](?![0-9]|[:.,][0-9])",
    "joined": rf"[0-9]++(?: (?:and )?[0-9]{{1,2}}/[0-9]{{1,3}}(?![0-9/]|[.,][0-9])| ?{_VULGAR})|{_VULGAR}"
    r"|[0-9]{1,3}(?:[ \xa0\u2009\u202f][0-9]{3}(?![0-9]|,[0-9]))++(?:\.[0-9]+)?",
    "number": rf"{GROUPED}|[0-9]+(?:\.[0-9]+)?|(?<![A-Za-z.])\.[0-9]+",
}


def _any_of(patterns: dict[str, str]) -> str:
    return "(?:" + "|".join(f"(?P<{name}>{pattern})" for name, pattern in patterns.items()) + ")"


_KINDS = {
    "amount": rf"(?=[0-9$.€£¥₹₩₽₱₦¼-¾⅐-⅞UACREG])(?:(?P<money>{_CURRENCY}){_BLANK}{{0,12}})?"
    rf"{_any_of(_NUMERALS)}(?P<ellipsis>\.\.\.+|…)?(?P<percent> ?%| per ?cent\b)?",
    "relation": r"=(?![>=])|==(?!=)|[≈≅≃]",
    "words": rf"(?![+*)(])(?:{_WORD}|(?<=[0-9])-{_WORD}|{_RATE})"
    rf"(?: [a-z]{{2,}}+(?= )|{_BLANK}*+(?![0-9=+*$.,]){_WORD}|{_RATE}|{_SQUARED})*+",
    "factorial": r"(?<=[0-9)])!(?= ?[-+*/×÷·^)=≈]| ?[xX] ?[0-9(]|[0-9(!])|(?<=[0-9] )!(?= +[-+*/x×÷=])",
    "stop": r"[-=]>|[<>!]=|--++|(?<=[.…])-(?= ?\()|=++>?|[.,;?!<>≤≥≠|→⇒•✗✘❌\"“”]|\Z",
    "operator": r"//|[-+*/^×÷·∙⋅✕∗–−—]",
    "letter": rf"{_LETTER}(?![0-9_])|[xX](?=[0-9])",
    "aside": _ASIDE,
    "opening": r"[(\[{]",
    "closing": r"[)\]}]",
    "colon": ":",
    "power": "[⁺⁻]?[⁰¹²³⁴-⁹]{1,4}",
    "sign": rf"[~√°¢'’]|{_CURRENCY}",
    "foreign": r"\w+|\S",
}
_LEXEME = re.compile(r"[\s\u200b]*+" + _any_of(_KINDS))

_OPERATORS = {
    **{sign: sign for sign in ("+", "-", "*", "/", "//", "^")},
    **dict.fromkeys("–−—", "-"),
    **dict.fromkeys("×·∙⋅✕∗", "*"),
    "÷": "/",
}


_Lexeme = re.Match[str]

_FACTOR_AHEAD = re.compile(r"[^\S\n]*+(?:[$€£(\[¼-¾]|\.?[0-9])|(?<= .) -[0-9]")
_SUBSCRIPT_AHEAD = re.compile(r"\(|[0-9]\^")
_SQUARED_AHEAD = re.compile(_SQUARED)
_WORD_AHEAD = re.compile(r" *+([A-Za-z]+)")
_NAME_BEHIND = re.compile(r"(?<=[\w'’])")
_TIGHT_SLASH = re.compile(r"(?<=[0-9])/[0-9]")
_REMAINDER_AHEAD = re.compile(r"\.? ?[0-9]")
_BARE_LETTER = re.compile(
    r"[0-9] *+[A-Za-z]|(?<![\w'’/.])([A-Za-z])(?= *+[-+*/=)]| be\b| is\b|(?<== .)[$.,]*+(?:\n|\Z| [A-Z]))"
)


@lru_cache(maxsize=2**12)
def _joined_value(text: str) -> tuple[mpq, tuple[mpq, mpq]]:
    """The value of a mixed number or of spaced thousands, then those of its start and its end alone."""
    first, *rest = re.sub(_VULGAR, _spelled_fraction, text).replace("and", "").split()
    if "/" not in (last := rest[-1] if rest else first):
        return value_of(first + "".join(rest)), (value_of(first), value_of("".join(rest)))
    over, under = map(value_of, last.split("/"))
    if over >= under:
        raise Unreadable("not a mixed number")
    whole = value_of(first) if rest else mpq(0)
    return whole + over / under, (whole, over / under)


def _angle_value(text: str) -> tuple[mpq, tuple[mpq, mpq]]:
    degrees, *rest = (mpq(part) / 60**place for place, part in enumerate(re.findall("[0-9]+", text)))
    return degrees + sum(rest), (degrees, sum(rest))


def _spelled_fraction(found: re.Match[str]) -> str:
    return " " + unicodedata.normalize("NFKC", found[0]).replace("⁄", "/")


class Scanner:
    """Reads the equations of one solution, a line at a time."""

    def __init__(self, text: str) -> None:
        self._text = text

    def equations(self, start: int, end: int) -> list[tuple[Side, Side]]:
        builder = Builder()
        self._skip_to = start
        for lexeme in _LEXEME.finditer(self._text, start, end):
            if lexeme.end() > self._skip_to:
                _HANDLERS[lexeme.lastgroup](self, builder, lexeme)
        builder.close()
        return builder.equations

    @cached_property
    def _unknowns(self) -> frozenset[str]:
        """Letters that stand alone somewhere, so that `5m` is a product and not five metres."""
        return frozenset(_BARE_LETTER.findall(self._text))

    def _amount(self, builder: Builder, lexeme: _Lexeme) -> None:
        start, end = lexeme.span("amount")
        money, clock, joined, number, percent = lexeme.group("money", "clock", "joined", "number", "percent")
        if builder.side and not builder.expecting and number and self._completes(builder.side, number, end):
            return
        side, parts = builder.side_for_operand(start), None
        try:
            if number:
                value = value_of(number)
            elif joined:
                value, parts = _joined_value(joined)
            elif clock:
                value = value_of(clock[:-3]) * 60 + value_of(clock[-2:])
            elif joined := lexeme["angle"]:
                value, parts = _angle_value(joined)
            else:
                raise Unreadable("a number in another notation")
        except Unreadable:
            value, side.unreadable, number, joined = mpq(0), True, "", ""
        if percent:
            value /= 100
        if lexeme["ellipsis"]:
            side.approximate = True
        digits = number or joined or ""
        side.operands.append(
            Operand(len(side.tokens), value, digits, bool(money), bool(percent), bool(clock), "", parts)
        )
        builder.push_operand(side, value, end)

    def _completes(self, side: Side, number: str, end: int) -> bool:
        """`2 hours 10 minutes` is one operand."""
        if not (side.operands and len(number) < 5 and (word := _WORD_AHEAD.match(self._text, end))):
            return False
        whole = side.operands[-1]
        larger, smaller = MEASURES.get(whole.words.removesuffix(" and")), MEASURES.get(word[1])
        if not (larger and smaller and larger[:2] == smaller[:2] and whole.index == len(side.tokens) - 1):
            return False
        if (part := value_of(number) * smaller.size / larger.size) >= 1:
            return False
        whole.parts, whole.digits = (whole.value, part), ""
        whole.value = side.tokens[-1] = whole.value + part
        side.end = word.end()
        return True

    def _operator(self, builder: Builder, lexeme: _Lexeme) -> None:
        operator, (start, end), side = _OPERATORS[lexeme["operator"]], lexeme.span("operator"), builder.side
        if side is None:
            spaced = self._text[end : end + 1].isspace()
            if (
                spaced
                and operator in "-*"
                and not builder.lead
                and not builder.is_joining
                and self._opens(start)
            ):
                return  # a bullet or a dash
            follows_word = builder.lead and (spaced or self._text[start - 1].isalpha())
            side = builder.begin(start)
            side.restarts = (1,)
            side.unreadable = operator != "-"
            ends_formula = self._text[max(0, start - 1 - spaced) : start].startswith(("|", ")"))
            side.ambiguous |= bool(follows_word) or ends_formula
        elif builder.expecting:
            side.ambiguous |= operator == "+"
        elif operator == "-" and side.operands and side.operands[-1].words:
            builder.may_restart(side, 1, 0)
        elif operator == "/" and 1 < len(side.tokens) < MAX_TOKENS and side.tokens[-2] in {"/"}:
            side.divided_fractions += (len(side.tokens),) if _TIGHT_SLASH.match(self._text, start) else ()
        builder.push_operator(side, operator)

    def _opens(self, start: int) -> bool:
        """Whether a line or a clause starts here."""
        before = self._text[max(0, start - 40) : start].rstrip(" \t")
        return not before or before[-1] in "\n:.;"

    def _relation(self, builder: Builder, lexeme: _Lexeme) -> None:
        builder.relate("=" if lexeme["relation"][0] == "=" else "≈")

    def _stop(self, builder: Builder, lexeme: _Lexeme) -> None:
        side, sign = builder.side, lexeme["stop"]
        if side and side.has_function and builder.open and sign == ",":
            builder.push_operator(side, sign)
            return
        if side and sign == "!" and side.end == lexeme.start("stop"):
            side.exclaimed = True
        builder.stop()

    def _factorial(self, builder: Builder, lexeme: _Lexeme) -> None:
        side = builder.side
        if side is None or builder.expecting:
            builder.stop()
            return
        side.unreadable |= isinstance(side.tokens[-1], str) or side.has_words or bool(side.divided_fractions)
        side.ambiguous |= self._text.startswith("=", lexeme.end())  # `3!=4` may deny.
        side.operations += 1
        builder.push_operand(side, "!", lexeme.end())

    def _power(self, builder: Builder, lexeme: _Lexeme) -> None:
        side = builder.side
        if side is None or builder.expecting or (side.operands and side.operands[-1].words):
            self._foreign(builder, lexeme)
            return
        exponent = unicodedata.normalize("NFKC", lexeme["power"]).replace("−", "-")
        builder.push_operator(side, "^")
        builder.push_operand(side, mpq(int(exponent)), lexeme.end())

    def _words(self, builder: Builder, lexeme: _Lexeme) -> None:
        self._skip_to = read_phrase(builder, self._text, *lexeme.span("words"))

    def _letter(self, builder: Builder, lexeme: _Lexeme) -> None:
        """A sign for times, a measure, or an unknown."""
        letter, (start, end), side = lexeme["letter"], lexeme.span("letter"), builder.side
        if side and not builder.expecting:
            if letter in "xX" and _FACTOR_AHEAD.match(self._text, end):
                side.ambiguous |= side.end == start and bool(_SUBSCRIPT_AHEAD.match(self._text, end))
                builder.push_operator(side, "*")
                return
            if letter in "rR" and side.is_result and _REMAINDER_AHEAD.match(self._text, end):
                attach(builder, "remainder", start + 1)
                return
            words = side.operands[-1].words if side.operands else ""
            may_be_measure = side.operands and letter.lower() in MEASURES and side.tokens[-1] not in {")"}
            if words.endswith("°") or ((words or may_be_measure) and letter not in self._unknowns):
                if squared := _SQUARED_AHEAD.match(self._text, end):
                    letter, self._skip_to = letter + "²", squared.end()
                side.operands[-1].add_words(letter)
                side.has_words = side.has_letter_unit = True
                return
            if not words:
                side.ambiguous |= side.end != start
                builder.push_operator(side, "*")
        side = builder.side_for_operand(start)
        side.unreadable |= self._text[end : end + 1].isdigit()
        side.unknowns |= {letter}
        builder.push_operand(side, letter, end)

    def _aside(self, builder: Builder, lexeme: _Lexeme) -> None:
        """Words in brackets."""
        words, (start, end), side = lexeme["aside"], lexeme.span("aside"), builder.side
        if side is None:
            builder.lead = words
        elif builder.expecting or not side.operands:
            side.unreadable = True
            builder.push_operand(side, FOREIGN, end)
        else:
            side.ambiguous |= side.end == start or (not side.is_result and any(map(str.isdigit, words)))
            attach(builder, words, start)

    def _opening(self, builder: Builder, lexeme: _Lexeme) -> None:
        start, side = lexeme.start("opening"), builder.side
        if side and not builder.expecting and not (side.operands and side.operands[-1].words):
            if side.end != start and side.tokens[-1] not in {")"}:  # It may be a remark.
                builder.may_restart(side, 1)
                side.ambiguous = True
            if side.tokens[-1] in side.unknowns:  # It may be a function.
                side.unreadable |= self._text[start + 1 : start + 2] != side.tokens[-1]
                side.ambiguous = True
            builder.multiply(side)
        side = builder.side_for_operand(start)
        side.ambiguous |= not side.tokens and bool(_NAME_BEHIND.match(self._text, start))
        builder.open.append(len(side.tokens))
        side.tokens.append("(")

    def _closing(self, builder: Builder, lexeme: _Lexeme) -> None:
        if builder.side and builder.open:
            builder.open.pop()
            builder.push_operand(builder.side, ")", lexeme.end())
        else:
            builder.stop()

    def _colon(self, builder: Builder, lexeme: _Lexeme) -> None:
        """Evenly spaced between numbers, it may be a ratio or a division."""
        (start, end), side = lexeme.span("colon"), builder.side
        is_even = self._text[start - 1 : start].isspace() == self._text[end : end + 1].isspace()
        if side and is_even and not builder.expecting and not side.has_words:
            side.ambiguous = True
            builder.push_operator(side, "/")
            builder.may_restart(side, 0)
        else:
            builder.stop()

    def _sign(self, builder: Builder, lexeme: _Lexeme) -> None:
        sign, start = lexeme["sign"], lexeme.start("sign")
        side = None if builder.expecting else builder.side
        if sign == "~":
            builder.lead = "about"
        elif sign == "√":
            builder.take_root(start)
        elif side and side.end >= start - 1:
            side.ambiguous |= sign in "'’"
            attach(builder, sign, start)

    def _foreign(self, builder: Builder, lexeme: _Lexeme) -> None:
        side = builder.side or builder.begin(lexeme.end() - len(lexeme[0].lstrip()))
        side.unreadable |= bool(side.tokens) or lexeme[0].lstrip() not in "#✅✓"
        side.end = lexeme.end()


_HANDLERS: dict[str | None, Callable[[Scanner, Builder, _Lexeme], None]] = {
    "amount": Scanner._amount,
    "relation": Scanner._relation,
    "words": Scanner._words,
    "stop": Scanner._stop,
    "operator": Scanner._operator,
    "factorial": Scanner._factorial,
    "power": Scanner._power,
    "letter": Scanner._letter,
    "aside": Scanner._aside,
    "opening": Scanner._opening,
    "closing": Scanner._closing,
    "colon": Scanner._colon,
    "sign": Scanner._sign,
    "foreign": Scanner._foreign,
}
