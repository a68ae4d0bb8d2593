"""The pages in WebKit and in Firefox: `make test-browsers`."""
