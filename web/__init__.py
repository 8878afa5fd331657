"""The browser version: `page/` and `host/` run in the browser, and `build.py` bundles them."""
