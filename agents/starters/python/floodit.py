"""Plays the colour that adds the most cells to the region."""

from agon import Controller, FloodItEnv


def ai(env: FloodItEnv) -> int:
    def region_after(color: int) -> int:
        trial = env.copy()
        trial.step(color)
        return trial.region()

    colors: list[int] = env.moves()
    return max(colors, key=region_after)


if __name__ == "__main__":
    Controller(game="floodit").run(ai)
