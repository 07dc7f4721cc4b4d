from byname.text.lang import language


def word_list(lang: str, name: str) -> frozenset[str]:
    return language(lang).words(name)
