"""The bases of all policies, their catalogue, and the `Policy` that users hold."""
