"""The routes under /api/v1, as docs/api.md describes them."""
