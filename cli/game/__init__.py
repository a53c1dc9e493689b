"""This package plays games and drills. The typed game and the full-screen one both drive a `Session`."""
