"""Chinese and Japanese replies, with the words that point to an answer put into English.

The rules for English then apply as they stand. Other words are dropped, or become a unit after a number.
"""

import re
from decimal import Decimal

_LETTER = "[\u3041-\u30ff\u4e00-\u9fff々]"
_GLOSSES = {
    word: gloss
    for gloss, words in {
        "final answer": "最终答案 最終答案 最后答案 最終的な答え 最終回答",
        "answer": "答案 答え 正解",
        "answer is": "故选 应选",
        "is": "是 为 為 有 共 等于 等於 得 剩 需要 需 花 赚 は が 合計 全部で 合わせて",
        "so": "所以 因此 因而 故 综上 したがって 従って よって ゆえに だから つまり",
        "not": "不是 不为 不等于 并非 而非 不可能是 不应该是",
        "or": "或 或者 或是 还是 または 又は あるいは もしくは",
        "maybe": "可能 也许 或许 大概 たぶん おそらく",
        "and": "和 与 及 および",
        "or more": "以上",
        "or less": "以下 未満",
        "about": "约 約 大约",
        "each": "每",
        "in": "在",
        "if": "如果 若 假设 もし",
        "because": "因为 由于 なぜなら",
        "of which": "其中 そのうち",
        "check": "验证 检验 验算 検算 確認",
        "wait": "等等 等一下 待って",
        "that is wrong": "不对 错了 这是错的 这是错误的 間違いです 間違いでした 間違えました",
        "cannot determine": "无法确定 不能确定 不知道 わかりません 分かりません",
        "Step": "步骤 ステップ",
        "degrees": "度",
    }.items()
    for word in words.split()
}
_CUE = "|".join(sorted(_GLOSSES, key=len, reverse=True))
_WORDS = re.compile(rf"(?P<cue>{_CUE})|(?:(?!{_CUE}){_LETTER})++")
_VALUE_END = re.compile(r"[0-9][ $}]{0,3}(?:\\text\{ ?)?\Z")
_NUMBER = r"(?<![0-9.,])[0-9][0-9.,]{0,20}+"
_MYRIADS = {"千": 10**3, "万": 10**4, "萬": 10**4, "亿": 10**8, "億": 10**8}
_PART = re.compile(r"([0-9]{1,12}(?:\.[0-9]{1,12})?)(千?[万萬亿億]|千(?![克米瓦卡焦])|)")
_LARGE = re.compile(
    r"(?<![0-9.,])(?:[0-9]{1,12}(?:\.[0-9]{1,12})?(?:千?[万萬亿億]|千(?![克米瓦卡焦]))){1,3}[0-9]{0,4}"
)
_PUNCTUATION = str.maketrans(
    {chr(code): chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)}
    | {"。": ".\n", "，": ", ", "、": ", ", "：": ": ", "；": "; ", "！": ".\n", "？": "?\n", "（": " ("}
    | dict.fromkeys("「」『』【】\u3000", " ")
)
_REWRITES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (rf"({_NUMBER})分[之の]([0-9]+)", r"\2/\1"),
        (rf"百分之({_NUMBER})", r"\1%"),
        (r"第([0-9]{1,3})步", r"Step \1"),
        (r"答(?=:)", "answer"),
        # Japanese puts these after the value.
        (
            rf"((?:\\boxed\{{)?{_NUMBER}\}}?)(\$?{_LETTER}{{0,3}}?)(?:では|じゃ)(?:な[いく]|ありません)",
            r" not \1\2,",
        ),
        (rf"(?<=[0-9}}$])({_LETTER}{{0,2}}?)か(?=[, $]{{0,3}}[0-9\\])", r"\1 or "),
        (r"(?<=[0-9}$])と(?=[ $]{0,2}[-0-9\\])", " and "),
    )
]
_HAS_LETTER = re.compile(_LETTER)


def has_cjk(text: str) -> bool:
    return not text.isascii() and bool(_HAS_LETTER.search(text))


def glossed(text: str) -> str:
    """The text with no Chinese or Japanese left in it."""
    if not has_cjk(text):
        return text
    text = _LARGE.sub(_in_digits, text.translate(_PUNCTUATION))
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    return re.sub(r" (?=[.,:?](?![0-9]))", "", re.sub(" {2,}", " ", _WORDS.sub(_gloss, text))).strip()


def _in_digits(large: re.Match[str]) -> str:
    total = Decimal(0)
    for digits, scales in _PART.findall(large[0]):
        part = Decimal(digits)
        for scale in scales:
            part *= _MYRIADS[scale]
        total += part
    return format(total.normalize(), "f")


def _gloss(words: re.Match[str]) -> str:
    if words["cue"]:
        return f" {_GLOSSES[words[0]]} "
    return " units " if _VALUE_END.search(words.string, max(0, words.start() - 12), words.start()) else " "
