"""The search for any operation and any size of number, driven by the operator table."""
