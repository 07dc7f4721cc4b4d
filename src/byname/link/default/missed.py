"""Names that the recogniser may have missed, sought by the thread's names and the famous ones."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache

from byname.link.default.boundaries import is_joined
from byname.link.default.cast import Form, Stretch
from byname.link.default.lexicon import Lexicon
from byname.link.default.reading import LONGEST_WORD, Reading, Text
from byname.text import fold, word_list
from byname.text.spelling import humps, respellings, tokens
from byname.text.variants import NameIndex, Tokens
from byname.text.vocabulary import Word
from byname.text.words import find_words, follows_title

MOST_PHRASES = 50  # of the thread's names that begin with one word


class Search:
    """A search of one thread, given the forms that the recogniser is sure of."""

    def __init__(self, forms: Iterable[Form], index: NameIndex[Form], lexicon: Lexicon) -> None:
        self._index, self._lexicon = index, lexicon
        self._minor = word_list(lexicon.lang, "stopwords")
        self._phrases: defaultdict[str, set[Tokens]] = defaultdict(set)
        particles = word_list(lexicon.lang, "particles")
        self._whole_or_personal: set[str] = set()
        for form in forms:
            self._whole_or_personal.update(form.name if form.type == "PER" else [form.key])
            key = form.key[:LONGEST_WORD]
            name = tuple(key[start:end] for start, end in find_words(key))
            for cut, word in enumerate(name[:-1]):
                if (not cut or word in particles) and len(self._phrases[word]) < MOST_PHRASES:
                    self._phrases[word].add(name[cut:])
        self._leads = cache(self._leads_of)

    def run(self, reading: Reading) -> Iterator[Stretch]:
        """Every stretch that is worth the judge's look."""
        leads = self._leads
        for number, post in enumerate(reading.posts):
            found = [hit for i, w in enumerate(post.words) if leads(w) for hit in self._at(post, i)]
            if "#" in post.text:
                found += self._in_hashtags(post)
            for start, end, origin in found:
                yield Stretch(number, start, end, post.text[start:end], None, 0, origin)

    def _leads_of(self, word: Word) -> dict[Tokens, str]:
        """The names that may begin with a word, each with where it is known from."""
        leads = dict.fromkeys(self._lexicon.famous_names(word.key), "base") if word.key else {}
        if (word.key,) in leads and word.key in self._minor:
            del leads[word.key,]
        leads |= dict.fromkeys(self._phrases.get(word.key, ()), "thread")
        if self._is_in_thread(word):
            leads[word.key,] = "thread"
        return leads

    def _is_in_thread(self, word: Word) -> bool:
        """An ordinary word must be a whole name of the thread, or part of a person's."""
        if word.key.isdigit():
            return False
        if word.in_dictionary and len(word.key) > 3:
            return word.key in self._whole_or_personal
        if self._index.has_word(word.key):
            return True
        if len(word.key) < 4 or (word.zipf > 3 and word.ordinary > 0.5):
            return False
        return any(self._index.like(tokens(key)) for key in (word.key, *respellings(word.key)))

    def _at(self, post: Text, first: int) -> Iterator[tuple[int, int, str]]:
        word, start = post.words[first], post.starts[first]
        leads = self._leads(word)
        if (origin := leads.get((word.key,))) and self._may_stand_alone(post, first, origin):
            yield start, post.ends[first], origin
        if len(leads) > bool(origin):
            name: Tokens = (word.key,)
            for last in range(first + 1, min(first + 6, len(post.words))):
                name += (post.words[last].key,)
                if name in leads and all(is_joined(post, i + 1) for i in range(first, last)):
                    yield start, post.ends[last], leads[name]

    def _may_stand_alone(self, post: Text, position: int, origin: str) -> bool:
        word, start = post.words[position], post.starts[position]
        typed = post.text[start : post.ends[position]]
        if len(typed) == 1:  # Mevrouw G.
            return typed.isupper() and follows_title(post.text, start, self._lexicon.lang)
        is_caseless = typed.islower() or post.opens_sentence(position)
        if not is_caseless and not (typed.isupper() and post.is_shouted(position, position + 1)):
            return True
        if origin == "thread":
            return word.key not in self._minor and (word.ordinary < 0.97 or word.zipf < 3.5)
        return word.ordinary < (0.2 if word.in_dictionary else 0.7)

    def _in_hashtags(self, post: Text) -> Iterator[tuple[int, int, str]]:
        for start, end in zip(post.starts, post.ends, strict=True):
            if post.text[start - 1 : start] == "#" and 2 < end - start < LONGEST_WORD:
                for a, b in self._pieces(post.text[start:end]):
                    yield start + a, start + b, "hashtag"

    def _pieces(self, tag: str) -> Iterator[tuple[int, int]]:
        """The whole tag and the parts of it that are known names."""
        words = humps(tag)
        cuts = {(a, b) for i, (a, _) in enumerate(words) for _, b in words[i : i + 3]}
        for a, b in sorted(cuts | {(0, len(tag))}):
            key = fold(tag[a:b])
            is_name = len(key) > 1 and not key.isdigit() and self._lexicon.word(key).ordinary < 0.7
            if is_name and (self._index.has_word(key) or self._lexicon.knows(key)):
                yield a, b
        if len(words) == 1 and not self._lexicon.knows(fold(tag)):
            for cut in range(2, len(tag) - 1):
                for (a, b), rest in (((0, cut), tag[cut:]), ((cut, len(tag)), tag[:cut])):
                    key = fold(tag[a:b])
                    is_clean = len(key) > 5 or (len(key) > 3 and self._lexicon.word(rest).zipf > 4)
                    if is_clean and self._is_famous(key):
                        yield a, b

    def _is_famous(self, key: str) -> bool:
        is_known = self._index.has_word(key) or (key,) in self._lexicon.famous_names(key)
        return is_known and self._lexicon.word(key).ordinary < 0.7
