"""Long work, which a request stores as a job and a worker does."""
