"""The empirical claims of both works, each with a criterion and a verdict that the results decide."""
