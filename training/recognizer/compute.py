"""What the training steps share: the device, worker processes and the learning rate."""

import os
import pickle
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

import torch
from torch import Tensor
from torch.utils.data import DataLoader, Dataset

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")
WARM_UP = 0.06  # of the steps

Result = TypeVar("Result")


def half_precision() -> torch.autocast:
    """A context in which matrices are multiplied in bfloat16."""
    return torch.autocast(DEVICE.type, torch.bfloat16)


class _Jobs(Dataset[bytes]):
    def __init__(self, job: Callable[[int], Any], count: int) -> None:
        self.job, self.count = job, count

    def __len__(self) -> int:
        return self.count

    def __getitem__(self, number: int) -> bytes:
        return pickle.dumps(self.job(number))  # or each small tensor would take shared memory


def in_workers(job: Callable[[int], Result], count: int) -> Iterator[Result]:
    """The results of `job(0)` to `job(count - 1)` in order, made ahead on the spare cores."""
    workers = max(0, min(count - 1, (os.cpu_count() or 1) - 2))
    context = "fork" if workers else None
    loader = DataLoader(
        _Jobs(job, count),
        None,
        num_workers=workers,
        collate_fn=bytes,
        multiprocessing_context=context,
    )
    return map(pickle.loads, loader)


class Optimizer:
    """AdamW whose rates rise briefly and then fall to zero. `groups` pairs weights with a rate."""

    def __init__(self, groups: Iterable[tuple[Iterable[Tensor], float]], decay: float) -> None:
        settings = [{"params": list(weights), "peak": rate} for weights, rate in groups]
        self._adam = torch.optim.AdamW(settings, betas=(0.9, 0.98), weight_decay=decay, fused=True)
        self._weights = [w for group in self._adam.param_groups for w in group["params"]]

    def step(self, loss: Tensor, progress: float) -> None:
        """Lowers the loss; `progress` is the share of the training that is done."""
        loss.backward()
        torch.nn.utils.clip_grad_norm_(self._weights, 1.0)
        for group in self._adam.param_groups:
            group["lr"] = group["peak"] * min(progress / WARM_UP, (1 - progress) / (1 - WARM_UP))
        self._adam.step()
        self._adam.zero_grad()
