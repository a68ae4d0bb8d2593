"""The pages: HTML rendered here and kept up to date over WebSockets. Only `/` is a public route."""
