import pytest

# Invented, like all news in these tests. Each name has two bearers, with three documents each.
NEWS = {
    ("Marco Bianchi", "it"): [
        "L'attaccante Marco Bianchi trascina il Roccafiore con due gol nel derby di campionato.",
        "Roccafiore, infortunio per l'attaccante Marco Bianchi: salta il derby e due partite.",
        "Il Roccafiore conferma l'attaccante Marco Bianchi, dodici gol in campionato.",
        "Il sindaco di Trento, Marco Bianchi, presenta il bilancio e la funivia del Bondone.",
        "Funivia del Bondone, il sindaco di Trento Marco Bianchi difende il bilancio della giunta.",
        "La giunta vota il bilancio. Marco Bianchi, sindaco di Trento: la funivia del Bondone.",
    ],
    ("Jan de Vries", "nl"): [
        "Raadslid Jan de Vries uit Zwolle wil een fietsbrug over de IJssel en dient een motie in.",
        "De motie over de fietsbrug is aangenomen, zegt raadslid Jan de Vries uit Zwolle.",
        "Fietsbrug over de IJssel wordt duurder. Raadslid Jan de Vries uit Zwolle stelt vragen.",
        "Bakker Jan de Vries uit Breda wint goud met zijn worstenbroodjes en desembrood.",
        "Rij voor de worstenbroodjes van bakker Jan de Vries uit Breda; het desembrood is op.",
        "Desembrood leren bakken? Bakker Jan de Vries uit Breda geeft les, ook in worstenbroodjes.",
    ],
    ("John Smith", "en"): [
        "Plumber John Smith of Leeds fitted boilers and radiators for forty years in Headingley.",
        "Headingley boilers failed in the frost, said plumber John Smith of Leeds.",
        "John Smith, a plumber from Leeds, retires; his daughter takes on the Headingley boilers.",
        "Astronomer John Smith of Kittering Observatory found a comet with the infrared telescope.",
        "The comet will return in 2061, astronomer John Smith said at Kittering Observatory.",
        "Kittering Observatory's infrared telescope is led by John Smith, an astronomer.",
    ],
}


@pytest.fixture
def news():
    return [
        {"name": name, "id": f"{lang}{i}", "lang": lang, "text": text, "persons": [i // 3]}
        for (name, lang), texts in NEWS.items()
        for i, text in enumerate(texts)
    ]
