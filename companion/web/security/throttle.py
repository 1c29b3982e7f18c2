"""Limits on guessing codes and making tables, which must not lock out a shared address."""

import threading

from cachetools import LRUCache
from limits import RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

from companion.games.refusals import TooFast
from companion.games.words import say
from companion.settings import Settings

REMEMBERED_VISITS = 20_000
NEW_TV_CODES = RateLimitItemPerMinute(60)
TYPED_TV_CODES = RateLimitItemPerMinute(20)


class Throttle:
    def __init__(self, settings: Settings) -> None:
        self._limiter = FixedWindowRateLimiter(MemoryStorage())
        self._new_tables = RateLimitItemPerMinute(settings.new_tables_per_minute)
        self._wrong_codes = RateLimitItemPerMinute(settings.wrong_codes_per_minute)
        self._visited: LRUCache[tuple[str, str], bool] = LRUCache(REMEMBERED_VISITS)
        self._lock = threading.Lock()

    def count_new_table(self, client: str) -> None:
        if not self._limiter.hit(self._new_tables, "tables", client):
            raise TooFast(say("Too many new tables from this network. Wait a minute."))

    def count_wrong_code(self, client: str) -> None:
        if not self._limiter.hit(self._wrong_codes, "codes", client):
            raise _too_many_guesses()

    def count_new_tv_code(self, client: str) -> None:
        if not self._limiter.hit(NEW_TV_CODES, "new TV codes", client):
            raise _too_many_tv_codes()

    def count_typed_tv_code(self, client: str) -> None:
        if not self._limiter.hit(TYPED_TV_CODES, "typed TV codes", client):
            raise _too_many_tv_codes()

    def check_right_code(self, client: str, code: str) -> None:
        """A guesser must not learn of a hit, but tables in use at their address stay open."""
        if not (
            self.trusts(client, code) or self._limiter.test(self._wrong_codes, "codes", client)
        ):
            raise _too_many_guesses()
        self.trust(client, code)

    def trusts(self, client: str, code: str) -> bool:
        with self._lock:
            return self._visited.get((client, code), False)

    def trust(self, client: str, code: str) -> None:
        with self._lock:
            self._visited[client, code] = True


def _too_many_guesses() -> TooFast:
    return TooFast(say("Too many wrong codes from this network. Wait a minute."))


def _too_many_tv_codes() -> TooFast:
    return TooFast(say("Too many TV codes from this network. Wait a minute."))
