"""A module for each page. Its `page()` goes into the navigation."""
