"""Which bots a Botzone judge blames for a bad move. It gives no verdict, but displays a reason."""

import re
from typing import Any

REASON_KEYS = ("err", "error", "errorInfo", "errored", "loseReason")
# Judges also give a reason for an ordinary loss, such as OVERFLOW or BASE_DESTROYED.
BAD_MOVE = re.compile(
    "INVALID|ILLEGAL|FORMAT|BAD_|VIOLAT|CIRCULAR|NO_ROUTE|NOT_ON_GROUND|TOO_LONG|COULDNOT_MOVE"
    "|_CARD|OUT_OF_RANGE|LESS_COMPARE",
    re.IGNORECASE,
)


def blamed_seats(display: Any, scores: list[float], movers: list[int]) -> dict[int, str]:
    """By seat, the reason. A blamed bot has just moved, and no seat has a lower score."""
    losers = [seat for seat in movers if scores[seat] == min(scores)]
    blamed = {}
    for key in REASON_KEYS if isinstance(display, dict) else ():
        reasons = display.get(key)
        if isinstance(reasons, list):
            reasons = {str(seat): each for seat, each in enumerate(reasons)}
        elif not isinstance(reasons, dict):
            # One reason for all says nothing about who of several losers is meant.
            reasons = {str(losers[0]): reasons} if len(losers) == 1 else {}
        for seat in losers:
            if isinstance(reason := reasons.get(str(seat)), str) and BAD_MOVE.search(reason):
                blamed[seat] = reason
    return blamed
