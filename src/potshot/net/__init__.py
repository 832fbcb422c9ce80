"""Network play as plain code: the messages, the room, the guest and phones. It is given its sockets."""
