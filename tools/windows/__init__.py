"""Windows' own Python under Wine, for `make test-windows`. Wine is not Windows."""
