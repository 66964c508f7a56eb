"""Connect Four. An action is a column's number, from 0. The winner scores 1."""

from typing import Any

from agon.referee import Illegal, Referee

EMPTY = "."
DISCS = "XO"


class ConnectFour(Referee):
    def setup(self) -> None:
        self.rows, self.columns = self.options["rows"], self.options["columns"]
        self.board = [EMPTY * self.columns] * self.rows  # From the top.
        self.seat = 0
        self.last: list[int] = []  # The row and column of the newest disc.
        self.line: list[list[int]] = []  # Those of the winning ones.
        for _ in range(self.options["opening"]):
            self.play({self.seat: self.random.choice(self.open_columns())})

    def open_columns(self) -> list[int]:
        return [column for column, cell in enumerate(self.board[0]) if cell == EMPTY]

    def to_move(self) -> list[int]:
        return [] if self.line or EMPTY not in self.board[0] else [self.seat]

    def observe(self, seat: int) -> Any:
        return {"board": self.board, "disc": DISCS[seat], "legal": self.open_columns()}

    def check(self, seat: int, action: Any) -> None:
        # Not isinstance(), for which true and false are numbers.
        if type(action) is not int or not 0 <= action < self.columns:
            raise Illegal(f"an action is a column from 0 to {self.columns - 1}")
        if self.board[0][action] != EMPTY:
            raise Illegal(f"column {action} is full")

    def play(self, moves: dict[int, Any]) -> None:
        column = moves[self.seat]
        row = max(row for row in range(self.rows) if self.board[row][column] == EMPTY)
        cells = self.board[row]
        self.board[row] = cells[:column] + DISCS[self.seat] + cells[column + 1 :]
        self.last = [row, column]
        for down, right in [(0, 1), (1, 0), (1, 1), (1, -1)]:
            line = [self.last, *self.run_from_last(down, right), *self.run_from_last(-down, -right)]
            if len(line) >= 4:
                self.line = line
                self.scores[self.seat] = 1
        self.seat = 1 - self.seat

    def run_from_last(self, down: int, right: int) -> list[list[int]]:
        """The mover's discs that follow the newest one in a direction."""
        row, column = self.last[0] + down, self.last[1] + right
        found = []
        while 0 <= row < self.rows and 0 <= column < self.columns:
            if self.board[row][column] != DISCS[self.seat]:
                break
            found.append([row, column])
            row, column = row + down, column + right
        return found

    def describe(self, seat: int, action: Any) -> str:
        return f"drops {DISCS[seat]} in column {action}"

    def frame(self) -> Any:
        return {"board": self.board, "disc": DISCS[self.seat], "last": self.last, "line": self.line}

    def text(self) -> str:
        numbers = "".join(str(column % 10) for column in range(self.columns))
        return "\n".join(" ".join(cells) for cells in [*self.board, numbers])


if __name__ == "__main__":
    ConnectFour.run()
