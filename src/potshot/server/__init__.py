"""HTTP and WebSockets: the browser version, rooms and phone controllers, for the desktop's Host and `potshot serve`."""
