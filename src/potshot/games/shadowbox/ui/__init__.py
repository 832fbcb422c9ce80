"""The screens of Shadow Box."""
