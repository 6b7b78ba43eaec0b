"""What `scan`, `set`, `waldo` and `logos` each do in their own way."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Protocol

from scanner.cli.inputs import Input
from scanner.vision.arrays import Pixels

if TYPE_CHECKING:
    from scanner.vision.video import Frame


class HasJson(Protocol):
    def to_json(self) -> dict[str, Any]: ...


Say = Callable[[list[str]], None]
"""Adds rows to the input's table."""


@dataclass(frozen=True)
class Seen[Result]:
    frame: Frame
    result: Result
    note: str = ""
    """For the progress bar."""
    more_json: Mapping[str, Any] = field(default_factory=dict)


class Job[Result: HasJson](ABC):
    header: str
    nothing: str
    """Follows the name of an input that has no rows."""

    def __init__(self, find: Callable[[Pixels], Result], annotate: Callable[[Pixels, Result], Pixels]) -> None:
        """Both may be called in other threads, or be pickled for other processes."""
        self.find, self.annotate = find, annotate

    @abstractmethod
    def report(self, photo_id: str, result: Result, say: Say) -> None:
        """Takes each photo's result, in the order of the inputs."""

    @abstractmethod
    def watch(self, source: Input, frames: Iterable[Frame], say: Say) -> Generator[Seen[Result]]:
        """Goes through one video, which an error or Ctrl-C may end early."""

    def to_json(self, result: Result) -> dict[str, Any]:
        return result.to_json()
