"""The shared table in the browser: one process, with SQLite behind it."""
