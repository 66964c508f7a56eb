"""What `agon.compare` and `agon.tournament` return."""

import html
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any, Literal, TypeVar

Json = dict[str, Any]
_Result = TypeVar("_Result", bound="Result")


@dataclass(frozen=True)
class Result:
    json: Json = field(repr=False)
    """All that the command prints with --json. `result["key"]` reads from it too."""

    @classmethod
    def from_json(cls: type[_Result], json: Json, **others: Any) -> _Result:
        values = {each.name: json.get(each.name) for each in fields(cls)}
        return cls(**{**values, "json": json, **others})

    def __getitem__(self, key: str) -> Any:
        return self.json[key]


@dataclass(frozen=True)
class Seat(Result):
    agent: str
    score: float
    rank: int
    verdict: str
    """It is "ok", or else says why the agent forfeited."""
    detail: str


@dataclass(frozen=True)
class Comparison(Result):
    game: str
    new: str
    old: str
    decision: Literal["better", "not_better", "undecided"]
    games: int
    wins: int | None
    """Like draws and losses, it is None in a solo game."""
    draws: int | None
    losses: int | None
    elo: float | None
    """How much stronger the new agent is. It is None unless the game has two seats."""
    elo_error: float | None
    mean_scores: list[float]
    forfeits: list[int]
    seed: str

    def _repr_html_(self) -> str:
        rows: list[list[object]] = [
            ["games", self.games],
            ["won-drawn-lost", _won_drawn_lost(self.wins, self.draws, self.losses)],
            ["Elo", _with_error(self.elo, self.elo_error)],
            ["mean scores", " against ".join(map(_number, self.mean_scores))],
            ["forfeits", " against ".join(map(str, self.forfeits))],
        ]
        heads = [f"{self.new} against {self.old}", self.decision.replace("_", " ")]
        return _table(self.game, heads, [row for row in rows if row[1] != ""])


@dataclass(frozen=True)
class Standing(Result):
    agent: str
    rank: int | None
    games: int
    wins: int | None
    draws: int | None
    losses: int | None
    points: float | None
    mean_score: float | None
    elo: float | None
    elo_error: float | None
    forfeits: int


@dataclass(frozen=True)
class Tournament(Result):
    game: str
    format: str
    matches: int
    finished: bool
    ranked_by: str
    standings: list[Standing]
    """Best first."""
    folder: Path | None
    """The `out` folder with the logs, if one was given."""

    def _repr_html_(self) -> str:
        columns = {
            "rank": [_number(row.rank) for row in self.standings],
            "agent": [row.agent for row in self.standings],
            "games": [str(row.games) for row in self.standings],
            "won-drawn-lost": [
                _won_drawn_lost(row.wins, row.draws, row.losses) for row in self.standings
            ],
            "points": [_number(row.points) for row in self.standings],
            "Elo": [_with_error(row.elo, row.elo_error) for row in self.standings],
            "mean score": [_number(row.mean_score) for row in self.standings],
            "forfeits": [str(row.forfeits) for row in self.standings],
        }
        shown = {name: cells for name, cells in columns.items() if any(cells)}
        caption = f"{self.game}: {self.matches} matches, ranked by {self.ranked_by}"
        return _table(caption, list(shown), list(zip(*shown.values(), strict=True)))


def _number(value: float | None) -> str:
    return "" if value is None else f"{value:.2f}".rstrip("0").rstrip(".")


def _with_error(value: float | None, error: float | None) -> str:
    if value is None:
        return ""
    return f"{value:.0f}" + ("" if error is None else f" ± {error:.0f}")


def _won_drawn_lost(*counts: int | None) -> str:
    return "" if None in counts else "-".join(map(str, counts))


def _table(caption: str, heads: list[str], rows: list[Any]) -> str:
    def line(tag: str, cells: Any) -> str:
        texts = (html.escape(str(cell)) for cell in cells)
        return "<tr>" + "".join(f"<{tag}>{text}</{tag}>" for text in texts) + "</tr>"

    body = "".join(line("td", row) for row in rows)
    # The classes keep a notebook from reading a name with two $ in it as a formula.
    return (
        f'<table class="tex2jax_ignore mathjax_ignore"><caption>{html.escape(caption)}</caption>'
        f"<thead>{line('th', heads)}</thead><tbody>{body}</tbody></table>"
    )
