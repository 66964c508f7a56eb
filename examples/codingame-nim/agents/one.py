"""Always takes one stone."""

most = int(input())
while True:
    input()
    print(1)
    print(f"I could take {most}")
