"""The other processes that `bench` and `review` use, on this machine or on a cluster."""
