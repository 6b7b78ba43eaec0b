"""Keeping something in the visitor's browser: the server's half of the talk with panels/keeper.js.

The browser reports what it has stored, at the start and whenever another tab changes it. It stores our text only if
we have merged its latest report, so nothing is overwritten unread. When all goes well it says nothing more: Streamlit
sends a click in one batch with any answer of the same moment, and then reruns only the keeper.
"""

import secrets
from typing import Any, Protocol

from scanner import InputError

_FULL = "This browser's storage is full, so the latest changes aren't saved"
_BLOCKED = "This browser blocks storage for this site, so nothing is saved"


class Keepable(Protocol):
    revision: int

    def to_json(self) -> str: ...
    def merge(self, stored: str) -> None: ...


class Locker:
    def __init__(self, name: str, kept: Keepable) -> None:
        self.name = name
        self.problem: str | None = None
        self.unreadable: str | None = None
        """What is stored, if it can't be merged. It is then left alone."""
        self._kept = kept
        self._visit = secrets.token_urlsafe(8)
        self._turn = 0
        self._report: int | None = None
        self._sent: int | None = 0
        """The revision that the browser has been sent. It asks again if that went astray."""

    @property
    def has_heard(self) -> bool:
        return self._report is not None

    def message(self) -> dict[str, Any]:
        """Each differs from the last, so that the browser answers again if its answer was lost."""
        self._turn += 1
        message = {"name": self.name, "visit": self._visit, "turn": self._turn, "report": self._report}
        revision = self._kept.revision  # before the text, which the camera may add to meanwhile
        if not self.has_heard or self.unreadable or self.problem == _BLOCKED:
            return message
        text, self._sent = None if revision == self._sent else self._kept.to_json(), revision
        return message | {"revision": revision, "text": text, "isFull": self.problem == _FULL}

    def receive(self, answer: dict[str, Any]) -> bool:
        """Whether it brought something new to show."""
        if answer["visit"] != self._visit:
            return False
        if "report" not in answer:
            self.problem = _FULL if answer["isFull"] else None
            self._sent = None if answer["isBehind"] else self._sent
            return False
        if answer["report"] == self._report:
            return False
        self._report, before = answer["report"], self._kept.revision
        self.problem, self.unreadable = _BLOCKED if answer.get("isBlocked") else None, None
        if stored := answer.get("text"):
            try:
                self._kept.merge(stored)
            except InputError as error:
                self.problem, self.unreadable = f"{error}. It is left as it is, so nothing is saved", stored
        elif before:  # the site's data was cleared under us
            self._sent = None
        return self._kept.revision != before
