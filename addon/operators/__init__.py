"""Operators. They only poll, call and report."""
