from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mathaudit.errors import BadInput
from mathaudit.robustness.dates import read_dates


def read(*texts, order=None):
    places = {text: f"line {number}" for number, text in enumerate(texts, 1)}
    return [str(period) for period in read_dates(places, order).values()]


@pytest.mark.parametrize(
    "text",
    [
        *("2023-09-02", "2023/9/2", "2023.09.02", "20230902", "20230902.0", "2023年9月2日", "2023. 9. 2."),
        *("2023-09-02T23:30:00-08:00", "2023-09-02 00:00:00", "2023-09-02T10:00:00.000Z", "20230902T101500Z"),
        *("2 Sep 2023", "02-Sep-23", "September 2nd, 2023", "Sept. 2, 2023", "Sat, 02 Sep 2023 10:00:00 GMT"),
        *("2023-Sep-02", "45171", "45171.75", "1693612800", "1693612800000", "1693612800000000000"),
    ],
)
def test_spellings_of_one_day(text):
    assert read(text) == ["2023-09-02"]


@pytest.mark.parametrize("text", ["2023-09", "2023/9", "09/2023", "Sep 2023", "September, 2023", "2023年9月"])
def test_a_month_stays_a_month(text):
    assert read(text, "2021") == ["2023-09", "2021"]


@given(
    st.dates(date(1990, 1, 1), date(2060, 1, 1)),
    st.sampled_from(["%d/%m/%Y", "%m/%d/%Y", "%d.%m.%y", "%m-%d-%y", "%y/%m/%d", "%m/%d/%Y %I:%M %p"]),
)
def test_a_date_is_read_rightly_or_named_as_ambiguous(day, spelling):
    text, order = day.strftime(spelling), "".join(c for c in spelling[:8].lower() if c.isalpha())
    assert read(text, order=order) == [day.isoformat()]
    try:
        assert read(text) == [day.isoformat()]
    except BadInput as error:
        assert f"{text!r} is ambiguous" in str(error)


def test_an_ambiguous_date_is_named_with_its_readings():
    with pytest.raises(BadInput, match=r"line 2: .*'01/02/2024'.*2024-02-01 \(dmy\) or 2024-01-02 \(mdy\)"):
        read("2023-12-25", "01/02/2024")


def test_a_column_settles_its_own_order_unless_it_has_two():
    assert read("01/02/2024", "25/03/2024") == ["2024-02-01", "2024-03-25"]
    with pytest.raises(BadInput, match=r"'03/25/2024' does not fit the order of '25/03/2024'"):
        read("25/03/2024", "03/25/2024")


@pytest.mark.parametrize("text", ["soon", "Sep 2", "Sep-23", "2023-02-30", "12", "1/2", "2023-13", "9" * 500])
def test_what_is_no_date_is_refused(text):
    with pytest.raises(BadInput, match=r"line 1: .* is not a date"):
        read(text)
