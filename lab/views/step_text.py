"""The prose of a lesson step or a question, and what mlab says back to the learner."""

from rich.text import Text

from lab.course.maths import MathsPage
from lab.figures.lines import Lines, indented, padded, stacked, wrap
from lab.figures.prose import least_width, phrase, prose, remark
from lab.figures.theme import Theme
from lab.study.lesson import StepState
from lab.study.question import PosedQuestion

Current = StepState | PosedQuestion


def story(current: Current, width: int, theme: Theme) -> Lines:
    """What stands above the figure or the answer form."""
    if isinstance(current, PosedQuestion):
        return _prompt(current, width, theme)
    if current.prediction and current.guess:
        (verdict, words), is_right = current.reaction, current.guess.right
        style = theme.style("good" if is_right else "warn", bold=True)
        said = Text.assemble((verdict, style), " ", phrase(words, theme))
        reaction = wrap(said, width, Text.assemble(("✓ " if is_right else "✗ ", style)))
        return reaction + prose(current.fill(current.prediction.after), width, theme)
    text = prose(current.fill(current.step.text), width, theme)
    if current.failure:
        return stacked(text, wrap(Text(current.failure, theme.style("warn")), width))
    return text


def feedback(current: Current, width: int, theme: Theme) -> Lines:
    """What stands below them: a goal, hints, a verdict or the solution."""
    if isinstance(current, PosedQuestion):
        return _replies(current, width, theme)
    if current.awaits_guess:
        invitation = "Pick a guess, and press `enter`. It is not graded."
        return remark("?", invitation, "warn", width, theme)
    return _goal(current, width, theme)


def least_text_width(current: Current, theme: Theme) -> int:
    """The columns in which no table or code of the story and the feedback is cut."""
    if isinstance(current, PosedQuestion):
        question = current.question
        sources = [question.prompt, question.solution if current.shows_solution else ""]
    elif current.prediction and current.guess:
        sources = [current.prediction.after]
    else:
        sources = [current.step.text]
    return max(least_width(current.fill(source), theme) for source in sources)


def maths_lines(page: MathsPage, width: int, theme: Theme) -> Lines:
    title = wrap(Text(page.title, theme.style("accent", bold=True)), width)
    return stacked(title, prose(page.text, width, theme))


def _prompt(posed: PosedQuestion, width: int, theme: Theme) -> Lines:
    question = posed.question
    lines = prose(posed.fill(question.prompt), width, theme)
    if not question.instruction():
        return lines
    instruction = wrap(Text(question.instruction(), theme.style("muted")), width)
    ends_in_table = question.prompt.endswith("|")
    return stacked(lines, instruction) if ends_in_table else lines + instruction


def _goal(state: StepState, width: int, theme: Theme) -> Lines:
    if not (challenge := state.challenge):
        return []
    label = "✓ Earlier:" if state.was_met else "◎ Goal:"
    aim = remark(label, state.fill(challenge.aim), "accent", width, theme)
    hints = [remark("Hint:", state.fill(hint), "warn", width, theme) for hint in challenge.hints]
    success = remark("✓", state.fill(challenge.success), "good", width, theme)
    hint = hints[state.hints_seen - 1] if state.hints_seen else []
    # The figure keeps its size, whichever of these is showing.
    height = max(len(success), len(aim) + max(map(len, hints), default=0))
    return padded(success if state.goal_met else aim + hint, height)


def _replies(posed: PosedQuestion, width: int, theme: Theme) -> Lines:
    question, lines = posed.question, _verdict(posed, width, theme)
    if posed.shows_solution:
        if not posed.card.solved:
            answer = posed.fill(question.spell(question.key()))
            lines = stacked(lines, remark("Answer:", answer, "accent", width, theme))
        lines += prose(posed.fill(question.solution), width, theme)
    else:
        hints = [remark("Hint:", posed.fill(hint), "warn", width, theme) for hint in posed.hints]
        lines = stacked(lines, [line for hint in hints for line in hint])
    if not posed.notice:
        return lines
    sign = Text.assemble(("! ", theme.style("warn", bold=True)))
    return stacked(lines, wrap(Text(posed.notice), width, sign))


def _verdict(posed: PosedQuestion, width: int, theme: Theme) -> Lines:
    if posed.attempt.withholds_feedback and posed.card.answers:
        answer = posed.fill(posed.question.spell(posed.card.answers[-1].response))
        return wrap(Text(f"Saved: {answer}", theme.style("muted")), width)[:2]
    if not (verdict := posed.verdict):
        return []
    if verdict.right:
        return [Text(f"✓ {posed.praise}", theme.style("good", bold=True))]
    lines = remark("✗", posed.fill(verdict.feedback), "bad", width, theme)
    if posed.offers_help and not (posed.live or posed.hints):
        hint = "a hint (h) or " if posed.has_more_hints else ""
        advice = Text(f"Try again, or ask for {hint}the solution (w).", theme.style("muted"))
        lines += indented(wrap(advice, width - 2), 2)
    return lines
