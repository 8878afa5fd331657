"""Standard output and error, made to behave alike on every system."""

import errno
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any


def escaped(text: str) -> str:
    """One line of text, with what a terminal would obey or hide written out, as `\\x1b`."""
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)


def print_message(message: str) -> None:
    """Print to standard error, under the program's name, with control characters escaped."""
    print("roguesweeper:", "\n".join(map(escaped, message.split("\n"))), file=sys.stderr)


def configure_streams() -> None:
    """Make both streams safe to print to, even if they are closed or have a narrow encoding.

    Files and pipes get UTF-8, where Windows would give them a code page.
    """
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:
            setattr(sys, name, io.TextIOWrapper(io.FileIO(os.devnull, "w"), "utf-8"))
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")


@contextmanager
def ignoring_broken_pipe() -> Iterator[None]:
    """Ends the block quietly if standard output is a pipe that closes, as after `| head`."""
    stream = sys.stdout
    sys.stdout = stream if stream.isatty() else _PipeWrapper(stream)
    try:
        yield
    except BrokenPipeError:
        # Python flushes once more on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    finally:
        sys.stdout = stream


class _PipeWrapper:
    """Windows reports a closed pipe as `EINVAL`, which from any other file is a real error."""

    def __init__(self, stream: Any) -> None:
        self._stream = stream

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    @property
    def buffer(self) -> "_PipeWrapper":
        return _PipeWrapper(self._stream.buffer)

    def write(self, data: str | bytes) -> Any:
        try:
            return self._stream.write(data)
        except OSError as error:
            raise _as_on_posix(error) from None

    def flush(self) -> None:
        try:
            self._stream.flush()
        except OSError as error:
            raise _as_on_posix(error) from None


def _as_on_posix(error: OSError) -> OSError:
    return BrokenPipeError() if error.errno == errno.EINVAL else error
