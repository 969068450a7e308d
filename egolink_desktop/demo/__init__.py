"""The demo is a study of drawn clips and made-up benchmark files, read by the ordinary importers."""
