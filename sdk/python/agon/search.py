"""The SDK's searches, which run on the C++ engines and call an evaluation function in Python.

`evaluate(boards)` gets many boards in one uint8 array. For each board, it returns what the seat to
move will still gain: its points minus the opponent's, or in Flood-It minus the number of moves
left. The search adds the points scored on the way, and never evaluates a finished game. Without
`evaluate`, it uses a simple evaluation in C++.

A search stops at the first limit that it reaches. In a match, pass `time_ms=turn.remaining_ms()`,
minus the time for one call of `evaluate`. No search changes `env`.
"""

from __future__ import annotations

from collections.abc import Callable, Collection
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from agon.env import Env, _core

Evaluate = Callable[[NDArray[np.uint8]], Any]

_NO_TIME_LIMIT = 9e12
_NO_NODE_LIMIT = 2**63 - 1
_DEEPEST = 254
_EXPLORATION = {"elimination": 30.0, "tetris": 30.0, "floodit": 0.5}
_TREE_GAMES = tuple(_EXPLORATION)


class Found(NamedTuple):
    """The result of a search."""

    line: list[Any]
    """The best action, then the play that the search expects."""
    value: float
    """What the seat to move gains from that line, in the unit of `evaluate`."""
    nodes: int
    depth: int
    solved: bool
    """Whether the value comes only from finished games, among the moves that were tried."""

    @property
    def action(self) -> Any:
        return self.line[0]


def alpha_beta(
    env: Env[Any],
    evaluate: Evaluate | None = None,
    *,
    depth: int | None = None,
    width: int = 20,
    time_ms: float | None = None,
    nodes: int | None = None,
) -> Found:
    """Iterative deepening over each position's `width` best moves. With no limit, `depth` is 2."""
    if depth is None:
        depth = 2 if time_ms is None and nodes is None else _DEEPEST
    common = _common(env, evaluate, time_ms, nodes, _TREE_GAMES)
    return Found(*_core.alpha_beta(*common, _within("width", width), _within("depth", depth)))


def mcts(
    env: Env[Any],
    evaluate: Evaluate | None = None,
    *,
    exploration: float | None = None,
    width: int = 20,
    time_ms: float | None = None,
    nodes: int | None = None,
) -> Found:
    """Monte Carlo tree search, with `evaluate` in place of playouts. With no limit, `nodes` is 200.

    `exploration` is in the unit of the values.
    """
    if time_ms is None and nodes is None:
        nodes = 200
    common = _common(env, evaluate, time_ms, nodes, _TREE_GAMES)
    if exploration is None:
        exploration = _EXPLORATION[env.game]
    return Found(*_core.mcts(*common, _within("width", width), exploration))


def beam(
    env: Env[Any],
    evaluate: Evaluate | None = None,
    *,
    width: int = 100,
    depth: int = 50,
    time_ms: float | None = None,
    nodes: int | None = None,
) -> Found:
    """Beam search in Tetris or Flood-It. One call of `evaluate` gets a whole level."""
    common = _common(env, evaluate, time_ms, nodes, ("tetris", "floodit"))
    return Found(*_core.beam(*common, _within("width", width), _within("depth", depth)))


def astar(
    env: Env[Any],
    evaluate: Evaluate | None = None,
    *,
    time_ms: float | None = None,
    nodes: int | None = None,
) -> Found:
    """Solves Flood-It by A*. Without `evaluate`, `solved` means that no solution is shorter.

    The values of `evaluate` are rounded to whole moves. If A* reaches a limit, a beam search
    supplies the line.
    """
    found = Found(*_core.astar(*_common(env, evaluate, time_ms, nodes, ("floodit",))))
    return found if found.line else beam(env, evaluate, width=1, depth=60_000)


def _within(name: str, value: int) -> int:
    if not 1 <= value <= 60_000:
        raise ValueError(f"{name} is a whole number from 1 to 60,000, not {value}")
    return value


def _common(
    env: Env[Any],
    evaluate: Evaluate | None,
    time_ms: float | None,
    nodes: int | None,
    games: Collection[str],
) -> tuple[Any, Evaluate | None, float, int]:
    if env.game not in games:
        raise ValueError(f"this search is for {', '.join(games)}, and not for {env.game}")

    def checked(boards: NDArray[np.uint8]) -> NDArray[np.float32]:
        assert evaluate
        answer = evaluate(boards)
        if hasattr(answer, "detach"):  # A PyTorch tensor, which may be on a GPU.
            answer = answer.detach().cpu()
        values = np.ascontiguousarray(answer, np.float32).reshape(-1)
        if len(values) != len(boards) or np.isnan(values).any():
            raise ValueError(f"evaluate must return {len(boards)} numbers, one for each board")
        return values

    return (
        env._core,
        None if evaluate is None else checked,
        _NO_TIME_LIMIT if time_ms is None else time_ms,
        _NO_NODE_LIMIT if nodes is None else nodes,
    )
