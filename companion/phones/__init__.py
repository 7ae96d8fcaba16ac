"""The front end for phones: a web server beside the table. Nothing here is loaded until it is asked for."""
