"""Database connections, the cache table and the SQLite backend."""
