"""Drivers with which tests, benchmarks and screenshots operate the product."""
