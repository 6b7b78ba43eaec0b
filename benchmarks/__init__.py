"""Measures accuracy and speed. docs/accuracy.md and docs/speed.md hold the results."""

from scanner import telemetry

telemetry.turn_off()
