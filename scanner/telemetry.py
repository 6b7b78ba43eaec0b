"""Keeping our dependencies from reporting usage. Streamlit's switch is in .streamlit/config.toml."""

import os


def turn_off() -> None:
    """Each library reads its variable as it loads, so every top-level package calls this first. Workers inherit it."""
    os.environ.update(ORT_DISABLE_TELEMETRY="1", HF_HUB_DISABLE_TELEMETRY="1")
