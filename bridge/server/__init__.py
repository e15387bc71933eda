"""The live server: one port for the page and the socket, seats, and dealing dice."""
