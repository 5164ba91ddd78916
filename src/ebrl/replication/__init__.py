"""All that is particular to the two works' results: claims, published numbers, and single figures' helpers."""
