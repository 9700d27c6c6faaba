"""A small course for tests, which they can damage in one place."""

from lab.course.outline import load_course

OUTLINE = """
title = "Tiny"

[[units]]
title = "Only unit"
lessons = [{ id = "tiny", title = "Tiny lesson" }]
"""

LESSON = """# Tiny

## Hello {#hello}

Welcome to a **tiny** lesson.

```toml terms
tiny = "Very small."
```

## Explore {#explore}

At k = {{k}} the training error is {{train_error:.0%}}.

```toml experiment
use = "decision-map"
controls = ["k", "metric"]
settings = { k = 1, rows = 40 }
claims = ["train_error == 0"]
```

## Guess {#guess}

What does the widest vote do?

```toml experiment
use = "decision-map"
controls = ["k"]
settings = { k = 1, rows = 40 }
claims = ["reveal.validation_error > 0.4"]
```

```toml predict
reveal = { k = 40 }
after = "Now k = {{k}}."
choices = [{ text = "Worse", right = true }, { text = "Better", feedback = "All rows vote." }]
```

## Tune {#tune}

Here k = {{k}} with {{metric}} distance.

```toml experiment
use = "decision-map"
controls = ["k"]
settings = { k = 40, rows = 40 }
```

```toml challenge
aim = "less than 30% wrong"
goal = "validation_error < 0.3"
solution = { k = 5 }
hints = ["Go left."]
success = "Tuned."
```

## Carried {#carried}

You chose k = {{k}}.

```toml experiment
use = "decision-map"
settings = { rows = 40 }
carry = ["explore"]
```

## Check {#check}

```toml drill
use = "knn.vote"
```
"""

QUIZ = """
## Pick {#pick}

Which is red?

```toml question
kind = "choice"
teaches = "hello"
solution = "Blood is."
hints = ["It flows."]
choices = [
  { text = "Blood", right = true },
  { text = "Grass", feedback = "That is green.", misconception = "Grass is red" },
]
```

## Tick {#tick}

Which are even?

```toml question
kind = "several"
teaches = "hello"
solution = "Two and four."
choices = [
  { text = "Two", right = true },
  { text = "Four", right = true },
  { text = "Five", feedback = "It is odd.", misconception = "Five is even" },
]
```

## Share {#share}

What is three of four?

```toml question
kind = "number"
teaches = "explore"
solution = "3 / 4"
answer = 0.75
decimals = 2
scale = "share"
slips = [{ value = 0.25, feedback = "That is the rest.", misconception = "Part for rest" }]
```

## Word {#word}

Name the error that more data does not cure.

```toml question
kind = "text"
teaches = "hello"
solution = "Bias."
accept = ["bias"]
wrong = [{ text = "variance", feedback = "That one it cures.", misconception = "Data cures bias" }]
```

## Order {#order}

Smallest first.

```toml question
kind = "order"
teaches = "hello"
solution = "By size."
misconception = "Sizes"
items = [
  { text = "Ant", feedback = "Tiny." },
  { text = "Cat", feedback = "Middling." },
  { text = "Cow", feedback = "Large." },
]
```

## Sort {#sort}

Sort them.

```toml question
kind = "sort"
teaches = "hello"
solution = "By kind."
misconception = "Kinds"
groups = ["animal", "plant"]
items = [
  { text = "Dog", group = "animal", feedback = "It barks." },
  { text = "Oak", group = "plant", feedback = "It has leaves." },
  { text = "Fern", group = "plant", feedback = "It has fronds." },
]
```

## Matrix {#matrix}

Two of four negatives and two of three positives were right.

```toml question
kind = "matrix"
teaches = "hello"
solution = "Count them."
labels = ["no", "yes"]
answer = [[2, 2], [1, 2]]
```

## Vote {#vote}

```toml drill
use = "knn.vote"
teaches = "check"
```
"""


def write_course(folder, old="", new=""):
    assert not old or old in OUTLINE + LESSON + QUIZ
    (folder / "tiny").mkdir(parents=True, exist_ok=True)
    for name, text in (
        ("course.toml", OUTLINE),
        ("tiny/lesson.md", LESSON),
        ("tiny/quiz.md", QUIZ),
    ):
        (folder / name).write_text(text.replace(old, new, 1) if old else text, encoding="utf-8")
    return load_course(folder)
