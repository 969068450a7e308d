"""The demo study: drawn clips and made-up benchmark files, read by the ordinary importers."""
