"""All that the server keeps on disk."""
