from datetime import UTC, datetime

import pytest

from byname.errors import BynameError
from byname.read.fields.times import Clock


@pytest.mark.parametrize(
    "text",
    [
        "2024-03-28T14:05:00Z", "2024-03-28 15:05+01:00", "2024-03-28 14:05:00 UTC",
        "2024/03/28 14:05", "28-3-2024 14:05", "28.03.2024, 14.05", "3/28/24 2:05 PM",
        "1711634700", "1711634700.0", "1711634700000", "45379,5868056", "20240328140500",
        "Thu, 28 Mar 2024 10:05:00 EDT", "March 28th, 2024 at 2:05pm", "28-Mar-24 14:05",
        "Thu Mar 28 14:05:00 +0000 2024", "Thu Mar 28 2024 15:05:00 GMT+0100 (CET)",
        "donderdag 28 maart 2024 om 14.05 uur", "do 28 mrt. 2024 14u05",
        "giovedì 28 marzo 2024 alle ore 14:05", "gio 28 mar 2024, 14:05",
    ],
)  # fmt: skip
def test_spellings_of_one_moment(text):
    assert Clock().read(text) == datetime(2024, 3, 28, 14, 5, tzinfo=UTC)


def test_mar_is_tuesday_only_beside_another_month():
    assert Clock().read("mar 2 apr 2024") == datetime(2024, 4, 2, tzinfo=UTC)
    assert Clock().read("Mar 2 2024") == datetime(2024, 3, 2, tzinfo=UTC)


@pytest.mark.parametrize(
    "text",
    ["3 days ago", "28 March", "March 2024", "14:05", "12", "31-02-2024", "1 2 2024", "9" * 400,
     "0001-01-01T00:00+05:00", "28 March 2024 14:05 XYZ", "01/02/2024"],
)  # fmt: skip
def test_what_names_no_moment_beyond_doubt_is_refused(text):
    with pytest.raises(BynameError):
        Clock().read(text)


def test_the_order_comes_from_other_dates_or_the_option():
    clock = Clock()
    clock.learn_order(["01/02/2024", "01/13/2024"])
    assert clock.read("01/02/2024").month == 1
    assert Clock("dmy").read("01/02/2024").month == 2
    with pytest.raises(BynameError, match="does not fit"):
        clock.read("13/01/2024")


def test_a_given_zone_applies_only_to_times_without_one():
    clock = Clock(timezone="Europe/Amsterdam")
    times = ["2024-01-10 12:00", "2024-07-10 12:00", "2024-07-10 12:00Z"]
    assert [clock.read(time).hour for time in times] == [11, 10, 12]
    assert clock.read("NULL") is None
    with pytest.raises(BynameError, match="--timezone"):
        Clock(timezone="Mars/Olympus")
