"""The training loop that the teacher, the student and the scout share."""

import logging
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import torch
from torch import Tensor, nn

from byname.recognize.pieces import INSIDE, TAGS
from training.recognizer.batches import LOOSE, Batch

ROUND = 100  # batches between checkpoints
WARM_UP = 100_000  # pieces
LOOSE_TAGS = [0, TAGS - 2, TAGS - 1]  # O, B-MISC and I-MISC

log = logging.getLogger(__name__)


def loss_of(logits: Tensor, batch: Batch) -> Tensor:
    """Cross-entropy of each word against its soft tag; what the tag leaves over goes to O."""
    words = batch.shapes != INSIDE
    scores = logits[words].float().log_softmax(-1)
    tags, probabilities = batch.tags[words], batch.probabilities[words]
    tagged = scores.gather(1, tags.clamp(min=0)[:, None])[:, 0]
    soft = probabilities * tagged + (1 - probabilities) * scores[:, 0]
    return -torch.where(tags == LOOSE, scores[:, LOOSE_TAGS].logsumexp(-1), soft).mean()


def fit(
    model: nn.Module,
    draw: Callable[[int, float], Iterator[Batch]],
    checkpoint: Path,
    *,
    pieces: float,
    rate: float,
) -> None:
    """Trains on `pieces` pieces, carrying on from the checkpoint if there is one.

    `draw` gets the number of batches wanted and the share of the training that is done. The
    learning rate holds for the first half and then falls to zero.
    """
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    model.to(device)
    tables = [m.weight for m in model.modules() if isinstance(m, nn.Embedding) and m.sparse]
    dense = [p for p in model.parameters() if all(p is not table for table in tables)]
    optimizers = [torch.optim.AdamW(dense, betas=(0.9, 0.98), fused=True)]
    optimizers += [torch.optim.SparseAdam([table]) for table in tables]
    seen = 0
    if checkpoint.exists():
        saved = torch.load(checkpoint, map_location=device)
        model.load_state_dict(saved["model"])
        for optimizer, state in zip(optimizers, saved["optimizers"], strict=True):
            optimizer.load_state_dict(state)
        seen = saved["seen"]
    while seen < pieces:
        losses, started, before = [], time.monotonic(), seen
        for drawn in draw(min(ROUND, 1 + int(pieces) // 1000), seen / pieces):
            batch = Batch(*(tensor.to(device) for tensor in drawn))
            seen += int(batch.present.sum())
            loss = loss_of(model(batch.pieces, batch.shapes, batch.present), batch)
            loss.backward()
            nn.utils.clip_grad_norm_(dense, 1.0)
            for optimizer in optimizers:
                factor = max(0.0, min(1.0, seen / WARM_UP, 2 * (1 - seen / pieces)))
                optimizer.param_groups[0]["lr"] = rate * factor
                optimizer.step()
                optimizer.zero_grad()
            losses.append(loss.item())
        states = [optimizer.state_dict() for optimizer in optimizers]
        partial = checkpoint.with_suffix(".partial")
        torch.save({"model": model.state_dict(), "optimizers": states, "seen": seen}, partial)
        partial.replace(checkpoint)
        speed = (seen - before) / (time.monotonic() - started)
        log.info("%d pieces, loss %.4f, %d a second", seen, sum(losses) / len(losses), speed)
