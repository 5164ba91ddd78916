"""The replication of Heess, Silver and Teh (2012)."""
