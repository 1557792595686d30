"""Design questions answered with the lab. `python -m studies` remakes their tables and charts."""
