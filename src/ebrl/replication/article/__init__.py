"""The article on the replication. Its prose is workflow/documents/article.typ."""
