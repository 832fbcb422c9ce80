"""Listening for guests and phones, over HTTP and WebSockets."""
