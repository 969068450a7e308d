"""Scrubbing in our player, beside mpv, QMediaPlayer and OpenCV: python -m benchmarks.scrubbing"""
