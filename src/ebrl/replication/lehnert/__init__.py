"""The replication of Lehnert (2016)."""
