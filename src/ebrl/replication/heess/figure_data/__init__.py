"""The jobs that make the data of single figures of the paper."""
