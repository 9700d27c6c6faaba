"""Standard streams that keep to ASCII when asked, and fail with a message."""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from typing import IO, AnyStr, Generic, TextIO

from lab import system
from lab.ascii import all_ascii
from lab.cli.choices import is_ascii
from lab.errors import complain


class OutputLost(BaseException):
    """Ends the program, past any handler that would explain an error and go on."""


class CheckedStream(Generic[AnyStr]):
    """A standard stream that raises OutputLost when it cannot be written, as on a full disk."""

    def __init__(self, stream: IO[AnyStr]) -> None:
        self._stream: IO[AnyStr] = stream

    def write(self, data: AnyStr) -> int:
        with self._checking():
            return self._stream.write(data)

    def flush(self) -> None:
        with self._checking():
            self._stream.flush()

    @contextmanager
    def _checking(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise OutputLost(f"The output cannot be written: {error.strerror}.") from error


class AsciiStream(io.TextIOBase):
    """A stream that lets only ASCII through, whenever that is what the learner has asked for."""

    encoding = "utf-8"  # otherwise click writes to the buffer directly

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def write(self, text: str) -> int:
        CheckedStream(self._stream).write(all_ascii(text) if is_ascii() else text)
        return len(text)

    def flush(self) -> None:
        CheckedStream(self._stream).flush()

    @property
    def buffer(self) -> CheckedStream[bytes]:
        """click writes shell completions as bytes."""
        return CheckedStream(self._stream.buffer)

    def isatty(self) -> bool:
        return self._stream.isatty()


@contextmanager
def safe_streams() -> Iterator[None]:
    """No byte typed, and no character printed, can end the program."""
    # A stream that the shell has closed is None.
    sys.stdout, sys.stderr = sys.stdout or io.StringIO(), sys.stderr or io.StringIO()
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    system.enable_colours()
    try:
        with redirect_stdout(AsciiStream(sys.stdout)), redirect_stderr(AsciiStream(sys.stderr)):
            try:
                yield
            finally:
                sys.stdout.flush()
    except OutputLost as lost:
        # A reader that has seen enough, such as `head`, needs no message.
        reader_left = isinstance(lost.__cause__, BrokenPipeError)
        if not reader_left:
            with suppress(OSError):
                complain(str(lost))
        # Python flushes both streams as it exits, and would report the failure again.
        sys.stdout = sys.stderr = io.StringIO()
        sys.exit(1 if reader_left else 2)
