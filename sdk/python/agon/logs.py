"""Reads match logs as transitions, for training."""

import json
import os
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from agon.games import ENVIRONMENTS
from agon.judge import run_judge
from agon.solo import FloodItEnv, TetrisEnv

_LOG_FORMAT = 1
_MAX_BYTES = 8 << 30
_MAX_LINE_BYTES = 16 << 20

Record = dict[str, Any]


class Transition(NamedTuple):
    """One move. In a game that is not built in, each board is the mover's observation."""

    board: Any
    action: Any
    reward: float
    next_board: Any
    done: bool
    """Whether it is the last move of a match that ran to its end."""
    seat: int
    turn: int


def transitions(log: str | os.PathLike[str]) -> list[Transition]:
    """The moves of a log, or of all logs in a results folder. A log may be cut off.

    Raises ValueError if a log is damaged or disagrees with the rules. Blackjack and external games
    need the program `agon`, because only the judge can reconstruct their hidden information.
    """
    path = Path(log)
    if path.is_dir():
        logs = sorted((path / "matches" if (path / "matches").is_dir() else path).rglob("*.jsonl"))
        if not logs:
            raise ValueError(f"{path} holds no log (*.jsonl)")
        return [each for one in logs for each in transitions(one)]
    try:
        return _read(path)
    except (KeyError, TypeError, RecursionError) as error:
        raise ValueError(f"{path}: a record is damaged ({error!r})") from error
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from error


def _read(path: Path) -> list[Transition]:
    records = _records(path)
    header = next(records, {})
    if header.get("type") != "header":
        raise ValueError("it is not a match log: its first line must be the header")
    if header["format"] != _LOG_FORMAT:
        raise ValueError(f"it has format {header['format']!r}; upgrade agon-sdk to read it")
    rest = [record for record in records if record["type"] != "output"]
    moves = [record for record in rest if record["type"] == "move"]
    kinds = {record["type"] for record in rest}
    ended = "result" in kinds and "forfeit" not in kinds
    if header["game"] in ("elimination", "tetris", "floodit"):
        boards, ended = _replayed(header, moves)
    else:
        boards = _from_judge(path, header["game"])
    return [
        Transition(
            before,
            move["action"],
            move["reward"],
            after,
            ended and move is moves[-1],
            move["seat"],
            move["turn"],
        )
        for move, (before, after) in zip(moves, boards, strict=True)
    ]


def _records(path: Path) -> Iterator[Record]:
    if path.stat().st_size > _MAX_BYTES:
        raise ValueError("it is larger than 8192 MiB, the limit for a log")
    with path.open("rb") as file:
        for number, line in enumerate(iter(lambda: file.readline(_MAX_LINE_BYTES + 1), b""), 1):
            if len(line) > _MAX_LINE_BYTES:
                raise ValueError(f"line {number} is longer than 16 MiB, so this is not a log")
            if not (text := line.decode("utf-8-sig", "replace").strip()):
                continue
            try:
                yield dict(json.loads(text))
            except ValueError:
                if line.endswith(b"\n"):  # Otherwise the log was cut off here.
                    raise ValueError(f"line {number} is not a JSON object in UTF-8") from None


def _replayed(header: Record, moves: list[Record]) -> tuple[list[tuple[Any, Any]], bool]:
    env = ENVIRONMENTS[header["game"]](seed=int(header["seed"]), **header["options"])
    if position := header.get("position"):
        seen = env.observation() | position
        if isinstance(env, FloodItEnv):  # The judge works out the region.
            seen["region"] = FloodItEnv(board="".join(seen["board"])).region()
        env._core.restore(json.dumps(seen), 0)
    boards = [env.observe()]
    for move in moves:
        if isinstance(env, TetrisEnv) and move["action"] == "":  # Only an import logs this.
            board = env.observe()
            reward, _ = env._core.step_by(None, board)
        else:
            board, reward, _ = env.step(move["action"])
        if reward != move["reward"]:
            raise ValueError(f"turn {move['turn']} scores {reward}, not {move['reward']} as logged")
        boards.append(board)
    return list(pairwise(boards)), env.done()


def _from_judge(path: Path, game: str) -> list[tuple[Any, Any]]:
    def board(seen: Any) -> Any:
        if game != "blackjack":
            return seen
        return np.array(
            [seen["total"], seen["soft"], seen["dealer"], *seen.get("seen", [])], np.int64
        )

    lines = run_judge("replay", str(path.absolute()), "--export", "observations").splitlines()
    return [(board(row["before"]), board(row["after"])) for row in map(json.loads, lines)]
