"""The desktop's `Store`: ordinary files, in the folders that the operating system suggests."""
