from random import Random

import pytest

from lab.course.reader import load_lesson
from lab.errors import BadInput
from lab.questions.base import Unreadable
from lab.questions.drill import drill
from lab.questions.typed import Numeric, Slip


@pytest.fixture
def pool(course):
    return {step.id: step.activity for step in load_lesson(course, "tiny").pool}


@pytest.mark.parametrize(
    ("name", "response", "feedback"),
    [
        ("pick", ["Grass"], "That is green."),
        ("tick", ["Two", "Five"], "“Five” does not belong. It is odd."),
        ("tick", ["Two"], "left out 1 more"),
        ("share", ["25%"], "That is the rest."),
        ("share", ["0.9"], "too high"),
        ("share", ["0.74"], "very close"),
        ("word", ["The Variance"], "That one it cures."),
        ("order", ["Ant", "Cow", "Cat"], "“Cow” comes later. Large."),
        ("sort", ["animal", "plant", "animal"], "2 of 3 are in place. “Fern”"),
        ("matrix", ["2", "1", "2", "2"], "swapped"),
        ("matrix", ["2", "2", "0", "2"], "truly yes and were predicted no"),
    ],
)
def test_feedback_is_on_that_answer(pool, name, response, feedback):
    verdict = pool[name].grade(tuple(response))
    assert not verdict.right
    assert feedback in verdict.feedback


@pytest.mark.parametrize("typed", ["bias", " Bias. ", "the bias", "BIAS"])
def test_a_word_is_read_loosely(pool, typed):
    assert pool["word"].grade((typed,)).right


@pytest.mark.parametrize(
    ("name", "response"),
    [
        ("tick", ()),
        ("word", ("biass error",)),
        ("sort", ("animal", "", "")),
        ("matrix", ("2", "", "1", "2")),
    ],
)
def test_an_unfinished_answer_is_not_graded(pool, name, response):
    with pytest.raises(Unreadable):
        pool[name].grade(response)


def test_an_ordering_is_never_dealt_solved(pool):
    assert all(pool["order"].shuffled(Random(s)).dealt != pool["order"].key() for s in range(50))


def coinciding(highest):
    def make(rng):
        slip = Slip(rng.randint(1, highest + 1), "No.", "A slip")
        return Numeric(prompt="?", solution="!", answer=1, slips=(slip,))

    return drill(make)


def test_a_variant_whose_slip_would_pass_is_drawn_again():
    assert {coinciding(2).draw(seed).slips[0].value for seed in range(30)} == {2}
    with pytest.raises(BadInput, match="would pass"):
        coinciding(1).draw(0)
