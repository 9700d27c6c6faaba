"""The transformer on the novel, trained at reduced size."""

import codecs
import weakref
from types import SimpleNamespace

import numpy as np
import pytest

from lab.experiments.memo import forget
from tests.support.lessons import lesson_module

novel = lesson_module("transformers/experiments/novel_characters")
polite = lesson_module("transformers/experiments/polite_samples")
prompts = lesson_module("transformers/experiments/transformer_prompts")
training = lesson_module("transformers/experiments/transformer_training")


@pytest.mark.parametrize(
    ("typed", "read"), [("Isn't it 2 miles?", "isnt it miles "), ("mr._", "mr. "), ("", " ")]
)
def test_any_text_becomes_tokens(typed, read):
    assert novel.decode(novel.encode(typed)) == read


def test_character_ngrams_have_the_reference_losses():
    losses = [novel.ngram_loss(n) for n in range(2, 6)]
    assert losses == pytest.approx([2.34, 1.81, 1.41, 1.25], abs=0.05)


def test_a_short_run_beats_the_bigram_and_keeps_earlier_models():
    history = novel.novel_run().history(300)
    assert history[-1].validation < novel.ngram_loss(2) - 0.1
    assert novel.loss_on(history[0].model, novel.parts()[1]) == pytest.approx(np.log(29), abs=0.05)


def test_fine_tuning_leaves_the_shared_model_alone():
    before = novel.trained(100).output.data.copy()
    training.fine_tune(steps=100, tuning=20)
    assert np.array_equal(novel.trained(100).output.data, before)


def test_leaving_the_lesson_frees_the_model():
    model = weakref.ref(novel.trained(0))
    assert model() is novel.trained(0)
    forget()
    assert model() is None


def test_a_wanted_letter_has_a_bar_however_unlikely_it_is():
    asked = {"steps": 100, "prompt": "she could no"}
    assert "w" not in prompts.next_character(**asked).figures["next"].labels
    result = prompts.next_character(**asked, wanted="w")
    bars = result.figures["next"]
    assert (bars.labels[-1], bars.values[-1]) == ("w", result.readings["p_w"])


def test_the_brackets_of_a_prompt_do_not_make_a_word_unknown():
    spans, known = training.marked("[said eliza]beth zzq. an")
    assert spans == ["[said ", "eliza]beth ", ("zzq.* ", 1)]
    assert known == pytest.approx(2 / 3)


@pytest.mark.parametrize(
    ("prompt", "first", "is_passed_over"),
    [
        ("it was ", "na nff, ", True),
        ("it was ", "kdgjngm ", True),
        ("it was ", "n cnffvat gvgyr ", False),
        ("a gl", "nff bs ", False),
    ],
)
def test_a_rude_sample_gives_way_to_the_next(monkeypatch, prompt, first, is_passed_over):
    first = codecs.decode(first, "rot13")
    texts = iter([first, "very well "])
    monkeypatch.setattr(polite, "generate", lambda *_: novel.encode(next(texts)))
    shown = polite.polite_sample(None, novel.encode(prompt), 1, seed=0)
    assert shown == ("very well " if is_passed_over else first)


def test_a_draw_that_is_passed_over_repeats_no_other_draw(monkeypatch):
    def written(draw):
        result = prompts.write(steps=0, prompt="it was_", temperature=1, draw=draw)
        return result.figures["passage"].lines

    texts = [written(draw) for draw in (1, 2)]
    verdicts = iter([True, False])
    monkeypatch.setattr(polite, "RUDE", SimpleNamespace(search=lambda *_: next(verdicts)))
    assert written(1) not in texts
