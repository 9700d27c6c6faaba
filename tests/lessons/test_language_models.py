"""Reference next-word accuracies on the novel."""

import numpy as np
import pytest

from tests.support.lessons import lesson_module

attention = lesson_module("language-models/experiments/attention")
next_word = lesson_module("language-models/experiments/next_word")


def test_accuracy_as_n_grows() -> None:
    train, aside = (
        [next_word.scores_at(n)[part] for n in range(1, 6)] for part in ("train", "validation")
    )
    assert train == pytest.approx([0.04, 0.19, 0.55, 0.87, 0.98], abs=0.015)
    assert aside == pytest.approx([0.03, 0.12, 0.09, 0.05, 0.04], abs=0.015)


def test_only_the_last_two_words_count() -> None:
    assert next_word.guess(text="Wifi? I AM").readings == next_word.guess(text="i am").readings
    assert next_word.guess(text="i wifi am").readings["seen"] == 0


def test_a_quotation_is_measured_inside_other_words() -> None:
    text = np.concatenate([[-1], next_word.parts()[0][500:512], [-1]])
    assert next_word.longest_quotation(text) == range(1, 13)


def test_light_smoothing_lets_perplexity_choose_the_bigram_model() -> None:
    found = [next_word.longer(n=n).readings["validation_perplexity"] for n in (1, 2, 3)]
    assert found == pytest.approx([585, 463, 2493], abs=1)


def test_the_mask_has_the_reading_that_earlier_lesson_files_expect() -> None:
    assert attention.mask().readings["ahead"] == pytest.approx(2.3507, abs=1e-4)
