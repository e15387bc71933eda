"""The roster as one seat may know it, with the forms for what that seat may do."""
