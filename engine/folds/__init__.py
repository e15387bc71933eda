"""What each event does to the state. A fold gets the fight with `seq` already the event's own."""
