"""Recognising cards: the pipeline, verdicts and votes across frames."""
