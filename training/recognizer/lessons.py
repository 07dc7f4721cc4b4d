"""What the teacher hands to the student: its view of each word alone, and of running text."""

import logging
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

from byname.model import TYPES
from byname.recognize.decode import TAGS
from training.labels.sources import LANGUAGES
from training.recognizer import mixes
from training.recognizer.augment import Augmenter
from training.recognizer.batches import END, Encoder, Shard
from training.recognizer.compute import DEVICE, in_workers
from training.recognizer.corpus import Corpus, Example, Part
from training.recognizer.teacher import READING_PIECES, Teacher
from training.recognizer.vocabulary import Lists

SPELLINGS = (str.lower, str.title, str.upper)
PROFILE_AXES = 192  # kept of each of the teacher's states, for each spelling
STATE_AXES = 64  # kept of each of its two upper states, in running text
SHARD_WORDS, SHARD_CHARACTERS = 20_000, 1_500_000
LEAST_ZIPF = 1.8  # for a word to be swapped into a language's text

log = logging.getLogger(__name__)


class Profiles(NamedTuple):
    """The teacher's view of each entry of the vocabulary, standing alone."""

    features: Tensor
    tags: Tensor  # by spelling and entry


class Lessons(NamedTuple):
    """Running text in one row, with the tags and states that the student is to imitate."""

    entries: Tensor
    shapes: Tensor
    firsts: Tensor  # whether a word is its text's first
    tags: Tensor
    states: Tensor


class Projection:
    """Onto the principal axes of a sample, with the variances partly evened out."""

    def __init__(self, sample: Tensor, axes: int) -> None:
        self.mean = sample.float().mean(0)
        variances, vectors = torch.linalg.eigh(sample.float().T.cov())
        spread = variances[-axes:].clamp(min=1e-6).sqrt()
        self.matrix = vectors[:, -axes:] / (spread * spread.mean()).sqrt()

    def __call__(self, states: Tensor) -> Tensor:
        return ((states.float() - self.mean) @ self.matrix).bfloat16()


@torch.no_grad()
def profile_words(
    teacher: Teacher, vocabulary: Mapping[str, Sequence[float]], encoder: Encoder
) -> Profiles:
    """Has the teacher read each entry in lower case, capitalised and in capitals."""
    words = list(vocabulary)
    texts = [spell(word) for spell in SPELLINGS for word in words]

    def make_shard(number: int) -> Shard:
        some = texts[number * SHARD_WORDS : (number + 1) * SHARD_WORDS]
        return encoder.encode([Example([Part(text)], "") for text in some], READING_PIECES)

    width = teacher.encoder.config.hidden_size
    means = torch.zeros(3, len(texts), width, dtype=torch.bfloat16, device=DEVICE)
    tags = torch.zeros(len(texts), TAGS, device=DEVICE)
    for number, shard in enumerate(in_workers(make_shard, -(-len(texts) // SHARD_WORDS))):
        for batch in shard.batches:
            scores, states = teacher(batch)
            rows, real = number * SHARD_WORDS + batch.texts, (batch.pieces > END).to(DEVICE)
            tags[rows] = scores[batch.heads % batch.pieces.shape[1] == 1].softmax(-1)
            shares = (real / real.sum(1, keepdim=True))[..., None]
            stacked = torch.stack(states).unflatten(1, real.shape)
            means[:, rows] = (stacked * shares).sum(2).bfloat16()
    views = means.view(-1, len(words), width)
    features = [Projection(view, PROFILE_AXES)(view) for view in views]
    frequencies = torch.tensor(list(vocabulary.values()), device=DEVICE).bfloat16()
    return Profiles(torch.cat([*features, frequencies], 1), tags.view(len(SPELLINGS), -1, TAGS))


def sort_words(
    vocabulary: Mapping[str, Sequence[float]], profiles: Profiles
) -> tuple[Lists, Lists]:
    """The entries that the teacher takes for names, by language and type, and those that it
    takes for ordinary words, by language and last two letters."""
    names, ordinary = defaultdict(list), defaultdict(list)
    lower, title, _ = profiles.tags
    scores, types = title[:, 1::2].max(1)
    columns = lower[:, 0].tolist(), scores.tolist(), types.tolist()
    for (word, frequencies), outside, score, kind in zip(vocabulary.items(), *columns, strict=True):
        for lang, zipf in zip(LANGUAGES, frequencies, strict=True):
            if len(word) < 4 or zipf < max(LEAST_ZIPF, max(frequencies) - 0.7):
                continue
            if score > 0.9 and outside < 0.5:
                names[lang, TYPES[kind]].append(word.title())
            elif outside > 0.9:
                ordinary[lang, word[-2:]].append(word)
    return dict(names), dict(ordinary)


@torch.no_grad()
def give_lessons(
    teacher: Teacher, corpus: Corpus, augmenter: Augmenter, encoder: Encoder, characters: int
) -> Lessons:
    """Has the teacher tag about `characters` of varied text.

    Where a name is certain, its label counts as much as the teacher's opinion.
    """
    shards = 1 + characters // SHARD_CHARACTERS

    def make_shard(number: int) -> Shard:
        augmenter.random.seed(number)
        drawn = [x for _, x in mixes.draw(corpus, mixes.STUDENT, augmenter, characters // shards)]
        augmenter.random.shuffle(drawn)
        return encoder.encode(drawn, READING_PIECES)

    projections: list[Projection] = []
    parts = []
    for number, shard in enumerate(in_workers(make_shard, shards)):
        labels = functional.one_hot(shard.tags.to(DEVICE), TAGS).float()
        tags = labels.clone()
        upper = labels.new_zeros(2, len(tags), teacher.encoder.config.hidden_size).bfloat16()
        for batch in shard.batches:
            words, heads = batch.words.to(DEVICE), batch.heads.to(DEVICE)
            scores, states = teacher(batch)
            tags[words] = scores.softmax(-1)
            upper[:, words] = torch.stack([state[heads] for state in states[1:]]).bfloat16()
        tags = tags.lerp(labels, 0.5 * shard.certain.to(DEVICE)[:, None]).half()
        projections = projections or [Projection(states, STATE_AXES) for states in upper]
        projected = [project(x) for project, x in zip(projections, upper, strict=True)]
        _, shapes, entries, texts = (torch.tensor(x, device=DEVICE) for x in shard.words)
        firsts = texts.diff(prepend=texts[:1] - 1) > 0
        parts.append(Lessons(entries.int(), shapes.byte(), firsts, tags, torch.cat(projected, 1)))
        if number % 20 == 0:
            log.info("lessons %d/%d", number + 1, shards)
    return Lessons(*map(torch.cat, zip(*parts, strict=True)))
