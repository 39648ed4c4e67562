"""The audit: each claim of a file against what its function has been through since the claim was written."""
