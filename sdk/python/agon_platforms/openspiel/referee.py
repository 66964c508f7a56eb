"""An OpenSpiel game as a referee. Each observation is built from that seat's own view."""

from typing import Any

import pyspiel

from agon.referee import Illegal, Referee, Refusal
from agon_platforms.common import derive
from agon_platforms.openspiel.boards import STYLES, Board
from agon_platforms.openspiel.describe import SEAT_PARAMETERS, SEED_PARAMETERS, is_open

NO_ACTION = -1
RESIGNATION = {"gtp": "resign"}


class OpenSpiel(Referee):
    name = ""

    def setup(self) -> None:
        try:
            self.game = pyspiel.load_game(self.name, self.parameters())
            self.state = self.game.new_initial_state()
        except (pyspiel.SpielError, ValueError, IndexError) as error:
            raise Refusal(f"OpenSpiel refuses these options or seats: {error}") from None
        if self.game.num_players() != self.seats:
            raise Refusal(
                f"with these options it takes {self.game.num_players()} agents, not {self.seats}"
            )
        self.kind = self.game.get_type()
        self.is_open = is_open(self.kind)
        self.engine_moves: list[str] = []  # In chess and Go, the moves as engines write them.
        self.board = Board(self.name) if self.name in STYLES else None
        self.settle()

    def parameters(self) -> dict[str, Any]:
        """The parameters that differ from their defaults. Some defaults depend on the others."""
        kind = next(each for each in pyspiel.registered_games() if each.short_name == self.name)
        usual = kind.parameter_specification
        given = {k: type(usual[k])(v) for k, v in self.options.items() if v != usual[k]}
        for key in usual:
            if key in SEAT_PARAMETERS:
                given.setdefault(key, self.seats)
            elif key in SEED_PARAMETERS:
                given[key] = derive(self.seed, key, 31)
        return given

    def settle(self) -> None:
        """Plays chance until a seat is to move."""
        while self.state.is_chance_node():
            actions, weights = zip(*self.state.chance_outcomes(), strict=True)
            self.state.apply_action(self.random.choices(actions, weights)[0])
        self.scores = self.state.returns()

    def to_move(self) -> list[int]:
        if self.state.is_terminal():
            return []
        if self.state.is_simultaneous_node():
            return [seat for seat in range(self.seats) if self.state.legal_actions(seat)]
        return [self.state.current_player()]

    def legal(self, seat: int) -> list[int]:
        return list(self.state.legal_actions(seat)) if seat in self.to_move() else []

    def observe(self, seat: int) -> Any:
        legal = self.legal(seat)
        seen: dict[str, Any] = {
            "legal": legal,
            "names": [self.state.action_to_string(seat, action) for action in legal],
        }
        if self.kind.provides_observation_string:
            seen["observation"] = self.state.observation_string(seat)
        if self.kind.provides_information_state_string:
            seen["information_state"] = self.state.information_state_string(seat)
        if self.is_open:
            seen |= {"game": str(self.game), "history": self.state.history()}
        if self.name in ("chess", "go"):
            seen["moves"] = self.engine_moves
        return seen

    def engine_move(self, seat: int, action: int) -> str:
        if self.name == "chess":
            return str(pyspiel.chess.action_to_move(action, self.state.board()).to_lan())
        return str(self.state.action_to_string(seat, action).split()[1].lower())

    def check(self, seat: int, action: Any) -> Any:
        if self.name == "go" and action == RESIGNATION:
            return action
        key = {"chess": "uci", "go": "gtp"}.get(self.name)
        if key and isinstance(action, dict) and key in action:
            for number in self.legal(seat):
                if self.engine_move(seat, number) == action[key]:
                    return number
            raise Illegal("that move is not legal here")
        if type(action) is not int or action not in self.legal(seat):
            raise Illegal('an action is one of the numbers in the observation\'s "legal"')
        return action

    def play(self, moves: dict[int, Any]) -> None:
        if self.state.is_simultaneous_node():
            self.state.apply_actions([moves.get(seat, NO_ACTION) for seat in range(self.seats)])
        else:
            ((seat, action),) = moves.items()
            if action == RESIGNATION:
                self.scores = [-1 if each == seat else 1 for each in range(self.seats)]
                self.over = True
                return
            if self.name in ("chess", "go"):
                self.engine_moves.append(self.engine_move(seat, action))
            self.state.apply_action(action)
        self.settle()

    def public(self) -> list[int]:
        return list(range(self.seats)) if self.is_open else []

    def describe(self, seat: int, action: Any) -> str:
        return "resigns" if action == RESIGNATION else self.state.action_to_string(seat, action)

    def frame(self) -> Any:
        if self.board is None:
            return None
        name = self.engine_move if self.name == "chess" else self.state.action_to_string
        moves = {each: name(seat, each) for seat in self.to_move() for each in self.legal(seat)}
        return self.board.frame(self.state, moves)

    def text(self) -> str:
        if self.name == "chess":  # Otherwise it is one line of FEN.
            return str(self.state.board().debug_string())
        return str(self.state)


def main(name: str) -> None:
    OpenSpiel.name = name
    OpenSpiel.run()
