"""A bot in Botzone's simple form, which claims the last free cell."""

turn = int(input())
claimed = [input() for _ in range(2 * turn - 1)]
cells = [f"{x} {y}" for x in range(3) for y in range(3)]
print([cell for cell in cells if cell not in claimed][-1])
