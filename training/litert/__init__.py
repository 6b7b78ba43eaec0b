"""The card models for phones. docs/phones.md is the guide."""
