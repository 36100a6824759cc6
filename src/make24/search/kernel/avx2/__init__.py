"""Where `setup.py` puts a second build of `target_hits`, for processors that have AVX2."""
