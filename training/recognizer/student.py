"""The student: a table of word vectors and a convolutional network, distilled from the teacher."""

import logging
from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional

from byname.recognize import words
from byname.recognize.bundled import REACHES
from byname.recognize.decode import TAGS
from byname.recognize.words import CASES, INITIAL, LOWER, MIXED, SLOTS, STYLE_BOUNDS, TITLE, UPPER
from training.recognizer.compute import DEVICE, Optimizer, half_precision
from training.recognizer.lessons import Lessons

VECTOR, WIDTH, INNER = 128, 256, 384
RUNS, RUN_WORDS = 32, 1024  # a batch is so many runs of text
RATE, DECAY, DROPOUT = 3e-3, 0.05, 0.1
STATE_WEIGHT = 1.0  # of imitating the teacher's states, beside its tags
COMMON = 3000  # entries that are never passed off as unknown words
# Ways of typing a text: its share of the texts, the new case, and the share of words that get it.
TYPING = (
    (0.64, LOWER, 0.0), (0.2, LOWER, 1.0), (0.07, LOWER, 0.5), (0.02, UPPER, 1.0),
    (0.025, UPPER, 0.12), (0.02, TITLE, 0.9), (0.025, TITLE, 0.1),
)  # fmt: skip

log = logging.getLogger(__name__)


class Table(nn.Module):
    """Word vectors, made from the teacher's profiles so that unseen words get good ones too."""

    def __init__(self, profiles: Tensor) -> None:
        super().__init__()
        self.profiles = profiles
        self.read = nn.Sequential(
            nn.Dropout(0.1), nn.Linear(profiles.shape[1], 1024), nn.GELU(), nn.Linear(1024, VECTOR)
        )
        self.own = nn.Parameter(torch.zeros(len(profiles), VECTOR))

    def forward(self, entries: Tensor) -> Tensor:
        own = self.own[entries]
        if self.training:
            own = own * ((torch.rand_like(own[:, 0]) > 0.4) | (entries < COMMON))[:, None]
        return functional.layer_norm(self.read(self.profiles[entries]) + own, [VECTOR])


class Block(nn.Module):
    """Mixes each word with the two that stand `reach` off in its text."""

    def __init__(self, reach: int) -> None:
        super().__init__()
        self.reach = reach
        self.norm = nn.LayerNorm(WIDTH)
        self.up, self.down = nn.Linear(3 * WIDTH, INNER), nn.Linear(INNER, WIDTH)

    def forward(self, x: Tensor, texts: Tensor) -> Tensor:
        own = self.norm(x).to(x.dtype)
        before, after = (
            own.roll(shift, 0) * (texts.roll(shift) == texts)[:, None]
            for shift in (self.reach, -self.reach)
        )
        inner = self.up(torch.cat([before, own, after], 1)).relu()
        return x + self.down(functional.dropout(inner, DROPOUT, self.training))


class Network(nn.Module):
    """Tags words. Each also gets its text's mean vector, and how freely that text uses capitals."""

    def __init__(self) -> None:
        super().__init__()
        self.project = nn.Linear((SLOTS + 1) * VECTOR, WIDTH)
        self.shapes = nn.Parameter(0.3 * torch.randn(words.SHAPES, WIDTH))
        self.styles = nn.Parameter(torch.zeros(len(STYLE_BOUNDS) + 1, WIDTH))
        self.blocks = nn.ModuleList(Block(reach) for reach in REACHES)
        self.norm, self.tags = nn.LayerNorm(WIDTH), nn.Linear(WIDTH, TAGS)

    def forward(self, vectors: Tensor, shapes: Tensor, texts: Tensor) -> tuple[Tensor, Tensor]:
        """Each word's tag scores and last state."""

        def text_sums(values: Tensor) -> Tensor:
            return torch.zeros_like(values).index_add(0, texts, values).index_select(0, texts)

        cases = shapes % CASES
        counted = torch.stack([cases >= 0, cases <= MIXED, cases == LOWER], 1)
        size, lettered, lower = text_sums(counted.double()).T
        bounds = size.new_tensor(STYLE_BOUNDS)
        styles = torch.searchsorted(bounds, (lettered - lower) / lettered.clamp(min=1))
        topics = text_sums(vectors[:, 0].float()) / size[:, None].float()
        x = self.project(torch.cat([vectors.flatten(1), topics.to(vectors.dtype)], 1))
        for numbers, table in ((shapes, self.shapes), (styles, self.styles)):
            x = x + functional.one_hot(numbers, len(table)).float() @ table
        for block in self.blocks:
            x = block(x, texts)
        x = self.norm(x)
        return self.tags(x).float(), x


def _retype(shapes: Tensor, texts: Tensor) -> Tensor:
    """The shapes, with some texts or words in another letter case."""
    shares, cases, chances = torch.tensor(TYPING, device=DEVICE).T
    ways = torch.multinomial(shares, len(texts), replacement=True)[texts]
    old, new = shapes % CASES, cases[ways].long()
    changed = (torch.rand(len(texts), device=DEVICE) < chances[ways]) & (old <= MIXED)
    changed &= (old != INITIAL) | (new == LOWER)
    return shapes + changed * (new - old)


def _disguise(entries: Tensor, splits: Tensor) -> Tensor:
    """The entries, with some rarer words read as if the vocabulary lacked them."""
    is_known = (entries[:, 0] >= COMMON) & (entries[:, 1] == words.BLANK)
    chosen = is_known & (torch.rand(len(entries), device=DEVICE) < 0.08)
    return torch.where(chosen[:, None], splits[entries[:, 0]], entries)


def train_student(
    lessons: Lessons, profiles: Tensor, entries: Sequence[str], steps: int
) -> tuple[Tensor, Network]:
    """Distils a student in `steps` batches. Returns its word vectors and its network."""
    vocabulary = words.WordEncoder(entries)
    splits = torch.tensor([vocabulary.split(entry) for entry in entries], device=DEVICE)
    table, network = Table(profiles).to(DEVICE), Network().to(DEVICE)
    imitate = nn.Linear(WIDTH, lessons.states.shape[1]).to(DEVICE)
    weights = [*network.parameters(), *imitate.parameters(), table.own]
    optimizer = Optimizer([(weights, RATE), (table.read.parameters(), RATE / 3)], DECAY)
    run = torch.arange(RUN_WORDS, device=DEVICE)
    for step in range(steps):
        rows = torch.randint(len(lessons.tags) - RUN_WORDS, (RUNS, 1), device=DEVICE) + run
        batch = Lessons(*(column[rows.flatten()] for column in lessons))
        batch.firsts[::RUN_WORDS] = True
        texts = batch.firsts.cumsum(0) - 1
        shapes = _retype(batch.shapes.long(), texts)
        distinct, where = _disguise(batch.entries.long(), splits).unique(return_inverse=True)
        with half_precision():
            vectors = functional.embedding(where, table(distinct)).bfloat16()
            scores, states = network(vectors, shapes, texts)
            state_loss = functional.mse_loss(imitate(states).float(), batch.states.float())
        tag_loss = functional.cross_entropy(scores, batch.tags.float())
        optimizer.step(tag_loss + STATE_WEIGHT * state_loss, step / steps)
        if step % 1000 == 0:
            log.info(
                "student %d/%d: loss %.4f, %.3f", step, steps, tag_loss.item(), state_loss.item()
            )
    with torch.no_grad(), half_precision():
        vectors = table.eval()(torch.arange(len(entries), device=DEVICE))
    return vectors.float().cpu(), network.cpu().eval().requires_grad_(False)
