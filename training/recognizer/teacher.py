"""The teacher: a pretrained transformer, fine-tuned to tag names."""

import logging
from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional
from transformers import AutoModel

from byname.model import TYPES
from byname.recognize.decode import TAGS, word_spans
from training.recognizer import mixes
from training.recognizer.augment import Augmenter
from training.recognizer.batches import PADDING, Batch, Encoder, Shard
from training.recognizer.compute import DEVICE, Optimizer, half_precision, in_workers
from training.recognizer.corpus import Corpus, Example, labelled_example

PRETRAINED = "FacebookAI/xlm-roberta-large"
TRAINING_PIECES, READING_PIECES = 4096, 24_576  # in a batch
SHARD_TEXTS = 6000
CONVENTIONS = ["own", *(name for name in mixes.TEACHER if name not in mixes.OWN_CONVENTIONS)]

log = logging.getLogger(__name__)


class Teacher(nn.Module):
    """Tags words. It is told whose conventions to follow, since the open sets' differ from ours."""

    def __init__(self, pretrained: str) -> None:
        super().__init__()
        self.encoder = AutoModel.from_pretrained(
            pretrained, add_pooling_layer=False, dtype=torch.float32
        )
        self.encoder.get_input_embeddings().requires_grad_(False)
        width = self.encoder.config.hidden_size
        self.conventions = nn.Parameter(torch.zeros(len(CONVENTIONS), width))
        self.tags = nn.Linear(width, TAGS)

    def forward(self, batch: Batch, conventions: Tensor | int = 0) -> tuple[Tensor, list[Tensor]]:
        """Each word's tag scores, and each piece's state at a third, two thirds and the top."""
        pieces = batch.pieces.to(DEVICE)
        vectors = self.encoder.get_input_embeddings()(pieces)
        layers = self.encoder(
            inputs_embeds=vectors + self.conventions[conventions].unsqueeze(-2),
            attention_mask=pieces != PADDING,
            output_hidden_states=True,
        ).hidden_states
        states = [layers[(len(layers) - 1) * third // 3].flatten(0, 1) for third in (1, 2, 3)]
        return self.tags(states[-1][batch.heads.to(DEVICE)]).float(), states


def train_teacher(
    teacher: Teacher, corpus: Corpus, augmenter: Augmenter, encoder: Encoder, characters: int
) -> None:
    """Fine-tunes the teacher on about `characters` of the labelled sources."""
    shards = 1 + characters // 1_500_000

    def make_shard(number: int) -> tuple[Shard, list[int]]:
        augmenter.random.seed(number)
        drawn = list(mixes.draw(corpus, mixes.TEACHER, augmenter, characters // shards))
        augmenter.random.shuffle(drawn)
        shard = encoder.encode([augmenter.change_case(x) for _, x in drawn], TRAINING_PIECES)
        augmenter.random.shuffle(shard.batches)
        return shard, [CONVENTIONS.index(name) if name in CONVENTIONS else 0 for name, _ in drawn]

    groups = [(teacher.encoder.parameters(), 2.5e-5), (teacher.tags.parameters(), 3e-4)]
    optimizer = Optimizer([*groups, ([teacher.conventions], 3e-4)], decay=0.01)
    teacher.train()
    for number, (shard, conventions) in enumerate(in_workers(make_shard, shards)):
        of_texts, total = torch.tensor(conventions), torch.zeros((), device=DEVICE)
        for step, batch in enumerate(shard.batches):
            tags = shard.tags[batch.words].to(DEVICE)
            with half_precision():
                scores, _ = teacher(batch, of_texts[batch.texts].to(DEVICE))
            loss = functional.cross_entropy(scores, tags)
            optimizer.step(loss, (number + step / len(shard.batches)) / shards)
            total += loss.detach()
        log.info("teacher %d/%d: loss %.4f", number + 1, shards, total / len(shard.batches))
    teacher.eval()


@torch.no_grad()
def relabel(
    teacher: Teacher, examples: Sequence[Example], encoder: Encoder, least: float
) -> list[Example]:
    """The examples with the names to which the teacher gives a probability of `least` or more."""
    groups = [examples[i : i + SHARD_TEXTS] for i in range(0, len(examples), SHARD_TEXTS)]
    shards = in_workers(lambda n: encoder.encode(groups[n], READING_PIECES), len(groups))
    relabelled = []
    for group, shard in zip(groups, shards, strict=True):
        tags = torch.eye(1, TAGS, device=DEVICE).repeat(len(shard.tags), 1)
        for batch in shard.batches:
            tags[batch.words] = teacher(batch)[0].softmax(-1)
        names: list[list[tuple[int, int, str]]] = [[] for _ in group]
        for first, last, score, types in word_spans(tags.cpu().numpy(), shard.words.texts):
            if score >= least:
                start, end = shard.words.offsets[[first, last], [0, 1]].tolist()
                names[shard.words.texts[first]].append((start, end, TYPES[types.index(max(types))]))
        relabelled += [
            labelled_example(example.text, example.lang, found, certain=False)
            for example, found in zip(group, names, strict=True)
        ]
    return relabelled
