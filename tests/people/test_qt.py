import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from byname.people.paper.qt import qt_clusters


def plain_qt(distances, diameter):
    """The paper's steps, as written."""

    def candidate(seed, left):
        members = [seed]
        while others := [i for i in left if i not in members]:
            width, closest = min((max(distances[i][m] for m in members), i) for i in others)
            if width > diameter:
                break
            members.append(closest)
        return sorted(members)

    left, clusters = list(range(len(distances))), []
    while left:
        clusters.append(max((candidate(seed, left) for seed in left), key=len))
        left = [i for i in left if i not in clusters[-1]]
    return clusters


def random_distances(seed, size, steps):
    upper = np.triu(np.random.default_rng(seed).integers(0, steps + 1, (size, size)) / steps, 1)
    return upper + upper.T


@settings(max_examples=200)
@given(st.integers(0, 999), st.integers(1, 14), st.sampled_from([3, 10, 1000]), st.floats(0, 1))
def test_it_equals_the_plain_algorithm_even_with_ties(seed, size, steps, diameter):
    distances = random_distances(seed, size, steps)
    assert qt_clusters(distances, diameter) == plain_qt(distances.tolist(), diameter)


def test_it_does_so_with_more_seeds_than_grow_at_once():
    distances = random_distances(0, 110, 20)
    assert qt_clusters(distances, 0.5) == plain_qt(distances.tolist(), 0.5)


def test_the_limit_is_the_diameter_and_not_the_radius():
    line = np.abs(np.subtract.outer([0, 0.4, 0.8], [0, 0.4, 0.8]))
    assert qt_clusters(line, 0.5) == [[0, 1], [2]]
    assert qt_clusters(line, 0.8) == [[0, 1, 2]]
