"""Decoding, frame index, preview and waveform, as plain blocking calls."""
