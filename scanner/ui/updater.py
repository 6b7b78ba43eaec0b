"""The update of the Pokémon catalogue, which runs in the background and which all tabs share."""

import logging
import threading

from scanner import InputError
from scanner.catalog.hashing import Hasher
from scanner.catalog.update import Update, update_catalog

_log = logging.getLogger(__name__)


class Updater:
    def __init__(self) -> None:
        self.progress = (0, 0)
        """How many cards are done, and how many there are."""
        self.result: Update | None = None
        self.problem: str | None = None
        self._running = threading.Lock()

    @property
    def is_running(self) -> bool:
        return self._running.locked()

    def start(self, hasher: Hasher) -> None:
        """Does nothing while an update runs."""
        if self._running.acquire(blocking=False):
            self.progress, self.result, self.problem = (0, 0), None, None
            threading.Thread(target=self._run, args=[hasher], name="catalog-update", daemon=True).start()

    def _run(self, hasher: Hasher) -> None:
        try:
            self.result = update_catalog(hasher, progress=self._note)
        except InputError as error:
            self.problem = str(error)
        except Exception as error:
            _log.exception("Updating the catalogue failed")
            self.problem = f"The update failed ({type(error).__name__}). The app's log says why."
        finally:
            self._running.release()

    def _note(self, done: int, total: int) -> None:
        self.progress = done, total
