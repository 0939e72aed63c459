"""Trained files and written data, and the means to get and load models."""

import os

# ONNX Runtime reports usage unless told otherwise before its first import.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
