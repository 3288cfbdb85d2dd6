"""The clauses that `noop` adds. Each tells of a harmless trait, another time, or what did not happen."""

from typing import NamedTuple


class Aside(NamedTuple):
    needs: str
    """The traits that the quantity must have, as `quantities.py` reads them."""
    sign: int
    """Whether it invites adding its number to the quantity, or subtracting it."""
    text: str
    """For `12 red pens`, {whole} is that, {some} is `three of the 12 red pens`, and {n} is `3 red pens`."""
    unless: str = ""
    """It could matter to a question with one of these words."""


_SIZE = """size small smaller smallest large larger largest big bigger biggest medium tiny mini giant jumbo
    weigh weighed weight heavy heavier pound ounce gram kg kilogram inch inche feet cm area volume tall
    long"""
_LOOK = "color colour colored shade pale dark light paint painted"
_QUALITY = "ripe unripe rotten bad good spoiled fresh defective damaged broken quality perfect"
_AGE = "old older new newer age young younger adult baby babies used"
_YEARS = "year yearly annual annually ago decade month inflation previous previously originally original"
_CHOICE = "cheaper cheapest better best save saved saving compare difference option choose"
_OFFERS = "discount discounted coupon off sale voucher rebate deal promotion"
_GIVING = "give gave given giving share shared donate donated gift lend lent borrow borrowed loan owe"
_EXPECTING = "expect expected estimate estimated guess guessed thought think predict predicted plan planned"
_SELLING = "sell sold selling profit earn earned make made revenue income collect raise charge"
_MAKING = "source make made making produce produced yield"
_WEATHER = "rain rained raining rainy weather sun sunny cloudy snow temperature warm cold water solar"

ASIDES = [
    # Some of the things differ from the others, and count all the same.
    Aside("part produce", -1, "{some} {is} a bit smaller than the rest", _SIZE),
    Aside("part produce", -1, "{some} {is} slightly paler than the others", f"{_LOOK} {_QUALITY}"),
    Aside("part produce", -1, "{some} {is} a little oddly shaped", f"shape {_QUALITY}"),
    Aside("part food", -1, "{some} {is} a bit smaller than the rest", _SIZE),
    Aside("part food", -1, "{some} {is} slightly darker than the others", f"{_LOOK} {_QUALITY} burnt burned"),
    Aside("part food", -1, "{some} {is} not quite as neat in shape as the others", f"shape {_QUALITY}"),
    Aside("part plant", -1, "{some} {is} a little shorter than the rest", f"{_SIZE} height grow"),
    Aside("part plant", -1, "{some} {is} slightly paler than the others", f"{_LOOK} wilted"),
    Aside("part animal", -1, "{some} {is} a bit smaller than the rest", _SIZE),
    Aside("part animal", -1, "{some} {is} slightly lighter in color than the others", f"{_LOOK} {_SIZE}"),
    Aside("part animal", -1, "{some} {is} a little younger than the others", _AGE),
    Aside("part goods", -1, "{some} {is} a slightly different shade from the rest", _LOOK),
    Aside("part goods", -1, "{some} {is} a little older than the others", _AGE),
    Aside("part goods", -1, "{some} {is} from a different maker than the rest", "brand maker company"),
    Aside("part goods", -1, "{some} {is} slightly scuffed, though still fine", _QUALITY),
    Aside("part object", -1, "{some} {is} a slightly different shade from the rest", _LOOK),
    Aside("part object", -1, "{some} {is} a little more worn than the others", f"{_QUALITY} {_AGE} worn"),
    Aside("part container", -1, "{some} {is} labeled differently from the rest", "label"),
    Aside("part container", -1, "{some} {is} slightly scuffed on the outside", _QUALITY),
    Aside("part page", -1, "{some} {is} slightly creased at the corner"),
    Aside("part page", -1, "{some} {is} a little less interesting than the rest", "skip"),
    Aside("part work", -1, "{some} {is} less interesting than the others", "skip favorite"),
    Aside("part task", -1, "{some} {is} a little trickier than the rest", "hard easy difficult minute hour"),
    Aside("part task", -1, "{some} {is} less enjoyable than the others"),
    Aside("part score", -1, "{some} {is} partly down to luck"),
    Aside("part room", -1, "{some} {is} a little darker than the rest", _LOOK),
    Aside(
        "part other", -1, "{some} {is} slightly different from the rest", f"different type kind {_QUALITY}"
    ),
    Aside("part people", -1, "{some} {is} a bit shorter than the rest", f"{_SIZE} height"),
    Aside("part people", -1, "{some} {is} new to the area", "new move moved"),
    Aside("part people", -1, "{some} {is} a little quieter than the others", "quiet"),
    Aside("part people", -1, "{some} {is} left-handed", "hand handed"),
    Aside("part bulk", -1, "{some} {is} from a different source than the rest", _MAKING),
    Aside("part route", -1, "{some} {is} less scenic than the rest"),
    Aside("part route ground", -1, "{some} {is} on a slightly narrower stretch", "wide width narrow"),
    Aside("part spell", -1, "{some} {is} less enjoyable than the rest"),
    Aside("part spell", -1, "{some} {seems} to pass more slowly than the rest"),
    Aside("part days", -1, "{some} {is} a little cloudier than the rest", _WEATHER),
    Aside(
        "part cash", -1, "{some} {is} in coins", "coin bill quarter dime nickel penny pennies bank account"
    ),
    Aside("part cash", -1, "{some} {is} in older, crumpled bills", "coin bill quarter dime bank account"),
    Aside("part gift", -1, "{some} {is} in small bills", "coin bill quarter dime bank account check"),
    Aside("part spent", -1, "{some} {is} paid in cash and the rest by card", "cash card change bill left"),
    # What was planned or offered, and did not happen.
    Aside("held who", 1, "{who} was offered {more} but declined", "offer offered"),
    Aside("held who", -1, "{who} thought about giving away {some} but decided not to", _GIVING),
    Aside("done who", 1, "{who} had planned to {do} {more}{per} but decided against it", _EXPECTING),
    Aside("done who", -1, "{who} considered {doing} {fewer}{per} but stuck with {count}"),
    Aside(
        "gained who", 1, "{who} had hoped to {do} {more}{per} than the actual {count}", f"goal {_EXPECTING}"
    ),
    Aside("people group", 1, "{more} had thought about joining the {whole} but never did", "join joined"),
    Aside("cash who", 1, "{who} was offered a loan of {n} but turned it down", _GIVING),
    Aside("cash who", -1, "{who} thought about donating {some} but decided not to", _GIVING),
    Aside("spent", 1, "an optional extra costing {n} on top of {the} was turned down", "extra option"),
    Aside("price bought", -1, "a coupon for {n} off {the} had expired and could not be used", _OFFERS),
    Aside("price", -1, "a request to take {n} off {the} was refused", _OFFERS),
    Aside("price bought", -1, "an offer of {share} off {the} had ended long before", _OFFERS),
    Aside("price", 1, "a plan to raise {the} by {n} was dropped", "raise increase increased"),
    Aside(
        "price bought",
        1,
        "{the} already includes {n} in taxes and fees",
        f"tax % percent fee {_OFFERS} {_SELLING}",
    ),
    Aside("price bought", 1, "a seller in another town charges {n} more than {the}", _CHOICE),
    Aside("pay", 1, "a request to raise {the} by {n} was turned down", "raise increase promotion"),
    Aside(
        "pay who", 1, "{who} asked for {n} more than {the} but was turned down", "raise increase promotion"
    ),
    Aside("pay", 1, "similar work in another town brings in {share} more than {the}", _CHOICE),
    Aside("route once", -1, "a shortcut would have saved {some}, but it was not taken", "shortcut route"),
    Aside("route once", 1, "a detour that would have added {n} to the {whole} was not taken", "detour route"),
    Aside("span", 1, "a plan to add {n} to {the} was dropped", "extend extra"),
    Aside("span who", 1, "{who} thought about adding {n} to {the} but decided not to", "extend extra"),
    Aside("span", -1, "there was talk of cutting {n} from {the}, but nothing came of it", "cut reduce"),
    Aside("taken", -1, "a different method could cut {n} from the {whole}, but it is not used", _CHOICE),
    Aside("often", 1, "a plan to raise the rate of {whole}{per} by {number} was dropped"),
    Aside("speed driven", 1, "the speed limit {was} {n}{per} above the {whole}{per} driven", "limit"),
    Aside("recipe", 1, "another recipe calls for {more} than the {count} given here, but it is not used"),
    Aside("wanted", 1, "an earlier plan for {more} than the current {count} was dropped", _EXPECTING),
    Aside("gift", 1, "a request for {n} on top of the {whole} was turned down", "ask asked"),
    Aside("levy", 1, "a plan to raise {the} by {n} was dropped", "raise increase"),
    # How it was at another time.
    Aside("price", -1, "a year earlier, {the} had been {n} lower", _YEARS),
    Aside("price", -1, "a year earlier, {the} had been {share} lower", _YEARS),
    Aside("price", 1, "{the} may go up by {n} in a few years' time", f"value worth {_YEARS}"),
    Aside("price person", -1, "{person} remembers that {the} was {n} lower years ago", _YEARS),
    Aside("price person", 1, "{person} has heard that {the} may go up by {n} some years from now", _YEARS),
    Aside("pay", -1, "a few years earlier, {the} had been {n} lower", _YEARS),
    Aside("levy", -1, "a year earlier, {the} had been {n} lower", _YEARS),
    Aside("pace", -1, "a few years earlier, {the} had been lower by {n}", _YEARS),
    Aside("owned who", -1, "a year earlier, {who} had owned {fewer}", _YEARS),
    Aside("there", 1, "a year earlier, there had been {more} than the current {count}", _YEARS),
    # What someone wrongly believed.
    Aside("age who", -1, "{who} looks about {n} younger than the true age of {count}"),
    Aside("age who", 1, "people often take {who_} to be {n} older than the true age of {count}"),
    Aside("apart", 1, "the age gap of {whole} looks about {n} wider than it really is"),
    Aside("price person", 1, "{person} had wrongly expected {the} to be {n} higher", _EXPECTING),
    Aside("taken", -1, "{the} {was} {n} longer than {expected}", _EXPECTING),
    Aside("spent", -1, "{the} {was} {n} more than {expected}", _EXPECTING),
    Aside(
        "measured",
        1,
        "a faulty first measurement had shown {n} more than the true {whole}",
        "measure measured error",
    ),
    Aside("measured", -1, "{the} {was} {n} more than {expected}", _EXPECTING),
    Aside("measured person", 1, "{person} had wrongly guessed {the} to be {n} more", _EXPECTING),
    Aside("speed", -1, "{the} {was} {n}{per} faster than {expected}", _EXPECTING),
]
LAST_RESORTS = [
    Aside("count", -1, "the figure of {whole}{per} {was} {number} more than {expected}", _EXPECTING),
    Aside("count", 1, "an earlier guess had been {number} higher than the actual {whole}{per}", _EXPECTING),
    Aside("amount", -1, "{the} {was} {n} more than {expected}", _EXPECTING),
    Aside("amount person", 1, "{person} had wrongly expected {the} to be {n} more", _EXPECTING),
    Aside("amount", 1, "an earlier estimate of {the} had been {n} too high", _EXPECTING),
    Aside("gap", -1, "the difference of {whole} {was} {n} more than {expected}", _EXPECTING),
]
"""These fit almost any quantity but are less tempting, so they serve only where nothing else does."""
