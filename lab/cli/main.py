"""The `mlab` command. Each subcommand imports what it needs when it runs."""

import os
import sys

import click

from lab import __version__
from lab.cli import bench, course, exercise, finding, study
from lab.errors import BadInput, unknown
from lab.text import printable

# On a shared machine, a thread for each core slows everyone down.
THREAD_VARIABLES = (
    "OMP_NUM_THREADS",
    "OPENBLAS_NUM_THREADS",
    "MKL_NUM_THREADS",
    "VECLIB_MAXIMUM_THREADS",
)


class Commands(click.Group):
    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in self.commands and not ctx.resilient_parsing:
            raise unknown("command", args[0], self.commands)
        return super().resolve_command(ctx, args)


@click.group(
    cls=Commands,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(__version__, message="mlab %(version)s")
@click.pass_context
def mlab(context: click.Context) -> None:
    """Learn machine learning by experiment. With no command, open the course."""
    if context.invoked_subcommand is None:
        study.open_app()


for command in (
    study.lesson,
    study.quiz,
    study.review,
    study.exam,
    exercise.exercise,
    study.progress,
    finding.glossary,
    finding.search,
    bench.workbench,
    bench.train,
    course.lessons,
    course.check,
    course.datasets,
):
    mlab.add_command(command)


def main() -> None:
    for variable in THREAD_VARIABLES:
        os.environ.setdefault(variable, "1")
    try:
        sys.exit(mlab.main(prog_name="mlab", standalone_mode=False))
    except click.ClickException as error:
        context = getattr(error, "ctx", None)
        _fail(
            f"{error.format_message()} See `{context.command_path if context else 'mlab'} --help`."
        )
    except BadInput as error:
        _fail(str(error))
    except click.Abort:
        sys.exit(130)


def _fail(message: str) -> None:
    click.echo(f"mlab: {printable(message)}", err=True)
    sys.exit(2)
