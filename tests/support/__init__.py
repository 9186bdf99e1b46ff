"""What the tests stand on: the checked table, and a stand-in for Discord."""
