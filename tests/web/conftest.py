collect_ignore = ["browser"]  # They need the built site and Chromium: `make test-web`.
