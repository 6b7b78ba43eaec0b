"""Puts the app on a Hugging Face Space. docs/hosting.md says how."""

from scanner import telemetry

telemetry.turn_off()
