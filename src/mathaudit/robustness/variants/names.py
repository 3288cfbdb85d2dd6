"""Find the people of a problem, and other names for them with which its pronouns still agree."""

import re
from collections.abc import Mapping
from functools import cache
from random import Random

from rapidfuzz.distance import OSA

from mathaudit.robustness.variants.facts import words_of

# None ends in s, so that a possessive is always written the same way.
NEW_NAMES = {
    "female": """Aisha Alice Amara Amelia Ananya Beatriz Bianca Camila Carla Chiara Chloe Clara
        Daniela Diana Elena Eliza Emily Esther Eva Farah Fatima Fiona Freya Gabriela Greta Hana
        Helen Ingrid Irene Isabel Jasmine Julia Kavya Keiko Laila Laura Leah Lena Lucia Maria
        Marta Maya Miriam Monica Nadia Naomi Natasha Nina Nora Olga Olivia Paula Petra Priya
        Rachel Rosa Sabrina Samira Sarah Selma Sofia Tamara Teresa Vera Yasmin Zara""",
    "male": """Aaron Adam Ahmed Alan Anton Arjun Arthur Benjamin Bruno Caleb Daniel David Diego
        Dmitri Edward Emil Eric Ethan Felipe Gabriel George Gustavo Hamza Hassan Henry Hiroshi
        Hugo Ibrahim Isaac Ivan Jacob Jamal Javier Jonah Karim Kenji Kevin Kofi Liam Luca Malik
        Marco Martin Mateo Miguel Nathan Nikolai Oliver Omar Oscar Pablo Patrick Pedro Peter
        Rafael Rahul Ravi Samuel Simon Stefan Tariq Timothy Victor Vikram Yusuf""",
    "either": """Addison Adrian Alex Ari Ariel Avery Bailey Blair Cameron Casey Charlie Dakota
        Devon Drew Eden Elliot Emerson Emery Finley Frankie Harley Harper Hayden Jamie Jesse Jody
        Jordan Kai Kelly Kendall Kerry Kiran Lee Leslie Logan Micah Morgan Noel Parker Peyton
        Quinn Reese Remy Riley Robin Rory Rowan Sam Sasha Sawyer Shay Sidney Skyler Tatum Taylor
        Terry Toby Tracy""",
}
_GENDERED = {"female": {"she", "her", "hers", "herself"}, "male": {"he", "him", "his", "himself"}}
_NOT_PEOPLE = set(
    """January April May June August Sunday Monday Tuesday Easter Christmas Summer Autumn Winter
    Spring Santa An In So My Many Will Else Ever Even Any Let Long Young King Queen Prince
    Princess Miss Junior Major Doctor Man Son America Asia India China France Germany Florida
    Georgia Virginia Carolina Texas Dallas Paris London Boston Denver English French German
    Christian Roman Olive Brown Green Red White Golden Star Math Park Lake Forest Ocean""".split()
)
_MATHEMATICIANS = set(
    """Abel Apollonius Archimedes Bayes Bernoulli Cauchy Ceva Descartes Euclid Euler Fermat Fibonacci
    Gauss Heron Jensen Lagrange Menelaus Newton Pascal Ptolemy Pythagoras Venn Vieta""".split()
)
_NAMED_AFTER = (
    r"(?:['’]s?)? (?i:(?:little |last |favou?rite factoring )?(?:theorem|lemma|formula|identity|inequality"
    r"|law|rule|principle|triangle|series|sequence|polynomial|constant|method|algorithm|trick)s?)\b"
)
_CAPITALISED = re.compile(r"\b[A-Z][a-z]+\b")
_THING_BEFORE = re.compile(
    r"(?:\b(?:[Tt]he|[Aa]n?|[Ii]n|near|Mr|Mrs|Ms|Dr|St|Mt|\d+)\.? |[-'’]|\b[A-Z][a-z]{3,}['’]s "
    r"|\b(?!(?:If|When|While|After|Before|Since|Then|And|But|So|Now|Today|Yesterday|Later) )[A-Z][a-z]+ )\Z"
)
_THING_AFTER = re.compile(r"(?:['’]s)? [A-Z][a-z]|-")
_VERB_AFTER = re.compile(
    r"['’,]| (?:and|or|is|was|has|had|can|will|just|also|then|[a-z]+(?:s|ed|t|d|e|n|k|w|g|ly)\b)"
)


@cache
def _first_names() -> dict[str, set[str]]:
    from faker.providers.person import de_DE, en, es_ES, fr_FR, it_IT

    lists = [module.Provider for module in (en, de_DE, es_ES, fr_FR, it_IT)]
    return {
        gender: {name for names in lists for name in getattr(names, f"first_names_{gender}")}
        | set(NEW_NAMES[gender].split())
        for gender in _GENDERED
    }


def people_in(question: str, solution: str) -> dict[str, str]:
    """Each first name that can be replaced everywhere, with the list from which to replace it."""
    text = f"{question}\n{solution}"
    asked = dict.fromkeys(_CAPITALISED.findall(question))
    names = [name for name in asked if any(name in known for known in _first_names().values())]
    names = [name for name in names if name not in _NOT_PEOPLE and _is_person(name, question, text)]
    genders = {name: _gender(name, words_of(text), is_alone=len(names) == 1) for name in names}
    return {
        name: gender
        for name, gender in genders.items()
        if _is_spelled_one_way(name, text) and not _is_gender_in_doubt(name, gender, question)
    }


def _is_person(name: str, question: str, text: str) -> bool:
    if name in _MATHEMATICIANS or re.search(rf"\\{name}\b|\b{name}{_NAMED_AFTER}", text):
        return False
    places = list(re.finditer(rf"\b{name}\b", question))
    if any(
        _THING_BEFORE.search(question[: at.start()]) or _THING_AFTER.match(question, at.end())
        for at in places
    ):
        return False
    is_word = re.search(rf"\b{name.lower()}s?\b", text)
    return not is_word and any(_VERB_AFTER.match(question, at.end()) or at.start() for at in places)


def _is_spelled_one_way(name: str, text: str) -> bool:
    """False if the text also spells it otherwise, shortens it, or uses its initial as an unknown."""
    others = set(_CAPITALISED.findall(text)) - {name} - _NOT_PEOPLE
    known = set().union(*(others & names for names in _first_names().values()))
    asked = set(_CAPITALISED.findall(text.partition("\n")[0]))
    if {f"{name}s", name.removesuffix("s")} & others:
        return False
    # Tim and Tom are two people, but Marta is likely a slip for Martha.
    for other in others - (known & asked if len(name) < 5 else set()):
        is_slip = OSA.distance(name, other) <= (len(name) > 3) + (len(name) > 6) and name[0] == other[0]
        if (
            is_slip
            or other.startswith(name)
            or (len(other) > 2 and name.startswith(other) and other in known)
        ):
            return False
    return name.upper() not in text and not re.search(
        rf"(?<![A-Za-z'’.]){name[0]}\b(?! [a-z]{{2}})|\b{name[0]} (?:be|is)\b", text
    )


def _gender(name: str, words: set[str], is_alone: bool) -> str:
    spoken = [gender for gender, pronouns in _GENDERED.items() if words & pronouns]
    listed = [gender for gender, names in _first_names().items() if name in names]
    if is_alone and len(spoken) == 1:
        return spoken[0] if spoken[0] in listed else "either"
    return listed[0] if len(listed) == 1 else "either"


def _is_gender_in_doubt(name: str, gender: str, question: str) -> bool:
    """Whether its own clause gives it the other gender's possessive, as in `Noor spent half of his pay`."""
    other = {"female": "his", "male": "her"}.get(gender)
    clause = rf"\b{name}(?: (?!(?:and|but|than|as|while)\b)[a-z\d/%-]+){{1,4}} {other} [a-z]"
    return bool(other and re.search(clause, question))


def new_names(people: Mapping[str, str], text: str, random: Random) -> dict[str, str]:
    """Draw a new name for each person, with distinct initials where there are enough."""
    chosen: dict[str, str] = {}
    for name, gender in people.items():
        unused = [new for new in NEW_NAMES[gender].split() if new not in text and new not in chosen.values()]
        initials = {new[0] for new in chosen.values()}
        chosen[name] = random.choice([new for new in unused if new[0] not in initials] or unused or [name])
    return chosen


def renamed(text: str, names: Mapping[str, str]) -> str:
    def replacement(found: re.Match[str]) -> str:
        if found[1] not in names:
            return found[0]
        return names[found[1]] + (f"{found[2]}s" if found[2] and found[1].endswith("s") else found[2] or "")

    return re.sub(r"\b([A-Z][a-z]+)\b(['’](?!\w))?", replacement, text) if names else text
