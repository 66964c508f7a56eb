"""Leaves a number of stones from which the other seat cannot win, whenever it can."""

most = int(input())
while True:
    print(int(input()) % (most + 1) or 1)
    print("your turn")
