"""Puts the app on a Hugging Face Space. docs/hosting.md says how."""
