"""Reference next-word accuracies on the novel."""

import numpy as np
import pytest

from lab.experiments.topics.next_word import guess, longest_quotation, parts, scores_at


def test_accuracy_as_n_grows() -> None:
    train, aside = ([scores_at(n)[part] for n in range(1, 6)] for part in ("train", "validation"))
    assert train == pytest.approx([0.04, 0.19, 0.55, 0.87, 0.98], abs=0.015)
    assert aside == pytest.approx([0.03, 0.12, 0.09, 0.05, 0.04], abs=0.015)


def test_only_the_last_two_words_count() -> None:
    assert guess(text="Wifi? I AM").readings == guess(text="i am").readings
    assert guess(text="i wifi am").readings["seen"] == 0


def test_a_quotation_is_measured_inside_other_words() -> None:
    assert longest_quotation(np.concatenate([[-1], parts()[0][500:512], [-1]])) == 12
