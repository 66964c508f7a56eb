"""A bot in Botzone's JSON form, which claims the first free cell."""

import json

given = json.loads(input())
cells = [{"x": x, "y": y} for x in range(3) for y in range(3)]
free = [cell for cell in cells if cell not in given["requests"] + given["responses"]]
print(json.dumps({"response": free[0]}))
