"""The pages, each in a folder with its templates, scripts and styles. Only `/` is public."""
