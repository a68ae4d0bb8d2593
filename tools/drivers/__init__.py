"""What tests, benchmarks and pictures work the product with."""
