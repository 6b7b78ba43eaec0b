"""One run of a job: each input is searched and shown, in the order given."""

import argparse
import json
from collections.abc import Iterable
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from scanner.cli.console import INTERRUPTED, Console
from scanner.cli.inputs import Input, expand
from scanner.cli.interrupts import each_finished
from scanner.cli.job import HasJson, Job
from scanner.cli.outputs import Outputs
from scanner.cli.reading import MAX_JPEG_SIDE, SearchedPhoto, open_video, search_photo
from scanner.cli.workers import worked_ahead
from scanner.errors import InputError
from scanner.files import writing
from scanner.vision.photos import SeveralPagesError, count_pages


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("inputs", nargs="+", metavar="INPUT", help="a photo, PDF, video or folder, a camera's index, or a stream's URL")
    add("--json", action="store_true", help="print a line of JSON for each photo or frame, and nothing else")
    add("--annotate", type=Path, metavar="DIR", help="write marked-up pictures and videos")


class Batch[Result: HasJson]:
    def __init__(
        self, job: Job[Result], args: argparse.Namespace, csv: Path | None = None, also_read: Iterable[str] = ()
    ) -> None:
        """`args` has what `add_arguments` registers. No output will land on an input or on a file in `also_read`."""
        self._job, self._as_json = job, args.json
        self._left_out: list[str] = []
        self._inputs = expand(args.inputs, self._left_out.append)
        self._search = partial(search_photo, job.find, job.annotate if args.annotate else None)
        self._done, self._has_rows = 0, False
        self.outputs = Outputs([*(one.name for one in self._inputs), *also_read], csv, args.annotate)
        self.console = Console(len(self._inputs), outlives_pipe=bool(csv or args.annotate))
        self.failures = 0

    def run(self) -> int:
        """Gives the exit status."""
        try:
            with closing(worked_ahead(self._search, self._inputs)) as photos:
                for source, photo in zip(self._inputs, photos, strict=True):
                    self._show(source, photo)
                    self._done += 1
                    self.console.show_progress(self._done)
        except KeyboardInterrupt:  # which is how a camera or a stream is meant to end
            if self._done < len(self._inputs) - 1 or self._inputs[-1].live is None:
                return INTERRUPTED
        finally:
            self.console.close()
            for line in self._left_out:
                self.console.warn(line)
        return int(self.failures > 0)

    def _show(self, source: Input, photo: SearchedPhoto[Result] | InputError | None) -> None:
        self._has_rows = False
        try:
            if isinstance(photo, SeveralPagesError):
                self._show_pages(source)
                return
            if isinstance(photo, InputError):
                raise photo
            if photo:
                self._show_photo(source, photo)
            else:
                self._show_video(source)
        except InputError as error:
            self.failures += 1
            self._say_json(source, {"error": str(error)})
            if not self._as_json:
                self.console.warn(str(error))
        else:
            if not (self._has_rows or self._as_json):
                self.console.say(f"{source.label}: {self._job.nothing}")

    def _show_pages(self, source: Input) -> None:
        if not Path(source.name).is_file():
            raise InputError(f"{source.name}: has several pages, which can't be read from a pipe; save it as a file")
        pages = [replace(source, page=page) for page in range(1, count_pages(source.name) + 1)]
        with closing(worked_ahead(self._search, pages)) as photos:
            for done, (page, photo) in enumerate(zip(pages, photos, strict=True), 1):
                self._show(page, photo)
                self.console.show_progress(self._done + done / len(pages))

    def _show_photo(self, source: Input, photo: SearchedPhoto[Result]) -> None:
        self._job.report(photo.id, photo.result, partial(self._say_rows, source))
        self._say_json(source, self._job.to_json(photo.result))
        if file := self.outputs.annotated(source, "jpg"):
            try:
                with writing(file):
                    if not photo.annotated_jpeg:
                        raise OSError(f"a JPEG's side can't pass {MAX_JPEG_SIDE} pixels")
                    file.write_bytes(photo.annotated_jpeg)
            except InputError as error:  # the photo has had its one line on standard output
                self.failures += 1
                self.console.warn(str(error))

    def _show_video(self, source: Input) -> None:
        from scanner.vision.video import VideoWriter

        with ExitStack() as stack:
            frames = stack.enter_context(closing(open_video(source)))
            frames = stack.enter_context(closing(each_finished(frames)))
            writer = None
            for seen in stack.enter_context(closing(self._job.watch(source, frames, partial(self._say_rows, source)))):
                frame = seen.frame
                if self._as_json:
                    place = {"frame": frame.number, "time": round(frame.seconds, 3)}
                    self._say_json(source, {**place, **self._job.to_json(seen.result), **seen.more_json})
                if not writer and (file := self.outputs.annotated(source, "mp4")):
                    writer = stack.enter_context(closing(VideoWriter(file)))
                if writer:
                    writer.write(self._job.annotate(frame.rgb, seen.result), frame.seconds)
                self.console.show_progress(self._done + (frame.progress or 0), seen.note)

    def _say_json(self, source: Input, result: dict[str, Any]) -> None:
        if self._as_json:
            self.console.say(
                json.dumps({"file": source.name} | ({"page": source.page} if source.page else {}) | result)
            )

    def _say_rows(self, source: Input, rows: list[str]) -> None:
        if rows and not self._as_json:
            heading = [] if self._has_rows else [source.label, self._job.header]
            self._has_rows = True
            self.console.say(*heading, *rows)
