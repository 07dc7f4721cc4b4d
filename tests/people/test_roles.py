import pytest

from byname.people.features.roles import role_at


@pytest.mark.parametrize(
    ("lang", "text", "profession", "place"),
    [
        ("en", "NAME, 52, a retired baker from Leeds, won.", "baker", "Leeds"),
        ("en", "They asked the mayor of New Haven, NAME.", "mayor", "New Haven"),
        ("en", "NAME is an American marine biologist.", "biologist", None),
        ("en", "NAME met a baker from Leeds.", None, None),
        ("en", "Tom Baker, NAME and others came.", None, None),
        ("en", "She is a nurse. NAME is not.", None, None),
        ("nl", "Oud-profvoetballer NAME (41) uit Den Haag stopt.", "profvoetballer", "Den Haag"),
        ("nl", "NAME, wethouder van de gemeente Zwolle, stopt.", "wethouder", "Zwolle"),
        ("nl", "De minister bezoekt NAME in Breda.", None, None),
        ("it", "Parla il consigliere comunale di Bari NAME.", "consigliere", "Bari"),
        ("it", "NAME è il panettiere del paese.", "panettiere", None),
        ("it", "NAME e il panettiere del paese.", None, None),
    ],
)
def test_only_what_is_said_of_the_name_counts(lang, text, profession, place):
    start = text.index("NAME")
    role = role_at(text, start, start + 4, lang)
    assert (role.profession, role.place) == (profession, place)
