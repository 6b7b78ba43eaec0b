"""Makes the models, the catalogue and the demo deck. The only code that imports torch."""

from scanner import telemetry

telemetry.turn_off()
