"""What a client may demand of the server, set far above real play."""

from msgspec import Struct

KIB = 1024
MIB = 1024 * KIB


class Limits(Struct, frozen=True, kw_only=True):
    """Sizes are in bytes and times in seconds."""

    gm_message: int = 16 * MIB  # a GM uploads tables and encounters
    message: int = 256 * KIB
    before_hello: int = 64 * KIB
    nesting: int = 32

    messages_per_second: float = 60
    burst: float = 600
    cost_of_hello: float = 10  # in messages, since it may replay a whole fight
    slow_asks_per_seat: int = 4

    connections_per_seat: int = 100
    strangers: int = 200  # connections that have shown no token yet
    time_to_say_hello: float = 10

    backlog: int = 8 * MIB  # unsent, besides the largest single message
    time_stalled: float = 30


class Allowance:
    """A token bucket: `burst` at once, then `messages_per_second`."""

    def __init__(self, limits: Limits, now: float) -> None:
        self._limits = limits
        self._left = limits.burst
        self._counted_at = now

    def spend(self, cost: float, now: float) -> bool:
        """Whether there was enough left."""
        earned = (now - self._counted_at) * self._limits.messages_per_second
        self._left = min(self._limits.burst, self._left + earned) - cost
        self._counted_at = now
        return self._left >= 0
