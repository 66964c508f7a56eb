"""The games that can be named as PLATFORM:NAME on this machine."""

from agon_platforms.common import send, take_output
from agon_platforms.kaggle import describe as kaggle
from agon_platforms.openspiel import describe as openspiel


def main() -> None:
    output = take_output()
    platforms = {"openspiel": openspiel, "kaggle": kaggle}
    listed = [
        {"name": name, "games": module.names(), "install": module.INSTALL}
        for name, module in platforms.items()
    ]
    send(output, listed)
