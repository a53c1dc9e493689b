"""This package runs the games of `bench` in other processes, on this machine or on a cluster."""
