"""Changes to an example that keep its labels right: other names, lists, typos and Markdown."""

import re
from collections import Counter
from collections.abc import Sequence
from random import Random

from training.labels.sources import LANGUAGES
from training.recognizer.corpus import Example, Part, written_table
from training.recognizer.vocabulary import Lists

SEPARATORS = (" ", " ", " ", ", ", ", ", ",", "\n", "\n", "\n\n", "\n- ", "/", " - ", " & ", " > ")
PAIR_MARKS = ("-", "-", "-", " - ", "/", "–", " vs ", " v ", " x ", "+")
WRAPPERS = (
    "**{}**",
    "*{}*",
    "_{}_",
    "__{}__",
    "~~{}~~",
    '"{}"',
    "“{}”",
    "({})",
    "[{}](http://a.b)",
)
EMOJI = "😂🤣❤😍🔥👏🙏😭💪👍🤡😡🙄💀🐐🥰✨🤮"
_LOWER_CASE_WORD = re.compile(r"(?<!\S)[^\W\d_A-Z]{5,}\b")


class Augmenter:
    """Varies examples at random.

    `names` are pools of names by language and type, each drawn from equally often. `ordinary`
    lists words by language and last two letters, to stand in for each other; that may break
    the labels, so it is for text that the teacher labels afterwards.
    """

    def __init__(self, names: Sequence[Lists], ordinary: Lists) -> None:
        self.random = Random(0)
        self._names, self._ordinary = names, ordinary
        self._beside = written_table("beside.tsv", LANGUAGES)
        people = {n for pool in names for key in pool if key[1] == "PER" for n in pool[key]}
        full = [name.lower().split() for name in people if " " in name]
        self._first_names = Counter(w[0] for w in full) - Counter(w[-1] for w in full)

    def vary(self, example: Example, swap: float) -> Example:
        """The example with a share `swap` of its names replaced, and some other changes."""
        if example.lang not in LANGUAGES:
            return Example([*example.parts], example.lang)
        parts: list[Part] = []
        for part in example.parts:
            if not part.type:
                parts.append(Part(self._vary_words(part.text, example.lang)))
                continue
            is_free = not parts[-1].text[-1:].strip()
            if self._chance(swap):
                name = self._name(example.lang, part.type)
                name = name.replace(" ", "") if parts[-1].text.endswith("#") else name
                part = Part(name.lower() if part.text.islower() else name, part.type)
            if self._chance(0.025):
                part = part._replace(text=self._misspell(part.text))
            parts += self._dress(part, example.lang) if is_free else [part]
        if self._chance(0.02):
            parts = self._line_up(parts, example.lang)
        return Example(parts, example.lang)

    def change_case(self, example: Example) -> Example:
        """Sometimes the example in lower case or in capitals."""
        change = self.random.choices([str, str.lower, str.upper], [84, 14, 2])[0]
        return example._replace(parts=[p._replace(text=change(p.text)) for p in example.parts])

    def _chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def _name(self, lang: str, kind: str) -> str:
        pools = [pool[lang, kind] for pool in self._names if pool.get((lang, kind))]
        return self.random.choice(self.random.choice(pools)) if pools else "Ada"

    def _vary_words(self, text: str, lang: str) -> str:
        def changed(match: re.Match[str]) -> str:
            draw, word = self.random.random(), match[0]
            if draw < 0.04:
                return self._misspell(word)
            if draw < 0.3:
                return self.random.choice(self._ordinary.get((lang, word[-2:]), [word]))
            return word

        if self._chance(0.01):  # as e-mail does, even in mid-name
            return re.sub(r"(.{50,}?) ", "\\1\n", text)
        return _LOWER_CASE_WORD.sub(changed, text) if self._chance(0.35) else text

    def _misspell(self, word: str) -> str:
        """Drops, doubles, stretches, swaps or disguises one letter."""
        if len(word) < 5 or not word.replace(" ", "").isalpha():
            return word
        i = self.random.randrange(1, len(word) - 1)
        before, letter, after = word[:i], word[i], word[i + 1 :]
        disguise = {"s": "$", "o": "0", "e": "3"}.get(letter, self.random.choice("aeiou*"))
        return self.random.choice(
            [
                before + after,
                before + letter * 2 + after,
                word + word[-1] * self.random.randint(1, 4),
                before + after[0] + letter + after[1:],
                before + disguise + after,
            ]
        ).strip()

    def _dress(self, name: Part, lang: str) -> list[Part]:
        """Mostly the name as it is; else in a list, in another form, or with something by it."""
        choice, draw = self.random.choice, self.random.random()
        if draw < 0.025:
            return self._list(name, lang, choice(SEPARATORS), self.random.randint(2, 5))
        if draw < 0.035 and name.type != "MISC":
            return self._list(name, lang, choice(PAIR_MARKS), 2)
        if draw < 0.045:
            before, after = choice(WRAPPERS).split("{}")
            return [Part(before), name, Part(after)]
        if draw < 0.055:
            emoji = choice(["", " "]) + choice(EMOJI) * self.random.randint(1, 3)
            return choice([[name, Part(emoji)], [Part(emoji), name]])
        if draw < 0.07:
            word = choice([str.title, str.title, str.upper, str])(choice(self._beside[lang, "cry"]))
            return choice([[name, Part(" " + word)], [Part(word + " "), name]])
        if draw < 0.08 and name.type == "PER":
            return [Part(choice([str.title, str])(choice(self._beside[lang, "title"])) + " "), name]
        if draw < 0.12:
            return [name._replace(text=self._respell(name, lang))]
        return [name]

    def _respell(self, name: Part, lang: str) -> str:
        """With dots or initials, with a suffix, with a short particle, or surname first."""
        text, (first, _, rest) = name.text, name.text.partition(" ")
        if text.isupper() and text.isalpha() and len(text) < 5:
            return ".".join(text) + "."
        if name.type != "PER" or not rest or not first.isalpha():
            return text
        if self._beside.get((lang, "particle")) and re.search("(?i)van de[nr]? ", text):
            return re.sub(
                "(?i)van de[nr]?", self.random.choice(self._beside[lang, "particle"]), text
            )
        if first.lower() not in self._first_names:
            return text
        initial, suffix = self.random.choice("ABCDEFGHJKLMPRSTW"), self._beside[lang, "suffix"]
        return self.random.choice(
            [
                f"{first[0]}. {rest}",
                f"{first[0]}.{initial}. {rest}",
                f"{first} {initial}. {rest}",
                f"{first} {rest[0]}.",
                f"{text} {self.random.choice(suffix)}",
                f"{rest} {first}",
            ]
        )

    def _list(self, name: Part, lang: str, separator: str, length: int) -> list[Part]:
        """The name and more of its type. None follows a first name so as to read as a surname."""
        parts, words = [name], name.text.count(" ")
        is_first_name = name.text.lower() in self._first_names
        for _ in range(8 * length):
            other = self._name(lang, name.type)
            alike = (other.lower() in self._first_names) == is_first_name
            if name.type != "PER" or (alike and (other.count(" ") > 0) == (words > 0)):
                parts += [Part(separator), Part(other, name.type)]
            if len(parts) > 2 * length - 2:
                break
        return [name] if is_first_name and separator in " -" and len(parts) < 5 else parts

    def _line_up(self, parts: list[Part], lang: str) -> list[Part]:
        """The text and then a name on each line, or the names alone."""
        kind = self.random.choice(["PER", "PER", "PER", "ORG", "LOC", "MISC"])
        mark = self.random.choice(["", "", "", "- ", "* ", "{}. ", "{}) ", "{} "])
        lines = parts if self._chance(0.8) else []
        for number in range(1, self.random.randint(3, 7)):
            lines += [Part("\n" + mark.format(number)), Part(self._name(lang, kind), kind)]
        return lines
