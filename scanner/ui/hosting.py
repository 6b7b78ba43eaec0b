"""Where the app is running, and so whom it serves."""

import os
from ipaddress import ip_address

import streamlit as st


def is_space() -> bool:
    return bool(os.environ.get("SPACE_ID"))


def is_public() -> bool:
    """Whether strangers may be visiting, who mustn't change what all share. Anything but a clear no counts as yes."""
    if is_space():
        return True
    if answer := os.environ.get("CARD_SCANNER_PUBLIC", "").strip().lower():
        return answer not in ("0", "false", "no", "off")
    return not _listens_on_localhost_only()


def _listens_on_localhost_only() -> bool:
    address = st.get_option("server.address")
    try:
        return ip_address(address).is_loopback
    except ValueError:
        return bool(address == "localhost")
