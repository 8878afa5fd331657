"""Starting slow work from a screen."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from textual.dom import DOMNode

from roguesweeper import background

_DRAWING_SECONDS = 0.05


async def let_frame_out() -> None:
    """Wait before slow work, which would hold up the thread that writes a new screen out."""
    await asyncio.sleep(_DRAWING_SECONDS)


def start_task(
    owner: DOMNode, work: Callable[[], Awaitable[object]], exclusive: bool = False
) -> None:
    """Run an async function until it ends or its owner goes. `exclusive` cancels earlier ones."""
    task: Any = work  # Textual takes any async function, but its annotation fits none.
    owner.run_worker(task, exclusive=exclusive)


def start_in_background(owner: DOMNode, work: Callable[[], object]) -> None:
    """`work` may be on another thread, so it reaches a screen by `call_later` or a message."""
    start_task(owner, partial(background.run, work))
