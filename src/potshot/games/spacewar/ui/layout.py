"""Where things stand on the screen: the square field, with a column on either side."""

from pygame import FRect

FIELD = FRect(288, 8, 704, 704)
LEFT = FRect(16, 8, 256, 704)
RIGHT = FRect(1008, 8, 256, 704)
HEADER_HEIGHT = 76
