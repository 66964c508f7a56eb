"""A Kaggle environment as a referee. Its rules refuse a move only while they play it."""

import functools
import json
import random
import re
import sys
from collections.abc import ValuesView
from contextlib import suppress
from typing import Any

import numpy as np

from agon.referee import Illegal, Referee, Refusal
from agon_platforms.common import derive
from agon_platforms.kaggle.describe import SEED_KEYS
from agon_platforms.kaggle.package import load

FAULTS = {"INVALID": "illegal", "ERROR": "crash", "TIMEOUT": "timeout"}
MAX_REASON = 300
MAX_DEPTH = 64
NUMPY_TYPE = re.compile(r"bool|(u?int|float)(8|16|32|64)")
WEB_FONTS = re.compile(r'<link\b[^<>]*"https://[^<>]*>')

# This script follows the page's own `window.kaggle`, and replaces the first position in it.
SHOW_MATCH = """<script>
{
  const { data, names } = window.agon;
  const agents = names.map((name, index) => ({ name, index, Name: name }));
  data.info = { ...data.info, TeamNames: names, Agents: agents };
  Object.assign(window.kaggle, { environment: data, agents, playing: true, controls: true });
}
</script>"""


def visible(own: dict[str, Any], first: dict[str, Any], schemas: dict[str, Any]) -> dict[str, Any]:
    """A seat's observation: its own fields without the hidden ones, and seat 0's shared ones."""
    seen = dict(own)
    for key, schema in schemas.items():
        if schema.get("hidden"):
            seen.pop(key, None)
        elif schema.get("shared"):
            seen[key] = first[key]
        elif isinstance(schema.get("properties"), dict):
            seen[key] = visible(own[key], first[key], schema["properties"])
    return seen


def plain(value: Any) -> Any:
    """`value` in JSON's own types."""
    text = json.dumps(value, default=lambda each: each.tolist())
    return json.loads(text, parse_constant=lambda _: None)


def untagged(entries: dict[str, Any]) -> Any:
    if entries.keys() != {"numpy", "value"}:
        return entries
    if not NUMPY_TYPE.fullmatch(entries["numpy"]):
        return entries["value"]
    return np.array(entries["value"], entries["numpy"])[()]


def as_returned(action: Any) -> Any:
    """A copy of what the agent returned. It may come as {"json": TEXT}; agent.py says why."""
    if isinstance(action, dict) and isinstance(action.get("json"), str):
        return json.loads(action["json"], object_hook=untagged)
    return json.loads(json.dumps(action))


@functools.cache
def unseeded_game(name: str) -> Any:
    import jsonschema

    # Each step would check the game's constant schemas again, which takes most of its time.
    validator = jsonschema.validators.validator_for({})
    validator.check_schema = lambda *arguments, **options: None
    return load(name).make(name)


class Kaggle(Referee):
    name = ""

    def setup(self) -> None:
        self.package = load(self.name)
        configuration = self.configuration()
        if self.name == "mab":  # It uses the system's randomness, which cannot be replayed.
            rules = vars(sys.modules["kaggle_environments.envs.mab.mab"])
            rules["random"] = random.Random(derive(self.seed, "system", 256))
            self.package.make("mab")  # Stored matches begin after the numbers that this draws.
        random.seed(derive(self.seed, "python", 256))
        np.random.seed(derive(self.seed, "numpy", 32))
        try:
            self.env = self.package.make(self.name, configuration)
            self.env.reset(self.seats)
        except self.package.errors.InvalidArgument as error:
            raise Refusal(str(error).partition("\n")[0]) from None
        self.faults: dict[int, Exception] = {}
        self.note_rewards()

    def configuration(self) -> dict[str, Any]:
        unseeded = unseeded_game(self.name)
        schemas = unseeded.specification.configuration
        # The seeds that agents get as null on Kaggle, or not at all.
        self.unset_seeds: set[str] = set()
        self.usual_keys = set(unseeded.configuration)
        given = {}
        for key, value in self.options.items():
            usual = schemas[key].get("default")
            if key in SEED_KEYS and value == "":
                given[key] = derive(self.seed, key, 31)
                if unseeded.configuration.get(key) is None:
                    self.unset_seeds.add(key)
            elif isinstance(value, str) and not isinstance(usual, str):
                if value != "":
                    given[key] = self.parsed(key, value, schemas[key])
            elif value != usual:
                given[key] = value
        return given

    @staticmethod
    def parsed(key: str, text: str, schema: dict[str, Any]) -> Any:
        try:
            return text if "string" in schema.get("type", "") else json.loads(text)
        except ValueError:
            raise Refusal(f"the option {key} is written as JSON, such as 7 or [1, 2]") from None

    def note_rewards(self) -> None:
        """Copies the rewards to the scores. A failed seat has no reward, and keeps its score."""
        for seat, state in enumerate(self.env.state):
            if state.reward is not None:
                self.scores[seat] = plain(state.reward)

    def waiting(self) -> list[int]:
        return [seat for seat, state in enumerate(self.env.state) if state.status == "ACTIVE"]

    def to_move(self) -> list[int]:
        return [seat for seat in self.waiting() if seat in self.active]

    def observe(self, seat: int) -> Any:
        state, schemas = self.env.state, self.env.specification.observation
        seen = visible(state[seat].observation, state[0].observation, schemas)
        # As text, because the judge sorts keys, and agents play by the order of Kaggle's.
        configuration = {
            key: None if key in self.unset_seeds else value
            for key, value in self.env.configuration.items()
            if key in self.usual_keys or key not in self.unset_seeds
        }
        both = {"observation": seen, "configuration": configuration}
        return {"json": json.dumps(both, default=lambda each: each.tolist())}

    def ask_time_ms(self, seat: int) -> int:
        return max(1, int(1000 * self.env.configuration.actTimeout))

    def check(self, seat: int, action: Any) -> None:
        try:
            level = [as_returned(action)]
        except (ValueError, TypeError, OverflowError, RecursionError):
            raise Illegal("the action is not JSON") from None
        for _ in range(MAX_DEPTH):
            lists = [each.values() if isinstance(each, dict) else each for each in level]
            level = [item for each in lists if isinstance(each, list | ValuesView) for item in each]
        if level:
            raise Illegal(f"the action is nested more than {MAX_DEPTH} deep")

    def describe(self, seat: int, action: Any) -> str:
        text = json.dumps(as_returned(action), default=lambda each: f"NumPy {each.tolist()}")
        return text[:MAX_REASON]

    def forfeit(self, seat: int, verdict: str) -> None:
        late = verdict == "timeout"
        self.faults[seat] = self.package.errors.DeadlineExceeded() if late else Exception(verdict)

    def _advance(self, moves: dict[int, Any]) -> None:
        if moves:
            self.play(moves)
        while self.waiting() and not self.to_move():
            self.play({})

    def play(self, moves: dict[int, Any]) -> None:
        actions: list[Any] = [None] * self.seats
        for seat in self.waiting():
            actions[seat] = as_returned(moves[seat]) if seat in moves else self.faults[seat]
        self.step(actions, list(moves))
        self.note_rewards()
        for seat, state in enumerate(self.env.state):
            if state.status in FAULTS:
                played = self.describe(seat, moves.get(seat))
                reason = f"the game gives it the status {state.status} after the action {played}"
                self.declare_forfeit(seat, reason, FAULTS[state.status])

    def step(self, actions: list[Any], movers: list[int]) -> None:
        """If the game's code fails, and works without one seat's action, that action is illegal."""
        try:
            self.env.step(actions)
        except Exception:
            for seat in movers:
                with suppress(Exception):
                    self.env.step([*actions[:seat], Exception("illegal"), *actions[seat + 1 :]])
                    self.declare_forfeit(seat, "the game's code cannot handle its action")
                    return
            raise

    def frame(self) -> Any:
        return {"step": len(self.env.steps) - 1}

    def text(self) -> str:
        try:
            return str(self.env.render(mode="ansi"))
        except Exception:  # Several games have no picture in text.
            return f"Step {len(self.env.steps) - 1}"

    def viewer_page(self) -> str:
        page = WEB_FONTS.sub("", self.env.render(mode="html"))
        end = page.index("</script>", page.index("window.kaggle = {")) + len("</script>")
        return page[:end] + SHOW_MATCH + page[end:]

    def viewer_data(self) -> Any:
        return plain(self.env.toJSON() | {"id": "agon"})


def preload(name: str) -> None:
    """Does the work that is the same for every match. The judge's template calls it."""
    unseeded_game(name)


def main(name: str) -> None:
    Kaggle.name = name
    Kaggle.run()
